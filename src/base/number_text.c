/*
 * Doubles to decimal text and back.
 *
 *   "-12.50e3"  --scan-->  numeral  --"1250e1"-->  strtod  -->  double
 *   double  -->  snprintf  --"1,25e+04"-->  digits "125", point 5  --layout-->  "12500"
 *
 * Correct rounding takes big-number arithmetic, which libc has. But libc's decimal point follows
 * the locale, so libc is never given a point to read, and the one that it writes is skipped.
 * Short numbers need no libc: an integer below 10^15 and a power of ten up to 10^22 are both exact
 * doubles, so one multiplication or division of them is correctly rounded.
 */
#include "base/number_text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXACT_DIGITS = 15,      /* Any decimal this short survives a trip through a double. */
    ROUND_TRIP_DIGITS = 17, /* Any double survives a trip through a decimal this long. */
    MOST_DIGITS = 770,      /* No double, and no midpoint between two, has more. */
    LARGEST_EXACT_POWER = 22,
};

static const double powers_of_ten[LARGEST_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* The number 0.DIGITS times 10 to the `point`: "125" is 12.5 if `point` is 2. */
typedef struct {
    char digits[MZV_DOUBLE_TEXT_SIZE];
    int count;
    int64_t point;
} decimal;

/* ---- Reading ---- */

typedef struct {
    const char *bytes;
    size_t length;
    size_t position;
} scanner;

static char peek(const scanner *input) {
    return (char)(input->position < input->length ? input->bytes[input->position] : '\0');
}

static bool skip(scanner *input, char byte) {
    bool found = peek(input) == byte;
    input->position += found;
    return found;
}

static bool skip_sign_is_minus(scanner *input) { return !skip(input, '+') && skip(input, '-'); }

static size_t skip_digits(scanner *input, const char **first) {
    size_t start = input->position;
    while (mzv_is_digit(peek(input))) {
        input->position++;
    }
    *first = input->bytes + start;
    return input->position - start;
}

/* An "e" without digits is not part of the number, so this reads from a copy of the scanner. */
static void scan_exponent(mzv_numeral *numeral, scanner input) {
    if (!skip(&input, 'e') && !skip(&input, 'E')) {
        return;
    }
    bool is_negative = skip_sign_is_minus(&input);
    const char *digits;
    size_t count = skip_digits(&input, &digits);
    if (count == 0) {
        return;
    }
    /* No string has enough digits to bring a larger exponent back into range. */
    const int64_t out_of_range = INT64_MAX / 100;
    int64_t exponent = 0;
    for (size_t i = 0; i < count && exponent < out_of_range; i++) {
        exponent = exponent * 10 + (digits[i] - '0');
    }
    numeral->exponent = is_negative ? -exponent : exponent;
    numeral->is_integer = false;
    numeral->length = input.position;
}

bool mzv_numeral_scan(mzv_numeral *numeral, const char *bytes, size_t length) {
    scanner input = {bytes, length, 0};
    while (mzv_is_space(peek(&input))) {
        input.position++;
    }
    numeral->is_negative = skip_sign_is_minus(&input);
    bool has_zeros = false;
    while (skip(&input, '0')) {
        has_zeros = true;
    }
    numeral->whole_length = skip_digits(&input, &numeral->whole);
    numeral->is_integer = !skip(&input, '.');
    numeral->fraction_length = skip_digits(&input, &numeral->fraction);
    if (!has_zeros && numeral->whole_length == 0 && numeral->fraction_length == 0) {
        return false;
    }
    numeral->exponent = 0;
    numeral->length = input.position;
    scan_exponent(numeral, input);
    return true;
}

/* Digits past MOST_DIGITS can only break a tie, so one last 1 stands for all of them. */
static void append_digits(decimal *number, const char *digits, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (number->count == 0 && digits[i] == '0') {
            number->point--;
        } else if (number->count < MOST_DIGITS) {
            number->digits[number->count++] = digits[i];
        } else if (digits[i] != '0') {
            number->digits[MOST_DIGITS] = '1';
            number->count = MOST_DIGITS + 1;
            return;
        }
    }
}

