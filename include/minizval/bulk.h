/**
 * @file
 * Operations on whole tables. The table that is changed must have one owner. A callback, or a
 * destructor that one of these runs, may change or free either table.
 */
#ifndef MINIZVAL_BULK_H
#define MINIZVAL_BULK_H

#include <minizval/hashtable.h>

MZV_BEGIN_DECLARATIONS

#define ZEND_HASH_APPLY_KEEP 0   ///< Keep the element and go on.
#define ZEND_HASH_APPLY_REMOVE 1 ///< Delete the element.
#define ZEND_HASH_APPLY_STOP 2   ///< Visit no more. It can be combined with the others.

/** Looks at a borrowed element. @return `ZEND_HASH_APPLY_` flags. */
typedef int (*apply_func_t)(zval *element);

/** The same, with the `argument` of zend_hash_apply_with_argument(). */
typedef int (*apply_func_arg_t)(zval *element, void *argument);

/** Makes an owner of `element`, which was filled by a plain move. zval_add_ref() is the usual one.
 */
typedef void (*copy_ctor_func_t)(zval *element);

/**
 * Calls `visit` for each element in order, those that it adds included. One that is added in the
 * place of an element already visited, since deleted from the end, is passed over.
 */
MZV_API void zend_hash_apply(HashTable *ht, apply_func_t visit);

/** zend_hash_apply() that passes `argument`, which is borrowed, to each call. */
MZV_API void zend_hash_apply_with_argument(HashTable *ht, apply_func_arg_t visit, void *argument);

/**
 * Stores each element of `source` in `target` under the same key, like `$target += $source`.
 *
 * @param target     Changed.
 * @param source     Borrowed.
 * @param copy       Shares each value that is stored. With NULL no count is taken.
 * @param overwrite  Whether to replace the value of a key that `target` has already.
 */
MZV_API void zend_hash_merge(HashTable *target, const HashTable *source, copy_ctor_func_t copy,
                             bool overwrite);

/** zend_hash_merge() that overwrites. `source` is borrowed. */
MZV_API void zend_hash_copy(HashTable *target, const HashTable *source, copy_ctor_func_t copy);

/**
 * `array_merge()` in place: string keys overwrite and integer keys append. The values of `source`
 * are shared. @return 1.
 */
MZV_API int php_array_merge(HashTable *target, HashTable *source);

MZV_END_DECLARATIONS

#endif
