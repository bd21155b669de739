/* Making the most of a terminal's screen. The lines of each result live in `arena`. */
#ifndef MZV_TRACE_SCREEN_H
#define MZV_TRACE_SCREEN_H

#include "trace/text_view.h"

typedef struct {
    trace_arena *arena;
    size_t rows, columns;
    unsigned toggled; /* As in a text_page. */
} screen;

/* There may be more lines than rows. Those that matter most come first. */
trace_texts mzv_screen_moment(screen room, text_moment now);

/* The opening or the closing page, as `write` makes it. */
trace_texts mzv_screen_page(screen room, const mzv_trace *trace,
                            void (*write)(text_page *page, const mzv_trace *trace));

#endif
