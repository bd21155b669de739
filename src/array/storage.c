/* Allocating a table's storage, and changing its size or its form. layout.h has the picture. */
#include "array/layout.h"
#include "array/tracking.h"

#include <minizval/diagnostics.h>
#include <minizval/memory.h>

enum { FORM_FLAGS = HASH_FLAG_PACKED | HASH_FLAG_UNINITIALIZED | MZV_HASH_FLAG_SCATTERED };

_Alignas(Bucket) const uint32_t mzv_no_slots[4] = {HT_INVALID_IDX, HT_INVALID_IDX};

uint32_t mzv_table_size_for(uint32_t count) {
    if (count > HT_MAX_SIZE) {
        zend_error_noreturn(E_ERROR,
                            "Possible integer overflow in memory allocation (%u * %zu + %zu)",
                            count, sizeof(Bucket), sizeof(Bucket));
    }
    return count <= HT_MIN_SIZE ? HT_MIN_SIZE : 2U << (31 - __builtin_clz(count - 1));
}

static size_t slot_count(uint32_t size, bool packed) { return packed ? 2 : 2 * (size_t)size; }

static size_t storage_size(uint32_t size, bool packed) {
    size_t element_size = packed ? sizeof(zval) : sizeof(Bucket);
    return slot_count(size, packed) * sizeof(uint32_t) + size * element_size;
}

static void forget_storage(HashTable *ht) {
    HT_FLAGS(ht) = (HT_FLAGS(ht) & ~FORM_FLAGS) | HASH_FLAG_UNINITIALIZED;
    ht->nTableMask = MZV_TWO_SLOT_MASK;
    ht->arData = MZV_NO_STORAGE;
    ht->nNumUsed = ht->nNumOfElements = ht->nInternalPointer = 0;
    ht->nNextFreeElement = ZEND_LONG_MIN;
}

void _zend_hash_init(HashTable *ht, uint32_t size, dtor_func_t destructor, bool persistent) {
    ht->nTableSize = mzv_table_size_for(size);
    ht->gc.refcount = 1;
    GC_TYPE_INFO(ht) = IS_ARRAY | (persistent ? GC_PERSISTENT | GC_NOT_COLLECTABLE : 0);
    HT_FLAGS(ht) = 0;
    ht->pDestructor = destructor;
    forget_storage(ht);
}

MZV_INLINE void *mzv_allocate_storage(const HashTable *ht, uint32_t size, bool packed) {
    return pemalloc(storage_size(size, packed), mzv_is_persistent(ht));
}

MZV_INLINE void mzv_install_storage(HashTable *ht, void *storage, uint32_t size, bool packed) {
    size_t slots = slot_count(size, packed);
    memset(storage, 0xff, slots * sizeof(uint32_t)); /* HT_INVALID_IDX in every slot */
    HT_FLAGS(ht) &= ~(HASH_FLAG_PACKED | HASH_FLAG_UNINITIALIZED);
    HT_FLAGS(ht) |= packed ? HASH_FLAG_PACKED : 0;
    ht->nTableMask = (uint32_t)-slots;
    ht->nTableSize = size;
    ht->arData = (Bucket *)((uint32_t *)storage + slots);
}

MZV_INLINE void mzv_free_storage(const HashTable *ht) {
    if (mzv_has_storage(ht)) {
        pefree(mzv_storage_of(ht), mzv_is_persistent(ht));
    }
}

MZV_INLINE HashTable mzv_detach_contents(HashTable *ht) {
    HashTable contents = *ht;
    forget_storage(ht);
    return contents;
}

void mzv_attach_contents(HashTable *ht, const HashTable *contents) {
    zend_refcounted_h header = ht->gc;
    uint32_t iterators = HT_FLAGS(ht) & MZV_HASH_ITERATORS_MASK;
    *ht = *contents;
    ht->gc = header;
    HT_FLAGS(ht) = (HT_FLAGS(ht) & ~MZV_HASH_ITERATORS_MASK) | iterators;
}

static MZV_INLINE void give_storage(HashTable *ht, uint32_t size, bool packed) {
    ZEND_ASSERT(!mzv_has_storage(ht));
    if (size == HT_MIN_SIZE) { /* The same, but the compiler can work out every size in it. */
        mzv_install_storage(ht, mzv_allocate_storage(ht, HT_MIN_SIZE, packed), HT_MIN_SIZE, packed);
    } else {
        mzv_install_storage(ht, mzv_allocate_storage(ht, size, packed), size, packed);
    }
}

MZV_INLINE void zend_hash_real_init_packed(HashTable *ht) {
    give_storage(ht, ht->nTableSize, true);
}
MZV_INLINE void zend_hash_real_init_mixed(HashTable *ht) {
    give_storage(ht, ht->nTableSize, false);
}

