/* A function releases an argument that it only borrows. */
#include "case.h"

static PHP_FUNCTION(shout) {
    zend_string *word;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(word)
    ZEND_PARSE_PARAMETERS_END();
    RETVAL_LONG(ZSTR_LEN(word));
    zend_string_release(word); /* blamed */
}

ZEND_BEGIN_ARG_INFO_EX(shout_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, word)
ZEND_END_ARG_INFO()

static void setup(void) {
    static const zend_function_entry functions[] = { PHP_FE(shout, shout_arginfo) PHP_FE_END };
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
}

static void run(void) {
    zval name, word, result;
    ZVAL_STRING(&name, "shout");
    ZVAL_STRING(&word, "hello");
    call_user_function(NULL, NULL, &name, &result, 1, &word);
    zval_ptr_dtor(&word);
    zval_ptr_dtor(&name);
}

/* says: double release */
