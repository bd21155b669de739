/*
 * The heap at one moment: a node for each live value and block, and an edge for each pointer
 * between them. Leaks, the audit and "why alive" are all questions about this graph.
 *
 *   $list --variable--> array --element--> object --property--> string
 *                         |                  |
 *                      storage             hidden                 a C field that get_gc omits
 *                         v                  v
 *                       block              array
 *
 * Hidden edges are found by taking each word of a C struct for a pointer. They may own nothing, so
 * they can explain a count but never demand one.
 */
#ifndef MZV_DEBUG_GRAPH_H
#define MZV_DEBUG_GRAPH_H

#include "debug/ledger.h"

#define MZV_NONE UINT32_MAX

typedef enum {
    MZV_EDGE_VARIABLE,
    MZV_EDGE_ENGINE, /* A class's default, or the pending exception. */
    MZV_EDGE_ELEMENT,
    MZV_EDGE_KEY,
    MZV_EDGE_PROPERTY,
    MZV_EDGE_PROPERTY_TABLE,
    MZV_EDGE_BOX,    /* The inside of a reference. */
    MZV_EDGE_GET_GC, /* Something else that get_gc lists. */
    MZV_EDGE_HIDDEN, /* This and the next stand for no count that is certain. */
    MZV_EDGE_STORAGE
} mzv_edge_kind;

typedef struct {
    mzv_edge_kind kind;
    uint32_t from;   /* MZV_NONE from a variable or the engine. */
    mzv_account *to; /* It may be freed. */
    union {
        const zend_string *name; /* Of an element or a property; NULL if it has `index`. */
        const char *variable;
    };
    zend_long index;
} mzv_edge;

typedef struct {
    mzv_account *account;
    uint32_t first_edge, end_edge;
    uint32_t holders, hidden_holders;
    uint32_t roots;      /* Those of `holders` that are variables or the engine. */
    uint32_t object;     /* Whose property table it is, or MZV_NONE. */
    uint32_t reached_by; /* The edge that a search came in by. */
    bool reached;
    bool is_storage;
} mzv_node;

typedef struct {
    mzv_node *nodes; /* Values, oldest first, then plain blocks. */
    mzv_edge *edges; /* Those from variables and the engine come first. */
    uint32_t node_count, edge_count;
    uint32_t *queue; /* The nodes that searches have reached, in that order. */
    uint32_t reached_count;
} mzv_graph;

/* With `ask_objects` it calls get_gc. Without, it runs none of the program's code, and so is safe
 * in the middle of a fault or a collection. */
mzv_graph mzv_build_graph(bool ask_objects);
void mzv_free_graph(void *graph);

/* The node of `account`, or NULL. */
mzv_node *mzv_node_of(const mzv_graph *graph, const mzv_account *account);

/* What a reader would say that `edge` starts in: the object, and not its property table. */
const mzv_account *mzv_owner_of(const mzv_graph *graph, const mzv_edge *edge);

/* The counts of a value that nothing in the graph explains. */
uint32_t mzv_counts_without_holder(const mzv_node *node);

/* Makes `node` a starting point of the next search, unless it has been reached. */
void mzv_start_from(mzv_graph *graph, mzv_node *node, uint32_t by_edge);

/* Reaches, nearest first, all that the nodes from `queue[first]` on lead to. */
void mzv_search_from(mzv_graph *graph, uint32_t first);

/* Forgets that the nodes from `queue[first]` on were reached. */
void mzv_undo_search(mzv_graph *graph, uint32_t first);

#endif
