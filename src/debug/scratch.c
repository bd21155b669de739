#include "debug/scratch.h"

#include <stdio.h>

void *mzv_required(void *memory) {
    if (!memory) {
        fputs("minizval: the debug library has no memory left for its own books\n", stderr);
        abort();
    }
    return memory;
}

void *mzv_scratch(size_t count, size_t size) {
    return mzv_required(calloc(count ? count : 1, size));
}

void *mzv_scratch_resize(void *block, size_t size) { return mzv_required(realloc(block, size)); }

void *mzv_scratch_extend(void *items, size_t count, size_t size) {
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? mzv_scratch_resize(items, (count ? 2 * count : 1) * size) : items;
}

mzv_address_entry *mzv_scratch_entry(mzv_address_map *map, const void *address) {
    return mzv_required(mzv_address_map_add(map, address));
}
