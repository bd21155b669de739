/*
 * A map from addresses to words, for bookkeeping that must not use the heap that it describes.
 * Start from {0}. To visit it, read each of `capacity` entries whose address is not NULL.
 */
#ifndef MZV_BASE_ADDRESS_MAP_H
#define MZV_BASE_ADDRESS_MAP_H

#include <minizval/basics.h>

typedef struct {
    const void *address;
    union {
        size_t number;
        void *pointer;
    };
} mzv_address_entry;

typedef struct {
    mzv_address_entry *entries;
    size_t capacity;
    size_t count;
} mzv_address_map;

/* The entry of `address`, borrowed until the map next changes; or NULL. */
mzv_address_entry *mzv_address_map_find(const mzv_address_map *map, const void *address);

/* The same, added as zero if it is absent. NULL if malloc fails, which right after a removal it
 * cannot. */
mzv_address_entry *mzv_address_map_add(mzv_address_map *map, const void *address);

void mzv_address_map_remove(mzv_address_map *map, mzv_address_entry *entry);
void mzv_address_map_free(mzv_address_map *map);

#endif
