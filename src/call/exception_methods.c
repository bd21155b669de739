/*
 * The methods that Exception and Error share.
 */
#include "call/parts.h"

#include <minizval/conversion.h>
#include <minizval/exception.h>
#include <minizval/parameters.h>

static bool parse_previous(mzv_argument argument, zval **previous) {
    bool fits =
        Z_TYPE_P(argument.value) == IS_OBJECT && mzv_is_throwable(Z_OBJCE_P(argument.value));
    return mzv_parse_if(fits, argument, previous, "?Throwable");
}

/* What is left out keeps its initial value, which a subclass may have chosen. */
static PHP_METHOD(Exception, __construct) {
    zend_string *message = NULL;
    zend_long code = 0;
    zval *previous = NULL;
    ZEND_PARSE_PARAMETERS_START(0, 3)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR(message)
        Z_PARAM_LONG(code)
        MZV_PARAMETER(parse_previous(mzv_next, &previous))
    ZEND_PARSE_PARAMETERS_END();

    zval field;
    if (message) {
        ZVAL_STR_COPY(&field, message);
        mzv_exception_set(Z_OBJ_P(ZEND_THIS), MZV_EXCEPTION_MESSAGE, &field);
    }
    if (code != 0) {
        ZVAL_LONG(&field, code);
        mzv_exception_set(Z_OBJ_P(ZEND_THIS), MZV_EXCEPTION_CODE, &field);
    }
    if (previous) {
        ZVAL_COPY(&field, previous);
        mzv_exception_set(Z_OBJ_P(ZEND_THIS), MZV_EXCEPTION_PREVIOUS, &field);
    }
}

static void get(mzv_exception_field field, INTERNAL_FUNCTION_PARAMETERS) {
    ZEND_PARSE_PARAMETERS_NONE();
    zval *value = mzv_exception_get(Z_OBJ_P(ZEND_THIS), field);
    if (!Z_ISUNDEF_P(value)) {
        RETURN_COPY(value);
    }
}

static PHP_METHOD(Exception, getMessage) {
    get(MZV_EXCEPTION_MESSAGE, execute_data, return_value);
    convert_to_string(return_value);
}

static PHP_METHOD(Exception, getCode) { get(MZV_EXCEPTION_CODE, execute_data, return_value); }
static PHP_METHOD(Exception, getFile) { get(MZV_EXCEPTION_FILE, execute_data, return_value); }
static PHP_METHOD(Exception, getLine) { get(MZV_EXCEPTION_LINE, execute_data, return_value); }
static PHP_METHOD(Exception, getTrace) { get(MZV_EXCEPTION_TRACE, execute_data, return_value); }

static PHP_METHOD(Exception, getPrevious) {
    get(MZV_EXCEPTION_PREVIOUS, execute_data, return_value);
}

static PHP_METHOD(Exception, getTraceAsString) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_STR(mzv_exception_trace_text(Z_OBJ_P(ZEND_THIS)));
}

/* The text stays in the property `string`, where a later dump shows it. */
static PHP_METHOD(Exception, __toString) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETVAL_STR(mzv_exception_text(Z_OBJ_P(ZEND_THIS)));
    zval text;
    ZVAL_COPY(&text, return_value);
    mzv_exception_set(Z_OBJ_P(ZEND_THIS), MZV_EXCEPTION_STRING, &text);
}

ZEND_BEGIN_ARG_INFO_EX(constructor_arginfo, 0, 0, 0)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, message, "\"\"")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, code, "0")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, previous, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(no_parameters, 0, 0, 0)
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry mzv_exception_methods[] = {
    PHP_ME(Exception, __construct, constructor_arginfo, ZEND_ACC_PUBLIC)
    PHP_ME(Exception, getMessage, no_parameters, ZEND_ACC_PUBLIC | ZEND_ACC_FINAL)
    PHP_ME(Exception, getCode, no_parameters, ZEND_ACC_PUBLIC | ZEND_ACC_FINAL)
    PHP_ME(Exception, getFile, no_parameters, ZEND_ACC_PUBLIC | ZEND_ACC_FINAL)
    PHP_ME(Exception, getLine, no_parameters, ZEND_ACC_PUBLIC | ZEND_ACC_FINAL)
    PHP_ME(Exception, getTrace, no_parameters, ZEND_ACC_PUBLIC | ZEND_ACC_FINAL)
    PHP_ME(Exception, getPrevious, no_parameters, ZEND_ACC_PUBLIC | ZEND_ACC_FINAL)
    PHP_ME(Exception, getTraceAsString, no_parameters, ZEND_ACC_PUBLIC | ZEND_ACC_FINAL)
    PHP_ME(Exception, __toString, no_parameters, ZEND_ACC_PUBLIC)
    PHP_FE_END
};
// clang-format on
