/**
 * @file
 * Loops over a table, in order:
 *
 *     zend_string *key;
 *     zval *value;
 *     ZEND_HASH_FOREACH_STR_KEY_VAL(ht, key, value) {
 *         ...
 *     } ZEND_HASH_FOREACH_END();
 *
 * A variable may also be declared in place, as in `ZEND_HASH_FOREACH_VAL(ht, zval *value)`;
 * in C++, not the pointer of a `_PTR` loop.
 * Keys and values are borrowed. `key` is NULL for an integer key, and `index` is the hash of a
 * string key. The body may delete and overwrite elements. It must not add any, because that can
 * move the storage: use an iterator from iterators.h for such a loop.
 */
#ifndef MINIZVAL_FOREACH_H
#define MINIZVAL_FOREACH_H

#include <minizval/hashtable.h>

MZV_BEGIN_DECLARATIONS

/** Where a loop is. A bucket begins with its zval, so one walk serves both forms of table. */
typedef struct {
    char *elements; ///< The table's storage.
    size_t stride;  ///< The size of an element: a zval or a bucket.
    size_t offset;  ///< Of the current element, in bytes.
    size_t end;     ///< The offset past the last element.
} mzv_loop;

/** @return A loop at the first position of `ht`, which is borrowed. */
static inline mzv_loop mzv_loop_start(const HashTable *ht) {
    size_t stride = HT_IS_PACKED(ht) ? sizeof(zval) : sizeof(Bucket);
    mzv_loop loop = {(char *)ht->arData, stride, 0, ht->nNumUsed * stride};
    return loop;
}

/** @return The value at the loop's position, borrowed. It may be a hole. */
static inline zval *mzv_loop_value(const mzv_loop *loop) {
    return (zval *)(void *)(loop->elements + loop->offset);
}

/** @return The string key at the loop's position, borrowed; NULL for an integer key. */
static inline zend_string *mzv_loop_key(const mzv_loop *loop) {
    return loop->stride == sizeof(zval) ? NULL : ((Bucket *)(void *)mzv_loop_value(loop))->key;
}

/** @return The integer key at the loop's position, or the hash of its string key. */
static inline zend_ulong mzv_loop_index(const mzv_loop *loop) {
    return loop->stride == sizeof(zval) ? loop->offset / sizeof(zval)
                                        : ((Bucket *)(void *)mzv_loop_value(loop))->h;
}

// clang-format off
/** @cond */
#define MZV_FOREACH(ht)                                                                            \
    do {                                                                                           \
        mzv_loop mzv_at = mzv_loop_start(ht);                                                      \
        for (; mzv_at.offset != mzv_at.end; mzv_at.offset += mzv_at.stride) {                      \
            if (UNEXPECTED(Z_ISUNDEF_P(mzv_loop_value(&mzv_at)))) continue;

#define MZV_REVERSE_FOREACH(ht)                                                                    \
    do {                                                                                           \
        mzv_loop mzv_at = mzv_loop_start(ht);                                                      \
        for (mzv_at.offset = mzv_at.end; mzv_at.offset != 0;) {                                    \
            mzv_at.offset -= mzv_at.stride;                                                        \
            if (UNEXPECTED(Z_ISUNDEF_P(mzv_loop_value(&mzv_at)))) continue;

/* No parentheses around a variable: it may be a declaration. */
#define MZV_BIND_VALUE(value) value = mzv_loop_value(&mzv_at);
#define MZV_BIND_KEY(key) key = mzv_loop_key(&mzv_at);
#define MZV_BIND_INDEX(index) index = mzv_loop_index(&mzv_at);
#define MZV_BIND_DIRECT_VALUE(value)                                                               \
    zval *mzv_slot = mzv_loop_value(&mzv_at);                                                      \
    ZVAL_DEINDIRECT(mzv_slot);                                                                     \
    if (Z_ISUNDEF_P(mzv_slot)) continue;                                                           \
    value = mzv_slot;
#ifdef __cplusplus
#define MZV_BIND_POINTER(pointer) (pointer) = (__typeof__(pointer))Z_PTR_P(mzv_loop_value(&mzv_at));
#else
#define MZV_BIND_POINTER(pointer) pointer = Z_PTR_P(mzv_loop_value(&mzv_at));
#endif
/** @endcond */

/** Closes any of these loops. */
#define ZEND_HASH_FOREACH_END() } } while (0)

/** Each value. */
#define ZEND_HASH_FOREACH_VAL(ht, value) MZV_FOREACH(ht) MZV_BIND_VALUE(value)

/** Each pointer of a table of pointers. */
#define ZEND_HASH_FOREACH_PTR(ht, pointer) MZV_FOREACH(ht) MZV_BIND_POINTER(pointer)

/** Each string key and pointer of a table of pointers. */
#define ZEND_HASH_FOREACH_STR_KEY_PTR(ht, key, pointer)                                            \
    ZEND_HASH_FOREACH_PTR(ht, pointer) MZV_BIND_KEY(key)

/** Each string key. */
#define ZEND_HASH_FOREACH_STR_KEY(ht, key) MZV_FOREACH(ht) MZV_BIND_KEY(key)

/** Each integer key. */
#define ZEND_HASH_FOREACH_NUM_KEY(ht, index) MZV_FOREACH(ht) MZV_BIND_INDEX(index)

/** Each key, of either kind. */
#define ZEND_HASH_FOREACH_KEY(ht, index, key) ZEND_HASH_FOREACH_STR_KEY(ht, key) MZV_BIND_INDEX(index)

/** Each key, of either kind, and value. */
#define ZEND_HASH_FOREACH_KEY_VAL(ht, index, key, value)                                           \
    ZEND_HASH_FOREACH_KEY(ht, index, key) MZV_BIND_VALUE(value)

/** Each string key and value. */
#define ZEND_HASH_FOREACH_STR_KEY_VAL(ht, key, value)                                              \
    ZEND_HASH_FOREACH_VAL(ht, value) MZV_BIND_KEY(key)

/** Each integer key and value. */
#define ZEND_HASH_FOREACH_NUM_KEY_VAL(ht, index, value)                                            \
    ZEND_HASH_FOREACH_VAL(ht, value) MZV_BIND_INDEX(index)

/** Each name and value of a property table: it follows ::IS_INDIRECT and skips unset slots. */
#define ZEND_HASH_FOREACH_STR_KEY_VAL_IND(ht, key, value)                                          \
    MZV_FOREACH(ht) MZV_BIND_DIRECT_VALUE(value) MZV_BIND_KEY(key)

/** The same, with keys of either kind. */
#define ZEND_HASH_FOREACH_KEY_VAL_IND(ht, index, key, value)                                       \
    ZEND_HASH_FOREACH_STR_KEY_VAL_IND(ht, key, value) MZV_BIND_INDEX(index)

/** Each value, from the last. */
#define ZEND_HASH_REVERSE_FOREACH_VAL(ht, value) MZV_REVERSE_FOREACH(ht) MZV_BIND_VALUE(value)

/** Each string key and value, from the last. */
#define ZEND_HASH_REVERSE_FOREACH_STR_KEY_VAL(ht, key, value)                                      \
    ZEND_HASH_REVERSE_FOREACH_VAL(ht, value) MZV_BIND_KEY(key)

/** Each key and value, from the last. */
#define ZEND_HASH_REVERSE_FOREACH_KEY_VAL(ht, index, key, value)                                   \
    ZEND_HASH_REVERSE_FOREACH_VAL(ht, value) MZV_BIND_INDEX(index) MZV_BIND_KEY(key)
// clang-format on

MZV_END_DECLARATIONS

#endif
