/*
 * + - * / % and **.
 *
 *   left, right  --read-->  two numbers  --formula-->  a number  -->  result
 *
 * A formula tries integers first, and falls back on doubles if the answer is not an integer or
 * does not fit. The builtins that tell are exact, and never overflow themselves.
 */
#include <minizval/arithmetic.h>

#include "ops/operand.h"
#include "value/guard.h"

#include <minizval/array.h>
#include <minizval/bulk.h>
#include <minizval/diagnostics.h>

#include <math.h>

/* Sets `answer` from two numbers, or throws and returns false. */
typedef bool (*formula)(zval *answer, const zval *left, const zval *right);

static bool both_are_integers(const zval *left, const zval *right) {
    return Z_TYPE_P(left) == IS_LONG && Z_TYPE_P(right) == IS_LONG;
}

static inline bool sum(zval *answer, const zval *left, const zval *right) {
    zend_long exact;
    if (both_are_integers(left, right) &&
        !__builtin_add_overflow(Z_LVAL_P(left), Z_LVAL_P(right), &exact)) {
        ZVAL_LONG(answer, exact);
    } else {
        ZVAL_DOUBLE(answer, mzv_number_as_double(left) + mzv_number_as_double(right));
    }
    return true;
}

static inline bool difference(zval *answer, const zval *left, const zval *right) {
    zend_long exact;
    if (both_are_integers(left, right) &&
        !__builtin_sub_overflow(Z_LVAL_P(left), Z_LVAL_P(right), &exact)) {
        ZVAL_LONG(answer, exact);
    } else {
        ZVAL_DOUBLE(answer, mzv_number_as_double(left) - mzv_number_as_double(right));
    }
    return true;
}

static inline bool product(zval *answer, const zval *left, const zval *right) {
    zend_long exact;
    if (both_are_integers(left, right) &&
        !__builtin_mul_overflow(Z_LVAL_P(left), Z_LVAL_P(right), &exact)) {
        ZVAL_LONG(answer, exact);
    } else {
        ZVAL_DOUBLE(answer, mzv_number_as_double(left) * mzv_number_as_double(right));
    }
    return true;
}

static bool divides_evenly(zend_long dividend, zend_long divisor) {
    /* The one quotient that does not fit; the processor would trap on it. */
    return !(dividend == ZEND_LONG_MIN && divisor == -1) && dividend % divisor == 0;
}

static inline bool quotient(zval *answer, const zval *left, const zval *right) {
    if (mzv_number_as_double(right) == 0) {
        zend_throw_error(zend_ce_division_by_zero_error, "Division by zero");
        return false;
    }
    if (both_are_integers(left, right) && divides_evenly(Z_LVAL_P(left), Z_LVAL_P(right))) {
        ZVAL_LONG(answer, Z_LVAL_P(left) / Z_LVAL_P(right));
    } else {
        ZVAL_DOUBLE(answer, mzv_number_as_double(left) / mzv_number_as_double(right));
    }
    return true;
}

/* Squares and multiplies, keeping answer = factor * base ** exponent. At the first overflow, what
 * is left is done in doubles. The last digits of a large power depend on that, and match PHP's. */
static void integer_power(zval *answer, zend_long base, zend_long exponent) {
    zend_long factor = 1;
    while (exponent > 0) {
        bool is_odd = exponent % 2 != 0;
        zend_long *growing = is_odd ? &factor : &base;
        double inexact = (double)*growing * (double)base;
        exponent = is_odd ? exponent - 1 : exponent / 2;
        if (__builtin_mul_overflow(*growing, base, growing)) {
            ZVAL_DOUBLE(answer, is_odd ? inexact * pow((double)base, (double)exponent)
                                       : (double)factor * pow(inexact, (double)exponent));
            return;
        }
    }
    ZVAL_LONG(answer, factor);
}

static bool power(zval *answer, const zval *left, const zval *right) {
    if (both_are_integers(left, right) && Z_LVAL_P(right) >= 0) {
        integer_power(answer, Z_LVAL_P(left), Z_LVAL_P(right));
        return true;
    }
    double base = mzv_number_as_double(left);
    double exponent = mzv_number_as_double(right);
    if (base == 0 && exponent < 0) {
        zend_error(E_DEPRECATED, "Power of base 0 and negative exponent is deprecated");
    }
    ZVAL_DOUBLE(answer, pow(base, exponent));
    return true;
}

static inline zend_result calculate(formula apply, zval *result, zval *left, const char *symbol,
                                    zval *right) {
    zval numbers[2];
    zval answer;
    bool is_answered =
        mzv_is_number(left) && mzv_is_number(right)
            ? apply(&answer, left, right)
            : mzv_operands_read(mzv_operand_to_number, left, symbol, right, numbers) &&
                  apply(&answer, &numbers[0], &numbers[1]);
    return is_answered ? mzv_operator_succeed(result, left, &answer)
                       : mzv_operator_fail(result, left);
}

static zend_result unite_arrays(zval *result, zval *left, zval *right) {
    HashTable *kept = Z_ARRVAL_P(mzv_dereferenced(left));
    HashTable *added = Z_ARRVAL_P(mzv_dereferenced(right));
    if (result == left && !Z_ISREF_P(left)) {
        if (kept != added) {
            SEPARATE_ARRAY(result);
            zend_hash_merge(Z_ARRVAL_P(result), added, zval_add_ref, false);
        }
        return SUCCESS;
    }
    zval united;
    ZVAL_ARR(&united, zend_array_dup(kept));
    mzv_cleanup guard;
    mzv_guard(&guard, Z_ARR(united));
    zend_hash_merge(Z_ARRVAL(united), added, zval_add_ref, false);
    mzv_cleanup_pop(&guard);
    return mzv_operator_succeed(result, left, &united);
}

zend_result add_function(zval *result, zval *left, zval *right) {
    if (Z_TYPE_P(mzv_dereferenced(left)) == IS_ARRAY &&
        Z_TYPE_P(mzv_dereferenced(right)) == IS_ARRAY) {
        return unite_arrays(result, left, right);
    }
    return calculate(sum, result, left, "+", right);
}

zend_result sub_function(zval *result, zval *left, zval *right) {
    return calculate(difference, result, left, "-", right);
}

zend_result mul_function(zval *result, zval *left, zval *right) {
    return calculate(product, result, left, "*", right);
}

zend_result div_function(zval *result, zval *left, zval *right) {
    return calculate(quotient, result, left, "/", right);
}

zend_result pow_function(zval *result, zval *left, zval *right) {
    return calculate(power, result, left, "**", right);
}

zend_result mod_function(zval *result, zval *left, zval *right) {
    zval integers[2];
    if (!mzv_operands_read(mzv_operand_to_integer, left, "%", right, integers)) {
        return mzv_operator_fail(result, left);
    }
    zend_long divisor = Z_LVAL(integers[1]);
    if (divisor == 0) {
        zend_throw_error(zend_ce_division_by_zero_error, "Modulo by zero");
        return mzv_operator_fail(result, left);
    }
    zval answer;
    ZVAL_LONG(&answer, divisor == -1 ? 0 : Z_LVAL(integers[0]) % divisor); /* MIN % -1 traps. */
    return mzv_operator_succeed(result, left, &answer);
}
