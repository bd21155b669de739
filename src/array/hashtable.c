/*
 * Finding and inserting. layout.h has the picture and the invariants. The general functions come
 * first, and are inlined into the public ones at the end, each of which needs only a part.
 */
#include "array/search.h"

typedef enum { REFUSE, REPLACE, REUSE } if_present;

static MZV_INLINE zval *find(const HashTable *ht, mzv_key key) {
    MZV_EVENT(USE, ht, NULL, 0);
    if (!key.bytes && !mzv_is_hash(ht)) {
        return mzv_packed_find(ht, key.h);
    }
    return (zval *)mzv_search_for(ht, key).bucket; /* A bucket begins with its value. */
}

static zval *fill(HashTable *ht, zval *element, const zval *value) {
    ZVAL_COPY_VALUE(element, value);
    MZV_EVENT(STORE, ht, element, 0);
    return element;
}

static zval *revisit(HashTable *ht, zval *element, const zval *value, if_present choice) {
    if (choice == REPLACE) {
        zval old = *element;
        fill(ht, element, value);
        if (ht->pDestructor) {
            ht->pDestructor(&old);
        }
    }
    return choice == REFUSE ? NULL : element;
}

/* Ordinary keys leave most chains with one bucket or none. A small table is given more rope,
 * because its chains cannot cost much, and people build them to be looked at. */
static bool is_suspicious(const HashTable *ht, uint32_t chain_length) {
    return UNEXPECTED(chain_length >= 16) && (chain_length >= 32 || ht->nTableSize > 128) &&
           !(HT_FLAGS(ht) & MZV_HASH_FLAG_SCATTERED);
}

/* Readies the table for one more bucket, on a chain that has `chain_length` already. */
static MZV_OUT_OF_LINE void prepare_bucket(HashTable *ht, uint32_t chain_length) {
    if (!mzv_has_storage(ht)) {
        zend_hash_real_init_mixed(ht);
        return;
    }
    if (!mzv_is_hash(ht)) {
        zend_hash_packed_to_hash(ht);
    }
    if (ht->nNumUsed == ht->nTableSize) {
        mzv_make_room(ht);
    }
    if (is_suspicious(ht, chain_length)) {
        mzv_start_scattering(ht);
    }
}

static MZV_INLINE zend_string *own_key(const HashTable *ht, mzv_key key) {
    if (key.string) {
        return zend_string_copy(key.string);
    }
    zend_string *copy = zend_string_alloc(key.length, mzv_is_persistent(ht));
    *mzv_put_bytes(copy->val, key.bytes, key.length) = '\0';
    copy->h = key.h;
    return copy;
}

static MZV_INLINE zval *insert_in_hash(HashTable *ht, mzv_key key, const zval *value,
                                       if_present choice) {
    mzv_search search = mzv_search_for(ht, key);
    if (search.bucket) {
        return revisit(ht, &search.bucket->val, value, choice);
    }
    zval incoming; /* `value` may lie in the storage that is about to move. */
    ZVAL_COPY_VALUE(&incoming, value);
    if (!mzv_is_hash(ht) || ht->nNumUsed == ht->nTableSize || is_suspicious(ht, search.passed)) {
        prepare_bucket(ht, search.passed);
        search.slot = mzv_slot_of(ht, key);
    }
    Bucket *bucket = &ht->arData[ht->nNumUsed];
    bucket->key = key.bytes ? own_key(ht, key) : NULL;
    bucket->h = key.h;
    Z_NEXT(bucket->val) = *search.slot;
    *search.slot = ht->nNumUsed++;
    ht->nNumOfElements++;
    if (!key.bytes && (zend_long)key.h >= ht->nNextFreeElement) {
        ht->nNextFreeElement = (zend_long)key.h + ((zend_long)key.h < ZEND_LONG_MAX);
    }
    return fill(ht, &bucket->val, &incoming);
}

static zval *push_packed(HashTable *ht, const zval *value) {
    ht->nNumOfElements++;
    ht->nNextFreeElement = ++ht->nNumUsed;
    return fill(ht, &ht->arPacked[ht->nNumUsed - 1], value);
}

/*
 * Makes room at `index`, which is absent, and says whether the table is packed after that. It
 * stays so while position order is insertion order, and while it is more than half full as it
 * grows.
 */
