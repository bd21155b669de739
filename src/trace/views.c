/* Writing a trace in the view that was asked for. */
#include "trace/views.h"

#include <errno.h>

static zend_result refuse(void) {
    errno = EINVAL;
    return FAILURE;
}

static zend_result finish(FILE *out) { return fflush(out) || ferror(out) ? FAILURE : SUCCESS; }

/* Every view but text, which words one step differently from many. */
static zend_result write_steps(const mzv_trace *trace, size_t first, size_t count, mzv_view view,
                               FILE *out) {
    switch (view) {
    case MZV_VIEW_HTML:
        mzv_write_html(out, trace, first, count);
        return finish(out);
    case MZV_VIEW_JSON:
        mzv_write_json(out, trace, first, count);
        return finish(out);
    case MZV_VIEW_DOT:
        for (size_t i = first; i < first + count; i++) {
            mzv_write_dot(out, trace, i);
        }
        return finish(out);
    default:
        return refuse();
    }
}

size_t mzv_trace_step_count(const mzv_trace *trace) { return trace->step_count; }

zend_result mzv_trace_write(const mzv_trace *trace, mzv_view view, FILE *out) {
    if (view != MZV_VIEW_TEXT) {
        return write_steps(trace, 0, trace->step_count, view, out);
    }
    mzv_write_text(out, trace);
    return finish(out);
}

zend_result mzv_trace_write_step(const mzv_trace *trace, size_t index, mzv_view view, FILE *out) {
    if (index >= trace->step_count) {
        return refuse();
    }
    if (view != MZV_VIEW_TEXT) {
        return write_steps(trace, index, 1, view, out);
    }
    mzv_write_text_step(out, trace, index);
    return finish(out);
}
