/*
 * Fitting arguments to scalar parameters. coercion.h has the table.
 *
 * A diagnostic runs the program's handler, which may throw, so each one is followed by a test of
 * EG(exception).
 */
#include "call/parts.h"
#include "object/hooks.h"
#include "ops/operand.h"

#include <minizval/coercion.h>
#include <minizval/conversion.h>
#include <minizval/numeric_string.h>

/* Messages */

/* An owned "name(): <what> #1 ($parameter)". */
static zend_string *describe(const char *what, uint32_t number) {
    const zend_execute_data *frame = EG(current_execute_data);
    zend_string *name = mzv_running_function_name();
    zend_string *label = frame ? mzv_parameter_label(frame->func, number) : ZSTR_EMPTY_ALLOC();
    zend_string *text = zend_strpprintf(0, "%s(): %s #%u%S", ZSTR_VAL(name), what, number, label);
    zend_string_release(label);
    zend_string_release(name);
    return text;
}

void zend_argument_error(zend_class_entry *ce, uint32_t number, const char *format, ...) {
    if (EG(exception)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    zend_string *complaint = zend_vstrpprintf(0, format, arguments);
    va_end(arguments);
    zend_string *subject = describe("Argument", number);
    zend_throw_error(ce, "%S %S", subject, complaint);
    zend_string_release(subject);
    zend_string_release(complaint);
}

void mzv_refuse_type(const zval *argument, uint32_t number, const char *type) {
    zend_argument_type_error(number, "must be of type %s, %s given", type,
                             zend_zval_value_name(argument));
}

/* Whether `argument` is a bool, a number or a string; or null, with a deprecation. */
static bool admit_scalar(const zval *argument, uint32_t number, const char *type) {
    if (Z_TYPE_P(argument) != IS_NULL) {
        return Z_TYPE_P(argument) >= IS_FALSE && Z_TYPE_P(argument) <= IS_STRING;
    }
    zend_string *subject = describe("Passing null to parameter", number);
    zend_error(E_DEPRECATED, "%S of type %s is deprecated", subject, type);
    zend_string_release(subject);
    return !EG(exception);
}

/* Weak mode */

/* Stores the int or float that a scalar stands for. A string must be a number and nothing else. */
static bool read_number(const zval *argument, uint32_t number, const char *type, zval *result) {
    if (!admit_scalar(argument, number, type)) {
        return false;
    }
    if (Z_TYPE_P(argument) == IS_DOUBLE) {
        ZVAL_COPY_VALUE(result, argument);
    } else if (Z_TYPE_P(argument) == IS_STRING) {
        Z_TYPE_INFO_P(result) = is_numeric_string(Z_STRVAL_P(argument), Z_STRLEN_P(argument),
                                                  &result->value.lval, &result->value.dval, false);
    } else {
        ZVAL_LONG(result, zval_get_long(argument));
    }
    return !Z_ISUNDEF_P(result);
}

bool zend_parse_arg_long_weak(const zval *argument, zend_long *result, uint32_t number) {
    zval value;
    if (!read_number(argument, number, "int", &value)) {
        return false;
    }
    if (Z_TYPE(value) == IS_LONG) {
        *result = Z_LVAL(value);
        return true;
    }
    if (!mzv_double_fits_long(Z_DVAL(value))) {
        return false;
    }
    *result = (zend_long)Z_DVAL(value);
    if ((double)*result == Z_DVAL(value)) {
        return true;
    }
    mzv_deprecate_lost_precision(Z_DVAL(value),
                                 Z_TYPE_P(argument) == IS_STRING ? Z_STR_P(argument) : NULL);
    return !EG(exception);
}

bool zend_parse_arg_double_weak(const zval *argument, double *result, uint32_t number) {
    zval value;
    if (!read_number(argument, number, "float", &value)) {
        return false;
    }
    *result = zval_get_double(&value);
    return true;
}

bool zend_parse_arg_bool_weak(const zval *argument, bool *result, uint32_t number) {
    if (!admit_scalar(argument, number, "bool")) {
        return false;
    }
    *result = zend_is_true(argument);
    return true;
}

static bool make_string(zval *argument, uint32_t number, const char *type) {
    zval text;
    if (Z_TYPE_P(argument) == IS_OBJECT) {
        if (Z_OBJ_HT_P(argument)->cast_object(Z_OBJ_P(argument), &text, IS_STRING) == FAILURE) {
            return false;
        }
    } else if (admit_scalar(argument, number, type)) {
        ZVAL_STR(&text, zval_get_string(argument));
    } else {
        return false;
    }
    mzv_replace(argument, &text);
    return true;
}

bool zend_parse_arg_str_weak(zval *argument, zend_string **result, uint32_t number) {
    if (!make_string(argument, number, "string")) {
        return false;
    }
    *result = Z_STR_P(argument);
    return true;
}

/* The caller's mode */

static bool caller_is_weak(void) {
    const zend_execute_data *caller = EG(current_execute_data)->prev_execute_data;
    return !(caller && caller->func && (caller->func->common.fn_flags & ZEND_ACC_STRICT_TYPES));
}

static bool refuse_unless(bool fits, const zval *argument, uint32_t number, const char *type) {
    if (!fits) {
        mzv_refuse_type(argument, number, type);
    }
    return fits;
}

bool mzv_coerce_long(zval *argument, uint32_t number, const char *type, zend_long *result) {
    bool fits = caller_is_weak() && zend_parse_arg_long_weak(argument, result, number);
    return refuse_unless(fits, argument, number, type);
}

bool mzv_coerce_double(zval *argument, uint32_t number, const char *type, double *result) {
    bool fits = (Z_TYPE_P(argument) == IS_LONG || caller_is_weak()) &&
                zend_parse_arg_double_weak(argument, result, number);
    return refuse_unless(fits, argument, number, type);
}

bool mzv_coerce_bool(zval *argument, uint32_t number, const char *type, bool *result) {
    bool fits = caller_is_weak() && zend_parse_arg_bool_weak(argument, result, number);
    return refuse_unless(fits, argument, number, type);
}

bool mzv_coerce_to_string(zval *argument, uint32_t number, const char *type) {
    bool fits = caller_is_weak() && make_string(argument, number, type);
    return refuse_unless(fits, argument, number, type);
}

bool mzv_coerce_to_number(zval *argument, uint32_t number, const char *type) {
    zval value;
    bool fits = caller_is_weak() && read_number(argument, number, type, &value);
    if (fits) {
        mzv_replace(argument, &value);
    }
    return refuse_unless(fits, argument, number, type);
}
