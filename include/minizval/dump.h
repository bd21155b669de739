/**
 * @file
 * Three ways to print a value, with PHP's text. For `$a = ['x' => &$n]`:
 *
 *     var_dump             debug_zval_dump                print_r
 *
 *     array(1) {           array(1) refcount(1){          Array
 *       ["x"]=>              ["x"]=>                      (
 *       &int(7)              reference refcount(2) {          [x] => 7
 *     }                        int(7)                     )
 *                            }
 *                          }
 *
 * - The value is borrowed, so the counts shown are the real ones. In a PHP script they look one
 *   higher, because passing the argument takes a count.
 * - An object shows what its `get_debug_info` handler returns.
 * - An array or object that is met inside itself prints as `*RECURSION*`.
 * - As in PHP, each array that `var_dump` or `debug_zval_dump` shows becomes a possible root.
 * - Past MZV_NESTING_LIMIT arrays and objects, the text stops and an Error is thrown.
 */
#ifndef MINIZVAL_DUMP_H
#define MINIZVAL_DUMP_H

#include <minizval/zval.h>

MZV_BEGIN_DECLARATIONS

/** `var_dump($value)`, which is borrowed. `level` is 1, plus the spaces before each line. */
MZV_API void php_var_dump(zval *value, int level);

/** `debug_zval_dump($value)`, which is borrowed. `level` is as for php_var_dump(). */
MZV_API void php_debug_zval_dump(zval *value, int level);

/** `print_r($value)`, which is borrowed, with `indent` spaces before each line but the first. */
MZV_API void zend_print_zval_r(zval *value, int indent);

/** `print_r($value, true)`. @return The text, owned. */
MZV_API zend_string *zend_print_zval_r_to_str(zval *value, int indent);

MZV_END_DECLARATIONS

#endif
