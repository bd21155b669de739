/* The views of a trace. Each only writes: its caller checks `out` for errors. */
#ifndef MZV_TRACE_VIEWS_H
#define MZV_TRACE_VIEWS_H

#include "trace/model.h"

/* Every step as text, with the pages before and after them. */
void mzv_write_text(FILE *out, const mzv_trace *trace);

/* One step as text, without its heading and code. */
void mzv_write_text_step(FILE *out, const mzv_trace *trace, size_t index);

/* The trace as JSON, with `count` steps from `first` on. */
void mzv_write_json(FILE *out, const mzv_trace *trace, size_t first, size_t count);

/* The same inside a web page, with the viewer that draws it. */
void mzv_write_html(FILE *out, const mzv_trace *trace, size_t first, size_t count);

/* One step as a Graphviz graph. */
void mzv_write_dot(FILE *out, const mzv_trace *trace, size_t index);

#endif
