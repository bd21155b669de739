/* A map from a nonzero number or address to a record. The engine's own tables would be recorded. */
#ifndef MZV_TRACE_NUMBER_MAP_H
#define MZV_TRACE_NUMBER_MAP_H

#include "trace/arena.h"

#include <stdint.h>

/* All zeroes is an empty map. */
typedef struct {
    struct map_pair *pairs;
    size_t count, capacity;
} number_map;

/* The record under `key`, or NULL. */
void *mzv_map_find(const number_map *map, uint64_t key);

/* The record under `key`; a new one is `size` zeroes. It lives in `arena`, as the map does. */
void *mzv_map_lookup(number_map *map, trace_arena *arena, uint64_t key, size_t size);

#endif
