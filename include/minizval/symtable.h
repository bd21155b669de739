/**
 * @file
 * String keys as PHP code sees them: `$array["5"]` is `$array[5]`.
 *
 * A string is an integer key if it is exactly how that integer prints. "05", "5.0", "+5" and "-0"
 * stay strings. Ownership is as in hashtable.h.
 */
#ifndef MINIZVAL_SYMTABLE_H
#define MINIZVAL_SYMTABLE_H

#include <minizval/hashtable.h>

MZV_BEGIN_DECLARATIONS

/** @return Whether the borrowed bytes spell an integer key, which is then stored in `index`. */
MZV_API bool mzv_is_integer_key(const char *key, size_t length, zend_ulong *index);

/** mzv_is_integer_key(), where `index` names a zend_ulong variable. */
#define ZEND_HANDLE_NUMERIC_STR(key, length, index) mzv_is_integer_key(key, length, &(index))

/** The same for a zend_string. */
#define ZEND_HANDLE_NUMERIC(key, index) ZEND_HANDLE_NUMERIC_STR(ZSTR_VAL(key), ZSTR_LEN(key), index)

/** @name Finding
 *  @{ */
/** @return The value under the key, borrowed; NULL if there is none. */
MZV_API zval *zend_symtable_find(const HashTable *ht, zend_string *key);
MZV_API zval *zend_symtable_str_find(const HashTable *ht, const char *key, size_t length);
/** @} */

/** @name Testing for a key
 *  @{ */
/** @return Whether the key is in the table, like `array_key_exists()`. */
static inline bool zend_symtable_exists(const HashTable *ht, zend_string *key) {
    return zend_symtable_find(ht, key) != NULL;
}
static inline bool zend_symtable_str_exists(const HashTable *ht, const char *key, size_t length) {
    return zend_symtable_str_find(ht, key, length) != NULL;
}
/** @} */

/** @name Storing
 *  @{ */
/** As zend_hash_update(): `value` is taken. @return The stored zval, borrowed. */
MZV_API zval *zend_symtable_update(HashTable *ht, zend_string *key, zval *value);
MZV_API zval *zend_symtable_str_update(HashTable *ht, const char *key, size_t length, zval *value);
/** @} */

/** @name Deleting
 *  @{ */
/** Removes an element and releases it. @return FAILURE if there is none. */
MZV_API zend_result zend_symtable_del(HashTable *ht, zend_string *key);
MZV_API zend_result zend_symtable_str_del(HashTable *ht, const char *key, size_t length);
/** @} */

MZV_END_DECLARATIONS

#endif
