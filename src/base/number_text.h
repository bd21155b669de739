/* The parts of reading and printing doubles that the formatter and numeric strings share. */
#ifndef MZV_BASE_NUMBER_TEXT_H
#define MZV_BASE_NUMBER_TEXT_H

#include <minizval/number_text.h>

/** Room for the longest text of a double: 767 digits, a sign, a point, zeros or an exponent. */
enum { MZV_DOUBLE_TEXT_SIZE = 800 };

/** The most decimals that PHP's %f and %e print. */
enum { MZV_MOST_DECIMALS = 318 };

/** A decimal number as it is written, such as "-12.50e3". The pointers are borrowed. */
typedef struct {
    bool is_negative;
    bool is_integer; /* It has neither a point nor an exponent. */
    const char *whole;
    size_t whole_length; /* Without leading zeros. */
    const char *fraction;
    size_t fraction_length;
    int64_t exponent;
    size_t length; /* The bytes read, leading white space included. */
} mzv_numeral;

static inline bool mzv_is_digit(char byte) { return byte >= '0' && byte <= '9'; }

static inline bool mzv_is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

enum { MZV_INTEGER_TEXT_SIZE = sizeof "-18446744073709551615" };

/** Writes an integer so that it stops just before `end`. @return Where it starts. */
static inline char *mzv_write_integer_before(char *end, uint64_t magnitude, bool is_negative) {
    do {
        *--end = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude > 0);
    if (is_negative) {
        *--end = '-';
    }
    return end;
}

/** Unlike llabs(), it is defined for the most negative integer too. */
static inline uint64_t mzv_magnitude(int64_t integer) {
    return integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
}

/** Finds the number that `bytes` starts with, if any. It stops at a NUL, whatever `length` is. */
bool mzv_numeral_scan(mzv_numeral *numeral, const char *bytes, size_t length);

/** The double nearest to a numeral. */
double mzv_numeral_to_double(const mzv_numeral *numeral);

/**
 * Writes a finite `magnitude`, which has no sign, as "12.50" or, given a `letter`, as "1.25e+1".
 *
 * @param decimals  From 0 to MZV_MOST_DECIMALS.
 * @param buffer    Has MZV_DOUBLE_TEXT_SIZE bytes.
 * @return The length of the text, which has no NUL.
 */
size_t mzv_write_decimals(char *buffer, double magnitude, int decimals, bool keep_point,
                          char letter);

#endif
