/*
 * The heap as the engine and the debug library see it.
 */
#ifndef MZV_BASE_HEAP_H
#define MZV_BASE_HEAP_H

#include "base/usage.h"

/* Receives a freed block of `size` bytes, and must pass it to free() sooner or later. */
typedef void (*mzv_block_disposer)(void *block, size_t size);

/*
 * Under valgrind or ASan, or with a `disposer`, every block is a malloc of its own. Freeing a
 * block that is not live then goes straight to free(), so that those tools report it; with a
 * `disposer` it does nothing.
 */
void mzv_heap_startup(mzv_block_disposer disposer);

/* Frees every block. Returns the bytes that were still in use. */
size_t mzv_heap_shutdown(void);

/* Zeroed memory for what the engine owns, outside the usage figures. Shutdown frees it. */
void *mzv_allocate_permanent(size_t size);
void mzv_free_permanent(void);

#endif
