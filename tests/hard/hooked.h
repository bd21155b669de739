/* A class and a function whose bodies are whatever a test puts in `hook`. */
#ifndef HOOKED_H
#define HOOKED_H

#include <minizval/minizval.h>

typedef enum { ON_DESTRUCT, ON_CALL, ON_CLONE, ON_TO_STRING, HOOK_COUNT } occasion;

/* `self` is `$this`, or NULL in the function. */
static void (*hook[HOOK_COUNT])(zend_object *self);

/* `Hooked`, which has the one slot `value` and allows dynamic properties. */
static zend_class_entry *hooked_ce;

static void run_hook(occasion when, zend_execute_data *execute_data, zval *return_value) {
    if (hook[when]) {
        zval *self = getThis();
        hook[when](self ? Z_OBJ_P(self) : NULL);
    }
    if (when == ON_TO_STRING) {
        RETURN_STRING("12");
    }
}

static PHP_METHOD(Hooked, __destruct) { run_hook(ON_DESTRUCT, execute_data, return_value); }
static PHP_METHOD(Hooked, __invoke) { run_hook(ON_CALL, execute_data, return_value); }
static PHP_METHOD(Hooked, __clone) { run_hook(ON_CLONE, execute_data, return_value); }
static PHP_METHOD(Hooked, __toString) { run_hook(ON_TO_STRING, execute_data, return_value); }
static PHP_FUNCTION(hooked) { run_hook(ON_CALL, execute_data, return_value); }

ZEND_BEGIN_ARG_INFO_EX(any_arguments, 0, 0, 0)
    ZEND_ARG_VARIADIC_INFO(0, arguments)
ZEND_END_ARG_INFO()

static void register_hooked(void) {
    // clang-format off
    static const zend_function_entry functions[] = {PHP_FE(hooked, any_arguments) PHP_FE_END};
    static const zend_function_entry methods[] = {
        PHP_ME(Hooked, __destruct, any_arguments, ZEND_ACC_PUBLIC)
        PHP_ME(Hooked, __invoke, any_arguments, ZEND_ACC_PUBLIC)
        PHP_ME(Hooked, __clone, any_arguments, ZEND_ACC_PUBLIC)
        PHP_ME(Hooked, __toString, any_arguments, ZEND_ACC_PUBLIC)
        PHP_FE_END
    };
    // clang-format on
    zend_class_entry ce;
    INIT_CLASS_ENTRY(ce, "Hooked", methods);
    hooked_ce = zend_register_internal_class_ex(&ce, zend_standard_class_def);
    zend_declare_property_null(hooked_ce, ZEND_STRL("value"), ZEND_ACC_PUBLIC);
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
    memset((void *)hook, 0, sizeof hook);
}

static inline zval *value_of(zend_object *hooked) { return OBJ_PROP_NUM(hooked, 0); }

/* Turns `value` into a Hooked that holds it. */
static inline void wrap_in_hooked(zval *value) {
    zval hooked;
    object_init_ex(&hooked, hooked_ce);
    ZVAL_COPY_VALUE(value_of(Z_OBJ(hooked)), value);
    ZVAL_COPY_VALUE(value, &hooked);
}

static inline void make_closure(zval *closure, zval *self) {
    zend_create_closure(closure, hooked_ce->mzv_invoke_method, hooked_ce, hooked_ce, self);
}

#endif
