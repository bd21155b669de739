/*
 * Small blocks. Each is rounded up to one of 30 size classes and cut from a slab of that class:
 *
 *   a multiple of 64 KB
 *   v
 *   [ header | block | free | block | free | not cut yet ...          ]
 *      free ------------^ \-----------^
 *
 * - A block carries no header: rounding its address down finds the slab, which knows the size.
 * - No block lies at a multiple of MZV_LARGE_ALIGNMENT. That is how efree() tells the two apart.
 * - Each class allocates from its current slab. Every other slab is on one list: the partly used
 *   ones of its class, the full ones, or the spare ones.
 */
#ifndef MZV_BASE_SLABS_H
#define MZV_BASE_SLABS_H

#include "base/list.h"

#include <minizval/basics.h>

enum { MZV_SMALL_LIMIT = 3072, MZV_SIZE_CLASSES = 30, MZV_SLAB_SIZE = 64 * 1024 };

typedef struct mzv_free_block {
    struct mzv_free_block *next;
} mzv_free_block;

typedef struct {
    mzv_link link;
    mzv_free_block *free;
    uint32_t block_size;
    uint32_t live; /* Blocks in use, plus one while it is current, so that it is not retired. */
    uint32_t cut;  /* The offset of the part that no block has been cut from. */
    bool is_full;
} mzv_slab;

/* Never NULL while the engine runs: a class with no slab has one that is empty. */
extern MZV_THREAD_LOCAL mzv_slab *mzv_current_slabs[MZV_SIZE_CLASSES];

/* The classes are 8 bytes apart up to 64, and from there four to each doubling. */
static inline size_t mzv_size_class(size_t size) {
    size_t last = size - (size != 0);
    size_t spacing_bits = (size_t)(63 ^ __builtin_clzll(last | 32)) - 2;
    return (last >> spacing_bits) + 4 * (spacing_bits - 3);
}

static inline size_t mzv_class_size(size_t size_class) {
    return size_class < 8 ? 8 * (size_class + 1) : (size_class % 4 + 5) << (size_class / 4 + 2);
}

static inline mzv_slab *mzv_slab_of(const void *block) {
    return (mzv_slab *)((uintptr_t)block & ~(uintptr_t)(MZV_SLAB_SIZE - 1));
}

/* The current slab of a class, replaced first if it has no free block. */
mzv_slab *mzv_slab_with_room(size_t size_class);

/* Moves a slab that has just stopped being full, or has become empty, to the right list. */
void mzv_refile_slab(mzv_slab *slab);

static inline void *mzv_slab_take(mzv_slab *slab) {
    mzv_free_block *block = slab->free;
    slab->free = block->next;
    slab->live++;
    return block;
}

static inline void mzv_slab_give_back(mzv_slab *slab, void *block) {
    ((mzv_free_block *)block)->next = slab->free;
    slab->free = block;
    if (UNEXPECTED(--slab->live == 0 || slab->is_full)) {
        mzv_refile_slab(slab);
    }
}

/* Gives the slabs that have no live block back to the system. */
void mzv_trim_slabs(void);
void mzv_slabs_shutdown(void);

#endif
