#include "debug/holders.h"

#include "debug/preview.h"
#include "debug/scratch.h"

#include <minizval/string.h>

enum { HOLDER_LIMIT = 5, STEP_LIMIT = 12 };

void mzv_write_balance(FILE *out, const mzv_node *node) {
    uint32_t count = node->account->value->gc.refcount, found = node->holders;
    if (found < count) {
        found = count - mzv_counts_without_holder(node);
    }
    fprintf(out, "refcount %u, ", count);
    if (found > 1) {
        fprintf(out, "%u holders found", found);
    } else {
        fputs(found == 1 ? "one holder found" : "no holder found", out);
    }
}

static bool is_property(const mzv_graph *graph, const mzv_edge *edge) {
    return edge->kind == MZV_EDGE_PROPERTY ||
           (edge->kind == MZV_EDGE_ELEMENT && graph->nodes[edge->from].object != MZV_NONE);
}

/* A name that is not public begins with its class, between two NULs. */
static void write_property_name(FILE *out, const mzv_edge *edge) {
    if (!edge->name) {
        fprintf(out, ZEND_LONG_FMT, edge->index);
    } else if (edge->kind == MZV_EDGE_PROPERTY && edge->name->len > 0 && !edge->name->val[0]) {
        const char *plain = edge->name->val + strlen(edge->name->val + 1) + 2;
        mzv_write_printable(out, plain, strlen(plain), SIZE_MAX);
    } else {
        mzv_write_name(out, edge->name);
    }
}

static void write_step(FILE *out, const mzv_graph *graph, const mzv_edge *edge) {
    if (is_property(graph, edge)) {
        fputs("->", out);
        write_property_name(out, edge);
    } else if (edge->kind == MZV_EDGE_ELEMENT && edge->name) {
        fputs("[\"", out);
        mzv_write_name(out, edge->name);
        fputs("\"]", out);
    } else if (edge->kind == MZV_EDGE_ELEMENT) {
        fprintf(out, "[" ZEND_LONG_FMT "]", edge->index);
    } else if (edge->kind == MZV_EDGE_KEY) {
        fputs(" (as a key)", out);
    } else if (edge->kind == MZV_EDGE_GET_GC || edge->kind == MZV_EDGE_HIDDEN) {
        fputs("->(C field)", out);
    }
}

static void write_role(FILE *out, const mzv_graph *graph, const mzv_edge *edge) {
    static const char *const roles[] = {[MZV_EDGE_KEY] = "a key of ",
                                        [MZV_EDGE_PROPERTY_TABLE] = "",
                                        [MZV_EDGE_BOX] = "",
                                        [MZV_EDGE_GET_GC] = "a C field of ",
                                        [MZV_EDGE_HIDDEN] = "a C field of ",
                                        [MZV_EDGE_STORAGE] = ""};
    if (is_property(graph, edge)) {
        fputs("property $", out);
        write_property_name(out, edge);
        fputs(" of ", out);
    } else if (edge->kind == MZV_EDGE_ELEMENT) {
        fputs("element ", out);
        write_step(out, graph, edge);
        fputs(" of ", out);
    } else {
        fputs(graph->nodes[edge->from].account->is_storage ? "" : roles[edge->kind], out);
    }
}

static void write_holder(FILE *out, const mzv_graph *graph, const mzv_edge *edge) {
    const mzv_account *owner = mzv_owner_of(graph, edge);
    if (edge->kind == MZV_EDGE_VARIABLE) {
        fputs("the variable ", out);
        mzv_write_printable(out, edge->variable, strlen(edge->variable), SIZE_MAX);
    } else if (!owner) {
        fputs("the engine, as a property's default or the pending exception", out);
    } else {
        write_role(out, graph, edge);
        if (owner->type == IS_OBJECT || !owner->value) {
            mzv_write_account(out, owner);
        } else {
            fprintf(out, "the %s", mzv_type_noun(owner->type));
        }
        mzv_write_origin(out, owner->born, owner->value != NULL);
    }
}

uint32_t mzv_write_holders(FILE *out, const mzv_graph *graph, const mzv_account *account,
                           const char *prefix) {
    uint32_t count = 0;
    for (uint32_t i = 0; account && i < graph->edge_count; i++) {
        if (graph->edges[i].to == account && count++ < HOLDER_LIMIT) {
            fprintf(out, "  %s ", prefix);
            write_holder(out, graph, &graph->edges[i]);
            fputs(".\n", out);
        }
    }
    if (count > HOLDER_LIMIT) {
        fprintf(out, "  %s %u more.\n", prefix, count - HOLDER_LIMIT);
    }
    return count;
}

const mzv_edge *mzv_start_of_path(const mzv_graph *graph, const mzv_node *node,
                                  const mzv_node **first) {
    while (node->reached_by != MZV_NONE && graph->edges[node->reached_by].from != MZV_NONE) {
        node = &graph->nodes[graph->edges[node->reached_by].from];
    }
    *first = node;
    return node->reached_by == MZV_NONE ? NULL : &graph->edges[node->reached_by];
}

void mzv_write_path(FILE *out, const mzv_graph *graph, uint32_t last) {
    uint32_t *steps = NULL, count = 0;
    for (uint32_t edge = last; edge != MZV_NONE && graph->edges[edge].from != MZV_NONE;
         edge = graph->nodes[graph->edges[edge].from].reached_by) {
        mzv_edge_kind kind = graph->edges[edge].kind;
        if (kind != MZV_EDGE_BOX && kind != MZV_EDGE_PROPERTY_TABLE) {
            steps = mzv_scratch_extend(steps, count, sizeof *steps);
            steps[count++] = edge;
        }
    }
    for (uint32_t left = count; left > 0; left--) {
        if (count > STEP_LIMIT && left == count - STEP_LIMIT / 2) {
            fprintf(out, " ...%u more... ", count - STEP_LIMIT);
            left = STEP_LIMIT / 2;
        }
        write_step(out, graph, &graph->edges[steps[left - 1]]);
    }
    free(steps);
}