void mzv_link_buckets(HashTable *ht) {
    const HashTable view = *ht; /* A local copy, which the stores below cannot seem to change. */
    for (uint32_t position = 0; position < view.nNumUsed; position++) {
        Bucket *bucket = &view.arData[position];
        if (!Z_ISUNDEF(bucket->val)) {
            uint32_t *slot = mzv_chain_of(&view, bucket->h, bucket->key);
            Z_NEXT(bucket->val) = *slot;
            *slot = position;
        }
    }
}

static void relink_buckets(HashTable *ht) {
    mzv_install_storage(ht, mzv_storage_of(ht), ht->nTableSize, false);
    mzv_link_buckets(ht);
}

void mzv_grow_packed(HashTable *ht, uint32_t size) {
    uint32_t old_size = ht->nTableSize;
    size = mzv_table_size_for(size);
    void *storage = perealloc(mzv_storage_of(ht), storage_size(size, true), mzv_is_persistent(ht));
    mzv_install_storage(ht, storage, size, true);
    MZV_EVENT(GROW, ht, NULL, old_size);
}

/* Copies the elements of `from` to the front of the buckets of `ht`, which may be the same ones. */
static void close_holes(HashTable *ht, const HashTable *from) {
    Bucket *to = ht->arData;
    if (mzv_is_hash(from)) {
        for (const Bucket *old = from->arData, *end = old + from->nNumUsed; old < end; old++) {
            if (!Z_ISUNDEF(old->val)) {
                *to++ = *old;
            }
        }
    } else {
        for (uint32_t position = 0; position < from->nNumUsed; position++) {
            if (!Z_ISUNDEF(from->arPacked[position])) {
                *to++ = (Bucket){from->arPacked[position], position, NULL};
            }
        }
    }
    ht->nNumUsed = (uint32_t)(to - ht->arData);
}

void mzv_rebuild_as_hash(HashTable *ht, uint32_t size) {
    size = mzv_table_size_for(size);
    void *storage = mzv_allocate_storage(ht, size, false);
    mzv_foresee_compaction(ht);
    const HashTable old = *ht;
    mzv_install_storage(ht, storage, size, false);
    close_holes(ht, &old);
    mzv_link_buckets(ht);
    mzv_free_storage(&old);
    if (!mzv_is_hash(&old)) {
        MZV_EVENT(PACKED_TO_HASH, ht, NULL, 0);
    }
    if (size > old.nTableSize) {
        MZV_EVENT(GROW, ht, NULL, old.nTableSize);
    }
    MZV_EVENT(REHASH, ht, NULL, old.nNumUsed - old.nNumOfElements);
}

void zend_hash_packed_to_hash(HashTable *ht) {
    MZV_EVENT(WRITE, ht, NULL, 0);
    mzv_rebuild_as_hash(ht, ht->nTableSize);
}

void mzv_compact(HashTable *ht) {
    close_holes(ht, ht);
    relink_buckets(ht);
}

void zend_hash_rehash(HashTable *ht) {
    MZV_EVENT(WRITE, ht, NULL, 0);
    if (mzv_is_hash(ht)) {
        mzv_foresee_compaction(ht);
        uint32_t holes = ht->nNumUsed - ht->nNumOfElements;
        mzv_compact(ht);
        MZV_EVENT(REHASH, ht, NULL, holes);
    }
}

/* Compacting must win back a share of the table, or it would come round again on every insert. */
void mzv_make_room(HashTable *ht) {
    if (ht->nNumUsed > ht->nNumOfElements + ht->nNumOfElements / 32) {
        zend_hash_rehash(ht);
    } else {
        mzv_rebuild_as_hash(ht, 2 * ht->nTableSize);
    }
}

void mzv_start_scattering(HashTable *ht) {
    HT_FLAGS(ht) |= MZV_HASH_FLAG_SCATTERED;
    relink_buckets(ht);
    MZV_EVENT(SCATTER, ht, NULL, 0);
}

void zend_hash_extend(HashTable *ht, uint32_t size, bool packed) {
    MZV_EVENT(WRITE, ht, NULL, 0);
    if (size > 0 && !mzv_has_storage(ht)) {
        give_storage(ht, size > ht->nTableSize ? mzv_table_size_for(size) : ht->nTableSize, packed);
    } else if (size > ht->nTableSize && mzv_is_hash(ht)) {
        mzv_rebuild_as_hash(ht, size);
    } else if (size > ht->nTableSize) {
        mzv_grow_packed(ht, size);
    }
}
