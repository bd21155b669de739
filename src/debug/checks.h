/*
 * Decides whether what the engine is about to do is a fault. faults.h puts it into words.
 */
#ifndef MZV_DEBUG_CHECKS_H
#define MZV_DEBUG_CHECKS_H

#include <minizval/events.h>

/* It also works on a thread that has no engine. */
void mzv_check_event(const mzv_event *event);

/* Reports each shared or interned value that has changed. Returns their number. */
size_t mzv_check_guarded_values(void);

#endif
