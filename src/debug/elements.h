/*
 * Reading a table without the public macros, which would announce each read to the checks.
 */
#ifndef MZV_DEBUG_ELEMENTS_H
#define MZV_DEBUG_ELEMENTS_H

#include "debug/poison.h"

#include <minizval/hashtable.h>

typedef struct {
    const zval *value;      /* IS_UNDEF in a hole. */
    const zend_string *key; /* NULL for an integer key, and in a hole. */
    zend_long index;
} mzv_element;

static inline mzv_element mzv_element_of(const HashTable *table, uint32_t position) {
    if (HT_FLAGS(table) & HASH_FLAG_PACKED) {
        return (mzv_element){&table->arPacked[position], NULL, position};
    }
    const Bucket *bucket = &table->arData[position];
    const zend_string *key = Z_ISUNDEF(bucket->val) ? NULL : bucket->key;
    return (mzv_element){&bucket->val, key, (zend_long)bucket->h};
}

/* A copy of a zval that may be unwritten or poisoned, so that a report can come before ASan's. */
static inline __attribute__((no_sanitize("address"))) zval mzv_peek(const zval *zv) {
    zval copy = *zv;
    mzv_unpoison(&copy, sizeof copy);
    return copy;
}

/* What `zv` points to, whether or not it owns a count of it; NULL if it is not a heap value. */
static inline zend_refcounted *mzv_target_of(const zval *zv) {
    return Z_TYPE_P(zv) >= IS_STRING && Z_TYPE_P(zv) <= IS_REFERENCE ? zv->value.counted : NULL;
}

#endif
