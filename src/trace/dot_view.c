/*
 * A step as a Graphviz graph: the stack on the left, and a node for each value.
 *
 * Arrows run from left to right, and are written depth first. One that closes a cycle has to run
 * the other way. It leaves from the left end of its row, or Graphviz would lead it around its box.
 */
#include "trace/dot_label.h"
#include "trace/views.h"

typedef enum { UNSEEN, ON_PATH, FINISHED } progress;

typedef struct {
    dot_graph *dot;
    progress *of_value; /* In the order of the step's values. */
} arrow_walk;

static void put_arrows_of(arrow_walk *walk, const trace_value *value);

static progress *progress_of(const arrow_walk *walk, const trace_value *value) {
    return &walk->of_value[value - walk->dot->step->heap.values];
}

/* `row` is a node and a port, and `owner` the id of that node's value, or 0. */
static void put_arrow(arrow_walk *walk, const char *row, uint32_t owner, uint32_t id,
                      const char *style) {
    FILE *out = walk->dot->out;
    const trace_value *target = mzv_heap_value(&walk->dot->step->heap, id);
    if (id == owner) {
        fprintf(out, "  %s:e -> value%u:top:e [%s];\n", row, id, style);
    } else if (*progress_of(walk, target) == ON_PATH) {
        fprintf(out, "  value%u:top:e -> %s_left:w [dir=back, %s];\n", id, row, style);
    } else {
        fprintf(out, "  %s:e -> value%u:top:w [%s];\n", row, id, style);
        put_arrows_of(walk, target);
    }
}

static void put_arrows(arrow_walk *walk, const char *list, uint32_t owner,
                       const trace_entries *entries) {
    trace_arena *arena = &walk->dot->arena;
    for (size_t i = 0; i < entries->count; i++) {
        const trace_entry *entry = &entries->items[i];
        const char *row = mzv_arena_format(arena, "%s_%zu", list, i);
        if (entry->target) {
            put_arrow(walk, row, owner, entry->target,
                      mzv_arena_format(arena, "style=%s%s",
                                       entry_holds_count(entry) ? "solid" : "dashed",
                                       entry->changed ? ", color=\"" DOT_CHANGED "\"" : ""));
        }
        if (entry->key_target) {
            put_arrow(walk, row, owner, entry->key_target, "label=\"key\", penwidth=0.8");
        }
    }
}

/* The recursion goes no deeper than a picture has boxes. */
static void put_arrows_of(arrow_walk *walk, const trace_value *value) {
    if (*progress_of(walk, value) == UNSEEN) {
        *progress_of(walk, value) = ON_PATH;
        put_arrows(walk, mzv_arena_format(&walk->dot->arena, "value%u:e", value->id), value->id,
                   &value->entries);
        *progress_of(walk, value) = FINISHED;
    }
}

static void put_every_arrow(dot_graph *dot) {
    const trace_heap *heap = &dot->step->heap;
    arrow_walk walk = {dot, mzv_arena_allocate(&dot->arena, heap->value_count, sizeof(progress))};
    for (size_t i = 0; i < heap->frame_count; i++) {
        put_arrows(&walk, mzv_arena_format(&dot->arena, "stack:f%zu", i), 0,
                   &heap->frames[i].variables);
    }
    for (size_t i = 0; i < heap->value_count; i++) {
        put_arrows_of(&walk, &heap->values[i]);
    }
}

static void put_nodes(dot_graph *dot) {
    const trace_heap *heap = &dot->step->heap;
    if (heap->frame_count) {
        fputs("  stack [color=\"" DOT_INK "\", label=", dot->out);
        mzv_dot_stack(dot);
        fputs("];\n  { rank=source; stack; }\n", dot->out);
    }
    for (size_t i = 0; i < heap->value_count; i++) {
        const trace_value *value = &heap->values[i];
        fprintf(dot->out, "  value%u [color=\"%s\", penwidth=%s, style=%s, label=", value->id,
                value->change ? DOT_CHANGED : DOT_FAINT, value->change ? "2.4" : "1.4",
                value->unreachable ? "dashed" : "solid");
        mzv_dot_value(dot, value);
        fputs("];\n", dot->out);
    }
}

void mzv_write_dot(FILE *out, const mzv_trace *trace, size_t index) {
    dot_graph dot = {.out = out, .step = &trace->steps[index]};
    fprintf(out,
            "digraph step%zu {\n"
            "  graph [rankdir=LR, ranksep=0.8, nodesep=0.35, pad=0.25, labelloc=t, labeljust=l,\n"
            "         fontname=\"Helvetica\", fontcolor=\"" DOT_INK "\"];\n"
            "  node [shape=box, margin=0.014, width=0, height=0, penwidth=1.4, fontsize=13,\n"
            "        fontname=\"" DOT_CODE_FONT "\"];\n"
            "  edge [color=\"#4b5563\", penwidth=1.6, arrowsize=0.8, fontname=\"Helvetica\",\n"
            "        fontsize=10, fontcolor=\"" DOT_FAINT "\"];\n",
            index + 1);
    put_nodes(&dot);
    put_every_arrow(&dot);
    fputs("  label=", out); /* Last, or the subgraph of the stack would inherit it. */
    mzv_dot_caption(&dot, trace);
    fputs(";\n}\n", out);
    mzv_arena_free(&dot.arena);
}
