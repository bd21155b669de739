/* What each parameter type accepts, how it converts, and the error for what it refuses. */
#include "case.h"

/* Defines a function that parses one parameter and hands it back. */
#define IDENTITY(name, type, parse, give_back)                                                     \
    static PHP_FUNCTION(name) {                                                                    \
        type value;                                                                                \
        ZEND_PARSE_PARAMETERS_START(1, 1)                                                          \
            parse(value)                                                                           \
        ZEND_PARSE_PARAMETERS_END();                                                               \
        give_back(value);                                                                          \
    }

IDENTITY(take_int, zend_long, Z_PARAM_LONG, RETURN_LONG)
IDENTITY(take_float, double, Z_PARAM_DOUBLE, RETURN_DOUBLE)
IDENTITY(take_bool, bool, Z_PARAM_BOOL, RETURN_BOOL)
IDENTITY(take_string, zend_string *, Z_PARAM_STR, RETURN_STR_COPY)
IDENTITY(take_array, zval *, Z_PARAM_ARRAY, RETURN_COPY)
IDENTITY(take_object, zval *, Z_PARAM_OBJECT, RETURN_COPY)

static PHP_FUNCTION(scale) {
    zend_long value, factor = 10;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_LONG(value)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(factor)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_LONG(value * factor);
}

ZEND_BEGIN_ARG_INFO_EX(one_value, 0, 0, 1)
    ZEND_ARG_INFO(0, value)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(scale_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, value)
    ZEND_ARG_INFO(0, factor)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {
    PHP_FE(take_int, one_value) PHP_FE(take_float, one_value) PHP_FE(take_bool, one_value)
        PHP_FE(take_string, one_value) PHP_FE(take_array, one_value) PHP_FE(take_object, one_value)
            PHP_FE(scale, scale_arginfo) PHP_FE_END};

static void setup(void) { zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT); }

static void call(const char *name, uint32_t count, zval *arguments) {
    zval function, result;
    ZVAL_STRING(&function, name);
    call_user_function(NULL, NULL, &function, &result, count, arguments);
    if (EG(exception)) {
        php_printf("  ");
        report_exception();
    } else {
        php_var_dump(&result, 3);
    }
    zval_ptr_dtor(&result);
    zval_ptr_dtor(&function);
}

/* Offers one value to every scalar parameter type, then releases it. */
static void offer(const char *label, zval *value) {
    php_printf("%s\n", label);
    call("take_int", 1, value);
    call("take_float", 1, value);
    call("take_bool", 1, value);
    call("take_string", 1, value);
    zval_ptr_dtor(value);
}

static void run(void) {
    zval value, arguments[3];

    php_printf("-- scalars convert to one another where they can\n");
    ZVAL_LONG(&value, 7);
    offer("7", &value);
    php_printf("the caller's zval is still %s\n", zend_zval_type_name(&value));
    ZVAL_DOUBLE(&value, 3.0);
    offer("3.0", &value);
    ZVAL_DOUBLE(&value, 1e30);
    offer("1e30", &value);
    ZVAL_FALSE(&value);
    offer("false", &value);
    const char *texts[] = {"'42'", "' 42 '", "'1e3'", "'42abc'", "'0'", "''"};
    for (int i = 0; i < 6; i++) {
        ZVAL_STRINGL(&value, texts[i] + 1, strlen(texts[i]) - 2);
        offer(texts[i], &value);
    }

    php_printf("-- arrays and objects never convert\n");
    array_init(&value);
    call("take_array", 1, &value);
    call("take_object", 1, &value);
    offer("[]", &value);
    object_init(&value);
    call("take_array", 1, &value);
    offer("new stdClass", &value);
    ZVAL_NULL(&value);
    call("take_array", 1, &value);
    ZVAL_TRUE(&value);
    call("take_array", 1, &value);

    php_printf("-- argument counts\n");
    for (int i = 0; i < 3; i++) {
        ZVAL_LONG(&arguments[i], i + 2);
    }
    for (uint32_t count = 0; count <= 3; count++) {
        call("scale", count, arguments);
    }
    call("take_int", 0, arguments);
    call("take_int", 2, arguments);
    ZVAL_EMPTY_ARRAY(&arguments[1]);
    call("scale", 2, arguments);
}
