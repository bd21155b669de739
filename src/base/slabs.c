#include "base/slabs.h"

#include "base/large_blocks.h"
#include "base/usage.h"

#include <sys/mman.h>

enum { HEADER_ROOM = 64, CUT_AT_ONCE = 4096, MAX_SPARE_SLABS = 128 };

static const mzv_slab no_slab;

MZV_THREAD_LOCAL mzv_slab *mzv_current_slabs[MZV_SIZE_CLASSES] = {[0 ... MZV_SIZE_CLASSES - 1] =
                                                                      (mzv_slab *)&no_slab};

static MZV_THREAD_LOCAL struct {
    mzv_link *partly_used[MZV_SIZE_CLASSES];
    mzv_link *full;
    mzv_link *spare;
    size_t spare_count;
} slabs;

static char *map_pages(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        mzv_out_of_memory(size);
    }
    return pages;
}

/* mmap aligns only to a page. So map twice the size and keep the highest aligned part: it touches
 * the slab mapped before it, and the kernel joins the two into one mapping. */
static mzv_slab *map_slab(void) {
    char *start = map_pages(2 * MZV_SLAB_SIZE), *end = start + 2 * MZV_SLAB_SIZE;
    char *slab = (char *)mzv_slab_of(end - MZV_SLAB_SIZE), *slab_end = slab + MZV_SLAB_SIZE;
    munmap(start, (size_t)(slab - start));
    if (slab_end < end) {
        munmap(slab_end, (size_t)(end - slab_end));
    }
    mzv_note_held(0, MZV_SLAB_SIZE);
    return (mzv_slab *)slab;
}

static void unmap_slab(mzv_slab *slab) {
    munmap(slab, MZV_SLAB_SIZE);
    mzv_note_held(MZV_SLAB_SIZE, 0);
}

static mzv_slab *fresh_slab(size_t size_class) {
    mzv_slab *slab = mzv_list_pop(&slabs.spare);
    if (slab) {
        slabs.spare_count--;
    } else {
        slab = map_slab();
    }
    *slab = (mzv_slab){.block_size = (uint32_t)mzv_class_size(size_class), .cut = HEADER_ROOM};
    return slab;
}

static void retire(mzv_slab *slab) {
    if (slabs.spare_count < MAX_SPARE_SLABS) {
        mzv_list_add(&slabs.spare, &slab->link);
        slabs.spare_count++;
    } else {
        unmap_slab(slab);
    }
}

/* Refills an empty free list. A page at a time, so that pages nobody needs are never touched. */
static void cut_blocks(mzv_slab *slab) {
    mzv_free_block **last = &slab->free;
    uint32_t offset = slab->cut, size = slab->block_size;
    for (uint32_t stop = offset + CUT_AT_ONCE; offset < stop; offset += size) {
        offset += offset % MZV_LARGE_ALIGNMENT == 0 ? 16 : 0;
        if (offset + size > MZV_SLAB_SIZE) {
            break;
        }
        *last = (mzv_free_block *)((char *)slab + offset);
        last = &(*last)->next;
    }
    *last = NULL;
    slab->cut = offset;
}

static bool make_room(mzv_slab *slab) {
    if (!slab->free && slab != &no_slab) {
        cut_blocks(slab);
    }
    return slab->free != NULL;
}

mzv_slab *mzv_slab_with_room(size_t size_class) {
    mzv_slab *current = mzv_current_slabs[size_class];
    if (make_room(current)) {
        return current;
    }
    mzv_slab *next = mzv_list_pop(&slabs.partly_used[size_class]);
    next = next ? next : fresh_slab(size_class);
    if (current != &no_slab) {
        current->live--;
        current->is_full = true;
        mzv_list_add(&slabs.full, &current->link);
    }
    next->live++;
    make_room(next);
    return mzv_current_slabs[size_class] = next;
}

void mzv_refile_slab(mzv_slab *slab) {
    mzv_list_remove(&slab->link);
    slab->is_full = false;
    if (slab->live == 0) {
        retire(slab);
    } else {
        mzv_list_add(&slabs.partly_used[mzv_size_class(slab->block_size)], &slab->link);
    }
}

static void unmap_all(mzv_link **list) {
    while (*list) {
        unmap_slab(mzv_list_pop(list));
    }
}

static void unmap_current(size_t size_class) {
    if (mzv_current_slabs[size_class] != &no_slab) {
        unmap_slab(mzv_current_slabs[size_class]);
        mzv_current_slabs[size_class] = (mzv_slab *)&no_slab;
    }
}

void mzv_trim_slabs(void) {
    for (size_t size_class = 0; size_class < MZV_SIZE_CLASSES; size_class++) {
        if (mzv_current_slabs[size_class]->live == 1) {
            unmap_current(size_class);
        }
    }
    unmap_all(&slabs.spare);
    slabs.spare_count = 0;
}

void mzv_slabs_shutdown(void) {
    for (size_t size_class = 0; size_class < MZV_SIZE_CLASSES; size_class++) {
        unmap_current(size_class);
        unmap_all(&slabs.partly_used[size_class]);
    }
    unmap_all(&slabs.full);
    mzv_trim_slabs();
}
