/* The copy in copy-on-write. It is one level deep: nested arrays are shared until written too. */
#include "array/layout.h"
#include "array/tracking.h"
#include "value/guard.h"

#include <minizval/array.h>
#include <minizval/reference.h>

/* A reference that nothing else is bound to would tie the two arrays together, so the copy gets
 * its value. But if that value is the source itself, the box is what stands between them. */
static bool is_lone_reference(const zval *value, const zend_array *source) {
    if (!Z_ISREF_P(value) || Z_REFCOUNT_P(value) != 1) {
        return false;
    }
    const zval *inside = Z_REFVAL_P(value);
    return Z_TYPE_P(inside) != IS_ARRAY || Z_ARR_P(inside) != source;
}

/* Makes an owner of `value`, whose bytes were copied from `source`. */
static inline void adopt(zval *value, const zend_array *source) {
    if (Z_REFCOUNTED_P(value)) {
        ZVAL_COPY(value, is_lone_reference(value, source) ? Z_REFVAL_P(value) : value);
    }
}

static void copy_packed(zend_array *copy, const zend_array *source) {
    zval *value = memcpy(copy->arPacked, source->arPacked, source->nNumUsed * sizeof(zval));
    zval *end = value + source->nNumUsed;
#pragma GCC unroll 4
    for (; value < end; value++) {
        adopt(value, source);
    }
    copy->nNumUsed = source->nNumUsed;
    copy->nNumOfElements = source->nNumOfElements;
}

/* A property table leads to an object's slots. The copy gets their values, or a hole for none. */
static MZV_OUT_OF_LINE void adopt_slot(zend_array *copy, Bucket *bucket, const zend_array *source) {
    ZVAL_COPY_VALUE(&bucket->val, Z_INDIRECT(bucket->val));
    adopt(&bucket->val, source);
    if (Z_ISUNDEF(bucket->val)) {
        bucket->key = NULL;
        copy->nNumOfElements--;
    }
}

/* The slots and the buckets are copied as one block, since the chains hold positions. */
static void copy_hash(zend_array *copy, const zend_array *source) {
    size_t slot_bytes = sizeof(uint32_t) * -source->nTableMask;
    memcpy(mzv_storage_of(copy), mzv_storage_of(source),
           slot_bytes + source->nNumUsed * sizeof(Bucket));
    HT_FLAGS(copy) |= HT_FLAGS(source) & MZV_HASH_FLAG_SCATTERED;
    copy->nNumUsed = source->nNumUsed;
    copy->nNumOfElements = source->nNumOfElements;
    for (Bucket *bucket = copy->arData, *end = bucket + copy->nNumUsed; bucket < end; bucket++) {
        if (Z_TYPE_INFO(bucket->val) == IS_INDIRECT) {
            adopt_slot(copy, bucket, source);
        } else {
            adopt(&bucket->val, source);
        }
        if (bucket->key) { /* NULL in a tombstone */
            zend_string_addref(bucket->key);
        }
    }
    if (!HT_IS_WITHOUT_HOLES(copy)) {
        mzv_compact(copy);
    }
}

static HashPosition copied_pointer(const zend_array *copy, const zend_array *source) {
    HashPosition pointer = source->nInternalPointer;
    if (pointer >= source->nNumUsed) {
        return 0;
    }
    return copy->nNumUsed == source->nNumUsed ? pointer : mzv_compacted_position(source, pointer);
}

zend_array *zend_array_dup(zend_array *source) {
    bool is_empty = zend_hash_num_elements(source) == 0;
    zend_array *copy = zend_new_array(is_empty ? 0 : source->nTableSize);
    mzv_cleanup guard;
    mzv_guard(&guard, copy);
    copy->nNextFreeElement = source->nNextFreeElement;
    if (!is_empty && mzv_is_hash(source)) {
        zend_hash_real_init_mixed(copy);
        copy_hash(copy, source);
    } else if (!is_empty) {
        zend_hash_real_init_packed(copy);
        copy_packed(copy, source);
    }
    copy->nInternalPointer = copied_pointer(copy, source);
    if (HT_HAS_ITERATORS(source) && !is_empty) {
        mzv_twin_iterators(source, copy);
    }
    mzv_cleanup_pop(&guard);
    return copy;
}

zend_array *mzv_trade_for_copy(zend_array *shared) {
    zend_array *copy = zend_array_dup(shared);
    MZV_EVENT(SEPARATE, copy, shared, GC_REFCOUNT(shared));
    zend_array_release(shared);
    return copy;
}
