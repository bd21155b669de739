/* A function returns a copy of its new object and keeps the original count. */
#include "case.h"

static PHP_FUNCTION(make) {
    zval object;
    object_init(&object);
    RETURN_ZVAL(&object, 1, 0); /* blamed */
}

ZEND_BEGIN_ARG_INFO_EX(make_arginfo, 0, 0, 0)
ZEND_END_ARG_INFO()

static void setup(void) {
    static const zend_function_entry functions[] = { PHP_FE(make, make_arginfo) PHP_FE_END };
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
}

static void run(void) {
    zval name, result;
    ZVAL_STRING(&name, "make");
    call_user_function(NULL, NULL, &name, &result, 0, NULL);
    zval_ptr_dtor(&result);
    zval_ptr_dtor(&name);
}

/* says: leak: the stdClass object #1 */
/* says: or this should move it, not copy it */
