/*
 * emalloc() and efree(). They send each block to one of three places, and keep the accounts:
 *
 *   slabs.h           up to 3,072 bytes
 *   large_blocks.h    anything larger
 *   watched_blocks.h  every block, under valgrind, ASan or the debug library
 *
 * A block is charged the same wherever it lives, so usage and the limit do not depend on the tool.
 */
#include "base/heap.h"
#include "base/large_blocks.h"
#include "base/slabs.h"
#include "base/usage.h"
#include "base/watched_blocks.h"

#include <minizval/diagnostics.h>
#include <minizval/events.h>

#include <stdlib.h>

/* More than any address space. Refusing it early keeps later sums from wrapping around. */
#define IMPOSSIBLE_SIZE ((size_t)1 << 56)

static MZV_THREAD_LOCAL struct {
    bool running;
    bool watched;
    /* An address with any of these bits set is in a slab. None are, while blocks are watched. */
    uintptr_t slab_bits;
} heap;

void mzv_heap_startup(mzv_block_disposer disposer) {
    heap.running = true;
    heap.watched = mzv_watched_blocks_startup(disposer);
    heap.slab_bits = heap.watched ? 0 : MZV_LARGE_ALIGNMENT - 1;
    mzv_usage_startup(heap.watched);
}

size_t mzv_heap_shutdown(void) {
    size_t leaked = mzv_usage.used;
    mzv_slabs_shutdown();
    mzv_large_blocks_shutdown();
    mzv_watched_blocks_shutdown();
    mzv_usage = (mzv_usage_accounts){0};
    memset(&heap, 0, sizeof heap);
    return leaked;
}

size_t mzv_trim_memory(void) {
    size_t before = mzv_usage.held;
    mzv_trim_slabs();
    mzv_trim_large_blocks();
    return before - mzv_usage.held;
}

static void require_engine(void) {
    if (!heap.running) {
        zend_error_noreturn(E_ERROR, "This thread has no engine: call mzv_startup() first");
    }
}

static size_t whole_words(size_t size) { return (size + 7) & ~(size_t)7; }

static size_t charge_for(size_t size) {
    if (size >= IMPOSSIBLE_SIZE) {
        mzv_out_of_memory(size);
    }
    return size <= MZV_SMALL_LIMIT ? mzv_class_sizes[mzv_size_class(size)] : whole_words(size);
}

static void *resize_watched(void *block, size_t size) {
    size_t old_size, after = charge_for(size);
    size_t before = mzv_watched_size(block, &old_size) ? charge_for(old_size) : 0;
    if (block && before == 0) {
        efree(block); /* which tells whatever is watching that the block is dead */
        zend_error_noreturn(E_ERROR, "erealloc() was given a block that is not allocated");
    }
    if (after > before) {
        mzv_permit_allocation(size, after - before);
    }
    bool moves = block && mzv_watched_block_should_move(old_size, size);
    void *resized = mzv_watched_resize(moves ? NULL : block, size);
    if (moves) {
        memcpy(resized, block, old_size < size ? old_size : size);
    }
    mzv_note_used(before, after);
    mzv_note_held(before, after);
    if (block) {
        MZV_EVENT(REALLOCATE, resized, block, size);
    } else {
        MZV_EVENT(ALLOCATE, resized, NULL, size);
    }
    if (moves) {
        mzv_watched_free(block);
    }
    return resized;
}

static void *allocate_small(size_t size_class) {
    if (!mzv_bins.free[size_class]) {
        mzv_refill_bin(size_class);
    }
    return mzv_take_from_bin(size_class);
}

static MZV_OUT_OF_LINE void *allocate_slowly(size_t size) {
    require_engine();
    if (heap.watched) {
        return resize_watched(NULL, size);
    }
    size_t charge = charge_for(size);
    mzv_permit_allocation(size, charge);
    void *block =
        size <= MZV_SMALL_LIMIT ? allocate_small(mzv_size_class(size)) : mzv_large_allocate(charge);
    mzv_note_used(0, charge);
    return block;
}

/* Charges `growth` if that needs no other bookkeeping, and says whether it did. */
static inline bool charge_quickly(size_t growth) {
    size_t used = mzv_usage.used + growth;
    if (UNEXPECTED(used > mzv_usage.watermark)) {
        return false;
    }
    mzv_usage.used = used;
    return true;
}

