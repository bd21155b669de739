/*
 * The heap as valgrind, ASan and the debug library need it: each block is a malloc of exactly its
 * size, so they see its edges and its end. The sizes are kept in a map beside the blocks.
 */
#ifndef MZV_BASE_WATCHED_BLOCKS_H
#define MZV_BASE_WATCHED_BLOCKS_H

#include "base/heap.h"

/* Returns whether anything is watching. */
bool mzv_watched_blocks_startup(mzv_block_disposer disposer);
void mzv_watched_blocks_shutdown(void);

/* False if `block` is not live. */
bool mzv_watched_size(const void *block, size_t *size);

/* Whether to move a block that is resized, so that the disposer catches a pointer that was kept. */
bool mzv_watched_block_should_move(size_t old_size, size_t size);

/* `block` is live, or NULL for a new one. */
void *mzv_watched_resize(void *block, size_t size);
void mzv_watched_free(void *block);

#endif
