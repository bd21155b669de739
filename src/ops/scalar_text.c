/* Numbers and other scalars as strings. The digits of a double come from base/number_text.c. */
#include <minizval/conversion.h>

#include "base/number_text.h"

#include <minizval/string.h>

#include <math.h>
#include <string.h>

zend_string *zend_long_to_str(zend_long integer) {
    if (integer >= 0 && integer <= 9) {
        return ZSTR_CHAR((unsigned char)('0' + integer));
    }
    char text[MZV_INTEGER_TEXT_SIZE], *end = text + sizeof text;
    const char *start = mzv_write_integer_before(end, mzv_magnitude(integer), integer < 0);
    return zend_string_init(start, (size_t)(end - start), false);
}

zend_string *zend_double_to_str(double real) {
    char text[MZV_STRING_PRECISION + 10];
    zend_gcvt(real, MZV_STRING_PRECISION, '.', 'E', text);
    return zend_string_init(text, strlen(text), false);
}

void smart_str_append_double(smart_str *builder, double real, int precision, bool zero_fraction) {
    char text[MZV_DOUBLE_TEXT_SIZE];
    smart_str_appends(builder, zend_gcvt(real, precision, '.', 'E', text));
    if (zero_fraction && isfinite(real) && !strchr(text, '.')) {
        smart_str_appends(builder, ".0");
    }
}

static void append_escaped(smart_str *builder, char byte) {
    static const char special[] = "\n\r\t\f\v\\\033";
    static const char letters[] = "nrtfv\\e";
    const char *found = memchr(special, byte, sizeof special - 1);
    if (found) {
        smart_str_append_printf(builder, "\\%c", letters[found - special]);
    } else if (byte < ' ' || byte > '~') {
        smart_str_append_printf(builder, "\\x%02X", (unsigned char)byte);
    } else {
        smart_str_appendc(builder, byte);
    }
}

static void append_quoted(smart_str *builder, const zend_string *string, size_t truncate) {
    smart_str_appendc(builder, '\'');
    for (size_t i = 0; i < ZSTR_LEN(string) && i < truncate; i++) {
        append_escaped(builder, ZSTR_VAL(string)[i]);
    }
    smart_str_appends(builder, ZSTR_LEN(string) > truncate ? "...'" : "'");
}

void smart_str_append_scalar(smart_str *builder, const zval *value, size_t truncate) {
    switch (Z_TYPE_P(value)) {
    case IS_UNDEF:
    case IS_NULL:
        smart_str_appends(builder, "NULL");
        break;
    case IS_FALSE:
    case IS_TRUE:
        smart_str_appends(builder, zend_zval_value_name(value));
        break;
    case IS_LONG:
        smart_str_append_long(builder, Z_LVAL_P(value));
        break;
    case IS_DOUBLE:
        smart_str_append_double(builder, Z_DVAL_P(value), MZV_STRING_PRECISION, true);
        break;
    case IS_STRING:
        append_quoted(builder, Z_STR_P(value), truncate);
        break;
    default:
        break;
    }
}
