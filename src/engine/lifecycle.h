/*
 * What mzv_startup() and mzv_shutdown() do. Each library wraps these in its own way: the ordinary
 * one in engine.c, and the debug one in src/debug.
 */
#ifndef MZV_ENGINE_LIFECYCLE_H
#define MZV_ENGINE_LIFECYCLE_H

#include "base/heap.h"

bool mzv_engine_is_running(void);

/* `disposer` is as for mzv_heap_startup(), and may be NULL. */
zend_result mzv_engine_start(mzv_block_disposer disposer);

/* Returns the bytes leaked. The SHUTDOWN event comes when only leaks and interned strings are
 * left; after it, leaked blocks are freed with no event and no call to the disposer. */
size_t mzv_engine_stop(void);

#endif
