/* Arguments by name: gaps, defaults, integer keys, references, and long lists. */
#include "case.h"

static PHP_FUNCTION(show) {
    zval *arguments;
    uint32_t count;
    ZEND_PARSE_PARAMETERS_START(0, -1)
        Z_PARAM_VARIADIC('*', arguments, count)
    ZEND_PARSE_PARAMETERS_END();
    php_printf("%u:", count);
    for (uint32_t i = 0; i < count; i++) {
        zval *value = &arguments[i];
        php_printf(Z_ISREF_P(value) ? " &" : " ");
        ZVAL_DEREF(value);
        php_printf("%s", zend_zval_value_name(value));
        if (Z_TYPE_P(value) >= IS_LONG && Z_TYPE_P(value) <= IS_STRING) {
            php_printf("(%Z)", value);
        }
    }
    php_printf(", ");
}

ZEND_BEGIN_ARG_INFO_EX(defaults_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, first)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, a, "null")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, b, "true")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, c, "false")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, d, "-12")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, e, "1.5")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, f, "\"\"")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, g, "'text'")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(1, h, "[]")
    ZEND_ARG_INFO(0, unknown)
    ZEND_ARG_INFO(0, last)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(modes_arginfo, 0, 0, 0)
    ZEND_ARG_INFO(0, value)
    ZEND_ARG_INFO(ZEND_SEND_PREFER_REF, either)
    ZEND_ARG_VARIADIC_INFO(0, rest)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry functions[] = {
    ZEND_FENTRY(defaults, ZEND_FN(show), defaults_arginfo, 0)
    ZEND_FENTRY(modes, ZEND_FN(show), modes_arginfo, 0)
    PHP_FE_END
};
// clang-format on

static void setup(void) { zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT); }

/* Passes `value` under each of the keys, which end with NULL. "" means the next integer. */
static void call(const char *name, uint32_t count, const zval *value, const char *const *keys) {
    zval function, named, element, result, arguments[70];
    for (uint32_t i = 0; i < count; i++) {
        ZVAL_COPY_VALUE(&arguments[i], value);
    }
    array_init(&named);
    for (; *keys; keys++) {
        ZVAL_COPY(&element, value);
        if (**keys) {
            add_assoc_zval(&named, *keys, &element);
        } else {
            add_next_index_zval(&named, &element);
        }
    }
    ZVAL_STRING(&function, name);
    call_user_function_named(NULL, NULL, &function, &result, count, arguments, Z_ARR(named));
    report_exception();
    zval_ptr_dtor(&function);
    zval_ptr_dtor(&named);
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void run(void) {
    zval value;
    ZVAL_STRING(&value, "x");

    php_printf("-- gaps\n");
    call("defaults", 1, &value, KEYS("unknown"));
    call("defaults", 0, &value, KEYS("c", "first", "a"));
    call("defaults", 1, &value, KEYS("last"));
    call("defaults", 0, &value, KEYS("a"));

    php_printf("-- integer keys\n");
    call("defaults", 1, &value, KEYS("", "", "d"));
    call("defaults", 0, &value, KEYS("first", ""));
    call("defaults", 0, &value, KEYS("", "first"));

    php_printf("-- a variadic function may refuse names\n");
    call("modes", 1, &value, KEYS("rest"));

    php_printf("-- references\n");
    call("modes", 3, &value, KEYS(NULL));
    ZVAL_MAKE_REF(&value);
    call("modes", 3, &value, KEYS(NULL));
    call("modes", 0, &value, KEYS("either", "value"));
    php_printf("counts %u and %u\n", Z_REFCOUNT(value), Z_REFCOUNT_P(Z_REFVAL(value)));
    zval_ptr_dtor(&value);

    php_printf("-- long lists\n");
    ZVAL_TRUE(&value);
    call("modes", 64, &value, KEYS(""));
    call("modes", 70, &value, KEYS("value"));
}
