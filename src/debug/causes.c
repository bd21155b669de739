#include "debug/causes.h"

#include "debug/scratch.h"

typedef struct {
    mzv_graph *graph;
    mzv_cause *causes;
    size_t count;
} finder;

static void add_cause(finder *self, mzv_node *node, bool is_cycle) {
    self->causes = mzv_scratch_extend(self->causes, self->count, sizeof *self->causes);
    self->causes[self->count++] = (mzv_cause){node, is_cycle, 0, node->account->size};
    mzv_start_from(self->graph, node, MZV_NONE);
}

/* Gives the cause all that it leads to, and that no other has claimed. */
static void claim(mzv_graph *graph, mzv_cause *cause) {
    uint32_t first = graph->reached_count;
    for (uint32_t edge = cause->node->first_edge; edge < cause->node->end_edge; edge++) {
        mzv_start_from(graph, mzv_node_of(graph, graph->edges[edge].to), edge);
    }
    mzv_search_from(graph, first);
    for (uint32_t i = first; i < graph->reached_count; i++) {
        const mzv_node *node = &graph->nodes[graph->queue[i]];
        cause->held += node->account->value && node->object == MZV_NONE;
        cause->bytes += node->account->size;
    }
}

/* A variable that still has a value at shutdown does not excuse it. */
static bool is_cause(const mzv_node *node) {
    bool has_no_count = node->account->value && node->account->value->gc.refcount == 0;
    return mzv_counts_without_holder(node) > 0 || node->roots > 0 ||
           (has_no_count && node->holders == 0) || node->holders + node->hidden_holders == 0;
}

uint32_t mzv_search_for_cycle(mzv_graph *graph, mzv_node *node) {
    uint32_t first = graph->reached_count;
    mzv_start_from(graph, node, MZV_NONE);
    mzv_search_from(graph, first);
    for (uint32_t i = first; i < graph->reached_count; i++) {
        const mzv_node *member = &graph->nodes[graph->queue[i]];
        for (uint32_t edge = member->first_edge; edge < member->end_edge; edge++) {
            if (graph->edges[edge].to == node->account) {
                return edge;
            }
        }
    }
    return MZV_NONE;
}

/*
 * Search from each node that is still unreached. A start that no later search leads to has nothing
 * above it but its own cycle, so taking the starts again from the last finds each cycle's top.
 */
static void find_cycles(finder *self) {
    mzv_graph *graph = self->graph;
    uint32_t first = graph->reached_count, count = 0;
    uint32_t *starts = mzv_scratch(graph->node_count, sizeof *starts);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        if (!graph->nodes[i].reached) {
            starts[count++] = i;
            mzv_start_from(graph, &graph->nodes[i], MZV_NONE);
            mzv_search_from(graph, graph->reached_count - 1);
        }
    }
    mzv_undo_search(graph, first);
    while (count-- > 0) {
        if (!graph->nodes[starts[count]].reached) {
            add_cause(self, &graph->nodes[starts[count]], true);
            claim(graph, &self->causes[self->count - 1]);
        }
    }
    free(starts);
}

mzv_cause *mzv_find_causes(mzv_graph *graph, size_t *count) {
    finder self = {graph, NULL, 0};
    for (mzv_node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        if (is_cause(node)) {
            add_cause(&self, node, false);
        }
    }
    for (size_t i = 0; i < self.count; i++) {
        claim(graph, &self.causes[i]);
    }
    find_cycles(&self);
    mzv_undo_search(graph, 0);
    *count = self.count;
    return self.causes;
}
