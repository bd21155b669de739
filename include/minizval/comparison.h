/**
 * @file
 * PHP's two comparisons: `<=>`, from which `==` and `<` follow, and `===`.
 *
 * The first row that fits decides how `<=>` compares:
 *
 * | One side      | The other       | Compared                                                  |
 * |---------------|-----------------|-----------------------------------------------------------|
 * | object        | null            | The object is greater.                                    |
 * | object        | not a bool      | By the object's `compare` handler.                        |
 * | null          | string          | As "" and that string.                                    |
 * | null or bool  | anything        | As bools.                                                 |
 * | array         | array           | By count, then by the values under the left side's keys.  |
 * | array         | anything        | The array is greater.                                     |
 * | string        | string, number  | As numbers if both are numeric, otherwise as strings.     |
 * | anything else |                 | As numbers.                                               |
 *
 * A comparison throws an Error if it meets its left side inside itself, or if it would go more than
 * MZV_NESTING_LIMIT arrays and objects deep. The values then count as different.
 * As in PHP, the arrays and objects that `<=>` goes through become possible roots.
 */
#ifndef MINIZVAL_COMPARISON_H
#define MINIZVAL_COMPARISON_H

#include <minizval/zval.h>

MZV_BEGIN_DECLARATIONS

/** How many arrays and objects, one inside the other, a comparison or a dump will enter. */
#define MZV_NESTING_LIMIT 4096

/**
 * The order of values that have none, such as NAN and 0. It is 1 whichever comes first, and PHP
 * runs `$a > $b` as `$b < $a`, so `==`, `<` and `>` are all false.
 */
#define ZEND_UNCOMPARABLE 1

/** `$left <=> $right`: -1, 0 or 1. Both are borrowed, and may be references. */
MZV_API int zend_compare(zval *left, zval *right);

/**
 * `$left === $right`: the same type and value. Arrays need the same keys in the same order, and
 * objects must be one object. Both are borrowed. A reference is identical to nothing, so use
 * ZVAL_DEREF() first; references inside arrays are looked through.
 */
MZV_API bool zend_is_identical(const zval *left, const zval *right);

/**
 * The standard `compare` handler; at least one side is an object, and both are borrowed. Objects of
 * one class compare by their properties, and those of two classes are ZEND_UNCOMPARABLE. Against
 * any other value, the object is cast to that value's type.
 */
MZV_API int zend_std_compare_objects(zval *left, zval *right);

/** `$left <=> $right` for two borrowed strings: as numbers if both are numeric, else bytewise. */
MZV_API int zendi_smart_strcmp(const zend_string *left, const zend_string *right);

/** Compares two borrowed runs of bytes, as unsigned. @return Below, at or above zero. */
MZV_API int zend_binary_strcmp(const char *left, size_t left_length, const char *right,
                               size_t right_length);

MZV_END_DECLARATIONS

#endif
