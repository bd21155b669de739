/*
 * The edges of graph.h in words.
 */
#ifndef MZV_DEBUG_HOLDERS_H
#define MZV_DEBUG_HOLDERS_H

#include "debug/graph.h"

#include <stdio.h>

/* "refcount 2, one holder found" */
void mzv_write_balance(FILE *out, const mzv_node *node);

/* The first few holders of `account`, a line each after `prefix`. Returns how many it has. */
uint32_t mzv_write_holders(FILE *out, const mzv_graph *graph, const mzv_account *account,
                           const char *prefix);

/* The edge that the last search started from on its way to `node`; NULL if it started at a node.
 * It stores the first node of that way. */
const mzv_edge *mzv_start_of_path(const mzv_graph *graph, const mzv_node *node,
                                  const mzv_node **first);

/* The way that ends in the edge `last`, from where the search started, as PHP would write it:
 * `["key"]->name[0]`. */
void mzv_write_path(FILE *out, const mzv_graph *graph, uint32_t last);

#endif
