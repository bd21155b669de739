/* Following a chain. Always inlined, so that each form of key gets a loop of its own. */
#ifndef MZV_ARRAY_SEARCH_H
#define MZV_ARRAY_SEARCH_H

#include "array/layout.h"
#include "value/bytes.h"

typedef struct {
    Bucket *bucket;  /* The one with the key, or NULL. */
    uint32_t *link;  /* The slot or Z_NEXT that leads to it. */
    uint32_t *slot;  /* Where its chain starts. */
    uint32_t passed; /* How many other buckets came first. */
} mzv_search;

static MZV_INLINE bool mzv_has_key(const Bucket *bucket, mzv_key key) {
    if (bucket->h != key.h) {
        return false;
    }
    if (!key.bytes || !bucket->key) {
        return !key.bytes && !bucket->key;
    }
    return bucket->key == key.string || (ZSTR_LEN(bucket->key) == key.length &&
                                         mzv_same_bytes(bucket->key->val, key.bytes, key.length));
}

static MZV_INLINE mzv_search mzv_search_for(const HashTable *ht, mzv_key key) {
    uint32_t *slot = mzv_slot_of(ht, key);
    mzv_search search = {NULL, slot, slot, 0};
    for (; *search.link != HT_INVALID_IDX; search.passed++) {
        Bucket *bucket = &ht->arData[*search.link];
        if (mzv_has_key(bucket, key)) {
            search.bucket = bucket;
            break;
        }
        search.link = &Z_NEXT(bucket->val);
    }
    return search;
}

/* The element of a packed table, or of one with no storage, under an integer key; or NULL. */
static inline zval *mzv_packed_find(const HashTable *ht, zend_ulong index) {
    return index < ht->nNumUsed && !Z_ISUNDEF(ht->arPacked[index]) ? &ht->arPacked[index] : NULL;
}

#endif
