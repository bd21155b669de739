/*
 * & | ^ ~ << and >>. They work on integers, except that the first four work on the bytes of
 * strings when every operand is one: "12" | "1" is "12", and "12" | 1 is 13.
 */
#include <minizval/arithmetic.h>

#include "ops/operand.h"

#include <minizval/conversion.h>
#include <minizval/diagnostics.h>
#include <minizval/string.h>

enum { LONG_BITS = 64 };

static zend_long combine(zend_long left, char symbol, zend_long right) {
    switch (symbol) {
    case '&':
        return left & right;
    case '|':
        return left | right;
    default:
        return left ^ right;
    }
}

static zend_string *combine_strings(const zend_string *left, char symbol,
                                    const zend_string *right) {
    const zend_string *shorter = ZSTR_LEN(left) < ZSTR_LEN(right) ? left : right;
    const zend_string *longer = shorter == left ? right : left;
    if (ZSTR_LEN(shorter) == 1 && ZSTR_LEN(longer) == 1) {
        return ZSTR_CHAR((unsigned char)combine(ZSTR_VAL(left)[0], symbol, ZSTR_VAL(right)[0]));
    }
    zend_string *combined =
        zend_string_init(ZSTR_VAL(longer), ZSTR_LEN(symbol == '|' ? longer : shorter), false);
    char *bytes = ZSTR_VAL(combined);
    for (size_t i = 0; i < ZSTR_LEN(shorter); i++) {
        bytes[i] = (char)combine(bytes[i], symbol, ZSTR_VAL(shorter)[i]);
    }
    return combined;
}

static zend_result combine_operands(zval *result, zval *left, const char *symbol, zval *right) {
    const zval *first = mzv_dereferenced(left);
    const zval *second = mzv_dereferenced(right);
    zval integers[2];
    zval answer;
    if (Z_TYPE_P(first) == IS_STRING && Z_TYPE_P(second) == IS_STRING) {
        ZVAL_STR(&answer, combine_strings(Z_STR_P(first), *symbol, Z_STR_P(second)));
    } else if (mzv_operands_read(mzv_operand_to_integer, left, symbol, right, integers)) {
        ZVAL_LONG(&answer, combine(Z_LVAL(integers[0]), *symbol, Z_LVAL(integers[1])));
    } else {
        return mzv_operator_fail(result, left);
    }
    return mzv_operator_succeed(result, left, &answer);
}

zend_result bitwise_and_function(zval *result, zval *left, zval *right) {
    return combine_operands(result, left, "&", right);
}

zend_result bitwise_or_function(zval *result, zval *left, zval *right) {
    return combine_operands(result, left, "|", right);
}

zend_result bitwise_xor_function(zval *result, zval *left, zval *right) {
    return combine_operands(result, left, "^", right);
}

static zend_string *invert_string(const zend_string *string) {
    if (ZSTR_LEN(string) == 1) {
        return ZSTR_CHAR((unsigned char)~ZSTR_VAL(string)[0]);
    }
    zend_string *inverted = zend_string_init(ZSTR_VAL(string), ZSTR_LEN(string), false);
    for (size_t i = 0; i < ZSTR_LEN(inverted); i++) {
        ZSTR_VAL(inverted)[i] = (char)~ZSTR_VAL(inverted)[i];
    }
    return inverted;
}

zend_result bitwise_not_function(zval *result, zval *operand) {
    const zval *value = mzv_dereferenced(operand);
    zval answer;
    if (Z_TYPE_P(value) == IS_STRING) {
        ZVAL_STR(&answer, invert_string(Z_STR_P(value)));
    } else if (!mzv_is_number(value)) {
        zend_type_error("Cannot perform bitwise not on %s", zend_zval_value_name(value));
        return mzv_operator_fail(result, operand);
    } else if (mzv_operand_to_integer(value, &answer)) {
        Z_LVAL(answer) = ~Z_LVAL(answer);
    } else {
        return mzv_operator_fail(result, operand);
    }
    return mzv_operator_succeed(result, operand, &answer);
}

/* C leaves a shift by 64 or more undefined. In PHP the bits just fall off the end. */
static zend_long shifted(zend_long bits, char direction, zend_long distance) {
    if (direction == '>') {
        return bits >> (distance < LONG_BITS ? distance : LONG_BITS - 1);
    }
    return distance < LONG_BITS ? (zend_long)((zend_ulong)bits << distance) : 0;
}

static zend_result shift(zval *result, zval *left, const char *symbol, zval *right) {
    zval integers[2];
    if (!mzv_operands_read(mzv_operand_to_integer, left, symbol, right, integers)) {
        return mzv_operator_fail(result, left);
    }
    if (Z_LVAL(integers[1]) < 0) {
        zend_throw_error(zend_ce_arithmetic_error, "Bit shift by negative number");
        return mzv_operator_fail(result, left);
    }
    zval answer;
    ZVAL_LONG(&answer, shifted(Z_LVAL(integers[0]), *symbol, Z_LVAL(integers[1])));
    return mzv_operator_succeed(result, left, &answer);
}

zend_result shift_left_function(zval *result, zval *left, zval *right) {
    return shift(result, left, "<<", right);
}

zend_result shift_right_function(zval *result, zval *left, zval *right) {
    return shift(result, left, ">>", right);
}
