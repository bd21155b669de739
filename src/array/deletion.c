/*
 * Taking elements out of a table: one, or all. Each leaves the table before its value is released,
 * because releasing it can run a destructor that reads, changes or frees the table.
 */
#include "array/search.h"
#include "array/tracking.h"

#include <minizval/root_buffer.h>

/* For PHP values, looking at the type here saves a call for every number in the table. */
static inline void release_value(zval *value, dtor_func_t destructor) {
    if (EXPECTED(destructor == ZVAL_PTR_DTOR)) {
        if (Z_REFCOUNTED_P(value)) {
            zval_ptr_dtor(value);
        }
    } else if (destructor && !Z_ISUNDEF_P(value)) {
        destructor(value);
    }
}

static MZV_OUT_OF_LINE void trim_trailing_holes(HashTable *ht) {
    do {
        ht->nNumUsed--;
    } while (ht->nNumUsed > 0 && Z_ISUNDEF_P(mzv_value_at(ht, ht->nNumUsed - 1)));
    if (ht->nInternalPointer > ht->nNumUsed) {
        ht->nInternalPointer = ht->nNumUsed;
    }
    if (HT_HAS_ITERATORS(ht)) {
        mzv_clamp_iterators(ht);
    }
}

/* Makes a hole of an element that is on no chain, and releases its value. */
static inline zend_result vacate(HashTable *ht, zval *element, uint32_t position) {
    zval value;
    ZVAL_COPY_VALUE(&value, element);
    ZVAL_UNDEF(element);
    ht->nNumOfElements--;
    if (position == ht->nNumUsed - 1) {
        trim_trailing_holes(ht);
    }
    release_value(&value, ht->pDestructor);
    return SUCCESS;
}

static MZV_INLINE zend_result delete_key(HashTable *ht, mzv_key key) {
    MZV_EVENT(WRITE, ht, NULL, 0);
    if (!key.bytes && !mzv_is_hash(ht)) {
        zval *element = mzv_packed_find(ht, key.h);
        return element ? vacate(ht, element, (uint32_t)key.h) : FAILURE;
    }
    mzv_search search = mzv_search_for(ht, key);
    if (!search.bucket) {
        return FAILURE;
    }
    uint32_t position = *search.link;
    *search.link = Z_NEXT(search.bucket->val);
    if (key.bytes) {
        zend_string_release(search.bucket->key);
        search.bucket->key = NULL;
    }
    return vacate(ht, &search.bucket->val, position);
}

zend_result zend_hash_del(HashTable *ht, zend_string *key) {
    return delete_key(ht, mzv_string_key(key));
}

zend_result zend_hash_str_del(HashTable *ht, const char *key, size_t length) {
    return delete_key(ht, mzv_bytes_key(key, length));
}

zend_result zend_hash_index_del(HashTable *ht, zend_ulong index) {
    return delete_key(ht, mzv_integer_key(index));
}

void mzv_delete_at(HashTable *ht, uint32_t position) {
    Bucket bucket = mzv_bucket_at(ht, position);
    if (bucket.key) {
        zend_hash_del(ht, bucket.key);
    } else {
        zend_hash_index_del(ht, bucket.h);
    }
}

static MZV_INLINE void release_elements(const HashTable *contents) {
    dtor_func_t destructor = contents->pDestructor;
    if (!mzv_is_hash(contents)) {
        zval *value = contents->arPacked;
        for (zval *end = value + contents->nNumUsed; value < end; value++) {
            release_value(value, destructor);
        }
        return;
    }
    Bucket *bucket = contents->arData;
    for (Bucket *end = bucket + contents->nNumUsed; bucket < end; bucket++) {
        zend_string *key = bucket->key; /* NULL in a tombstone */
        release_value(&bucket->val, destructor);
        if (key) {
            zend_string_release(key);
        }
    }
}

MZV_INLINE void mzv_discard_contents(HashTable *ht) {
    while (mzv_has_storage(ht)) {
        HashTable contents = mzv_detach_contents(ht);
        release_elements(&contents);
        mzv_free_storage(&contents);
    }
}

void zend_hash_destroy(HashTable *ht) {
    MZV_EVENT(WRITE, ht, NULL, 0);
    gc_remove_from_buffer(
        (zend_refcounted *)ht); /* A dump or a comparison may have put it there. */
    mzv_discard_contents(ht);
    if (HT_HAS_ITERATORS(ht)) {
        mzv_orphan_iterators(ht);
    }
}

void zend_hash_clean(HashTable *ht) {
    MZV_EVENT(WRITE, ht, NULL, 0);
    mzv_cursor watch;
    mzv_open_cursor(&watch, ht);
    HashTable contents = mzv_detach_contents(ht);
    release_elements(&contents);
    if (mzv_cursor_table(&watch) && !mzv_has_storage(ht) && mzv_has_storage(&contents)) {
        bool packed = !mzv_is_hash(&contents);
        mzv_install_storage(ht, mzv_storage_of(&contents), contents.nTableSize, packed);
    } else {
        mzv_free_storage(&contents);
    }
    mzv_close_cursor(&watch);
}
