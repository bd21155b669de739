/* Operators are stricter than casts: `(int) "abc"` is 0, but `"abc" % 2` is a TypeError. */
#include "ops/operand.h"

#include <minizval/conversion.h>
#include <minizval/diagnostics.h>
#include <minizval/numeric_string.h>
#include <minizval/object.h>
#include <minizval/string.h>

bool mzv_string_to_number(const zend_string *string, zval *number, bool allow_errors,
                          bool *trailing_data) {
    zend_long integer = 0;
    double real = 0;
    uint8_t type = is_numeric_string_ex(ZSTR_VAL(string), ZSTR_LEN(string), &integer, &real,
                                        allow_errors, NULL, trailing_data);
    if (type == IS_DOUBLE) {
        ZVAL_DOUBLE(number, real);
    } else {
        ZVAL_LONG(number, integer);
    }
    return type != 0;
}

static bool string_operand_to_number(const zend_string *string, zval *number) {
    bool trailing_data;
    if (!mzv_string_to_number(string, number, true, &trailing_data)) {
        return false;
    }
    if (trailing_data) {
        zend_error(E_WARNING, "A non-numeric value encountered");
        return !EG(exception);
    }
    return true;
}

static bool object_operand_to_number(zend_object *object, zval *number, int type) {
    if (mzv_object_cast(object, number, type) == FAILURE) {
        return false;
    }
    if (EG(exception) || !mzv_is_number(number)) {
        zval_ptr_dtor(number);
        return false;
    }
    return true;
}

bool mzv_operand_to_number(const zval *operand, zval *number) {
    operand = mzv_dereferenced(operand);
    switch (Z_TYPE_P(operand)) {
    case IS_UNDEF:
    case IS_NULL:
    case IS_FALSE:
    case IS_TRUE:
        ZVAL_LONG(number, Z_TYPE_P(operand) == IS_TRUE);
        return true;
    case IS_LONG:
    case IS_DOUBLE:
        ZVAL_COPY_VALUE(number, operand);
        return true;
    case IS_STRING:
        return string_operand_to_number(Z_STR_P(operand), number);
    case IS_OBJECT:
        return object_operand_to_number(Z_OBJ_P(operand), number, _IS_NUMBER);
    default:
        return false;
    }
}

static bool string_operand_to_integer(zend_string *string, zval *integer) {
    zend_string_addref(string); /* The second diagnostic quotes it, after the first has run. */
    bool is_read = string_operand_to_number(string, integer);
    if (is_read && Z_TYPE_P(integer) == IS_DOUBLE) {
        double real = Z_DVAL_P(integer);
        ZVAL_LONG(integer, mzv_saturate_to_long(real));
        if ((double)Z_LVAL_P(integer) != real) {
            mzv_deprecate_lost_precision(real, string);
            is_read = !EG(exception);
        }
    }
    zend_string_release(string);
    return is_read;
}

bool mzv_operand_to_integer(const zval *operand, zval *integer) {
    operand = mzv_dereferenced(operand);
    if (Z_TYPE_P(operand) == IS_STRING) {
        return string_operand_to_integer(Z_STR_P(operand), integer);
    }
    bool is_read = Z_TYPE_P(operand) == IS_OBJECT
                       ? object_operand_to_number(Z_OBJ_P(operand), integer, IS_LONG)
                       : mzv_operand_to_number(operand, integer);
    if (is_read && Z_TYPE_P(integer) == IS_DOUBLE) {
        double real = Z_DVAL_P(integer);
        ZVAL_LONG(integer, zend_dval_to_lval_safe(real));
        return (double)Z_LVAL_P(integer) == real || !EG(exception);
    }
    return is_read;
}

bool mzv_operands_read(mzv_operand_reader read, const zval *left, const char *symbol,
                       const zval *right, zval numbers[2]) {

    if (read(left, &numbers[0]) && read(right, &numbers[1])) {
        return true;
    }
    if (!EG(exception)) {
        zend_type_error("Unsupported operand types: %s %s %s", zend_zval_type_name(left), symbol,
                        zend_zval_type_name(right));
    }
    return false;
}
