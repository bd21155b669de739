/* A destructor keeps $this in a zval that has no count. */
#include "case.h"

static zend_class_entry *keeper_class;
static zval kept;

static PHP_METHOD(Keeper, __destruct) { ZVAL_COPY_VALUE(&kept, ZEND_THIS); /* blamed */ }

ZEND_BEGIN_ARG_INFO_EX(no_arguments, 0, 0, 0)
ZEND_END_ARG_INFO()

static void setup(void) {
    static const zend_function_entry methods[] = {
        PHP_ME(Keeper, __destruct, no_arguments, ZEND_ACC_PUBLIC) PHP_FE_END
    };
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "Keeper", methods);
    keeper_class = zend_register_internal_class(&description);
}

static void run(void) {
    zval object;
    object_init_ex(&object, keeper_class);
    zval_ptr_dtor(&object);
    php_var_dump(&kept, 1);
}

/* says: no count was added */
