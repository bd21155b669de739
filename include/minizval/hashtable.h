/**
 * @file
 * The ordered hashtable behind every PHP array.
 *
 * It keeps its elements in the order of insertion, under integer or string keys. While the keys
 * are small rising integers it is *packed*: a plain vector of zvals. Otherwise it is a *hash*: a
 * vector of buckets with an index of chains in front.
 *
 * Each operation comes in three forms, by key: a zend_string, `str_` for bytes and a length, and
 * `index_` for an integer. They share these rules:
 *
 * - A table must have one owner when it is written: call SEPARATE_ARRAY() first.
 * - A zend_string key is shared, and bytes are copied. Release your own as usual.
 * - A value is taken on success. On failure it is still yours to release.
 * - A returned zval is borrowed until the table next changes. A destructor that the call itself
 *   runs can be that change.
 * - "5" and 5 are different keys here. symtable.h treats them as PHP code does.
 */
#ifndef MINIZVAL_HASHTABLE_H
#define MINIZVAL_HASHTABLE_H

#include <minizval/memory.h>
#include <minizval/string.h>

MZV_BEGIN_DECLARATIONS

/** Releases an element that leaves a table. Its value is taken. */
typedef void (*dtor_func_t)(zval *element);

/** One element of a hash. */
typedef struct _Bucket {
    zval val;         ///< The value, or ::IS_UNDEF for a tombstone. Z_NEXT() links the chain.
    zend_ulong h;     ///< The integer key, or the hash of the string key.
    zend_string *key; ///< The string key, owned by the table; NULL for an integer key.
} Bucket;

/** The table. */
struct _zend_array {
    zend_refcounted_h gc; ///< The count.
    union {
        uint32_t flags;  ///< The `HASH_FLAG_` bits, and above them the number of iterators.
    } u;                 ///< A union, so that the field has PHP's name.
    uint32_t nTableMask; ///< Minus the number of chains.
    union {
        Bucket *arData; ///< The elements of a hash.
        zval *arPacked; ///< The elements of a packed table.
    };
    uint32_t nNumUsed;          ///< Positions used so far, holes included.
    uint32_t nNumOfElements;    ///< `count($array)`
    uint32_t nTableSize;        ///< Positions there is room for: a power of two.
    uint32_t nInternalPointer;  ///< The position that `current()` reads.
    zend_long nNextFreeElement; ///< The key of the next append; ::ZEND_LONG_MIN means 0.
    dtor_func_t pDestructor;    ///< Called for each element that leaves, or NULL.
};

#define HASH_FLAG_PACKED 0x04              ///< The elements are zvals, not buckets.
#define HASH_FLAG_UNINITIALIZED 0x08       ///< No storage yet: the first key decides the form.
#define HASH_FLAG_HAS_EMPTY_IND 0x20       ///< An ::IS_INDIRECT element may point to an unset slot.
#define HASH_FLAG_ALLOW_COW_VIOLATION 0x40 ///< Set only in the debug library: see below.
#define MZV_HASH_FLAG_SCATTERED 0x80       ///< Keys collided, so a secret picks their chains.

#define HT_FLAGS(ht) ((ht)->u.flags)                                        ///< Assignable.
#define HT_IS_PACKED(ht) ((HT_FLAGS(MZV_LIVE(ht)) & HASH_FLAG_PACKED) != 0) ///< Which form it has.
#define HT_IS_WITHOUT_HOLES(ht) ((ht)->nNumUsed == (ht)->nNumOfElements)    ///< No gaps in it.

#ifdef MZV_DEBUG
#define HT_ALLOW_COW_VIOLATION(ht) ((void)(HT_FLAGS(ht) |= HASH_FLAG_ALLOW_COW_VIOLATION))
#else
/** Tells the debug library that all owners of the borrowed `ht` are meant to see writes to it. */
#define HT_ALLOW_COW_VIOLATION(ht) ((void)(ht))
#endif

#define HT_INVALID_IDX UINT32_MAX ///< Ends a chain.
#define HT_MIN_SIZE 8U            ///< The room in a new table.
#define HT_MAX_SIZE 0x40000000U   ///< Asking for more room than this bails out.

/** Prepares a table whose struct the caller provides. Use zend_hash_init(). */
MZV_API void _zend_hash_init(HashTable *ht, uint32_t size, dtor_func_t destructor, bool persistent);

/**
 * Prepares a table whose struct the caller provides, allocating nothing yet. End it with
 * zend_hash_destroy(). `size` is a hint; `unused` is always NULL.
 */
#define zend_hash_init(ht, size, unused, destructor, persistent)                                   \
    _zend_hash_init(ht, size, destructor, persistent)

