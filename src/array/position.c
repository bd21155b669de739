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

void zend_hash_get_current_key_zval_ex(const HashTable *ht, zval *key,
                                       const HashPosition *position) {
    HashPosition current = mzv_skip_holes(MZV_LIVE(ht), *position);
    if (current >= ht->nNumUsed) {
        ZVAL_NULL(key);
        return;
    }
    Bucket bucket = mzv_bucket_at(ht, current);
    if (bucket.key) {
        ZVAL_STR_COPY(key, bucket.key);
    } else {
        ZVAL_LONG(key, (zend_long)bucket.h);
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
