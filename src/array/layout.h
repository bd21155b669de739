/*
 * The ordered hashtable. Buckets keep the order; slots make lookup fast. Both lie in one
 * allocation, with arData pointing between them. After adding "a" to "d", then deleting "b":
 *
 *                                      arData
 *                                      v
 *   [ - | 2 | - | - | 3 | - | ... | - ][  "a"  | hole  |  "c"  |  "d"  | unused ... ]
 *     2 * nTableSize slots, each the       ^                       |
 *     position that starts a chain         +------- Z_NEXT --------+  "a" and "d" share a slot
 *
 *   nNumOfElements 3, nNumUsed 4, nTableSize 8
 *
 * A packed table has zvals in place of buckets, and an element's key is its position. It keeps two
 * empty slots, as does a table with no storage yet, so a search by string needs no special case.
 *
 * - A position below nNumUsed is a hole (IS_UNDEF) or, in a hash, is on exactly one chain.
 * - The last used position is never a hole, and a chain runs from newest to oldest.
 * - Deleting moves nothing, so a loop can delete as it goes.
 * - Memory is allocated before anything changes, and the table is whole before a value is
 *   released: a bailout or a destructor may come next.
 */
#ifndef MZV_ARRAY_LAYOUT_H
#define MZV_ARRAY_LAYOUT_H

#include "base/inlining.h"

#include <minizval/iterators.h>
#include <minizval/storage.h>

#define MZV_TWO_SLOT_MASK ((uint32_t)-2)

/* What arData points just past until the table has storage. */
extern const uint32_t mzv_no_slots[4];
#define MZV_NO_STORAGE ((Bucket *)(mzv_no_slots + 2))

/* A key in any of its three forms. */
typedef struct {
    zend_ulong h;
    const char *bytes; /* NULL for an integer key. */
    size_t length;
    zend_string *string; /* If the caller has one to share. */
} mzv_key;

static inline mzv_key mzv_integer_key(zend_ulong index) { return (mzv_key){index, NULL, 0, NULL}; }

static inline mzv_key mzv_string_key(zend_string *string) {
    return (mzv_key){zend_string_hash_val(string), string->val, string->len, string};
}

static inline mzv_key mzv_bytes_key(const char *bytes, size_t length) {
    MZV_EVENT(READ_BYTES, bytes, NULL, length);
    return (mzv_key){zend_hash_func(bytes, length), bytes ? bytes : "", length, NULL};
}

static inline bool mzv_is_hash(const HashTable *ht) {
    return !(HT_FLAGS(ht) & (HASH_FLAG_PACKED | HASH_FLAG_UNINITIALIZED));
}

static inline bool mzv_has_storage(const HashTable *ht) {
    return !(HT_FLAGS(ht) & HASH_FLAG_UNINITIALIZED);
}

static inline bool mzv_is_persistent(const HashTable *ht) { return GC_FLAGS(ht) & GC_PERSISTENT; }

static inline zval *mzv_value_at(const HashTable *ht, uint32_t position) {
    return mzv_is_hash(ht) ? &ht->arData[position].val : &ht->arPacked[position];
}

/* The element at `position` as a bucket, whichever form the table has. No count changes. */
static inline Bucket mzv_bucket_at(const HashTable *ht, uint32_t position) {
    return mzv_is_hash(ht) ? ht->arData[position]
                           : (Bucket){ht->arPacked[position], position, NULL};
}

/* The first element at or after `position`; nNumUsed or more if there is none. */
static inline uint32_t mzv_skip_holes(const HashTable *ht, uint32_t position) {
    while (position < ht->nNumUsed && Z_ISUNDEF_P(mzv_value_at(ht, position))) {
        position++;
    }
    return position;
}

/* Hashes a key with a secret, so that nobody can choose keys that collide. See scatter.c. */
zend_ulong mzv_scatter(zend_ulong h, const char *bytes, size_t length);

/* The slot that starts the chain of `key`. OR-ing with the mask makes a small negative index. */
static MZV_INLINE uint32_t *mzv_slot_of(const HashTable *ht, mzv_key key) {
    bool scattered = UNEXPECTED(HT_FLAGS(ht) & MZV_HASH_FLAG_SCATTERED);
    zend_ulong h = scattered ? mzv_scatter(key.h, key.bytes, key.length) : key.h;
    return (uint32_t *)ht->arData + (int32_t)((uint32_t)h | ht->nTableMask);
}

/* The same for a key as a bucket holds it. It reads the string only if the table is scattered. */
static inline uint32_t *mzv_chain_of(const HashTable *ht, zend_ulong h, zend_string *key) {
    bool needs_bytes = UNEXPECTED(HT_FLAGS(ht) & MZV_HASH_FLAG_SCATTERED) && key;
    return mzv_slot_of(ht,
                       needs_bytes ? (mzv_key){h, key->val, key->len, key} : mzv_integer_key(h));
}

/* storage.c */

/* The start of the allocation, which is its first slot. */
static inline void *mzv_storage_of(const HashTable *ht) {
    return (uint32_t *)ht->arData + (int32_t)ht->nTableMask;
}

/* The nTableSize that holds `count` elements. Bails out past HT_MAX_SIZE. */
uint32_t mzv_table_size_for(uint32_t count);

void *mzv_allocate_storage(const HashTable *ht, uint32_t size, bool packed);

/* Points `ht` at `storage`, with every chain empty. The storage before it is not freed. */
void mzv_install_storage(HashTable *ht, void *storage, uint32_t size, bool packed);
void mzv_free_storage(const HashTable *ht);

/* Takes the storage and the elements out of `ht`, leaving it empty. */
HashTable mzv_detach_contents(HashTable *ht);

/* Puts them back, into a table that has no storage. */
void mzv_attach_contents(HashTable *ht, const HashTable *contents);

/* Puts each bucket on its chain. The chains must be empty. */
void mzv_link_buckets(HashTable *ht);

/* Closes the holes of a hash and links its buckets afresh. Iterators are not told. */
void mzv_compact(HashTable *ht);

void mzv_grow_packed(HashTable *ht, uint32_t size);

/* Moves the elements of either form into a new hash of `size`, dropping the holes. */
void mzv_rebuild_as_hash(HashTable *ht, uint32_t size);

/* Makes room for one more bucket in a full hash. */
void mzv_make_room(HashTable *ht);

/* Makes a hash pick its slots by mzv_scatter() from here on. */
void mzv_start_scattering(HashTable *ht);

/* deletion.c */

void mzv_delete_at(HashTable *ht, uint32_t position);

/* Releases the elements of `ht` and frees its storage, again if destructors have refilled it. */
void mzv_discard_contents(HashTable *ht);

#endif
