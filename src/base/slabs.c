#include "base/slabs.h"

#include "base/large_blocks.h"
#include "base/pages.h"

enum { HEADER_ROOM = 64, MAX_SPARE_SLABS = 128 };

/* The classes are 8 bytes apart up to 64, and from there four to each doubling. */
const uint16_t mzv_class_sizes[MZV_SIZE_CLASSES] = {
    8,   16,  24,  32,  40,  48,  56,  64,  80,   96,   112,  128,  160,  192,  224,
    256, 320, 384, 448, 512, 640, 768, 896, 1024, 1280, 1536, 1792, 2048, 2560, 3072};

const uint8_t mzv_size_classes[MZV_SMALL_LIMIT / 8 + 1] = {[0 ... 1] = 0,
                                                           [2] = 1,
                                                           [3] = 2,
                                                           [4] = 3,
                                                           [5] = 4,
                                                           [6] = 5,
                                                           [7] = 6,
                                                           [8] = 7,
                                                           [9 ... 10] = 8,
                                                           [11 ... 12] = 9,
                                                           [13 ... 14] = 10,
                                                           [15 ... 16] = 11,
                                                           [17 ... 20] = 12,
                                                           [21 ... 24] = 13,
                                                           [25 ... 28] = 14,
                                                           [29 ... 32] = 15,
                                                           [33 ... 40] = 16,
                                                           [41 ... 48] = 17,
                                                           [49 ... 56] = 18,
                                                           [57 ... 64] = 19,
                                                           [65 ... 80] = 20,
                                                           [81 ... 96] = 21,
                                                           [97 ... 112] = 22,
                                                           [113 ... 128] = 23,
                                                           [129 ... 160] = 24,
                                                           [161 ... 192] = 25,
                                                           [193 ... 224] = 26,
                                                           [225 ... 256] = 27,
                                                           [257 ... 320] = 28,
                                                           [321 ... 384] = 29};

MZV_THREAD_LOCAL mzv_bin_table mzv_bins;

static MZV_THREAD_LOCAL struct {
    mzv_link *partly_used[MZV_SIZE_CLASSES];
    mzv_link *full;
    mzv_link *spare;
    size_t count, spare_count;
} slabs;

static void unmap_slab(mzv_slab *slab) {
    mzv_unmap_pages(slab, MZV_SLAB_SIZE);
    slabs.count--;
}

static void retire(mzv_slab *slab) {
    if (slabs.spare_count < MAX_SPARE_SLABS) {
        mzv_list_add(&slabs.spare, &slab->link);
        slabs.spare_count++;
    } else {
        unmap_slab(slab);
    }
}

/* A small heap grows by one slab, and a large one by a huge page of them. */
static void map_spare_slabs(void) {
    bool is_large = slabs.count * MZV_SLAB_SIZE >= MZV_HUGE_PAGE;
    size_t size = is_large ? MZV_HUGE_PAGE : MZV_SLAB_SIZE;
    char *pages = mzv_map_aligned_pages(size);
    for (; size > 0; size -= MZV_SLAB_SIZE) {
        slabs.count++;
        retire((mzv_slab *)(pages + size - MZV_SLAB_SIZE));
    }
}

static void cut_blocks(mzv_slab *slab) {
    mzv_free_block **last = &slab->free;
    uint32_t size = slab->block_size, count = 0;
    for (uint32_t offset = HEADER_ROOM; offset + size <= MZV_SLAB_SIZE; count++) {
        *last = (mzv_free_block *)((char *)slab + offset);
        last = &(*last)->next;
        offset += size;
        offset += offset % MZV_LARGE_ALIGNMENT == 0 ? 16 : 0;
    }
    *last = NULL;
    slab->capacity = count;
}

static mzv_slab *fresh_slab(size_t size_class) {
    if (!slabs.spare) {
        map_spare_slabs();
    }
    mzv_slab *slab = mzv_list_pop(&slabs.spare);
    slabs.spare_count--;
    *slab = (mzv_slab){.size_class = size_class, .block_size = mzv_class_sizes[size_class]};
    cut_blocks(slab);
    return slab;
}

void mzv_refill_bin(size_t size_class) {
    mzv_slab *slab = mzv_list_pop(&slabs.partly_used[size_class]);
    slab = slab ? slab : fresh_slab(size_class);
    mzv_bins.free[size_class] = slab->free;
    mzv_bins.count[size_class] = slab->capacity - slab->taken;
    slab->free = NULL;
    slab->taken = slab->capacity;
    mzv_list_add(&slabs.full, &slab->link);
}

MZV_OUT_OF_LINE void mzv_refile_slab(mzv_slab *slab) {
    mzv_list_remove(&slab->link);
    if (slab->taken == 0) {
        retire(slab);
    } else {
        mzv_list_add(&slabs.partly_used[slab->size_class], &slab->link);
    }
}

static void unmap_all(mzv_link **list) {
    while (*list) {
        unmap_slab(mzv_list_pop(list));
    }
}

void mzv_trim_slabs(void) {
    for (size_t size_class = 0; size_class < MZV_SIZE_CLASSES; size_class++) {
        while (mzv_bins.free[size_class]) {
            mzv_free_block *block = mzv_take_from_bin(size_class);
            mzv_return_to_slab(mzv_slab_of(block), block);
        }
    }
    unmap_all(&slabs.spare);
    slabs.spare_count = 0;
}

void mzv_slabs_shutdown(void) {
    mzv_bins = (mzv_bin_table){0};
    for (size_t size_class = 0; size_class < MZV_SIZE_CLASSES; size_class++) {
        unmap_all(&slabs.partly_used[size_class]);
    }
    unmap_all(&slabs.full);
    mzv_trim_slabs();
}
