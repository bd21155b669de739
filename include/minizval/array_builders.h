/**
 * @file
 * Filling an array from C values, a line each.
 *
 * `array` is a zval that must be its array's only owner. The `_string` and `_stringl` forms copy
 * their bytes. The `_str` and `_zval` forms **take** their value: to keep yours, count it first.
 */
#ifndef MINIZVAL_ARRAY_BUILDERS_H
#define MINIZVAL_ARRAY_BUILDERS_H

#include <minizval/array.h>

MZV_BEGIN_DECLARATIONS

/** @name Under a string key
 *  @{ */
/** `$array[$key] = $value`, so "5" is the key 5. A zend_string or zval is taken. */
MZV_API void add_assoc_null(zval *array, const char *key);
MZV_API void add_assoc_bool(zval *array, const char *key, bool value);
MZV_API void add_assoc_long(zval *array, const char *key, zend_long value);
MZV_API void add_assoc_double(zval *array, const char *key, double value);
MZV_API void add_assoc_string(zval *array, const char *key, const char *value);
MZV_API void add_assoc_stringl(zval *array, const char *key, const char *value, size_t length);
MZV_API void add_assoc_str(zval *array, const char *key, zend_string *value);
MZV_API void add_assoc_zval(zval *array, const char *key, zval *value);
/** @} */

/** add_assoc_zval() for a key of `length` bytes. `value` is taken. */
MZV_API void add_assoc_zval_ex(zval *array, const char *key, size_t length, zval *value);

/** @name Under an integer key
 *  @{ */
/** `$array[$index] = $value`. A zend_string is taken. */
MZV_API void add_index_null(zval *array, zend_ulong index);
MZV_API void add_index_bool(zval *array, zend_ulong index, bool value);
MZV_API void add_index_long(zval *array, zend_ulong index, zend_long value);
MZV_API void add_index_double(zval *array, zend_ulong index, double value);
MZV_API void add_index_string(zval *array, zend_ulong index, const char *value);
MZV_API void add_index_stringl(zval *array, zend_ulong index, const char *value, size_t length);
MZV_API void add_index_str(zval *array, zend_ulong index, zend_string *value);
/** @} */

/** `$array[$index] = $value`. `value` is taken. @return SUCCESS. */
MZV_API zend_result add_index_zval(zval *array, zend_ulong index, zval *value);

/** @name At the end
 *  @{ */
/**
 * `$array[] = $value`. A zend_string or zval is taken on success.
 *
 * @return FAILURE if the next key is ::ZEND_LONG_MAX and is in use.
 */
MZV_API zend_result add_next_index_null(zval *array);
MZV_API zend_result add_next_index_bool(zval *array, bool value);
MZV_API zend_result add_next_index_long(zval *array, zend_long value);
MZV_API zend_result add_next_index_double(zval *array, double value);
MZV_API zend_result add_next_index_string(zval *array, const char *value);
MZV_API zend_result add_next_index_stringl(zval *array, const char *value, size_t length);
MZV_API zend_result add_next_index_str(zval *array, zend_string *value);
MZV_API zend_result add_next_index_zval(zval *array, zval *value);
/** @} */

MZV_END_DECLARATIONS

#endif
