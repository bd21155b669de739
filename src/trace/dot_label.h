/* The tables that Graphviz draws as a picture's boxes and caption. dot_view.c joins them up. */
#ifndef MZV_TRACE_DOT_LABEL_H
#define MZV_TRACE_DOT_LABEL_H

#include "trace/model.h"

#define DOT_INK "#1f2937"
#define DOT_FAINT "#6b7280"
#define DOT_CHANGED "#d97706"
#define DOT_CODE_FONT "Menlo,Consolas,DejaVu Sans Mono,monospace"

typedef struct {
    FILE *out;
    const trace_step *step;
    trace_arena arena;
    int columns; /* Of the table being written. */
} dot_graph;

/*
 * Each entry has two ports, named after its list and its index: "f0_3" on its last cell and
 * "f0_3_left" on its first, for entry 3 of frame 0. A value's list is "e", and its heading "top".
 */
void mzv_dot_stack(dot_graph *dot);
void mzv_dot_value(dot_graph *dot, const trace_value *value);

/* The step's number, code and words. */
void mzv_dot_caption(dot_graph *dot, const mzv_trace *trace);

#endif
