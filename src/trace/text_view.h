/* A trace as text: the parts that a step is made of, and the pages before and after the steps. */
#ifndef MZV_TRACE_TEXT_VIEW_H
#define MZV_TRACE_TEXT_VIEW_H

#include "trace/model.h"
#include "trace/text_page.h"

/* A step; or the pause before it, when its prediction is asked and the heap is as it was. */
typedef struct {
    const mzv_trace *trace;
    size_t index;
    bool is_asking;
} text_moment;

/* A moment need not have every part. */
typedef enum {
    PART_HEADING,
    PART_LINES_BEFORE,
    PART_CODE, /* The PHP; or without any, the C. */
    PART_LINES_AFTER,
    PART_MORE_CODE,  /* The C under the PHP. */
    PART_WORDS,      /* The prediction or the explanation; or without one, the narration. */
    PART_MORE_WORDS, /* The narration under an explanation. */
    PART_HEAP,
    PART_OUTPUT,
    PART_EARLIER_OUTPUT,
    PART_GAP,
} text_part;

void mzv_text_part(text_page *page, text_moment now, text_part part);

/* The boxes and arrows of a step. Returns how many columns they take. */
size_t mzv_text_heap(text_page *page, const trace_step *step);

/* The step whose heap is drawn at this moment. NULL before the first. */
static inline const trace_step *step_in_picture(text_moment now) {
    return now.index < now.is_asking ? NULL : &now.trace->steps[now.index - now.is_asking];
}

void mzv_text_opening(text_page *page, const mzv_trace *trace);
void mzv_text_closing(text_page *page, const mzv_trace *trace);

static inline bool has_closing(const mzv_trace *trace) {
    return trace->stopped || trace->summary.count || trace->reading_count;
}

#endif