static bool stays_packed(HashTable *ht, zend_ulong index) {
    uint32_t size = ht->nTableSize;
    if (!mzv_has_storage(ht)) {
        if (index < size) {
            zend_hash_real_init_packed(ht);
        }
        return index < size;
    }
    if (index < size) {
        return index >= ht->nNumUsed;
    }
    if (index / 2 < size && ht->nNumOfElements > size / 2) {
        mzv_grow_packed(ht, 2 * size);
        return true;
    }
    mzv_rebuild_as_hash(ht, ht->nNumUsed == size ? 2 * size : size);
    return false;
}

static MZV_OUT_OF_LINE zval *insert_in_packed(HashTable *ht, zend_ulong index, const zval *value,
                                              if_present choice) {
    zval *present = mzv_packed_find(ht, index);
    if (present) {
        return revisit(ht, present, value, choice);
    }
    zval incoming;
    ZVAL_COPY_VALUE(&incoming, value);
    if (!stays_packed(ht, index)) {
        return insert_in_hash(ht, mzv_integer_key(index), &incoming, choice);
    }
    while (ht->nNumUsed < index) {
        ZVAL_UNDEF(&ht->arPacked[ht->nNumUsed++]);
    }
    return push_packed(ht, &incoming);
}

static MZV_INLINE zval *insert_integer(HashTable *ht, zend_ulong index, const zval *value,
                                       if_present choice) {
    MZV_EVENT(WRITE, ht, NULL, 0);
    return mzv_is_hash(ht) ? insert_in_hash(ht, mzv_integer_key(index), value, choice)
                           : insert_in_packed(ht, index, value, choice);
}

static MZV_INLINE zval *insert_string(HashTable *ht, mzv_key key, const zval *value,
                                      if_present choice) {
    MZV_EVENT(WRITE, ht, NULL, 0);
    return insert_in_hash(ht, key, value, choice);
}

static MZV_OUT_OF_LINE zval *append_slowly(HashTable *ht, const zval *value) {
    zend_long next = ht->nNextFreeElement;
    if (next == ZEND_LONG_MIN && !mzv_has_storage(ht)) {
        MZV_EVENT(WRITE, ht, NULL, 0);
        zend_hash_real_init_packed(ht);
        return push_packed(ht, value);
    }
    return insert_integer(ht, next == ZEND_LONG_MIN ? 0 : (zend_ulong)next, value, REFUSE);
}

MZV_INLINE zval *zend_hash_next_index_insert(HashTable *ht, zval *value) {
    zend_long next = MZV_LIVE(ht)->nNextFreeElement;
    if (EXPECTED(HT_IS_PACKED(ht) && next == ht->nNumUsed && ht->nNumUsed < ht->nTableSize)) {
        MZV_EVENT(WRITE, ht, NULL, 0);
        return push_packed(ht, value);
    }
    return append_slowly(ht, value);
}

static const zval null_value = {.u1 = {IS_NULL}};

zval *zend_hash_find(const HashTable *ht, zend_string *key) {
    return find(ht, mzv_string_key(key));
}

zval *zend_hash_str_find(const HashTable *ht, const char *key, size_t length) {
    return find(ht, mzv_bytes_key(key, length));
}

zval *zend_hash_index_find(const HashTable *ht, zend_ulong index) {
    return find(ht, mzv_integer_key(index));
}

zval *zend_hash_add(HashTable *ht, zend_string *key, zval *value) {
    return insert_string(ht, mzv_string_key(key), value, REFUSE);
}

zval *zend_hash_str_add(HashTable *ht, const char *key, size_t length, zval *value) {
    return insert_string(ht, mzv_bytes_key(key, length), value, REFUSE);
}

zval *zend_hash_index_add(HashTable *ht, zend_ulong index, zval *value) {
    return insert_integer(ht, index, value, REFUSE);
}

zval *zend_hash_add_empty_element(HashTable *ht, zend_string *key) {
    return zend_hash_add(ht, key, (zval *)&null_value);
}

zval *zend_hash_update(HashTable *ht, zend_string *key, zval *value) {
    return insert_string(ht, mzv_string_key(key), value, REPLACE);
}

zval *zend_hash_str_update(HashTable *ht, const char *key, size_t length, zval *value) {
    return insert_string(ht, mzv_bytes_key(key, length), value, REPLACE);
}

zval *zend_hash_index_update(HashTable *ht, zend_ulong index, zval *value) {
    return insert_integer(ht, index, value, REPLACE);
}

zval *zend_hash_lookup(HashTable *ht, zend_string *key) {
    return insert_string(ht, mzv_string_key(key), &null_value, REUSE);
}

zval *zend_hash_index_lookup(HashTable *ht, zend_ulong index) {
    return insert_integer(ht, index, &null_value, REUSE);
}
