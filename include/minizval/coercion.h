/**
 * @file
 * Fitting an argument to a scalar parameter. It is stricter than a cast, and refuses what would
 * lose the value:
 *
 * | Given    | int                           | float      | string       | bool |
 * |----------|-------------------------------|------------|--------------|------|
 * | bool     | yes                           | yes        | yes          |      |
 * | int      |                               | yes        | yes          | yes  |
 * | float    | if it fits; 1.5 is deprecated |            | yes          | yes  |
 * | string   | if numeric, as that number    | if numeric |              | yes  |
 * | object   | no                            | no         | `__toString` | no   |
 *
 * Null fits them all, but is deprecated. A caller under `declare(strict_types=1)` gets none of
 * this, except an int for a float.
 */
#ifndef MINIZVAL_COERCION_H
#define MINIZVAL_COERCION_H

#include <minizval/frame.h>

MZV_BEGIN_DECLARATIONS

/** @name Coercing, whatever the caller's mode
 *  @{ */
/**
 * Reads `argument`, which is borrowed. `number` is its position, from 1, for the message about
 * null.
 * @return Whether it fits. If not, nothing is thrown, unless by `__toString` or a diagnostic
 * handler.
 */
MZV_API bool zend_parse_arg_long_weak(const zval *argument, zend_long *result, uint32_t number);
MZV_API bool zend_parse_arg_double_weak(const zval *argument, double *result, uint32_t number);
MZV_API bool zend_parse_arg_bool_weak(const zval *argument, bool *result, uint32_t number);
/** @} */

/** As zend_parse_arg_long_weak(), but `argument` becomes the string, and `result` borrows it. */
MZV_API bool zend_parse_arg_str_weak(zval *argument, zend_string **result, uint32_t number);

/** @name Throwing about an argument of the running function
 *  @{ */
/** Throws "name(): Argument #1 ($parameter) " and then the rest, in the format of php_printf().
 *  It does nothing if an exception is pending. */
MZV_API void zend_argument_error(zend_class_entry *ce, uint32_t number, const char *format, ...);
#define zend_argument_type_error(...) zend_argument_error(zend_ce_type_error, __VA_ARGS__)
#define zend_argument_value_error(...) zend_argument_error(zend_ce_value_error, __VA_ARGS__)
/** @} */

/** @cond */
/* The slow paths of parameters.h. Each obeys the caller's mode, and throws if it returns false.
 * `type` is the parameter's type as messages print it. */
MZV_API bool mzv_coerce_long(zval *argument, uint32_t number, const char *type, zend_long *result);
MZV_API bool mzv_coerce_double(zval *argument, uint32_t number, const char *type, double *result);
MZV_API bool mzv_coerce_bool(zval *argument, uint32_t number, const char *type, bool *result);
MZV_API bool mzv_coerce_to_string(zval *argument, uint32_t number, const char *type);
MZV_API bool mzv_coerce_to_number(zval *argument, uint32_t number, const char *type);
MZV_API void mzv_refuse_type(const zval *argument, uint32_t number, const char *type);
/** @endcond */

MZV_END_DECLARATIONS

#endif
