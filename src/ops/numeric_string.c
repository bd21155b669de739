/* A numeric string is a numeral with nothing but white space around it. */
#include <minizval/numeric_string.h>

#include "base/number_text.h"

enum { LONG_DIGITS = sizeof "9223372036854775807" - 1 };

/* To PHP, the most negative integer fits only if nothing follows it, not even white space. */
static bool read_integer(const mzv_numeral *numeral, bool ends_string, zend_long *integer) {
    if (numeral->whole_length > LONG_DIGITS) {
        return false;
    }
    zend_ulong magnitude = 0; /* Nineteen digits cannot wrap it. */
    for (size_t i = 0; i < numeral->whole_length; i++) {
        magnitude = magnitude * 10 + (zend_ulong)(numeral->whole[i] - '0');
    }
    if (magnitude > (zend_ulong)ZEND_LONG_MAX + (numeral->is_negative && ends_string)) {
        return false;
    }
    if (integer) {
        *integer = (zend_long)(numeral->is_negative ? 0 - magnitude : magnitude);
    }
    return true;
}

static bool is_blank(const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (!mzv_is_space(bytes[i])) {
            return false;
        }
    }
    return true;
}

uint8_t is_numeric_string_ex(const char *bytes, size_t length, zend_long *integer, double *real,
                             bool allow_errors, int *overflow, bool *trailing_data) {
    mzv_numeral numeral;
    bool found = mzv_numeral_scan(&numeral, bytes, length);
    bool has_trailing_data = found && !is_blank(bytes + numeral.length, length - numeral.length);
    if (overflow) {
        *overflow = 0;
    }
    if (trailing_data) {
        *trailing_data = has_trailing_data;
    }
    if (!found || (has_trailing_data && !allow_errors)) {
        return 0;
    }
    if (numeral.is_integer && read_integer(&numeral, numeral.length == length, integer)) {
        return IS_LONG;
    }
    if (overflow && (numeral.is_integer || numeral.whole_length > LONG_DIGITS)) {
        *overflow = numeral.is_negative ? -1 : 1;
    }
    if (real) {
        *real = mzv_numeral_to_double(&numeral);
    }
    return IS_DOUBLE;
}

uint8_t is_numeric_string(const char *bytes, size_t length, zend_long *integer, double *real,
                          bool allow_errors) {
    return is_numeric_string_ex(bytes, length, integer, real, allow_errors, NULL, NULL);
}
