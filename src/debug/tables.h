/*
 * The invariants of array/layout.h, as tests. Each returns what is wrong, in words, or NULL.
 */
#ifndef MZV_DEBUG_TABLES_H
#define MZV_DEBUG_TABLES_H

#include <minizval/hashtable.h>

/* Reads the struct alone. If it finds nothing, the positions below nNumUsed can be read. */
const char *mzv_flaw_in_shape(const HashTable *table);

/* Reads every element and chain too. */
const char *mzv_flaw_in_table(const HashTable *table);

#endif
