/**
 * @file
 * Doubles to decimal text and back, correctly rounded and the same in every locale.
 *
 * PHP prints a float in two ways. `echo` rounds to 14 digits, which hides the noise of binary
 * fractions: 0.1 + 0.2 is `0.3`. `var_dump` prints the fewest digits that read back as the same
 * double: `0.30000000000000004`. For a fixed number of decimals, see `%F` in format.h.
 */
#ifndef MINIZVAL_NUMBER_TEXT_H
#define MINIZVAL_NUMBER_TEXT_H

#include <minizval/basics.h>

MZV_BEGIN_DECLARATIONS

/** The significant digits of a float that is cast to string: PHP's `precision` setting. */
#define MZV_STRING_PRECISION 14

/** As a precision: the fewest digits that read back exactly. PHP's `serialize_precision`. */
#define MZV_SHORTEST_PRECISION (-1)

/**
 * Reads white space, a sign, digits with an optional point, and an optional exponent. Unlike C's
 * strtod(), it knows no hexadecimal, `inf` or `nan`.
 *
 * @param text  Borrowed; ends with a NUL.
 * @param end   If not NULL, receives the first byte not read: `text` if there is no number.
 * @return The nearest double; 0 if there is no number.
 */
MZV_API double zend_strtod(const char *text, const char **end);

/**
 * Writes `value` rounded to `precision` significant digits, without trailing zeros. It uses an
 * exponent (`1.0e+25`) below 0.0001, and when the whole part has more digits than `precision`.
 *
 * @param precision  A number of digits, or MZV_SHORTEST_PRECISION, which counts as 17 below.
 * @param point      The decimal point, such as '.'.
 * @param exponent   The letter before an exponent, such as 'E'.
 * @param buffer     Borrowed; has room for `precision` + 10 bytes.
 * @return `buffer`, which ends with a NUL.
 */
MZV_API char *zend_gcvt(double value, int precision, char point, char exponent, char *buffer);

MZV_END_DECLARATIONS

#endif
