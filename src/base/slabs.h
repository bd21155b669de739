/*
 * Small blocks. Each is rounded up to one of 30 size classes and cut from a slab of that class:
 *
 *   a multiple of 64 KB
 *   v
 *   [ header | block | free | block | free | block | ... ]
 *      free ------------^ \-----------^
 *
 * - A block carries no header: rounding its address down finds the slab, which knows the size.
 * - No block lies at a multiple of MZV_LARGE_ALIGNMENT. That is how efree() tells the two apart.
 * - Each class has a bin: a list of blocks that are ready to hand out. An empty bin takes all the
 *   free blocks of one slab. A freed block goes back to the bin, to be used while it is still in
 *   the processor's cache; or, if the bin has plenty, to its slab, so that slabs can become empty.
 */
#ifndef MZV_BASE_SLABS_H
#define MZV_BASE_SLABS_H

#include "base/inlining.h"
#include "base/list.h"

#include <minizval/basics.h>

enum {
    MZV_SMALL_LIMIT = 3072,
    MZV_SIZE_CLASSES = 30,
    MZV_SLAB_SIZE = 64 * 1024,
    MZV_PLENTY_IN_BIN = 64
};

typedef struct mzv_free_block {
    struct mzv_free_block *next;
} mzv_free_block;

/* Two arrays, and not one of pairs, so that a single instruction can index each. */
typedef struct {
    mzv_free_block *free[MZV_SIZE_CLASSES];
    size_t count[MZV_SIZE_CLASSES];
} mzv_bin_table;

typedef struct {
    mzv_link link; /* Among the full slabs, the partly used ones of its class, or the spare ones. */
    mzv_free_block *free;
    uint32_t size_class, block_size;
    uint32_t capacity, taken; /* Its blocks, and those of them that are in use or in the bin. */
} mzv_slab;

extern MZV_THREAD_LOCAL mzv_bin_table mzv_bins;

extern const uint16_t mzv_class_sizes[MZV_SIZE_CLASSES];

/* Indexed by a size in words of 8 bytes. */
extern const uint8_t mzv_size_classes[MZV_SMALL_LIMIT / 8 + 1];

static inline size_t mzv_size_class(size_t size) { return mzv_size_classes[(size + 7) / 8]; }

static inline mzv_slab *mzv_slab_of(const void *block) {
    return (mzv_slab *)((uintptr_t)block & ~(uintptr_t)(MZV_SLAB_SIZE - 1));
}

/* Gives an empty bin at least one block, or bails out. */
void mzv_refill_bin(size_t size_class);

static inline void *mzv_take_from_bin(size_t size_class) {
    mzv_free_block *block = mzv_bins.free[size_class];
    mzv_bins.free[size_class] = block->next;
    mzv_bins.count[size_class]--;
    return block;
}

/* Moves a slab that has just stopped being full, or has become empty, to the right list. */
void mzv_refile_slab(mzv_slab *slab);

static inline void mzv_return_to_slab(mzv_slab *slab, mzv_free_block *block) {
    block->next = slab->free;
    slab->free = block;
    if (UNEXPECTED(--slab->taken == 0 || !block->next)) {
        mzv_refile_slab(slab);
    }
}

static inline void mzv_free_small(mzv_slab *slab, mzv_free_block *block) {
    size_t size_class = slab->size_class;
    if (mzv_bins.count[size_class] >= MZV_PLENTY_IN_BIN) {
        mzv_return_to_slab(slab, block);
        return;
    }
    mzv_bins.count[size_class]++;
    block->next = mzv_bins.free[size_class];
    mzv_bins.free[size_class] = block;
}

/* Gives the slabs that have no live block back to the system. */
void mzv_trim_slabs(void);
void mzv_slabs_shutdown(void);

#endif
