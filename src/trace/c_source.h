/* Finding "the C that ran" for a step, in the program's own source file. */
#ifndef MZV_TRACE_C_SOURCE_H
#define MZV_TRACE_C_SOURCE_H

#include "trace/model.h"

/* The files read so far. All zeroes is none. */
typedef struct {
    struct c_file *files;
    size_t count;
} c_sources;

/*
 * Fills in `code->c` with the statements between the mark on `line` and the mark or start of
 * function before it, less those that only record or assert. It stays empty if there are none, or
 * the file cannot be read. Everything lives in `arena`.
 */
void mzv_find_c(c_sources *sources, trace_arena *arena, const char *path, uint32_t line,
                trace_code *code);

/* Adds the lines of `bytes` to `lines`, made printable. A byte order mark is dropped. */
void mzv_add_lines(trace_arena *arena, trace_texts *lines, const char *bytes, size_t length);

#endif
