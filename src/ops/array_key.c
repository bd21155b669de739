/*
 * A table has integer and string keys only, so a key of any other type is converted:
 *
 *   "5"  true  5.7  a resource       5  1  5  its id
 *   null                             ""
 */
#include <minizval/conversion.h>

#include "ops/hold.h"

#include <minizval/diagnostics.h>
#include <minizval/hashtable.h>
#include <minizval/resource.h>
#include <minizval/string.h>
#include <minizval/symtable.h>

static void convert_key(zval *converted, const zval *key) {
    if (Z_TYPE_P(key) == IS_NULL) {
        ZVAL_EMPTY_STRING(converted);
        zend_error(E_DEPRECATED,
                   "Using null as an array offset is deprecated, use an empty string instead");
    } else if (Z_TYPE_P(key) == IS_DOUBLE) {
        ZVAL_LONG(converted, zend_dval_to_lval_safe(Z_DVAL_P(key)));
    } else {
        zend_long id = Z_RES_HANDLE_P(key);
        ZVAL_LONG(converted, id);
        zend_error(E_WARNING,
                   "Resource ID#" ZEND_LONG_FMT
                   " used as offset, casting to integer (" ZEND_LONG_FMT ")",
                   id, id);
    }
}

/* The count comes after the allocation, which may fail, and before the old value is released. */
static void store(HashTable *ht, const zval *key, const zval *value) {
    zval stored;
    zval *slot;
    zend_ulong index;
    ZVAL_COPY_VALUE(&stored, value); /* It may be an element of `ht`, which is about to move. */
    if (Z_TYPE_P(key) != IS_STRING) {
        slot = zend_hash_index_lookup(ht, (zend_ulong)zval_get_long(key));
    } else if (ZEND_HANDLE_NUMERIC_STR(Z_STRVAL_P(key), Z_STRLEN_P(key), index)) {
        slot = zend_hash_index_lookup(ht, index);
    } else {
        slot = zend_hash_lookup(ht, Z_STR_P(key));
    }
    zval old;
    ZVAL_COPY_VALUE(&old, slot);
    ZVAL_COPY(slot, &stored);
    if (ht->pDestructor && Z_TYPE(old) != IS_NULL) {
        ht->pDestructor(&old);
    }
}

/* The conversion may give a diagnostic, whose callback may release the array or the value. */
static zend_result convert_and_store(HashTable *ht, const zval *key, const zval *value) {
    const zend_object *pending = EG(exception);
    uint32_t owners = GC_REFCOUNT(ht);
    zval array;
    zval converted;
    ZVAL_ARR(&array, ht);
    mzv_hold held_array = mzv_hold_value(&array);
    mzv_hold held_value = mzv_hold_value(value);
    convert_key(&converted, key);

    bool is_writable = GC_REFCOUNT(ht) == owners + 1 && EG(exception) == pending;
    mzv_let_go(&held_array);
    if (is_writable) {
        store(ht, &converted, &held_value.value);
    }
    mzv_let_go(&held_value);
    return is_writable ? SUCCESS : FAILURE;
}

zend_result array_set_zval_key(HashTable *ht, zval *key, zval *value) {
    switch (Z_TYPE_P(key)) {
    case IS_FALSE:
    case IS_TRUE:
    case IS_LONG:
    case IS_STRING:
        store(ht, key, value);
        return SUCCESS;
    case IS_NULL:
    case IS_DOUBLE:
    case IS_RESOURCE:
        return convert_and_store(ht, key, value);
    default:
        zend_type_error("Cannot access offset of type %s on array", zend_zval_type_name(key));
        return FAILURE;
    }
}
