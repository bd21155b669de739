/* Reading the real heap without changing it, and without trusting that its pointers are alive. */
#ifndef MZV_TRACE_CONTENTS_H
#define MZV_TRACE_CONTENTS_H

#include "value/kinds.h"

#include <minizval/minizval.h>

/* The heap value that `zv` points to, dead or alive; NULL if it holds a scalar. */
static inline zend_refcounted *pointee(const zval *zv) {
    return Z_TYPE_P(zv) >= IS_STRING && Z_TYPE_P(zv) <= IS_REFERENCE ? zv->value.counted : NULL;
}

static inline bool is_immutable(const zend_refcounted *value) {
    return GC_FLAGS(value) & GC_IMMUTABLE;
}

static inline bool is_packed(const HashTable *table) { return HT_FLAGS(table) & HASH_FLAG_PACKED; }

static inline const zval *element_at(const HashTable *table, uint32_t index) {
    return is_packed(table) ? &table->arPacked[index] : &table->arData[index].val;
}

/* NULL for an integer key, and for a tombstone. */
static inline zend_string *key_at(const HashTable *table, uint32_t index) {
    return is_packed(table) || Z_ISUNDEF(table->arData[index].val) ? NULL
                                                                   : table->arData[index].key;
}

/* What a closure has captured. NULL if nothing, and for any other object. */
static inline HashTable *captured_by(const zend_object *object) {
    return object->ce == zend_ce_closure ? mzv_closure_variables(object) : NULL;
}

/* Whether a value has been made and has not begun to let go of its contents. */
bool mzv_is_whole(const void *value);

/* Whether `zv` points to a value that can be read. */
bool mzv_points_to_whole(const zval *zv);

/* Visits the counts that an object keeps outside its properties, in fields of a C struct. */
void mzv_each_field(zend_object *object, mzv_visitor visit, void *context);

#endif