/* Uses the space after the digits as scratch. */
static double decimal_to_double(decimal *number) {
    int64_t scale = number->point - number->count;
    if (number->count <= EXACT_DIGITS && llabs(scale) <= LARGEST_EXACT_POWER) {
        double integer = 0;
        for (int i = 0; i < number->count; i++) {
            integer = integer * 10 + (number->digits[i] - '0');
        }
        return scale < 0 ? integer / powers_of_ten[-scale] : integer * powers_of_ten[scale];
    }
    (void)snprintf(number->digits + number->count, sizeof number->digits - (size_t)number->count,
                   "e%lld", (long long)scale);
    return strtod(number->digits, NULL);
}

double mzv_numeral_to_double(const mzv_numeral *numeral) {
    decimal number;
    number.count = 0;
    number.point = (int64_t)numeral->whole_length + numeral->exponent;
    append_digits(&number, numeral->whole, numeral->whole_length);
    append_digits(&number, numeral->fraction, numeral->fraction_length);
    double magnitude = number.count == 0 ? 0.0 : decimal_to_double(&number);
    return numeral->is_negative ? -magnitude : magnitude;
}

double zend_strtod(const char *text, const char **end) {
    mzv_numeral numeral;
    bool found = mzv_numeral_scan(&numeral, text, SIZE_MAX);
    if (end) {
        *end = found ? text + numeral.length : text;
    }
    return found ? mzv_numeral_to_double(&numeral) : 0.0;
}

/* ---- Finding the digits of a finite double that has no sign ---- */

/* Keeps the digits of what snprintf wrote into `number`. Returns what follows them. */
static const char *keep_digits(decimal *number) {
    const char *cursor = number->digits;
    number->count = 0;
    for (; *cursor != '\0' && *cursor != 'e'; cursor++) {
        if (mzv_is_digit(*cursor)) {
            number->digits[number->count++] = *cursor;
        }
    }
    return cursor;
}

static void round_to_digits(decimal *number, double magnitude, int count) {
    (void)snprintf(number->digits, sizeof number->digits, "%.*e", count - 1, magnitude);
    number->point = strtol(keep_digits(number) + 1, NULL, 10) + 1;
}

static void round_to_decimals(decimal *number, double magnitude, int decimals) {
    (void)snprintf(number->digits, sizeof number->digits, "%.*f", decimals, magnitude);
    keep_digits(number);
    number->point = number->count - decimals;
}

static int write_integer(char *buffer, uint64_t integer) {
    int count = 1;
    for (uint64_t rest = integer; rest >= 10; rest /= 10) {
        count++;
    }
    mzv_write_integer_before(buffer + count, integer, false);
    return count;
}

/* Most floats were written by a person, as 19.99 was: an integer over a small power of ten. */
static bool find_short_digits(decimal *number, double magnitude, int most_digits) {
    for (int scale = 0; scale <= LARGEST_EXACT_POWER; scale++) {
        double scaled = magnitude * powers_of_ten[scale] + 0.5;
        if (scaled >= powers_of_ten[most_digits]) {
            break;
        }
        int64_t integer = (int64_t)scaled;
        if ((double)integer / powers_of_ten[scale] == magnitude) {
            number->count = write_integer(number->digits, (uint64_t)integer);
            number->point = number->count - scale;
            return true;
        }
    }
    return false;
}

static bool reads_back(decimal *number, double magnitude) {
    double read = decimal_to_double(number);
    char *last = &number->digits[number->count - 1];
    int exponent;
    /* Doubles lie twice as far apart above a power of two as below it. So where the nearest
     * decimal is too low to read back, the next one up still may. */
    if (read < magnitude && *last != '9' && frexp(magnitude, &exponent) == 0.5) {
        ++*last;
        read = decimal_to_double(number);
    }
    return read == magnitude;
}

