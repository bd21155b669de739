/**
 * @file
 * PHP's casts. Each comes in two forms: `zval_get_X` reads a value and leaves it alone, and
 * `convert_to_X` replaces it.
 *
 * | From     | bool             | int                | float              | string             |
 * |----------|------------------|--------------------|--------------------|--------------------|
 * | null     | false            | 0                  | 0.0                | ""                 |
 * | bool     |                  | 0 or 1             | 0.0 or 1.0         | "" or "1"          |
 * | int      | not 0            |                    | the nearest        | its digits         |
 * | float    | not 0.0          | cut towards zero   |                    | 14 digits          |
 * | string   | not "" or "0"    | its leading number | its leading number |                    |
 * | array    | not empty        | 0 or 1             | 0.0 or 1.0         | "Array", and warns |
 * | object   | true             | 1, and warns       | 1.0, and warns     | `__toString`       |
 * | resource | true             | its id             | its id             | "Resource id #1"   |
 *
 * An object's row is only the default: its `cast_object` handler decides. Casting NAN to any other
 * type warns. Every function here looks through a reference, unless it says otherwise.
 */
#ifndef MINIZVAL_CONVERSION_H
#define MINIZVAL_CONVERSION_H

#include <minizval/number_text.h>
#include <minizval/smart_str.h>
#include <minizval/zval.h>

MZV_BEGIN_DECLARATIONS

/** @name Reading a value as another type. The value is borrowed. */
/** @{ */

/** `(bool) $value`. */
MZV_API bool zend_is_true(const zval *value);

/** `(int) $value`. A float that does not fit warns and wraps; a string that does not saturates. */
MZV_API zend_long zval_get_long(const zval *value);

/** `(float) $value`. */
MZV_API double zval_get_double(const zval *value);

/** `(string) $value`. @return Owned. Empty if the conversion threw. */
MZV_API zend_string *zval_get_string(const zval *value);

/** `(string) $value`. @return Owned, or NULL if the conversion threw. */
MZV_API zend_string *zval_try_get_string(const zval *value);

/** @} */

/**
 * @name Converting in place
 * `value` owns the result, and what it held is released. If it was a reference it stops being one,
 * and the reference's other holders keep the old value.
 */
/** @{ */

/** `settype($value, 'null')`. */
MZV_API void convert_to_null(zval *value);

/** `$value = (bool) $value`. */
MZV_API void convert_to_boolean(zval *value);

/** `$value = (int) $value`. */
MZV_API void convert_to_long(zval *value);

/** `$value = (float) $value`. */
MZV_API void convert_to_double(zval *value);

/** `$value = (string) $value`. It becomes the empty string if the conversion threw. */
MZV_API void convert_to_string(zval *value);

/**
 * `$value = (array) $value`. Null gives `[]`, an object its properties (the hidden ones under their
 * mangled names), and anything else, a closure included, `[$value]`.
 */
MZV_API void convert_to_array(zval *value);

/**
 * `$value = (object) $value`, a stdClass. Null gives no properties, an array its elements, and
 * anything else the property `scalar`.
 */
MZV_API void convert_to_object(zval *value);

/** @} */

/** @name Numbers and other scalars */
/** @{ */

/** `(int) $real`: cut towards zero. If it does not fit, it warns and wraps; INF and NAN give 0. */
MZV_API zend_long zend_dval_to_lval(double real);

/** zend_dval_to_lval() where an integer is expected, as in `$a[1.5]`: a lost part is deprecated. */
MZV_API zend_long zend_dval_to_lval_safe(double real);

/** `(string) $integer`. @return Owned; interned for 0 to 9. */
MZV_API zend_string *zend_long_to_str(zend_long integer);

/** `(string) $real`, without the warning for NAN. @return Owned. */
MZV_API zend_string *zend_double_to_str(double real);

/**
 * Appends a float as PHP prints it.
 *
 * @param builder        Borrowed.
 * @param precision      Significant digits, or MZV_SHORTEST_PRECISION.
 * @param zero_fraction  Whether a whole number ends in ".0", as in `var_export`.
 */
MZV_API void smart_str_append_double(smart_str *builder, double real, int precision,
                                     bool zero_fraction);

/**
 * Appends null, a bool, a number or a string as a stack trace shows it: `NULL`, `1.0`, `'a\n...'`.
 *
 * @param builder   Borrowed.
 * @param value     Borrowed. A value of any other type appends nothing.
 * @param truncate  The most bytes of a string to show.
 */
MZV_API void smart_str_append_scalar(smart_str *builder, const zval *value, size_t truncate);

/** @} */

/** @name Keys */
/** @{ */

/**
 * `$array[$key] = $value`, for a key of any type. A bool, float or resource becomes an integer and
 * null becomes "", with PHP's diagnostics.
 *
 * @param ht     Must have one owner: call SEPARATE_ARRAY() first.
 * @param key    Shared if it is stored. Must not be a reference.
 * @param value  Shared, unlike the value of zend_hash_update().
 * @return FAILURE, with a TypeError, if the key is an array or an object. FAILURE too if the
 *         diagnostics callback threw, or freed or shared the array. Nothing is stored then.
 */
MZV_API zend_result array_set_zval_key(HashTable *ht, zval *key, zval *value);

/**
 * A property table as an array: a key such as "5", which an object keeps as a string, becomes 5.
 *
 * @param properties        Borrowed, or shared if it is the result.
 * @param always_duplicate  Whether to copy it even if no key changes. A table that points to an
 *                          object's slots must be copied.
 * @return An owned array.
 */
MZV_API HashTable *zend_proptable_to_symtable(HashTable *properties, bool always_duplicate);

/** @} */

/** @name Types in messages. The value is borrowed, and the name lives as long as the engine. */
/** @{ */

/** "null", "bool", "int", "float", "string", "array", "resource", or an object's class. */
MZV_API const char *zend_zval_type_name(const zval *value);

/** zend_zval_type_name(), but "true" or "false" for a bool. */
MZV_API const char *zend_zval_value_name(const zval *value);

/** @} */

MZV_END_DECLARATIONS

#endif
