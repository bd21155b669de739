#include "base/large_blocks.h"

#include "base/pages.h"
#include "base/usage.h"

#include <stdlib.h>

enum {
    OVERHEAD = MZV_LARGE_ALIGNMENT + sizeof(mzv_large_header),
    MAX_KEPT_BLOCKS = 16,
    MAX_KEPT_BYTES = 32 << 20
};

static MZV_THREAD_LOCAL struct {
    mzv_link *live;
    mzv_large_header *kept[MAX_KEPT_BLOCKS]; /* Oldest first. */
    size_t kept_count, kept_bytes;
} large;

static mzv_large_header *header_in(void *origin) {
    uintptr_t block = ((uintptr_t)origin + OVERHEAD) & ~(uintptr_t)(MZV_LARGE_ALIGNMENT - 1);
    return mzv_large_header_of((void *)block);
}

static mzv_large_header *take_from_system(size_t capacity) {
    void *origin = malloc(OVERHEAD + capacity);
    if (!origin) {
        mzv_out_of_memory(capacity);
    }
    mzv_prefer_huge_pages(origin, OVERHEAD + capacity);
    mzv_note_held(0, OVERHEAD + capacity);
    mzv_large_header *header = header_in(origin);
    *header = (mzv_large_header){.origin = origin, .capacity = capacity};
    return header;
}

static void give_to_system(mzv_large_header *header) {
    mzv_note_held(OVERHEAD + header->capacity, 0);
    free(header->origin);
}

static mzv_large_header *take_kept(size_t index) {
    mzv_large_header *header = large.kept[index];
    large.kept_bytes -= header->capacity;
    for (large.kept_count--; index < large.kept_count; index++) {
        large.kept[index] = large.kept[index + 1];
    }
    return header;
}

static bool fits(const mzv_large_header *header, size_t size) {
    return size <= header->capacity && size >= header->capacity / 2;
}

/* The newest kept block that fits, since it is the likeliest to be in the processor's cache. */
static mzv_large_header *obtain(size_t capacity) {
    for (size_t index = large.kept_count; index-- > 0;) {
        if (fits(large.kept[index], capacity)) {
            return take_kept(index);
        }
    }
    return take_from_system(capacity);
}

static void *put_to_use(mzv_large_header *header, size_t size) {
    header->size = size;
    mzv_list_add(&large.live, &header->link);
    return header + 1;
}

void *mzv_large_allocate(size_t size) { return put_to_use(obtain(size), size); }

void mzv_large_free(void *block) {
    mzv_large_header *header = mzv_large_header_of(block);
    mzv_list_remove(&header->link);
    if (header->capacity > MAX_KEPT_BYTES) {
        give_to_system(header);
        return;
    }
    while (large.kept_count == MAX_KEPT_BLOCKS ||
           large.kept_bytes + header->capacity > MAX_KEPT_BYTES) {
        give_to_system(take_kept(0));
    }
    large.kept[large.kept_count++] = header;
    large.kept_bytes += header->capacity;
}

/* realloc can move the pages of a huge block without copying them. It may change the padding. */
static void *grow_huge(mzv_large_header *header, size_t size, size_t capacity) {
    mzv_large_header old = *header;
    size_t old_offset = (size_t)((char *)(header + 1) - (char *)old.origin);
    mzv_list_remove(&header->link);
    char *origin = realloc(old.origin, OVERHEAD + capacity);
    if (!origin) {
        mzv_list_add(&large.live, &header->link);
        mzv_out_of_memory(size);
    }
    mzv_note_held(old.capacity, capacity);
    header = header_in(origin);
    memmove(header + 1, origin + old_offset, old.size);
    *header = (mzv_large_header){.origin = origin, .capacity = capacity};
    return put_to_use(header, size);
}

void *mzv_large_resize(void *block, size_t size) {
    mzv_large_header *header = mzv_large_header_of(block);
    bool grows = size > header->size;
    if (grows ? size <= header->capacity : fits(header, size)) {
        header->size = size;
        return block;
    }
    /* Growing by at least half keeps a long run of small appends linear. */
    size_t generous = header->capacity + header->capacity / 2;
    size_t capacity = grows && size < generous ? generous : size;
    if (grows && capacity > MAX_KEPT_BYTES) {
        return grow_huge(header, size, capacity);
    }
    void *moved = put_to_use(obtain(capacity), size);
    memcpy(moved, block, grows ? header->size : size);
    mzv_large_free(block);
    return moved;
}

void mzv_trim_large_blocks(void) {
    while (large.kept_count > 0) {
        give_to_system(take_kept(0));
    }
}

void mzv_large_blocks_shutdown(void) {
    while (large.live) {
        give_to_system(mzv_list_pop(&large.live));
    }
    mzv_trim_large_blocks();
}
