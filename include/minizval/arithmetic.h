/**
 * @file
 * PHP's operators. They share one contract:
 *
 *     add_function(&c, &a, &b);     $c = $a + $b;    what c held is overwritten, not released
 *     add_function(&a, &a, &b);     $a += $b;        what a held is released
 *
 * - The operands are borrowed, and may be references. `result` owns what it receives. To assign
 *   through a reference, pass the zval inside it as both `result` and `left`.
 * - FAILURE means that an exception is pending. `result` is then undefined (IS_UNDEF), unless it is
 *   `left`, which keeps its value.
 * - Where a number is needed, null and bools count as 0 and 1, and strings as numeric_string.h
 *   says. Arrays, resources and objects that cannot be cast are a TypeError.
 * - Where an integer is needed, a float is cut, and losing its fraction is deprecated.
 * - An integer result that does not fit in 64 bits becomes a float, except in a shift.
 */
#ifndef MINIZVAL_ARITHMETIC_H
#define MINIZVAL_ARITHMETIC_H

#include <minizval/zval.h>

MZV_BEGIN_DECLARATIONS

/** `$left + $right`. For two arrays: `left`, and the elements of `right` whose keys it lacks. */
MZV_API zend_result add_function(zval *result, zval *left, zval *right);

/** `$left - $right`. */
MZV_API zend_result sub_function(zval *result, zval *left, zval *right);

/** `$left * $right`. */
MZV_API zend_result mul_function(zval *result, zval *left, zval *right);

/** `$left / $right`: an integer if two integers divide evenly. Zero is a DivisionByZeroError. */
MZV_API zend_result div_function(zval *result, zval *left, zval *right);

/** `$left % $right`, on integers, with the sign of `left`. Zero is a DivisionByZeroError. */
MZV_API zend_result mod_function(zval *result, zval *left, zval *right);

/** `$left ** $right`. A negative power of zero is deprecated. */
MZV_API zend_result pow_function(zval *result, zval *left, zval *right);

/** `$left << $right`, on integers. A negative distance is an ArithmeticError. */
MZV_API zend_result shift_left_function(zval *result, zval *left, zval *right);

/** `$left >> $right`, on integers, keeping the sign. A negative distance is an ArithmeticError. */
MZV_API zend_result shift_right_function(zval *result, zval *left, zval *right);

/** `$left & $right`, on integers; or on the bytes of two strings, as far as the shorter goes. */
MZV_API zend_result bitwise_and_function(zval *result, zval *left, zval *right);

/** `$left | $right`, on integers; or on the bytes of two strings, as far as the longer goes. */
MZV_API zend_result bitwise_or_function(zval *result, zval *left, zval *right);

/** `$left ^ $right`, on integers; or on the bytes of two strings, as far as the shorter goes. */
MZV_API zend_result bitwise_xor_function(zval *result, zval *left, zval *right);

/** `~$operand`, on a number or on the bytes of a string. Anything else is a TypeError. */
MZV_API zend_result bitwise_not_function(zval *result, zval *operand);

/**
 * Joins two values of any type, cast to string. If one side is empty, the result shares the other.
 * Appending to a string with one owner is done in place, so a loop of appends takes linear time.
 */
MZV_API zend_result concat_function(zval *result, zval *left, zval *right);

/**
 * `++$value`, in place and through a reference; `value` is borrowed. Null becomes 1. A string that
 * is not numeric counts on like an odometer, "Az" to "Ba", which is deprecated. A bool warns.
 */
MZV_API zend_result increment_function(zval *value);

/**
 * `--$value`, in place and through a reference; `value` is borrowed. "" becomes -1; null, bools and
 * other strings that are not numeric stay as they are. Each of these gives a diagnostic.
 */
MZV_API zend_result decrement_function(zval *value);

MZV_END_DECLARATIONS

#endif
