#include "base/watched_blocks.h"

#include "base/address_map.h"
#include "base/usage.h"

#include <stdlib.h>

/* Weak, so it is NULL unless some part of the program was built with ASan. */
void __asan_poison_memory_region(const volatile void *start, size_t size) __attribute__((weak));

static MZV_THREAD_LOCAL struct {
    mzv_address_map sizes;
    mzv_block_disposer disposer;
} watched;

/* Memcheck preloads its malloc by this name. RUNNING_ON_VALGRIND would need valgrind's headers at
 * build time, and would also hide the real allocator from callgrind. */
static bool runs_under_memcheck(void) {
    const char *preloaded = getenv("LD_PRELOAD");
    return preloaded && strstr(preloaded, "vgpreload_memcheck");
}

bool mzv_watched_blocks_startup(mzv_block_disposer disposer) {
    watched.disposer = disposer;
    return disposer || __asan_poison_memory_region || runs_under_memcheck();
}

void mzv_watched_blocks_shutdown(void) {
    for (size_t i = 0; i < watched.sizes.capacity; i++) {
        free((void *)watched.sizes.entries[i].address);
    }
    mzv_address_map_free(&watched.sizes);
}

bool mzv_watched_size(const void *block, size_t *size) {
    const mzv_address_entry *entry = mzv_address_map_find(&watched.sizes, block);
    *size = entry ? entry->number : 0;
    return entry != NULL;
}

/* Not for a small step of a large block: a long run of appends would become quadratic. */
bool mzv_watched_block_should_move(size_t old_size, size_t size) {
    return watched.disposer && (old_size <= 1024 || size >= old_size + old_size / 2);
}

void *mzv_watched_resize(void *block, size_t size) {
    mzv_address_entry *old = block ? mzv_address_map_find(&watched.sizes, block) : NULL;
    void *resized = realloc(block, size ? size : 1);
    if (resized && old) {
        mzv_address_map_remove(&watched.sizes, old);
    }
    mzv_address_entry *entry = resized ? mzv_address_map_add(&watched.sizes, resized) : NULL;
    if (!entry) {
        free(resized);
        mzv_out_of_memory(size);
    }
    entry->number = size;
    return resized;
}

void mzv_watched_free(void *block) {
    mzv_address_entry *entry = mzv_address_map_find(&watched.sizes, block);
    size_t size = entry ? entry->number : 0;
    if (entry) {
        mzv_address_map_remove(&watched.sizes, entry);
    }
    if (!watched.disposer) {
        free(block); /* If it is not live, the tool reports that here. */
    } else if (entry) {
        watched.disposer(block, size);
    }
}