MZV_INLINE void *emalloc(size_t size) {
    if (EXPECTED(size <= MZV_SMALL_LIMIT)) {
        size_t size_class = mzv_size_class(size);
        if (EXPECTED(mzv_bins.free[size_class] && charge_quickly(mzv_class_sizes[size_class]))) {
            return mzv_take_from_bin(size_class);
        }
    }
    return allocate_slowly(size);
}

static void free_watched(void *block) {
    size_t size;
    MZV_EVENT(FREE, block, NULL, 0);
    if (mzv_watched_size(block, &size)) {
        mzv_note_used(charge_for(size), 0);
        mzv_note_held(charge_for(size), 0);
    }
    mzv_watched_free(block);
}

static MZV_OUT_OF_LINE void free_slowly(void *block) {
    if (!block) {
        return;
    }
    require_engine();
    if (heap.watched) {
        free_watched(block);
    } else {
        mzv_usage.used -= mzv_large_header_of(block)->size;
        mzv_large_free(block);
    }
}

MZV_INLINE void efree(void *block) {
    if (EXPECTED((uintptr_t)block & heap.slab_bits)) {
        mzv_slab *slab = mzv_slab_of(block);
        mzv_usage.used -= slab->block_size;
        mzv_free_small(slab, block);
    } else {
        free_slowly(block);
    }
}

static void *move_block(void *block, size_t old_size, size_t size) {
    /* Only the growth counts against the limit, though for a moment both blocks exist. */
    size_t after = charge_for(size);
    if (after > old_size) {
        mzv_permit_allocation(size, after - old_size);
    }
    mzv_usage.exemptions++;
    void *moved = emalloc(size);
    mzv_usage.exemptions--;
    memcpy(moved, block, old_size < size ? old_size : size);
    efree(block);
    return moved;
}

static void *resize_large(void *block, size_t size) {
    size_t before = mzv_large_header_of(block)->size, after = charge_for(size);
    if (size <= MZV_SMALL_LIMIT) {
        return move_block(block, before, size);
    }
    if (after > before) {
        mzv_permit_allocation(size, after - before);
    }
    block = mzv_large_resize(block, after);
    mzv_note_used(before, after);
    return block;
}

static MZV_OUT_OF_LINE void *resize_slowly(void *block, size_t size) {
    if ((uintptr_t)block & heap.slab_bits) {
        return move_block(block, mzv_slab_of(block)->block_size, size);
    }
    if (!block) {
        return emalloc(size);
    }
    require_engine();
    return heap.watched ? resize_watched(block, size) : resize_large(block, size);
}

/* Appending to a string grows it by a few bytes at a time, nearly always into room that it has. */
static inline bool grow_in_place(void *block, size_t size) {
    if ((uintptr_t)block & heap.slab_bits) {
        return size <= MZV_SMALL_LIMIT && mzv_size_class(size) == mzv_slab_of(block)->size_class;
    }
    if (!block || !heap.slab_bits) {
        return false;
    }
    mzv_large_header *header = mzv_large_header_of(block);
    if (size < header->size - 7 || size > (header->capacity & ~(size_t)7) ||
        !charge_quickly(whole_words(size) - header->size)) {
        return false;
    }
    header->size = whole_words(size);
    return true;
}

MZV_INLINE void *erealloc(void *block, size_t size) {
    return EXPECTED(grow_in_place(block, size)) ? block : resize_slowly(block, size);
}

static MZV_OUT_OF_LINE void *resize_persistent(void *block, size_t size) {
    mzv_permit_allocation(size, 0);
    void *resized = size < IMPOSSIBLE_SIZE ? realloc(block, size ? size : 1) : NULL;
    if (!resized) {
        mzv_out_of_memory(size);
    }
    return resized;
}

MZV_INLINE void *perealloc(void *block, size_t size, bool persistent) {
    return UNEXPECTED(persistent) ? resize_persistent(block, size) : erealloc(block, size);
}

MZV_INLINE void *pemalloc(size_t size, bool persistent) {
    return UNEXPECTED(persistent) ? resize_persistent(NULL, size) : emalloc(size);
}

MZV_INLINE void pefree(void *block, bool persistent) {
    if (UNEXPECTED(persistent)) {
        free(block);
    } else {
        efree(block);
    }
}
