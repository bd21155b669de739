/* `exit` and `die`. They are functions, which unwind the stack as an exception that nothing
 * catches. */
#include "php/run/machine.h"

/* The parameter is `string|int`. A string is borrowed from `status`. False after throwing. */
static bool parse_status(zval *status, zend_long *number, zend_string **text) {
    const Frame *caller = current_frame();
    bool is_weak = !caller || !frame_is_strict(caller);
    if (Z_TYPE_P(status) == IS_STRING) {
        *text = Z_STR_P(status);
    } else if (Z_TYPE_P(status) == IS_LONG) {
        *number = Z_LVAL_P(status);
    } else if (is_weak && Z_TYPE_P(status) == IS_NULL) {
        *number = 0;
        zend_error(E_DEPRECATED,
                   "%S(): Passing null to parameter #1 ($status) of type string|int is deprecated",
                   EG(current_execute_data)->func->common.function_name);
    } else if (!is_weak || (!zend_parse_arg_long_weak(status, number, 1) &&
                            !zend_parse_arg_str_weak(status, text, 1))) {
        zend_argument_type_error(1, "must be of type string|int, %s given",
                                 zend_zval_value_name(status));
    }
    return is_running();
}

static PHP_FUNCTION(exit) {
    zval *status = NULL;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        Z_PARAM_ZVAL(status)
    ZEND_PARSE_PARAMETERS_END();

    zend_long number = machine.exit_status;
    zend_string *text = NULL;
    if (status && !parse_status(status, &number, &text)) {
        RETURN_THROWS();
    }
    if (text) {
        php_output_write(ZSTR_VAL(text), ZSTR_LEN(text));
    }
    machine.exit_status = (int)(number & UINT8_MAX);
    machine.end = RUN_EXITED;
    zend_throw_unwind_exit();
}

ZEND_BEGIN_ARG_INFO_EX(exit_arginfo, 0, 0, 0)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, status, "0")
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry exit_functions[] = {
    PHP_FE(exit, exit_arginfo)
    ZEND_FENTRY(die, ZEND_FN(exit), exit_arginfo, 0)
    PHP_FE_END
};
// clang-format on

void register_exit(void) { zend_register_functions(NULL, exit_functions, NULL, MODULE_PERSISTENT); }
