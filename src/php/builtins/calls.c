/* Calling a callable, and reading the arguments of the calling function. */
#include "php/builtins/builtins.h"

static void call_and_return(Callback *callback, zval *arguments, uint32_t count, HashTable *named,
                            zval *return_value) {
    callback->info.named_params = named;
    if (callback_call(callback, arguments, count, return_value) && Z_ISREF_P(return_value)) {
        zend_unwrap_reference(return_value);
    }
}

static PHP_FUNCTION(call_user_func) {
    Callback callback;
    zval *arguments;
    uint32_t count;
    HashTable *named;
    ZEND_PARSE_PARAMETERS_START(1, -1)
        Z_PARAM_FUNC(callback.info, callback.cache)
        Z_PARAM_VARIADIC_WITH_NAMED(arguments, count, named)
    ZEND_PARSE_PARAMETERS_END();

    call_and_return(&callback, arguments, count, named, return_value);
}

static PHP_FUNCTION(call_user_func_array) {
    Callback callback;
    HashTable *arguments;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_FUNC(callback.info, callback.cache)
        Z_PARAM_ARRAY_HT(arguments)
    ZEND_PARSE_PARAMETERS_END();

    call_and_return(&callback, NULL, 0, arguments, return_value);
}

static PHP_FUNCTION(register_shutdown_function) {
    Callback callback;
    zval *arguments;
    uint32_t count;
    ZEND_PARSE_PARAMETERS_START(1, -1)
        Z_PARAM_FUNC(callback.info, callback.cache)
        Z_PARAM_VARIADIC('*', arguments, count)
    ZEND_PARSE_PARAMETERS_END();

    runtime_register_shutdown(&callback.info.function_name, &callback.cache, arguments, count);
}

/* Throws `complaint` at the top level, and PHP's other Error if the call is dynamic. */
static bool has_calling_function(const char *complaint) {
    if (!runtime_in_function()) {
        zend_throw_error(NULL, "%s", complaint);
        return false;
    }
    runtime_forbid_dynamic_call();
    return !EG(exception);
}

/* A parameter that the function has unset reads as null. */
static void copy_argument(zval *copy, uint32_t position) {
    ZVAL_COPY_DEREF(copy, runtime_argument(position));
    if (Z_ISUNDEF_P(copy)) {
        ZVAL_NULL(copy);
    }
}

static PHP_FUNCTION(func_num_args) {
    ZEND_PARSE_PARAMETERS_NONE();

    if (has_calling_function("func_num_args() must be called from a function context")) {
        RETURN_LONG(runtime_argument_count());
    }
}

static PHP_FUNCTION(func_get_arg) {
    zend_long position;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(position)
    ZEND_PARSE_PARAMETERS_END();

    if (position < 0) {
        zend_argument_value_error(1, "must be greater than or equal to 0");
        RETURN_THROWS();
    }
    if (!has_calling_function("func_get_arg() cannot be called from the global scope")) {
        RETURN_THROWS();
    }
    if (position >= runtime_argument_count()) {
        zend_argument_value_error(1, "must be less than the number of the arguments passed to the "
                                     "currently executed function");
        RETURN_THROWS();
    }
    copy_argument(return_value, (uint32_t)position);
}

static PHP_FUNCTION(func_get_args) {
    ZEND_PARSE_PARAMETERS_NONE();

    if (!has_calling_function("func_get_args() cannot be called from the global scope")) {
        RETURN_THROWS();
    }
    uint32_t count = runtime_argument_count();
    if (count == 0) {
        RETURN_EMPTY_ARRAY();
    }
    array_init_size(return_value, count);
    for (uint32_t position = 0; position < count; position++) {
        zval argument;
        copy_argument(&argument, position);
        add_next_index_zval(return_value, &argument);
    }
}

ZEND_BEGIN_ARG_INFO_EX(callback_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, callback)
    ZEND_ARG_VARIADIC_INFO(0, args)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(call_user_func_array_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(0, callback)
    ZEND_ARG_INFO(0, args)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(nothing_arginfo, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(func_get_arg_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, position)
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry call_functions[] = {
    PHP_FE(call_user_func, callback_arginfo)
    PHP_FE(register_shutdown_function, callback_arginfo)
    PHP_FE(call_user_func_array, call_user_func_array_arginfo)
    PHP_FE(func_num_args, nothing_arginfo)
    PHP_FE(func_get_args, nothing_arginfo)
    PHP_FE(func_get_arg, func_get_arg_arginfo)
    PHP_FE_END
};
// clang-format on
