/*
 * Memory for the debug library's own books. It comes from malloc, so that it changes no figure of
 * the heap that it describes. There is no going on without it: running out ends the process.
 */
#ifndef MZV_DEBUG_SCRATCH_H
#define MZV_DEBUG_SCRATCH_H

#include "base/address_map.h"

#include <stdlib.h>

/* Returns `memory`, unless it is NULL. */
void *mzv_required(void *memory) __attribute__((returns_nonnull));

/* `count * size` zero bytes, to be passed to free(). */
void *mzv_scratch(size_t count, size_t size) __attribute__((returns_nonnull));

/* realloc() to `size` bytes. */
void *mzv_scratch_resize(void *block, size_t size) __attribute__((returns_nonnull));

/* The array `items`, which holds `count`, with room for one more. It grows at powers of two. */
void *mzv_scratch_extend(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* mzv_address_map_add() that cannot fail. */
mzv_address_entry *mzv_scratch_entry(mzv_address_map *map, const void *address)
    __attribute__((returns_nonnull));

#endif
