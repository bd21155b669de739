/* Open addressing with linear probing, kept at most half full. */
#include "base/address_map.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

static size_t home_of(const mzv_address_map *map, const void *address) {
    return ((uintptr_t)address * 0x9e3779b97f4a7c15U) >> (__builtin_clzll(map->capacity) + 1);
}

/* The entry of `address`, or the empty one where it would go. */
static mzv_address_entry *probe(const mzv_address_map *map, const void *address) {
    size_t index = home_of(map, address);
    while (map->entries[index].address && map->entries[index].address != address) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->entries[index];
}

static bool grow(mzv_address_map *map) {
    size_t capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY;
    mzv_address_map grown = {calloc(capacity, sizeof *map->entries), capacity, map->count};
    if (!grown.entries) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].address) {
            *probe(&grown, map->entries[i].address) = map->entries[i];
        }
    }
    free(map->entries);
    *map = grown;
    return true;
}

mzv_address_entry *mzv_address_map_find(const mzv_address_map *map, const void *address) {
    mzv_address_entry *entry = map->count ? probe(map, address) : NULL;
    return entry && entry->address ? entry : NULL;
}

mzv_address_entry *mzv_address_map_add(mzv_address_map *map, const void *address) {
    if (2 * map->count >= map->capacity && !grow(map)) {
        return NULL;
    }
    mzv_address_entry *entry = probe(map, address);
    if (!entry->address) {
        *entry = (mzv_address_entry){.address = address};
        map->count++;
    }
    return entry;
}

/* Later entries of the same run move back into the gap, so that no probe stops short of them. */
void mzv_address_map_remove(mzv_address_map *map, mzv_address_entry *entry) {
    size_t mask = map->capacity - 1, gap = (size_t)(entry - map->entries);
    for (size_t next = (gap + 1) & mask; map->entries[next].address; next = (next + 1) & mask) {
        size_t displacement = (next - home_of(map, map->entries[next].address)) & mask;
        if (displacement >= ((next - gap) & mask)) {
            map->entries[gap] = map->entries[next];
            gap = next;
        }
    }
    map->entries[gap].address = NULL;
    map->count--;
}

void mzv_address_map_free(mzv_address_map *map) {
    free(map->entries);
    *map = (mzv_address_map){0};
}
