#include "debug/tables.h"

#include "array/layout.h"
#include "debug/elements.h"
#include "debug/ledger.h"

static const char *flaw_in_storage(const HashTable *table) {
    uint32_t slots = mzv_is_hash(table) ? 2 * table->nTableSize : 2;
    if (table->nTableMask != -slots) {
        return "nTableMask does not fit nTableSize";
    }
    if (!mzv_has_storage(table) || mzv_is_persistent(table)) {
        return NULL;
    }
    size_t stride = mzv_is_hash(table) ? sizeof(Bucket) : sizeof(zval);
    const mzv_account *storage = mzv_account_at(mzv_storage_of(table));
    bool fits = storage && !mzv_is_freed(storage) &&
                storage->size >= slots * sizeof(uint32_t) + table->nTableSize * stride;
    return fits ? NULL : "arData is not live storage for nTableSize elements";
}

const char *mzv_flaw_in_shape(const HashTable *table) {
    uint32_t size = table->nTableSize;
    if (size < HT_MIN_SIZE || size > HT_MAX_SIZE || (size & (size - 1)) != 0) {
        return "nTableSize is not a power of two from 8 up";
    }
    if (table->nNumUsed > (mzv_has_storage(table) ? size : 0)) {
        return "nNumUsed is past the end of the storage";
    }
    return flaw_in_storage(table);
}

static const char *flaw_in_key(const HashTable *table, mzv_element element) {
    if (!element.key) {
        bool is_ahead = element.index >= table->nNextFreeElement && element.index < ZEND_LONG_MAX;
        return is_ahead ? "nNextFreeElement is not past every integer key" : NULL;
    }
    bool matches = (zend_ulong)element.index == zend_hash_func(element.key->val, element.key->len);
    return matches ? NULL : "a key has changed since it was hashed";
}

static bool has_freed_key(const HashTable *table) {
    for (uint32_t position = 0; position < table->nNumUsed; position++) {
        const mzv_account *key = mzv_account_at(mzv_element_of(table, position).key);
        if (key && mzv_is_freed(key)) {
            return true;
        }
    }
    return false;
}

static const char *flaw_in_elements(const HashTable *table) {
    uint32_t count = 0;
    for (uint32_t position = 0; position < table->nNumUsed; position++) {
        mzv_element element = mzv_element_of(table, position);
        const char *flaw = Z_ISUNDEF_P(element.value) ? NULL : flaw_in_key(table, element);
        if (flaw) {
            return flaw;
        }
        count += !Z_ISUNDEF_P(element.value);
    }
    if (count != table->nNumOfElements) {
        return "nNumOfElements is not the number of elements";
    }
    bool ends_in_hole =
        table->nNumUsed > 0 && Z_ISUNDEF_P(mzv_value_at(table, table->nNumUsed - 1));
    return ends_in_hole ? "the last used position is a hole" : NULL;
}

/* Positions must fall along a chain, so even a damaged one ends. */
static const char *flaw_in_chains(const HashTable *table) {
    uint32_t linked = 0;
    const uint32_t *end = (const uint32_t *)table->arData;
    for (const uint32_t *slot = mzv_storage_of(table); slot < end; slot++) {
        uint32_t above = table->nNumUsed;
        for (uint32_t position = *slot; position != HT_INVALID_IDX; linked++) {
            if (position >= above) {
                return "a chain does not run from newer buckets to older ones";
            }
            const Bucket *bucket = &table->arData[position];
            if (Z_ISUNDEF(bucket->val) || mzv_chain_of(table, bucket->h, bucket->key) != slot) {
                return "a bucket is on a chain that its key does not lead to";
            }
            above = position;
            position = Z_NEXT(bucket->val);
        }
    }
    return linked == table->nNumOfElements ? NULL : "a bucket is on no chain";
}

/* A freed key is a fault of its own, and must not be read here. */
const char *mzv_flaw_in_table(const HashTable *table) {
    const char *flaw = mzv_flaw_in_shape(table);
    if (flaw || has_freed_key(table)) {
        return flaw;
    }
    flaw = flaw_in_elements(table);
    return flaw || !mzv_is_hash(table) ? flaw : flaw_in_chains(table);
}
