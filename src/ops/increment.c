/*
 * ++ and --. On numbers they are += 1 and -= 1. The other types have rules of their own:
 *
 *            ++                      --
 *   null     1                       stays, and warns
 *   bool     stays, and warns        stays, and warns
 *   ""       "1", deprecated         -1, deprecated
 *   "Az"     "Ba", deprecated        stays, deprecated
 */
#include <minizval/arithmetic.h>

#include "ops/operand.h"

#include <minizval/conversion.h>
#include <minizval/diagnostics.h>
#include <minizval/string.h>

/* One wheel of the odometer. */
typedef struct {
    char first;
    char last;
    char carried; /* What a new wheel of this kind starts at. */
} wheel;

static const wheel *wheel_of(char byte) {
    static const wheel wheels[] = {{'a', 'z', 'a'}, {'A', 'Z', 'A'}, {'0', '9', '1'}};
    for (size_t i = 0; i < sizeof wheels / sizeof *wheels; i++) {
        if (byte >= wheels[i].first && byte <= wheels[i].last) {
            return &wheels[i];
        }
    }
    return NULL;
}

/* "Az" to "Ba", and "zz" to "aaa". Any other byte swallows the carry: "a-z" to "a-a". Owned. */
static zend_string *next_string(const zend_string *string) {
    if (ZSTR_LEN(string) == 0) {
        return ZSTR_CHAR('1');
    }
    zend_string *next = zend_string_init(ZSTR_VAL(string), ZSTR_LEN(string), false);
    const wheel *turned = NULL;
    for (size_t i = ZSTR_LEN(next); i-- > 0;) {
        char *byte = &ZSTR_VAL(next)[i];
        turned = wheel_of(*byte);
        if (!turned) {
            return next;
        }
        if (*byte != turned->last) {
            ++*byte;
            return next;
        }
        *byte = turned->first;
    }
    zend_string *longer = zend_string_concat2(&turned->carried, 1, ZSTR_VAL(next), ZSTR_LEN(next));
    zend_string_release(next);
    return longer;
}

static void step_number(zval *number, int step) {
    zval amount;
    ZVAL_LONG(&amount, step);
    add_function(number, number, &amount);
}

/* The functions below set `next` before they give a diagnostic, which may change the operand. */

static bool step_string(zval *next, zend_string *string, int step) {
    if (mzv_string_to_number(string, next, false, NULL)) {
        step_number(next, step);
        return true;
    }
    if (step > 0) {
        ZVAL_STR(next, next_string(string));
        zend_error(E_DEPRECATED,
                   "Increment on non-numeric string is deprecated, use str_increment() instead");
    } else if (ZSTR_LEN(string) == 0) {
        ZVAL_LONG(next, -1);
        zend_error(E_DEPRECATED, "Decrement on empty string is deprecated as non-numeric");
    } else {
        ZVAL_STR_COPY(next, string);
        zend_error(E_DEPRECATED, "Decrement on non-numeric string has no effect and is deprecated");
    }
    if (EG(exception)) {
        zval_ptr_dtor(next);
        return false;
    }
    return true;
}

static bool step_null_or_bool(zval *next, const zval *value, int step) {
    if (Z_TYPE_P(value) <= IS_NULL && step > 0) {
        ZVAL_LONG(next, 1);
        return true;
    }
    ZVAL_COPY_VALUE(next, value);
    zend_error(E_WARNING,
               "%s on type %s has no effect, this will change in the next major version of PHP",
               step > 0 ? "Increment" : "Decrement", zend_zval_type_name(value));
    return !EG(exception);
}

static bool step_value(zval *next, const zval *value, int step) {
    if (Z_TYPE_P(value) <= IS_TRUE) {
        return step_null_or_bool(next, value, step);
    }
    if (Z_TYPE_P(value) == IS_STRING) {
        return step_string(next, Z_STR_P(value), step);
    }
    const char *type = zend_zval_type_name(value);
    if (!mzv_operand_to_number(value, next)) {
        zend_type_error("Cannot %s %s", step > 0 ? "increment" : "decrement", type);
        return false;
    }
    step_number(next, step);
    return true;
}

static zend_result step_in_place(zval *value, int step) {
    zval next;
    if (!step_value(&next, mzv_dereferenced(value), step)) {
        return FAILURE;
    }
    zval *slot = mzv_dereferenced(value); /* Again: a diagnostic may have broken the reference. */
    return mzv_operator_succeed(slot, slot, &next);
}

zend_result increment_function(zval *value) {
    if (Z_TYPE_P(value) == IS_LONG && Z_LVAL_P(value) < ZEND_LONG_MAX) {
        Z_LVAL_P(value)++;
        return SUCCESS;
    }
    return step_in_place(value, 1);
}

zend_result decrement_function(zval *value) {
    if (Z_TYPE_P(value) == IS_LONG && Z_LVAL_P(value) > ZEND_LONG_MIN) {
        Z_LVAL_P(value)--;
        return SUCCESS;
    }
    return step_in_place(value, -1);
}
