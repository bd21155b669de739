/* A table as a PHP value: made, counted and ended. */
#include <minizval/array.h>

#include "array/hooks.h"
#include "array/layout.h"
#include "value/release.h"

#include <minizval/foreach.h>
#include <minizval/memory.h>

const zend_array zend_empty_array = {.gc = {2, {IS_ARRAY | IS_ARRAY_IMMUTABLE}},
                                     .u = {HASH_FLAG_UNINITIALIZED},
                                     .nTableMask = MZV_TWO_SLOT_MASK,
                                     .arData = MZV_NO_STORAGE,
                                     .nTableSize = HT_MIN_SIZE,
                                     .nNextFreeElement = ZEND_LONG_MIN,
                                     .pDestructor = ZVAL_PTR_DTOR};

zend_array *zend_new_array(uint32_t size) {
    size = mzv_table_size_for(size); /* which may bail out, so it comes before the allocation */
    zend_array *array = emalloc(sizeof *array);
    zend_hash_init(array, size, NULL, ZVAL_PTR_DTOR, false);
    MZV_EVENT(CREATE, array, NULL, IS_ARRAY);
    return array;
}

static void *empty_array(zend_refcounted *value) {
    zend_array *array = (zend_array *)value;
    mzv_discard_contents(array);
    if (HT_HAS_ITERATORS(array)) {
        mzv_orphan_iterators(array);
    }
    return array;
}

static void destroy_array(zend_refcounted *array) {
    MZV_EVENT(DESTROY, array, NULL, 0);
    gc_remove_from_buffer(array);
    pefree(empty_array(array), mzv_is_persistent((zend_array *)array));
}

void zend_array_destroy(zend_array *array) {
    MZV_EVENT(RELEASE, array, NULL, 0);
    zend_refcounted *value = (zend_refcounted *)array;
    if (!mzv_defer(mzv_destroy, value)) {
        mzv_destroy(value);
    } else if (GC_TYPE(value) == IS_ARRAY) {
        gc_remove_from_buffer(value); /* or a collection could free it while it waits */
    }
}

void zend_array_release(zend_array *array) {
    MZV_EVENT(RELEASE, array, NULL, 0);
    if (!(GC_FLAGS(array) & IS_ARRAY_IMMUTABLE)) {
        mzv_release_unbuffered((zend_refcounted *)array);
    }
}

const mzv_kind mzv_array_kind = {
    .destroy = destroy_array, .children = mzv_array_children, .empty = empty_array};

bool zend_array_is_list(const zend_array *array) {
    if (!mzv_is_hash(MZV_LIVE(array))) {
        return HT_IS_WITHOUT_HOLES(array);
    }
    zend_ulong index, expected = 0;
    zend_string *key;
    ZEND_HASH_FOREACH_KEY(array, index, key) {
        if (key || index != expected++) {
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

uint32_t zend_array_count(const zend_array *array) {
    uint32_t count = zend_hash_num_elements(array);
    if (HT_FLAGS(array) & HASH_FLAG_HAS_EMPTY_IND) {
        zval *value;
        ZEND_HASH_FOREACH_VAL(array, value) {
            count -= Z_TYPE_P(value) == IS_INDIRECT && Z_ISUNDEF_P(Z_INDIRECT_P(value));
        }
        ZEND_HASH_FOREACH_END();
    }
    return count;
}
