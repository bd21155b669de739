/*
 * The object store. A free entry holds the handle that was freed before it, shifted and made odd,
 * so the handle freed last is used first:
 *
 *   handle      0        1         2          3         4
 *   entries [ unused | object | free -> 0 | object | free -> 2 ]      last_freed 4
 */
#include "object/store.h"

#include "object/hooks.h"

#include <minizval/memory.h>
#include <minizval/root_buffer.h>

enum { FIRST_HANDLE = 1, FIRST_CAPACITY = 1024 };

static MZV_THREAD_LOCAL struct {
    uintptr_t *entries;
    uint32_t capacity, highest, last_freed;
    bool only_new_handles;
} store;

void mzv_object_store_shutdown(void) {
    pefree(store.entries, true);
    memset(&store, 0, sizeof store);
}

static MZV_OUT_OF_LINE void grow(void) {
    uint32_t capacity = store.capacity ? 2 * store.capacity : FIRST_CAPACITY;
    size_t size =
        capacity ? capacity * sizeof *store.entries : SIZE_MAX; /* Handles have run out. */
    store.entries = perealloc(store.entries, size, true);
    store.capacity = capacity;
}

MZV_INLINE void mzv_store_add(zend_object *object) {
    uint32_t handle = store.last_freed;
    if (handle != 0 && !store.only_new_handles) {
        store.last_freed = (uint32_t)(store.entries[handle] >> 1);
    } else {
        if (store.highest + 1 >= store.capacity) {
            grow();
        }
        handle = ++store.highest;
    }
    store.entries[handle] = (uintptr_t)object;
    object->handle = handle;
}

void mzv_store_remove(const zend_object *object) {
    store.entries[object->handle] = (uintptr_t)store.last_freed << 1 | 1;
    store.last_freed = object->handle;
}

void mzv_each_object(void (*visit)(void *context, zend_object *object), void *context) {
    for (uint32_t handle = FIRST_HANDLE; handle <= store.highest; handle++) {
        zend_object *object = (zend_object *)store.entries[handle];
        if (!(store.entries[handle] & 1) && !(GC_FLAGS(object) & IS_OBJ_FREE_CALLED)) {
            visit(context, object);
        }
    }
}

static void destruct(void *unused, zend_object *object) {
    (void)unused;
    mzv_destruct((zend_refcounted *)object);
    if (GC_REFCOUNT(object) == 0) { /* It let go of itself, so only a collection will find it. */
        gc_check_possible_root((zend_refcounted *)object);
    }
}

void mzv_call_all_destructors(void) {
    store.only_new_handles = true; /* so that the loop comes to each object made on the way */
    mzv_each_object(destruct, NULL);
    store.only_new_handles = false;
}

static void skip_destructor(void *unused, zend_object *object) {
    (void)unused;
    GC_ADD_FLAGS(object, IS_OBJ_DESTRUCTOR_CALLED);
}

void mzv_skip_all_destructors(void) { mzv_each_object(skip_destructor, NULL); }
