/* The lower rows of the table in comparison.h, in the same order. */
#include "ops/scalar_comparison.h"

#include "ops/operand.h"

#include <minizval/comparison.h>
#include <minizval/conversion.h>
#include <minizval/numeric_string.h>
#include <minizval/resource.h>
#include <minizval/string.h>

#include <math.h>
#include <string.h>

/* With NAN on either side this is 1, which is ZEND_UNCOMPARABLE. */
static int order_of_doubles(double left, double right) {
    if (left == right) {
        return 0;
    }
    return left < right ? -1 : 1;
}

static int order_of_numbers(const zval *left, const zval *right) {
    if (Z_TYPE_P(left) == IS_LONG && Z_TYPE_P(right) == IS_LONG) {
        return mzv_order_of_longs(Z_LVAL_P(left), Z_LVAL_P(right));
    }
    return order_of_doubles(mzv_number_as_double(left), mzv_number_as_double(right));
}

int zend_binary_strcmp(const char *left, size_t left_length, const char *right,
                       size_t right_length) {
    int order = memcmp(left, right, left_length < right_length ? left_length : right_length);
    return order != 0 ? order : (left_length > right_length) - (left_length < right_length);
}

static int order_of_bytes(const zend_string *left, const zend_string *right) {
    return mzv_order_of_longs(
        zend_binary_strcmp(ZSTR_VAL(left), ZSTR_LEN(left), ZSTR_VAL(right), ZSTR_LEN(right)), 0);
}

/* A numeric string, and on which side it left the range of integers, if it did. */
typedef struct {
    zval number;
    int overflow;
} numeric;

static bool read_numeric(numeric *read, const zend_string *string) {
    Z_TYPE_INFO(read->number) =
        is_numeric_string_ex(ZSTR_VAL(string), ZSTR_LEN(string), &read->number.value.lval,
                             &read->number.value.dval, false, &read->overflow, NULL);
    return !Z_ISUNDEF(read->number);
}

/* Two long ids may round to one double, and so may two numbers past the largest double. */
static bool may_be_equal_by_rounding(const numeric *left, const numeric *right) {
    return (left->overflow != 0 && right->overflow != 0) ||
           isinf(mzv_number_as_double(&left->number));
}

int zendi_smart_strcmp(const zend_string *left, const zend_string *right) {
    numeric first;
    numeric second;
    if (!read_numeric(&first, left) || !read_numeric(&second, right)) {
        return order_of_bytes(left, right);
    }
    if (first.overflow != 0 && Z_TYPE(second.number) == IS_LONG) {
        return first.overflow;
    }
    if (second.overflow != 0 && Z_TYPE(first.number) == IS_LONG) {
        return -second.overflow;
    }
    int order = order_of_numbers(&first.number, &second.number);
    return order == 0 && may_be_equal_by_rounding(&first, &second) ? order_of_bytes(left, right)
                                                                   : order;
}

static int order_of_number_and_string(const zval *number, const zend_string *string) {
    zval other;
    if (mzv_string_to_number(string, &other, false, NULL)) {
        return order_of_numbers(number, &other);
    }
    zend_string *text = zval_get_string(number);
    int order = order_of_bytes(text, string);
    zend_string_release(text);
    return order;
}

static bool is_nan(const zval *value) {
    return Z_TYPE_P(value) == IS_DOUBLE && isnan(Z_DVAL_P(value));
}

/* A cast would warn about NAN, and a comparison does not. */
static bool truth_of(const zval *value) { return is_nan(value) || zend_is_true(value); }

/* For a number, a string or a resource. */
static zval as_number(const zval *value) {
    zval number = *value;
    if (Z_TYPE_P(value) == IS_STRING) {
        mzv_string_to_number(Z_STR_P(value), &number, true, NULL);
    } else if (Z_TYPE_P(value) != IS_DOUBLE) {
        ZVAL_LONG(&number, zval_get_long(value));
    }
    return number;
}

int mzv_compare_scalars(const zval *left, const zval *right) {
    uint8_t left_type = Z_TYPE_P(left);
    uint8_t right_type = Z_TYPE_P(right);
    if (left_type == IS_NULL && right_type == IS_STRING) {
        return Z_STRLEN_P(right) == 0 ? 0 : -1;
    }
    if (left_type == IS_STRING && right_type == IS_NULL) {
        return Z_STRLEN_P(left) == 0 ? 0 : 1;
    }
    if (left_type <= IS_TRUE || right_type <= IS_TRUE) {
        return mzv_order_of_longs(truth_of(left), truth_of(right));
    }
    if (left_type == IS_ARRAY || right_type == IS_ARRAY) {
        return left_type == IS_ARRAY ? 1 : -1;
    }
    if (is_nan(left) || is_nan(right)) {
        return ZEND_UNCOMPARABLE;
    }
    if (left_type == IS_STRING && right_type == IS_STRING) {
        return zendi_smart_strcmp(Z_STR_P(left), Z_STR_P(right));
    }
    if (mzv_is_number(left) && right_type == IS_STRING) {
        return order_of_number_and_string(left, Z_STR_P(right));
    }
    if (left_type == IS_STRING && mzv_is_number(right)) {
        return -order_of_number_and_string(right, Z_STR_P(left));
    }
    zval first = as_number(left);
    zval second = as_number(right);
    return order_of_numbers(&first, &second);
}

bool mzv_scalars_are_identical(const zval *left, const zval *right) {
    if (Z_TYPE_P(left) != Z_TYPE_P(right)) {
        return false;
    }
    switch (Z_TYPE_P(left)) {
    case IS_NULL:
    case IS_FALSE:
    case IS_TRUE:
        return true;
    case IS_LONG:
    case IS_DOUBLE:
        return order_of_numbers(left, right) == 0;
    case IS_STRING:
        return zend_string_equals(Z_STR_P(left), Z_STR_P(right));
    case IS_OBJECT:
    case IS_RESOURCE:
        return Z_COUNTED_P(left) == Z_COUNTED_P(right);
    default:
        return false;
    }
}
