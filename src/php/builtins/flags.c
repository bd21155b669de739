#include "php/builtins/builtins.h"

#define FLAG(name)                                                                                 \
    { #name, name }

/* SORT_NATURAL and JSON_THROW_ON_ERROR are left out, so a script that names them does not start. */
static const struct {
    const char *name;
    zend_long value;
} flags[] = {
    FLAG(COUNT_NORMAL),
    FLAG(COUNT_RECURSIVE),
    FLAG(ARRAY_FILTER_USE_BOTH),
    FLAG(ARRAY_FILTER_USE_KEY),
    FLAG(PHP_ROUND_HALF_UP),
    FLAG(PHP_ROUND_HALF_DOWN),
    FLAG(PHP_ROUND_HALF_EVEN),
    FLAG(PHP_ROUND_HALF_ODD),
    FLAG(SORT_REGULAR),
    FLAG(SORT_NUMERIC),
    FLAG(SORT_STRING),
    FLAG(SORT_LOCALE_STRING),
    FLAG(SORT_FLAG_CASE),
    FLAG(EXTR_OVERWRITE),
    FLAG(EXTR_SKIP),
    FLAG(EXTR_PREFIX_SAME),
    FLAG(EXTR_PREFIX_ALL),
    FLAG(EXTR_PREFIX_INVALID),
    FLAG(EXTR_PREFIX_IF_EXISTS),
    FLAG(EXTR_IF_EXISTS),
    FLAG(EXTR_REFS),
    FLAG(JSON_HEX_TAG),
    FLAG(JSON_HEX_AMP),
    FLAG(JSON_HEX_APOS),
    FLAG(JSON_HEX_QUOT),
    FLAG(JSON_FORCE_OBJECT),
    FLAG(JSON_NUMERIC_CHECK),
    FLAG(JSON_UNESCAPED_SLASHES),
    FLAG(JSON_PRETTY_PRINT),
    FLAG(JSON_UNESCAPED_UNICODE),
    FLAG(JSON_PARTIAL_OUTPUT_ON_ERROR),
    FLAG(JSON_PRESERVE_ZERO_FRACTION),
    FLAG(JSON_UNESCAPED_LINE_TERMINATORS),
    FLAG(JSON_INVALID_UTF8_IGNORE),
    FLAG(JSON_INVALID_UTF8_SUBSTITUTE),
};

bool builtins_find_flag(const zend_string *name, zval *value) {
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        if (zend_string_equals_cstr(name, flags[i].name, strlen(flags[i].name))) {
            ZVAL_LONG(value, flags[i].value);
            return true;
        }
    }
    return false;
}