/** Points the variable `ht` at an owned struct, for zend_hash_init(). */
#define ALLOC_HASHTABLE(ht) ((ht) = (HashTable *)emalloc(sizeof(HashTable)))
/** Frees that struct, which is taken, after zend_hash_destroy(). */
#define FREE_HASHTABLE(ht) efree(ht)

/** Releases every element, in order, and the storage. The struct itself stays the caller's. */
MZV_API void zend_hash_destroy(HashTable *ht);

/** Releases every element, in order, and keeps the storage. Destructors find the table empty. */
MZV_API void zend_hash_clean(HashTable *ht);

/** @return The number of elements. */
static inline uint32_t zend_hash_num_elements(const HashTable *ht) {
    return MZV_LIVE(ht)->nNumOfElements;
}

/** @return The key of the next append, or ::ZEND_LONG_MIN if no integer key has been used. */
static inline zend_long zend_hash_next_free_element(const HashTable *ht) {
    return MZV_LIVE(ht)->nNextFreeElement;
}

/** @name Finding
 *  @{ */
/** @return The value under the key, borrowed; NULL if there is none. */
MZV_API zval *zend_hash_find(const HashTable *ht, zend_string *key);
MZV_API zval *zend_hash_str_find(const HashTable *ht, const char *key, size_t length);
MZV_API zval *zend_hash_index_find(const HashTable *ht, zend_ulong index);
/** @} */

/** @name Testing for a key
 *  @{ */
/** @return Whether the key is in the table, even with the value null. */
static inline bool zend_hash_exists(const HashTable *ht, zend_string *key) {
    return zend_hash_find(ht, key) != NULL;
}
static inline bool zend_hash_str_exists(const HashTable *ht, const char *key, size_t length) {
    return zend_hash_str_find(ht, key, length) != NULL;
}
static inline bool zend_hash_index_exists(const HashTable *ht, zend_ulong index) {
    return zend_hash_index_find(ht, index) != NULL;
}
/** @} */

/** @name Adding
 *  @{ */
/**
 * Stores `value` unless the key is there already, like `$array += [$key => $value]`. The value is
 * taken on success.
 *
 * @return The stored zval, borrowed; NULL if the key exists.
 */
MZV_API zval *zend_hash_add(HashTable *ht, zend_string *key, zval *value);
MZV_API zval *zend_hash_str_add(HashTable *ht, const char *key, size_t length, zval *value);
MZV_API zval *zend_hash_index_add(HashTable *ht, zend_ulong index, zval *value);
/** @} */

/**
 * `$array[] = $value`. The value is taken on success.
 *
 * @return The stored zval, borrowed; NULL if the next key is ::ZEND_LONG_MAX and is in use.
 */
MZV_API zval *zend_hash_next_index_insert(HashTable *ht, zval *value);

/** @name Adding under a key that is known to be absent
 *  @{ */
/**
 * The value is taken and the result borrowed, as without `_new`. PHP skips the search here. This
 * table still searches, because that is how it notices colliding keys.
 */
#define zend_hash_add_new(ht, key, value) zend_hash_add(ht, key, value)
#define zend_hash_str_add_new(...) zend_hash_str_add(__VA_ARGS__)
#define zend_hash_index_add_new(ht, index, value) zend_hash_index_add(ht, index, value)
#define zend_hash_next_index_insert_new(ht, value) zend_hash_next_index_insert(ht, value)
/** @} */

/** Adds null under `key`, which is shared. @return It, borrowed; NULL if the key exists. */
MZV_API zval *zend_hash_add_empty_element(HashTable *ht, zend_string *key);

/** @name Storing
 *  @{ */
/**
 * Stores `value`, which is taken, and then releases any value that it replaced. It replaces a
 * reference; it does not write through one.
 *
 * @return The stored zval, borrowed.
 */
MZV_API zval *zend_hash_update(HashTable *ht, zend_string *key, zval *value);
MZV_API zval *zend_hash_str_update(HashTable *ht, const char *key, size_t length, zval *value);
MZV_API zval *zend_hash_index_update(HashTable *ht, zend_ulong index, zval *value);
/** @} */

/** @name Finding a place to write
 *  @{ */
/** @return The value under the key, borrowed. If there is none, null is added first. */
MZV_API zval *zend_hash_lookup(HashTable *ht, zend_string *key);
MZV_API zval *zend_hash_index_lookup(HashTable *ht, zend_ulong index);
/** @} */

/** @name Deleting
 *  @{ */
/** Removes an element, then releases its key and value. @return FAILURE if there is none. */
MZV_API zend_result zend_hash_del(HashTable *ht, zend_string *key);
MZV_API zend_result zend_hash_str_del(HashTable *ht, const char *key, size_t length);
MZV_API zend_result zend_hash_index_del(HashTable *ht, zend_ulong index);
/** @} */

MZV_END_DECLARATIONS

#endif
