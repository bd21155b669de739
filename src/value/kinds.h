/*
 * All that this layer knows of arrays, objects and resources: how to end one, and what it holds.
 * The engine hands the table down at startup. Release, the collector, the audit and the pictures
 * all go through it, so the graph of values is walked in one way only.
 */
#ifndef MZV_VALUE_KINDS_H
#define MZV_VALUE_KINDS_H

#include "base/inlining.h"

#include <minizval/zval.h>

/*
 * What a value holds, all borrowed: `count` zvals that lie `stride` bytes apart, and perhaps a
 * count of a table. String keys are not listed; they cannot be part of a cycle.
 */
typedef struct {
    zval *first;
    uint32_t count;
    uint32_t stride;
    HashTable *table; /* An object's property table. Its IS_INDIRECT elements lead to the slots. */
} mzv_children;

typedef struct {
    /* The last owner has gone: runs any destructor, then releases the contents and the memory. */
    void (*destroy)(zend_refcounted *value);
    /* For an object this calls get_gc, which may allocate, and whose list lasts until the next. */
    mzv_children (*children)(zend_refcounted *value);

    /* The collector ends a cycle in steps, since its members point at each other to the last. */
    bool (*awaits_destructor)(const zend_refcounted *value);
    void (*destruct)(zend_refcounted *value);
    void *(*empty)(zend_refcounted *value); /* Releases the contents. Returns the block to free. */
} mzv_kind;

/* Indexed by GC_TYPE(). */
extern MZV_THREAD_LOCAL const mzv_kind *const *mzv_kinds;

extern const mzv_kind mzv_string_kind, mzv_reference_kind;

/* Garbage that the collector has emptied has the type IS_NULL, and is of this kind. */
extern const mzv_kind mzv_emptied_kind;

static inline const mzv_kind *mzv_kind_of(const zend_refcounted *value) {
    return mzv_kinds[GC_TYPE(value)];
}

/* The `children` of a kind that holds nothing. */
mzv_children mzv_no_children(zend_refcounted *value);

/* Steps past the next of the zvals in `children` that owns a count. Returns it, or NULL. */
static MZV_INLINE const zval *mzv_next_child(mzv_children *children) {
    while (children->count > 0) {
        const zval *child = children->first;
        children->first = (zval *)((char *)child + children->stride);
        children->count--;
        if (Z_REFCOUNTED_P(child)) {
            return child;
        }
        if (UNEXPECTED(Z_TYPE_P(child) == IS_INDIRECT) && Z_REFCOUNTED_P(Z_INDIRECT_P(child))) {
            return Z_INDIRECT_P(child);
        }
    }
    return NULL;
}

/* Receives a borrowed zval that owns a count. */
typedef void (*mzv_visitor)(void *context, const zval *child);

static inline void mzv_each_zval(mzv_children children, mzv_visitor visit, void *context) {
    for (const zval *child; (child = mzv_next_child(&children));) {
        visit(context, child);
    }
}

/* Visits each count that `value` owns. A property table comes last, as an array. */
static inline void mzv_each_child(zend_refcounted *value, mzv_visitor visit, void *context) {
    mzv_children children = mzv_kind_of(value)->children(value);
    mzv_each_zval(children, visit, context);
    if (children.table) {
        zval table;
        ZVAL_ARR(&table, children.table);
        visit(context, &table);
    }
}

/* Gives a new value its header, with one owner. `flags` includes its type. */
static inline void mzv_init_header(zend_refcounted_h *header, uint32_t flags) {
    header->refcount = 1;
    header->u.type_info = flags;
}

#endif
