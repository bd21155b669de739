/* The views of a trace. Each only writes: its caller checks `out` for errors. */
#ifndef MZV_TRACE_VIEWS_H
#define MZV_TRACE_VIEWS_H

#include "trace/model.h"

/* The trace as JSON, with `count` steps from `first` on. */
void mzv_write_json(FILE *out, const mzv_trace *trace, size_t first, size_t count);

/* One step as a Graphviz graph. */
void mzv_write_dot(FILE *out, const mzv_trace *trace, size_t index);

#endif
