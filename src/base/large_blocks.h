/*
 * Blocks too large for a slab. Each comes from malloc:
 *
 *   origin             a multiple of MZV_LARGE_ALIGNMENT
 *   v                  v
 *   [ padding | header | size bytes in use | room to grow ]
 *                      \------------ capacity ------------/
 *
 * The last few that were freed are kept. Reusing one saves a page fault for each of its pages,
 * which costs more than filling them does.
 */
#ifndef MZV_BASE_LARGE_BLOCKS_H
#define MZV_BASE_LARGE_BLOCKS_H

#include "base/list.h"

#include <minizval/basics.h>

enum { MZV_LARGE_ALIGNMENT = 1024 };

typedef struct {
    mzv_link link;
    void *origin;
    size_t size;
    size_t capacity;
} mzv_large_header;

static inline mzv_large_header *mzv_large_header_of(void *block) {
    return (mzv_large_header *)block - 1;
}

void *mzv_large_allocate(size_t size);
void *mzv_large_resize(void *block, size_t size);
void mzv_large_free(void *block);

/* Gives the kept blocks back to the system. */
void mzv_trim_large_blocks(void);
void mzv_large_blocks_shutdown(void);

#endif
