/* Which operations on constants give no diagnostic and throw nothing. Only those are folded. */
#include "php/compile/compiler.h"

#include <math.h>

bool is_whole(double number) {
    return number >= (double)ZEND_LONG_MIN && number < -(double)ZEND_LONG_MIN &&
           number == (double)(zend_long)number;
}

bool is_nan(const zval *value) { return Z_TYPE_P(value) == IS_DOUBLE && isnan(Z_DVAL_P(value)); }

/* Whether arithmetic takes `value` without a word. */
static bool is_quiet_number(const zval *value, bool needs_integer) {
    double real = 0;
    uint8_t type = Z_TYPE_P(value);
    if (type == IS_STRING) {
        type = is_numeric_string(Z_STRVAL_P(value), Z_STRLEN_P(value), NULL, &real, false);
    } else if (type == IS_DOUBLE) {
        real = Z_DVAL_P(value);
    }
    return type != IS_UNDEF && type != IS_ARRAY && (!needs_integer || is_whole(real));
}

static bool is_quiet_arithmetic(Operation operation, const zval *left, const zval *right) {
    bool needs_integers = operation >= OP_MODULO;
    if ((operation == OP_ADD && Z_TYPE_P(left) == IS_ARRAY && Z_TYPE_P(right) == IS_ARRAY) ||
        (operation >= OP_BITWISE_AND && Z_TYPE_P(left) == IS_STRING &&
         Z_TYPE_P(right) == IS_STRING)) {
        return true;
    }
    if (!is_quiet_number(left, needs_integers) || !is_quiet_number(right, needs_integers)) {
        return false;
    }
    double second = zval_get_double(right);
    switch (operation) {
    case OP_DIVIDE:
    case OP_MODULO:
        return second != 0;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return second >= 0;
    case OP_POWER:
        return second >= 0 || zval_get_double(left) != 0;
    default:
        return true;
    }
}

bool is_quiet(Operation operation, const zval *left, const zval *right) {
    if (operation < OP_CONCAT) {
        return is_quiet_arithmetic(operation, left, right);
    }
    if (is_nan(left) || is_nan(right)) {
        return false;
    }
    switch (operation) {
    case OP_CONCAT:
    case OP_TO_STRING:
        return Z_TYPE_P(left) != IS_ARRAY && Z_TYPE_P(right) != IS_ARRAY;
    case OP_BITWISE_NOT:
        return Z_TYPE_P(left) == IS_STRING ||
               (Z_TYPE_P(left) >= IS_LONG && is_quiet_number(left, true));
    case OP_TO_INT:
        return Z_TYPE_P(left) != IS_DOUBLE || is_whole(trunc(Z_DVAL_P(left)));
    default:
        return operation < OP_TO_OBJECT;
    }
}
