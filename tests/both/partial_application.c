/* example_partial($callback, ...$bound) returns an object that supplies the first arguments. */
#include "case.h"

static zend_class_entry *partial_ce;

/* The arguments belong to the caller, so each one stored needs a count of its own. */
static void append_arguments(zval *list, zval *arguments, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        Z_TRY_ADDREF(arguments[i]);
        add_next_index_zval(list, &arguments[i]);
    }
}

static PHP_FUNCTION(example_partial) {
    zend_fcall_info info;
    zend_fcall_info_cache cache;
    zval *arguments, bound;
    uint32_t count;
    ZEND_PARSE_PARAMETERS_START(1, -1)
        Z_PARAM_FUNC(info, cache)
        Z_PARAM_VARIADIC('*', arguments, count)
    ZEND_PARSE_PARAMETERS_END();

    array_init_size(&bound, count);
    append_arguments(&bound, arguments, count);
    object_init_ex(return_value, partial_ce);
    zend_object *self = Z_OBJ_P(return_value);
    zend_update_property(partial_ce, self, ZEND_STRL("callback"), &info.function_name);
    zend_update_property(partial_ce, self, ZEND_STRL("bound"), &bound);
    zval_ptr_dtor(&bound); /* the property took its own count */
}

static PHP_METHOD(ExamplePartial, __invoke) {
    zend_fcall_info info;
    zend_fcall_info_cache cache;
    zval *arguments, all, scratch[2];
    uint32_t count;
    HashTable *named;
    ZEND_PARSE_PARAMETERS_START(0, -1)
        Z_PARAM_VARIADIC_WITH_NAMED(arguments, count, named)
    ZEND_PARSE_PARAMETERS_END();

    zend_object *self = Z_OBJ_P(ZEND_THIS);
    zval *callback = zend_read_property(partial_ce, self, ZEND_STRL("callback"), true, &scratch[0]);
    zval *bound = zend_read_property(partial_ce, self, ZEND_STRL("bound"), true, &scratch[1]);
    if (Z_TYPE_P(bound) != IS_ARRAY ||
        zend_fcall_info_init(callback, 0, &info, &cache, NULL, NULL) != SUCCESS) {
        zend_throw_error(NULL, "ExamplePartial has nothing to call");
        RETURN_THROWS();
    }
    /* Each call works on a copy, so the next one starts from the same bound arguments. */
    ZVAL_DUP(&all, bound);
    append_arguments(&all, arguments, count);
    if (named) {
        php_array_merge(Z_ARRVAL(all), named);
    }
    info.named_params = Z_ARRVAL(all);
    info.retval = return_value;
    zend_call_function(&info, &cache);
    if (Z_ISREF_P(return_value)) {
        zend_unwrap_reference(return_value);
    }
    zval_ptr_dtor(&all);
}

static PHP_FUNCTION(join_three) {
    zend_string *a, *b, *c;
    ZEND_PARSE_PARAMETERS_START(3, 3)
        Z_PARAM_STR(a)
        Z_PARAM_STR(b)
        Z_PARAM_STR(c)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_STR(zend_strpprintf(0, "%s-%s-%s", ZSTR_VAL(a), ZSTR_VAL(b), ZSTR_VAL(c)));
}

ZEND_BEGIN_ARG_INFO_EX(partial_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, callback)
    ZEND_ARG_VARIADIC_INFO(0, bound)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(any_arguments, 0, 0, 0)
    ZEND_ARG_VARIADIC_INFO(0, arguments)
ZEND_END_ARG_INFO()

static const zend_function_entry methods[] = {
    PHP_ME(ExamplePartial, __invoke, any_arguments, ZEND_ACC_PUBLIC) PHP_FE_END};
static const zend_function_entry functions[] = {PHP_FE(example_partial, partial_arginfo)
                                                    PHP_FE(join_three, any_arguments) PHP_FE_END};

static void setup(void) {
    zend_class_entry ce;
    INIT_CLASS_ENTRY(ce, "ExamplePartial", methods);
    partial_ce = zend_register_internal_class(&ce);
    zend_declare_property_null(partial_ce, ZEND_STRL("callback"), ZEND_ACC_PRIVATE);
    zend_declare_property_null(partial_ce, ZEND_STRL("bound"), ZEND_ACC_PRIVATE);
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
}

/* Takes over both values, so that afterwards only the partial owns them. */
static void bind_one(zval *out, zval *callback, zval *value) {
    zval function, arguments[] = {*callback, *value};
    ZVAL_STRING(&function, "example_partial");
    call_user_function(NULL, NULL, &function, out, 2, arguments);
    zval_ptr_dtor(&function);
    zval_ptr_dtor(callback);
    zval_ptr_dtor(value);
}

static void invoke(zval *partial, uint32_t count, zend_long first) {
    zval result, arguments[2];
    ZVAL_LONG(&arguments[0], first);
    ZVAL_LONG(&arguments[1], first + 1);
    call_user_function(NULL, NULL, partial, &result, count, arguments);
    php_printf("%s, ", Z_ISUNDEF(result) ? "no result" : Z_STRVAL(result));
    report_exception();
    zval_ptr_dtor(&result);
}

static void run(void) {
    zval callback, value, inner, outer, holder;

    php_printf("-- called repeatedly, also through a partial of a partial\n");
    ZVAL_STRING(&callback, "join_three");
    ZVAL_STRING(&value, "one");
    bind_one(&inner, &callback, &value);
    ZVAL_COPY(&callback, &inner);
    ZVAL_STRING(&value, "two");
    bind_one(&outer, &callback, &value);
    invoke(&outer, 1, 3);
    invoke(&outer, 1, 30);
    invoke(&outer, 2, 3);
    invoke(&inner, 2, 8);
    php_debug_zval_dump(&outer, 1);
    zval_ptr_dtor(&outer);

    php_printf("-- bound to the object that holds it\n");
    object_init(&holder);
    ZVAL_COPY(&value, &holder);
    bind_one(&outer, &inner, &value);
    add_property_zval(&holder, "partial", &outer);
    zval_ptr_dtor(&outer);
    zval_ptr_dtor(&holder);
    php_printf("collected %d\n", gc_collect_cycles());

    php_printf("-- a bad callback is refused at once\n");
    ZVAL_STRING(&callback, "missing");
    ZVAL_NULL(&value);
    bind_one(&outer, &callback, &value);
    report_exception();
}
