/* Tells the recorder what the interpreter holds, so that every count has its arrow. */
#ifndef MINIZVAL_CLI_SCENE_H
#define MINIZVAL_CLI_SCENE_H

#include <minizval/recorder.h>

/**
 * Starts a recording whose snapshots show the interpreter's frames and hidden holders.
 *
 * @param detail  mzv_detail flags.
 * @return Owned: release it with mzv_trace_free().
 */
mzv_trace *record_interpreter(const char *title, unsigned detail);

#endif
