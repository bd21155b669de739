/* How arguments reach a function: by value, by reference, as variadics and by name. */
#include "case.h"

static PHP_FUNCTION(inspect) {
    zval *value;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(value)
    ZEND_PARSE_PARAMETERS_END();
    php_printf("reference %d, refcount %u\n", Z_ISREF_P(value), Z_REFCOUNT_P(value));
}

static PHP_FUNCTION(push_one) {
    zval *list;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(list)
    ZEND_PARSE_PARAMETERS_END();
    php_printf("reference %d, refcount %u\n", Z_ISREF_P(list), Z_REFCOUNT_P(list));
    ZVAL_DEREF(list);
    SEPARATE_ARRAY(list);
    add_next_index_long(list, 1);
}

static PHP_FUNCTION(describe) {
    zend_long width, height = -1;
    zval *rest = NULL, *value;
    uint32_t rest_count = 0;
    HashTable *named = NULL;
    zend_string *name;
    ZEND_PARSE_PARAMETERS_START(1, -1)
        Z_PARAM_LONG(width)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(height)
        Z_PARAM_VARIADIC_WITH_NAMED(rest, rest_count, named)
    ZEND_PARSE_PARAMETERS_END();

    php_printf("%u counted, width %d, height %d", ZEND_NUM_ARGS(), (int)width, (int)height);
    for (uint32_t i = 0; i < rest_count; i++) {
        php_printf(", rest %d", (int)Z_LVAL(rest[i]));
    }
    if (named) {
        ZEND_HASH_FOREACH_STR_KEY_VAL(named, name, value) {
            php_printf(", named %s %d", ZSTR_VAL(name), (int)Z_LVAL_P(value));
        }
        ZEND_HASH_FOREACH_END();
    }
    php_printf("\n");
}

ZEND_BEGIN_ARG_INFO_EX(by_value, 0, 0, 1)
    ZEND_ARG_INFO(0, value)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(by_reference, 0, 0, 1)
    ZEND_ARG_INFO(1, list)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(describe_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, width)
    ZEND_ARG_INFO(0, height)
    ZEND_ARG_VARIADIC_INFO(0, rest)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {PHP_FE(inspect, by_value) PHP_FE(
    push_one, by_reference) PHP_FE(describe, describe_arginfo) PHP_FE_END};

static void setup(void) { zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT); }

static void call(const char *name, uint32_t count, zval *arguments, HashTable *named) {
    zval function, result;
    zend_fcall_info info;
    zend_fcall_info_cache cache;
    ZVAL_STRING(&function, name);
    zend_fcall_info_init(&function, 0, &info, &cache, NULL, NULL);
    info.retval = &result;
    info.params = arguments;
    info.param_count = count;
    info.named_params = named;
    zend_call_function(&info, &cache);
    if (EG(exception)) {
        report_exception();
    }
    zval_ptr_dtor(&result);
    zval_ptr_dtor(&function);
}

/* Passes 1, 2, ... by position and then 10, 20 under the names given. */
static void call_named(const char *name, uint32_t count, const char *first, const char *second) {
    zval arguments[4], named;
    for (uint32_t i = 0; i < count; i++) {
        ZVAL_LONG(&arguments[i], i + 1);
    }
    array_init(&named);
    if (first) {
        add_assoc_long(&named, first, 10);
    }
    if (second) {
        add_assoc_long(&named, second, 20);
    }
    call(name, count, arguments, Z_ARR(named));
    zval_ptr_dtor(&named);
}

static void run(void) {
    zval list, snapshot;

    php_printf("-- by value: the call holds a count of its own and drops any reference\n");
    array_init(&list);
    call("inspect", 1, &list, NULL);
    ZVAL_COPY(&snapshot, &list);
    ZVAL_MAKE_REF(&list);
    call("inspect", 1, &list, NULL);

    php_printf("-- by reference: the caller sees the write, an earlier copy does not\n");
    call("push_one", 1, &list, NULL);
    php_debug_zval_dump(&list, 1);
    php_printf("copy has %u elements\n", zend_hash_num_elements(Z_ARRVAL(snapshot)));
    zval_ptr_dtor(&list);
    zval_ptr_dtor(&snapshot);

    php_printf("-- variadics and names\n");
    call_named("describe", 1, NULL, NULL);
    call_named("describe", 4, NULL, NULL);
    call_named("describe", 0, "height", "width");
    call_named("describe", 3, "depth", "rest");

    php_printf("-- names that do not fit\n");
    call_named("describe", 1, "width", NULL);
    call_named("describe", 0, "height", NULL);
    call_named("describe", 0, "depth", NULL);
    call_named("inspect", 0, "Value", NULL);
}
