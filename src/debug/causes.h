/*
 * Why a graph is left at shutdown. A cause is either a node with a count that no edge explains, or
 * a cycle that nothing else leads to. Every other node is merely held by one.
 */
#ifndef MZV_DEBUG_CAUSES_H
#define MZV_DEBUG_CAUSES_H

#include "debug/graph.h"

typedef struct {
    mzv_node *node;
    bool is_cycle;
    size_t held;  /* The other values that are left because of it. */
    size_t bytes; /* Its own, and those of all that it holds. */
} mzv_cause;

/* Returns `*count` causes, oldest first with the cycles last, to be passed to free(). */
mzv_cause *mzv_find_causes(mzv_graph *graph, size_t *count);

/* Searches a graph where nothing is reached from `node`. Returns the last edge of a shortest way
 * back to it, or MZV_NONE. */
uint32_t mzv_search_for_cycle(mzv_graph *graph, mzv_node *node);

#endif
