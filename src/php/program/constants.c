/* The constants that every script has. */
#include "php/program/program.h"
#include "php/runtime.h"

#include <float.h>
#include <math.h>

static const struct {
    const char *name;
    zend_long value;
} integers[] = {
    {"PHP_INT_MAX", ZEND_LONG_MAX},
    {"PHP_INT_MIN", ZEND_LONG_MIN},
    {"PHP_INT_SIZE", sizeof(zend_long)},
    {"PHP_FLOAT_DIG", DBL_DIG},
    {"E_ALL", E_ALL},
    {"E_ERROR", E_ERROR},
    {"E_WARNING", E_WARNING},
    {"E_NOTICE", E_NOTICE},
    {"E_DEPRECATED", E_DEPRECATED},
};

static const struct {
    const char *name;
    double value;
} floats[] = {
    {"INF", INFINITY},
    {"NAN", NAN},
    {"M_PI", M_PI},
    {"M_E", M_E},
    {"PHP_FLOAT_MAX", DBL_MAX},
    {"PHP_FLOAT_MIN", DBL_MIN},
    {"PHP_FLOAT_EPSILON", DBL_EPSILON},
};

bool is_special_constant(const zend_string *name) {
    return zend_string_equals_literal_ci(name, "null") ||
           zend_string_equals_literal_ci(name, "true") ||
           zend_string_equals_literal_ci(name, "false");
}

bool find_builtin_constant(const zend_string *name, zval *value) {
    ZVAL_UNDEF(value);
    if (zend_string_equals_literal_ci(name, "null")) {
        ZVAL_NULL(value);
    } else if (is_special_constant(name)) {
        ZVAL_BOOL(value, zend_string_equals_literal_ci(name, "true"));
    } else if (zend_string_equals_literal(name, "PHP_EOL")) {
        ZVAL_CHAR(value, '\n');
    }
    for (size_t i = 0; i < COUNT_OF(integers); i++) {
        if (strcmp(ZSTR_VAL(name), integers[i].name) == 0) {
            ZVAL_LONG(value, integers[i].value);
        }
    }
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        if (strcmp(ZSTR_VAL(name), floats[i].name) == 0) {
            ZVAL_DOUBLE(value, floats[i].value);
        }
    }
    return !Z_ISUNDEF_P(value) || builtins_find_flag(name, value);
}
