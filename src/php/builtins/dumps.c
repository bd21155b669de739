/* The dumps that the library itself can print. */
#include "php/builtins/builtins.h"

static void dump_arguments(zend_execute_data *execute_data, void (*dump)(zval *value, int level)) {
    zval *values;
    uint32_t count;
    ZEND_PARSE_PARAMETERS_START(1, -1)
        Z_PARAM_VARIADIC('+', values, count)
    ZEND_PARSE_PARAMETERS_END();

    for (uint32_t i = 0; i < count && !EG(exception); i++) {
        dump(&values[i], 1);
    }
}

static PHP_FUNCTION(var_dump) { dump_arguments(execute_data, php_var_dump); }

static PHP_FUNCTION(debug_zval_dump) { dump_arguments(execute_data, php_debug_zval_dump); }

static PHP_FUNCTION(print_r) {
    zval *value;
    bool returns_text = false;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_ZVAL(value)
        Z_PARAM_OPTIONAL
        Z_PARAM_BOOL(returns_text)
    ZEND_PARSE_PARAMETERS_END();

    if (returns_text) {
        RETURN_STR(zend_print_zval_r_to_str(value, 0));
    }
    zend_print_zval_r(value, 0);
    RETURN_TRUE;
}

ZEND_BEGIN_ARG_INFO_EX(dump_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, value)
    ZEND_ARG_VARIADIC_INFO(0, values)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(print_r_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, value)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, return, "false")
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry dump_functions[] = {
    PHP_FE(var_dump, dump_arginfo)
    PHP_FE(debug_zval_dump, dump_arginfo)
    PHP_FE(print_r, print_r_arginfo)
    PHP_FE_END
};
// clang-format on
