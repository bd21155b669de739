/* Open addressing. The capacity is a power of two, and at least half of it is free. */
#include "trace/number_map.h"

enum { FIRST_CAPACITY = 16 };

struct map_pair {
    uint64_t key;
    void *record;
};

/* The pair that has `key`, or the free one where it belongs. */
static struct map_pair *probe(const number_map *map, uint64_t key) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U; /* Spreads addresses that are close. */
    size_t mask = map->capacity - 1;
    size_t index = (key * golden_ratio >> 32) & mask;
    while (map->pairs[index].record && map->pairs[index].key != key) {
        index = (index + 1) & mask;
    }
    return &map->pairs[index];
}

static void grow(number_map *map, trace_arena *arena) {
    number_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    map->pairs = mzv_arena_allocate(arena, map->capacity, sizeof *map->pairs);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.pairs[i].record) {
            *probe(map, old.pairs[i].key) = old.pairs[i];
        }
    }
}

void *mzv_map_find(const number_map *map, uint64_t key) {
    return map->count ? probe(map, key)->record : NULL;
}

void *mzv_map_lookup(number_map *map, trace_arena *arena, uint64_t key, size_t size) {
    if (2 * map->count >= map->capacity) {
        grow(map, arena);
    }
    struct map_pair *pair = probe(map, key);
    if (!pair->record) {
        *pair = (struct map_pair){key, mzv_arena_allocate(arena, 1, size)};
        map->count++;
    }
    return pair->record;
}
