/* Everything that can be called, what cannot, and what an exception does to a call. */
#include "case.h"

static zend_class_entry *greeter_ce;

static void answer(const char *who, zend_execute_data *execute_data, zval *return_value) {
    zend_long number;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(number)
    ZEND_PARSE_PARAMETERS_END();
    if (number < 0) {
        zend_throw_exception(zend_ce_exception, "negative", 0);
        RETURN_THROWS();
    }
    RETURN_STR(zend_strpprintf(0, "%s(%d)%s", who, (int)number, getThis() ? " on $this" : ""));
}

static PHP_FUNCTION(greet) { answer("greet", execute_data, return_value); }
static PHP_METHOD(Greeter, hello) { answer("hello", execute_data, return_value); }
static PHP_METHOD(Greeter, create) { answer("create", execute_data, return_value); }
static PHP_METHOD(Greeter, secret) { answer("secret", execute_data, return_value); }
static PHP_METHOD(Greeter, __invoke) { answer("__invoke", execute_data, return_value); }
static ZEND_NAMED_FUNCTION(nameless) { answer("nameless", execute_data, return_value); }

ZEND_BEGIN_ARG_INFO_EX(one_number, 0, 0, 1)
    ZEND_ARG_INFO(0, number)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {PHP_FE(greet, one_number) PHP_FE_END};

static const zend_function_entry greeter_methods[] = {
    PHP_ME(Greeter, hello, one_number, ZEND_ACC_PUBLIC)
        PHP_ME(Greeter, create, one_number, ZEND_ACC_PUBLIC | ZEND_ACC_STATIC)
            PHP_ME(Greeter, secret, one_number, ZEND_ACC_PRIVATE)
                PHP_ME(Greeter, __invoke, one_number, ZEND_ACC_PUBLIC) PHP_FE_END};

static void setup(void) {
    zend_class_entry ce;
    INIT_CLASS_ENTRY(ce, "Greeter", greeter_methods);
    greeter_ce = zend_register_internal_class(&ce);
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
}

/* Calls with one number and then releases the callable. */
static void call(zval *callable, zend_long number) {
    zval argument, result;
    zend_string *name;
    bool callable_now = zend_is_callable(callable, 0, &name);
    ZVAL_LONG(&argument, number);
    zend_result status = call_user_function(NULL, NULL, callable, &result, 1, &argument);
    php_printf("%s: callable %d, %s, ", ZSTR_VAL(name), callable_now,
               status == SUCCESS ? "SUCCESS" : "FAILURE");
    if (EG(exception)) {
        php_printf("result %s\n  ", Z_ISUNDEF(result) ? "undefined" : "set");
        report_exception();
    } else {
        php_printf("%s\n", Z_STRVAL(result));
    }
    zend_string_release(name);
    zval_ptr_dtor(&result);
    zval_ptr_dtor(callable);
}

static void call_name(const char *name, zend_long number) {
    zval callable;
    ZVAL_STRING(&callable, name);
    call(&callable, number);
}

static void call_method(zval *object, const char *method, zend_long number) {
    zval callable;
    array_init(&callable);
    Z_ADDREF_P(object);
    add_next_index_zval(&callable, object);
    add_next_index_string(&callable, method);
    call(&callable, number);
}

static void run(void) {
    zval greeter, callable;
    object_init_ex(&greeter, greeter_ce);

    php_printf("-- names, pairs and objects\n");
    call_name("GREET", 1);
    call_name("Greeter::create", 2);
    call_method(&greeter, "hello", 3);
    call_method(&greeter, "create", 4);
    ZVAL_COPY(&callable, &greeter);
    call(&callable, 5);

    php_printf("-- a closure copies a C function that is in no table\n");
    zend_function function;
    memset(&function, 0, sizeof function);
    function.internal_function.type = ZEND_INTERNAL_FUNCTION;
    function.internal_function.function_name = zend_string_init(ZEND_STRL("nameless"), false);
    function.internal_function.handler = nameless;
    zend_create_closure(&callable, &function, NULL, NULL, NULL);
    zend_string_release(function.internal_function.function_name);
    php_printf("is a Closure: %d\n", Z_OBJCE(callable) == zend_ce_closure);
    call(&callable, 6);

    php_printf("-- a call that throws still reports SUCCESS\n");
    call_name("greet", -1);

    php_printf("-- so does a call to what is not callable\n");
    call_name("missing", 0);
    call_name("Greeter::hello", 0);
    call_method(&greeter, "missing", 0);
    call_method(&greeter, "secret", 0);
    object_init(&callable);
    call(&callable, 0);

    php_printf("refcount %u\n", Z_REFCOUNT(greeter));
    zval_ptr_dtor(&greeter);
}
