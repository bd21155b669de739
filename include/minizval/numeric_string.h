/**
 * @file
 * Which strings count as numbers.
 *
 *     "12"  " 12"  "12 "  "-012"      numeric: an integer
 *     "1.5"  ".5"  "1."  "1e3"        numeric: a float, as is an integer too large for 64 bits
 *     "12abc"  "0x1A"  "1e"           leading-numeric: arithmetic uses the number, and warns
 *     ""  " "  "abc"  "."             not numeric: arithmetic throws a TypeError
 *
 * Array keys follow a stricter rule: only "12", the one way to print 12, is the key 12.
 */
#ifndef MINIZVAL_NUMERIC_STRING_H
#define MINIZVAL_NUMERIC_STRING_H

#include <minizval/zval.h>

MZV_BEGIN_DECLARATIONS

/**
 * Reads a string as a number. It never warns.
 *
 * @param bytes         Borrowed. Only `length` bytes are read.
 * @param integer       If not NULL, receives the number when the result is IS_LONG.
 * @param real          If not NULL, receives the number when the result is IS_DOUBLE.
 * @param allow_errors  Whether a leading-numeric string will do.
 * @return IS_LONG, IS_DOUBLE, or 0 if the string is not a number.
 */
MZV_API uint8_t is_numeric_string(const char *bytes, size_t length, zend_long *integer,
                                  double *real, bool allow_errors);

/**
 * is_numeric_string() that also tells what was odd about the string.
 *
 * @param overflow       If not NULL, receives 1 or -1, the sign, if the whole part has 20 digits or
 *                       more or the number is an integer that does not fit; otherwise 0.
 * @param trailing_data  If not NULL, receives whether the string is only leading-numeric.
 */
MZV_API uint8_t is_numeric_string_ex(const char *bytes, size_t length, zend_long *integer,
                                     double *real, bool allow_errors, int *overflow,
                                     bool *trailing_data);

MZV_END_DECLARATIONS

#endif
