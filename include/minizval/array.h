/**
 * @file
 * A hashtable as a PHP value: counted, and copied on write.
 *
 * Assigning an array only takes a count. Whoever wants to write calls SEPARATE_ARRAY(), and pays
 * for a copy only if the array has another owner at that moment:
 *
 *     $b = $a;      a ---> [ 1, 2 ] refcount 2 <--- b
 *     $b[] = 3;     a ---> [ 1, 2 ] refcount 1      b ---> [ 1, 2, 3 ] refcount 1
 */
#ifndef MINIZVAL_ARRAY_H
#define MINIZVAL_ARRAY_H

#include <minizval/hashtable.h>

MZV_BEGIN_DECLARATIONS

/** The flag of an array that is never written, counted or freed. */
#define IS_ARRAY_IMMUTABLE GC_IMMUTABLE

/** The immutable `[]`. Its count stays 2, so that every writer separates it. */
MZV_API extern const zend_array zend_empty_array;

/** `$zv = []`, allocating nothing. */
static inline void mzv_set_empty_array(zval *zv) {
    MZV_ASSIGNING(zv, NULL);
    zv->value.arr = (zend_array *)&zend_empty_array;
    zv->u1.type_info = IS_ARRAY;
}
#define ZVAL_EMPTY_ARRAY(zv) mzv_set_empty_array(zv) ///< See mzv_set_empty_array().

/** @return An owned, empty array that will have room for at least `size` elements. */
MZV_API zend_array *zend_new_array(uint32_t size);

/** Makes `zv` own a new array that will have room for `size` elements. */
#define array_init_size(zv, size) ZVAL_ARR(zv, zend_new_array(size))

/** Makes `zv` own a new, empty array. */
#define array_init(zv) array_init_size(zv, 0)

/**
 * Copies one level: the copy shares each key and value. A reference that only `source` holds is
 * copied as its value, and an ::IS_INDIRECT as the value it points to.
 *
 * @return An owned array. `source` is borrowed.
 */
MZV_API zend_array *zend_array_dup(zend_array *source);

/** Frees `array` and releases its elements. It is taken, and must have no other owner. */
MZV_API void zend_array_destroy(zend_array *array);

/** Gives back a count of `array`, which is taken, without touching the root buffer. */
MZV_API void zend_array_release(zend_array *array);

/** @return Whether the keys are 0, 1, 2 and so on, in that order. */
MZV_API bool zend_array_is_list(const zend_array *array);

/** @return The number of elements, less the unset slots of a property table. */
MZV_API uint32_t zend_array_count(const zend_array *array);

/** @return An owned copy of `shared`, which is taken: the second half of SEPARATE_ARRAY(). */
MZV_API zend_array *mzv_trade_for_copy(zend_array *shared);

/** Makes `zv` the only owner of its array, copying it if need be. Call it before a write. */
static inline void mzv_separate_array(zval *zv) {
    if (GC_REFCOUNT(Z_ARR_P(zv)) > 1) {
        ZVAL_ARR(zv, mzv_trade_for_copy(Z_ARR_P(zv)));
    }
}
#define SEPARATE_ARRAY(zv) mzv_separate_array(zv) ///< See mzv_separate_array().

/** ZVAL_COPY(), except that an array is copied at once. `to` owns the result. */
static inline void mzv_duplicate(zval *to, const zval *from) {
    if (Z_TYPE_P(from) == IS_ARRAY) {
        ZVAL_ARR(to, zend_array_dup(Z_ARR_P(from)));
    } else {
        ZVAL_COPY(to, from);
    }
}
#define ZVAL_DUP(to, from) mzv_duplicate(to, from) ///< See mzv_duplicate().

MZV_END_DECLARATIONS

#endif
