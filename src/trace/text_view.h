/* A trace as text in 80 columns: pages (text_view.c) around a picture of the heap (text_heap.c). */
#ifndef MZV_TRACE_TEXT_VIEW_H
#define MZV_TRACE_TEXT_VIEW_H

#include "trace/model.h"

enum { TEXT_COLUMNS = 80 };

/* The parameters of a terminal's "select graphic rendition". */
#define INK_PLAIN NULL
#define INK_STRONG "1"
#define INK_FAINT "2"
#define INK_WARNING "1;31"
#define INK_NEW "1;32"
#define INK_CHANGED "1;33"
#define INK_PURPLE "35"
#define INK_GREY "90"
#define INK_WHITE "7" /* Reversed, since the screen may be white itself. */
#define INK_ARROW "36"

typedef struct {
    FILE *out;
    bool in_colour;
    bool one_at_a_time; /* Each page stands alone, so it repeats some code and output. */
    unsigned toggled;   /* The mzv_detail flags that the reader has switched. */
    trace_arena scratch;
} text_page;

/* Whether `out` is a terminal, and not one that TERM calls dumb. */
bool mzv_obeys_escapes(FILE *out);

/* Whether it is, and its user has not refused colour. */
bool mzv_wants_colour(FILE *out);

void mzv_text_put(text_page *page, const char *ink, const char *text);

void mzv_text_repeat(text_page *page, const char *ink, const char *text, size_t times);

/* Writes lines of prose, wrapped, after `label` and then under one another. NULL writes nothing. */
void mzv_text_paragraph(text_page *page, const char *label, const char *ink, const char *text);

/* The boxes and arrows of a step. */
void mzv_text_heap(text_page *page, const trace_step *step);

/* The pages, in the order they are read. The step with a prediction has two. */
void mzv_text_opening(text_page *page, const mzv_trace *trace);
void mzv_text_prediction(text_page *page, const mzv_trace *trace, size_t index);
void mzv_text_step(text_page *page, const mzv_trace *trace, size_t index);
void mzv_text_closing(text_page *page, const mzv_trace *trace);

static inline bool has_closing(const mzv_trace *trace) {
    return trace->stopped || trace->summary.count || trace->reading_count;
}

/* Every page, one after another. */
void mzv_write_text(FILE *out, const mzv_trace *trace);

/* A step without its heading and code. */
void mzv_write_text_step(FILE *out, const mzv_trace *trace, size_t index);

#endif
