/*
 * Users' bytes become printable text here, once, on their way into a trace. Printable text is
 * valid UTF-8 with no control character but the line feed, so no view can be steered by it.
 */
#ifndef MZV_TRACE_PRINTABLE_H
#define MZV_TRACE_PRINTABLE_H

#include "trace/arena.h"

/* Prose, code or output. Lines are kept, and tabs become spaces. */
char *mzv_printable_lines(trace_arena *arena, const char *bytes, size_t length);

/* The same for a C string. NULL and "" give NULL. */
char *mzv_printable_prose(trace_arena *arena, const char *text);

/* A name, on one line. A long one is cut. */
char *mzv_printable_name(trace_arena *arena, const char *bytes, size_t length);

/* A PHP string, on one line and in double quotes. A long one is cut. */
char *mzv_printable_string(trace_arena *arena, const char *bytes, size_t length);

/* How many columns of a terminal printable text takes. */
size_t mzv_text_width(const char *text);

/* How many bytes of the first line of printable text fit in `columns`. */
size_t mzv_text_fitting(const char *text, size_t columns);

/* The same, but ending before a space where the line has to be broken. */
size_t mzv_text_wrapping(const char *text, size_t columns);

/* The first line of `text`, ending in "…" if it had to be cut to fit. */
const char *mzv_text_clip(trace_arena *arena, const char *text, size_t columns);

/* The ending of a noun that is counted: "s", or "" for one. */
static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

#endif
