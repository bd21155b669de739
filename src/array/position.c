#include "array/layout.h"

/* The last element before `position`, or past the end if there is none. */
static HashPosition element_before(const HashTable *ht, HashPosition position) {
    while (position-- > 0) {
        if (!Z_ISUNDEF_P(mzv_value_at(ht, position))) {
            return position;
        }
    }
    return ht->nNumUsed;
}

void zend_hash_internal_pointer_reset_ex(const HashTable *ht, HashPosition *position) {
    *position = mzv_skip_holes(MZV_LIVE(ht), 0);
}

void zend_hash_internal_pointer_end_ex(const HashTable *ht, HashPosition *position) {
    *position = element_before(ht, MZV_LIVE(ht)->nNumUsed);
}

zend_result zend_hash_move_forward_ex(const HashTable *ht, HashPosition *position) {
    HashPosition current = mzv_skip_holes(MZV_LIVE(ht), *position);
    if (current >= ht->nNumUsed) {
        return FAILURE;
    }
    *position = mzv_skip_holes(ht, current + 1);
    return SUCCESS;
}

zend_result zend_hash_move_backwards_ex(const HashTable *ht, HashPosition *position) {
    if (*position >= MZV_LIVE(ht)->nNumUsed) {
        return FAILURE;
    }
    *position = element_before(ht, *position);
    return SUCCESS;
}

zval *zend_hash_get_current_data_ex(const HashTable *ht, const HashPosition *position) {
    HashPosition current = mzv_skip_holes(MZV_LIVE(ht), *position);
    return current < ht->nNumUsed ? mzv_value_at(ht, current) : NULL;
}

zend_result zend_hash_has_more_elements_ex(const HashTable *ht, const HashPosition *position) {
    return zend_hash_get_current_data_ex(ht, position) ? SUCCESS : FAILURE;
}

zend_hash_key_type zend_hash_get_current_key_ex(const HashTable *ht, zend_string **key,
                                                zend_ulong *index, const HashPosition *position) {
    HashPosition current = mzv_skip_holes(MZV_LIVE(ht), *position);
    if (current >= ht->nNumUsed) {
        return HASH_KEY_NON_EXISTENT;
    }
    Bucket bucket = mzv_bucket_at(ht, current);
    if (bucket.key) {
        *key = bucket.key;
        return HASH_KEY_IS_STRING;
    }
    *index = bucket.h;
    return HASH_KEY_IS_LONG;
}

void zend_hash_get_current_key_zval_ex(const HashTable *ht, zval *key,
                                       const HashPosition *position) {
    zend_string *name;
    zend_ulong index;
    zend_hash_key_type type = zend_hash_get_current_key_ex(ht, &name, &index, position);
    if (type == HASH_KEY_IS_STRING) {
        ZVAL_STR_COPY(key, name);
    } else if (type == HASH_KEY_IS_LONG) {
        ZVAL_LONG(key, (zend_long)index);
    } else {
        ZVAL_NULL(key);
    }
}

/* The immutable empty array lies in read-only memory, and its pointer is at its end already. */
void zend_hash_internal_pointer_reset(HashTable *ht) {
    if (mzv_has_storage(MZV_LIVE(ht))) {
        zend_hash_internal_pointer_reset_ex(ht, &ht->nInternalPointer);
    }
}

void zend_hash_internal_pointer_end(HashTable *ht) {
    if (mzv_has_storage(MZV_LIVE(ht))) {
        zend_hash_internal_pointer_end_ex(ht, &ht->nInternalPointer);
    }
}

zend_result zend_hash_move_forward(HashTable *ht) {
    return zend_hash_move_forward_ex(ht, &ht->nInternalPointer);
}

zend_result zend_hash_move_backwards(HashTable *ht) {
    return zend_hash_move_backwards_ex(ht, &ht->nInternalPointer);
}

zval *zend_hash_get_current_data(const HashTable *ht) {
    return zend_hash_get_current_data_ex(ht, &ht->nInternalPointer);
}

void zend_hash_get_current_key_zval(const HashTable *ht, zval *key) {
    zend_hash_get_current_key_zval_ex(ht, key, &ht->nInternalPointer);
}

zend_hash_key_type zend_hash_get_current_key(const HashTable *ht, zend_string **key,
                                             zend_ulong *index) {
    return zend_hash_get_current_key_ex(ht, key, index, &ht->nInternalPointer);
}

zend_result zend_hash_has_more_elements(const HashTable *ht) {
    return zend_hash_has_more_elements_ex(ht, &ht->nInternalPointer);
}
