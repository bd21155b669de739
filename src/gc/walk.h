/*
 * The one walk that serves every phase of a collection. A phase supplies two questions: whether to
 * cross an edge, and whether to enter the value at its end.
 *
 * The walk is depth first, with its stack on the heap. It goes on to the first child that it
 * crossed to, and stacks the rest. Garbage is listed, and so destructed, in this order: PHP's.
 */
#ifndef MZV_GC_WALK_H
#define MZV_GC_WALK_H

#include "array/hooks.h"

/* Called for each edge out of an entered value. True puts `child` in line to be entered. */
typedef bool (*mzv_cross)(zend_refcounted *parent, zend_refcounted *child);

/* True looks at the edges out of `value`. `as_table` says that it is an object's property table. */
typedef bool (*mzv_enter)(zend_refcounted *value, bool as_table);

typedef struct {
    zend_refcounted **values;
    size_t count, capacity;
} mzv_walk_stack;

extern MZV_THREAD_LOCAL mzv_walk_stack mzv_waiting;

void mzv_grow_walk_stack(void);
void mzv_free_walk_stack(void);

/* Arrays are the most common kind, and the simplest, so they are spared a call. */
static inline mzv_children mzv_children_of(zend_refcounted *value) {
    return GC_TYPE(value) == IS_ARRAY ? mzv_array_children(value)
                                      : mzv_kind_of(value)->children(value);
}

/* A walk spends its time waiting for memory. Values that were made together lie together in their
 * slab, and tend to be walked together, so the neighbours are asked for ahead of need. */
static inline void mzv_prefetch_neighbours(const void *block) {
    enum { DISTANCE = 4096 };
    __builtin_prefetch((const void *)((uintptr_t)block - DISTANCE));
    __builtin_prefetch((const void *)((uintptr_t)block + DISTANCE));
}

static inline void mzv_put_in_line(zend_refcounted *value) {
    if (UNEXPECTED(mzv_waiting.count == mzv_waiting.capacity)) {
        mzv_grow_walk_stack();
    }
    mzv_waiting.values[mzv_waiting.count++] = value;
}

/* Returns the value to enter next, or NULL. If `next` is one already, it stays so. */
static MZV_INLINE zend_refcounted *mzv_cross_edges(zend_refcounted *parent, mzv_children children,
                                                   mzv_cross cross, zend_refcounted *next) {
    for (const zval *child; (child = mzv_next_child(&children));) {
        if (!Z_COLLECTABLE_P(child) || !cross(parent, child->value.counted)) {
            continue;
        }
        mzv_prefetch_neighbours(child->value.counted);
        if (next) {
            mzv_put_in_line(child->value.counted);
        } else {
            next = child->value.counted;
        }
    }
    return next;
}

/* Inlined, so that each phase's questions become direct code. */
static MZV_INLINE void mzv_walk(zend_refcounted *value, mzv_enter enter, mzv_cross cross) {
    size_t base = mzv_waiting.count;
    for (bool as_table = false; value;) {
        mzv_children children = enter(value, as_table) ? mzv_children_of(value) : (mzv_children){0};
        zend_refcounted *table = (zend_refcounted *)children.table;
        mzv_prefetch_neighbours(children.first);
        as_table = table && cross(value, table);
        value = mzv_cross_edges(value, children, cross, as_table ? table : NULL);
        if (!value && mzv_waiting.count > base) {
            value = mzv_waiting.values[--mzv_waiting.count];
        }
    }
}

#endif