static void find_shortest_digits(decimal *number, double magnitude) {
    /* A shorter answer shows up in EXACT_DIGITS as trailing zeros, unless precision has run out. */
    for (int count = magnitude < DBL_MIN ? 1 : EXACT_DIGITS; count < ROUND_TRIP_DIGITS; count++) {
        round_to_digits(number, magnitude, count);
        if (reads_back(number, magnitude)) {
            return;
        }
    }
    round_to_digits(number, magnitude, ROUND_TRIP_DIGITS);
}

/* Where a whole number lies exactly halfway and is rounded down, PHP keeps the trailing zeros:
 * 1005.0 to three digits is "1.00e+3", though 1004.0 is "1.0e+3". */
static bool keeps_zeros(const decimal *number, double magnitude) {
    int64_t dropped = number->point - number->count;
    if (dropped <= 0 || number->point > EXACT_DIGITS) {
        return false;
    }
    double unit = powers_of_ten[dropped];
    return fmod(magnitude, 2 * unit) == unit / 2;
}

static void find_significant_digits(decimal *number, double magnitude, int precision) {
    if (precision < 0) {
        if (!find_short_digits(number, magnitude, EXACT_DIGITS)) {
            find_shortest_digits(number, magnitude);
        }
    } else if (precision > EXACT_DIGITS || !find_short_digits(number, magnitude, precision)) {
        round_to_digits(number, magnitude, precision < MOST_DIGITS ? precision : MOST_DIGITS);
        if (keeps_zeros(number, magnitude)) {
            return;
        }
    }
    while (number->count > 1 && number->digits[number->count - 1] == '0') {
        number->count--;
    }
}

/* ---- Laying digits out. Each function returns the end of what it wrote. ---- */

/* There are zeros on both sides of the digits, as far as anyone asks. */
static char *write_digits(char *out, const decimal *number, int64_t from, int64_t to) {
    for (int64_t i = from; i < to; i++) {
        *out++ = (char)(i >= 0 && i < number->count ? number->digits[i] : '0');
    }
    return out;
}

/* `point` is '\0' to leave it out. */
static char *write_plain(char *out, const decimal *number, char point) {
    out = write_digits(out, number, number->point > 0 ? 0 : number->point - 1, number->point);
    if (point) {
        *out++ = point;
    }
    return write_digits(out, number, number->point, number->count);
}

static char *write_scientific(char *out, const decimal *number, int count, char point,
                              char letter) {
    out = write_digits(out, number, 0, 1);
    if (point) {
        *out++ = point;
    }
    out = write_digits(out, number, 1, count);
    int64_t exponent = number->point - 1;
    *out++ = letter;
    *out++ = exponent < 0 ? '-' : '+';
    return out + write_integer(out, (uint64_t)llabs(exponent));
}

size_t mzv_write_decimals(char *buffer, double magnitude, int decimals, bool keep_point,
                          char letter) {
    decimal number;
    char point = decimals > 0 || keep_point ? '.' : '\0';
    if (letter) {
        round_to_digits(&number, magnitude, decimals + 1);
        return (size_t)(write_scientific(buffer, &number, number.count, point, letter) - buffer);
    }
    round_to_decimals(&number, magnitude, decimals);
    return (size_t)(write_plain(buffer, &number, point) - buffer);
}

char *zend_gcvt(double value, int precision, char point, char exponent, char *buffer) {
    char *out = buffer;
    if (signbit(value) && !isnan(value)) {
        *out++ = '-';
    }
    if (!isfinite(value)) {
        memcpy(out, isnan(value) ? "NAN" : "INF", sizeof "INF");
        return buffer;
    }
    if (precision == 0) {
        precision = 1;
    }
    decimal number;
    find_significant_digits(&number, fabs(value), precision);
    if (number.point < -3 || number.point > (precision < 0 ? ROUND_TRIP_DIGITS : precision)) {
        out = write_scientific(out, &number, number.count > 1 ? number.count : 2, point, exponent);
    } else {
        out = write_plain(out, &number, (char)(number.count > number.point ? point : '\0'));
    }
    *out = '\0';
    return buffer;
}
