/* A function returns a string that it only borrows. */
#include "case.h"

static PHP_FUNCTION(echo_back) {
    zend_string *word;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(word)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_STR(word); /* blamed */
}

ZEND_BEGIN_ARG_INFO_EX(echo_back_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, word)
ZEND_END_ARG_INFO()

static void setup(void) {
    static const zend_function_entry functions[] = {
        PHP_FE(echo_back, echo_back_arginfo) PHP_FE_END
    };
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
}

static void run(void) {
    zval name, word, result;
    ZVAL_STRING(&name, "echo_back");
    ZVAL_STRING(&word, "hello");
    call_user_function(NULL, NULL, &name, &result, 1, &word);
    zval_ptr_dtor(&result);
    zval_ptr_dtor(&word);
    zval_ptr_dtor(&name);
}

/* says: put in a zval (via  */
/* says: no count was added */
