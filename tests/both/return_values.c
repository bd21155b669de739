/* Each way for a function to return, and each way to call one. */
#include "statements.h"

static zend_class_entry *maker_ce;
static int resource_type;
static zval kept, reference;

/* Defines a function, called by its place in this list, for each statement. */
#define WAYS_TO_RETURN(X)                                                                          \
    X(nothing, ZEND_PARSE_PARAMETERS_NONE())                                                       \
    X(null, RETURN_NULL())                                                                         \
    X(yes, RETURN_TRUE)                                                                            \
    X(no, RETURN_FALSE)                                                                            \
    X(truth, RETURN_BOOL(2))                                                                       \
    X(integer, RETURN_LONG(-1))                                                                    \
    X(real, RETURN_DOUBLE(2))                                                                      \
    X(taken_string, RETURN_STR(zend_string_copy(Z_STR(kept))))                                     \
    X(shared_string, RETURN_STR_COPY(Z_STR(kept)))                                                 \
    X(text, RETURN_STRING("t"))                                                                    \
    X(bytes, RETURN_STRINGL("text", 2))                                                            \
    X(empty_string, RETURN_EMPTY_STRING())                                                         \
    X(array, RETURN_ARR(zend_new_array(0)))                                                        \
    X(empty_array, RETURN_EMPTY_ARRAY())                                                           \
    X(object, RETURN_OBJ(zend_objects_new(zend_standard_class_def)))                               \
    X(this_object, RETURN_OBJ_COPY(Z_OBJ_P(getThis())))                                            \
    X(resource, RETURN_RES(zend_register_resource(NULL, resource_type)))                           \
    X(copy, RETURN_COPY(&kept))                                                                    \
    X(copy_of_reference, RETURN_COPY(&reference))                                                  \
    X(dereferenced, RETURN_COPY_DEREF(&reference))                                                 \
    X(moved, Z_ADDREF(kept); RETURN_COPY_VALUE(&kept))                                             \
    X(zval_copied, RETURN_ZVAL(&kept, 1, 0))                                                       \
    X(zval_released, Z_ADDREF(kept); RETURN_ZVAL(&kept, 1, 1))                                     \
    X(zval_moved, Z_ADDREF(kept); RETURN_ZVAL(&kept, 0, 0))                                        \
    X(reference_copied, RETURN_ZVAL(&reference, 1, 0))                                             \
    X(reference_released, Z_ADDREF(reference); RETURN_ZVAL(&reference, 0, 1))                      \
    X(reference_moved, Z_ADDREF(reference); RETURN_ZVAL(&reference, 0, 0))                         \
    X(overwritten, RETVAL_TRUE; RETVAL_LONG(1); RETVAL_NULL(); RETVAL_FALSE)                       \
    X(thrown, zend_value_error("no %s", "value"); RETURN_THROWS())                                 \
    X(thrown_late, RETVAL_STRING("lost"); zend_throw_exception(NULL, "late", 0))

#define DEFINE_METHOD(name, statement)                                                             \
    static PHP_METHOD(Maker, name) { statement; }
#define LIST_METHOD(name, statement) PHP_ME(Maker, name, no_parameters, ZEND_ACC_PUBLIC)

WAYS_TO_RETURN(DEFINE_METHOD)

ZEND_BEGIN_ARG_INFO_EX(no_parameters, 0, 0, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry methods[] = {WAYS_TO_RETURN(LIST_METHOD) PHP_FE_END};

static ZEND_NAMED_FUNCTION(describe_call) {
    zval *arguments;
    int count;
    ZEND_PARSE_PARAMETERS_START(0, -1)
        Z_PARAM_VARIADIC('*', arguments, count)
    ZEND_PARSE_PARAMETERS_END();
    zval *self = getThis();
    NOTE("<%s, $this %d: ", ZSTR_VAL(EX(func)->common.function_name), self != NULL);
    for (int i = 0; i < count; i++) {
        note_value(&arguments[i], 0);
    }
    NOTE("> ");
    RETURN_LONG(ZEND_NUM_ARGS());
}

static PHP_FUNCTION(Describe) { describe_call(INTERNAL_FUNCTION_PARAM_PASSTHRU); }

ZEND_BEGIN_ARG_INFO_EX(any_arguments, 0, 0, 0)
    ZEND_ARG_VARIADIC_INFO(0, arguments)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {PHP_FE(Describe, any_arguments) PHP_FE_END};

static void setup(void) {
    zend_class_entry ce;
    start_transcript();
    INIT_CLASS_ENTRY(ce, "Maker", methods);
    maker_ce = zend_register_internal_class(&ce);
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
    resource_type = zend_register_list_destructors_ex(NULL, NULL, "thing", 0);
}

static void try_each_way_to_return(zval *maker) {
    for (const zend_function_entry *entry = methods; entry->fname; entry++) {
        zval name, result;
        ZVAL_STRING(&name, entry->fname);
        call_user_function(NULL, maker, &name, &result, 0, NULL);
        print_value(entry->fname, &result);
        zval_ptr_dtor(&result);
        zval_ptr_dtor(&name);
    }
    VALUE(&kept);
    VALUE(&reference);
}

static void set_without_returning(zval *maker) {
    zval result, *return_value = &result;
    AFTER(RETVAL_BOOL(0), &result);
    AFTER(RETVAL_DOUBLE(0.5), &result);
    AFTER(RETVAL_COPY_VALUE(&kept), &result);
    AFTER(RETVAL_STR(Z_STR(kept)), &result);
    AFTER(RETVAL_OBJ(Z_OBJ_P(maker)), &result);
    AFTER(RETVAL_ARR(zend_new_array(9)), &result);
    zend_array_release(Z_ARR(result));
    AFTER(RETVAL_STR_COPY(Z_STR(kept)), &result);
    zval_ptr_dtor(&result);
    AFTER(RETVAL_COPY(maker), &result);
    zval_ptr_dtor(&result);
    AFTER(RETVAL_ZVAL(&reference, 1, 0), &result);
    zval_ptr_dtor(&result);
}

static void try_each_way_to_call(zval *maker) {
    zval name, result, closure, arguments[] = {kept, reference, *maker};
    zend_fcall_info call;
    zend_fcall_info_cache cache;
    char *error;
    ZVAL_STRING(&name, "describe");
    NUMBER(zend_fcall_info_init(&name, 0, &call, &cache, NULL, &error));
    NUMBER(call.size == sizeof call && !call.params && !call.named_params && !error);
    call.retval = &result;
    call.params = arguments;
    call.param_count = 3;
    AFTER(zend_call_function(&call, NULL), &result);
    cache = empty_fcall_info_cache;
    AFTER(zend_call_function(&call, &cache), &result);
    zend_function *function = cache.function_handler;
    NUMBER(function->type == ZEND_INTERNAL_FUNCTION);
    NUMBER(function->internal_function.handler == ZEND_FN(Describe));
    NUMBER(function->common.fn_flags & ZEND_ACC_VARIADIC);
    OWNED_STRING(get_function_or_method_name(function));
    AFTER(zend_call_known_function(function, NULL, NULL, &result, 1, arguments, NULL), &result);
    AFTER(zend_call_known_function(function, NULL, NULL, NULL, 0, NULL, NULL), &result);
    AFTER(zend_call_known_fcc(&cache, &result, 2, arguments, NULL), &result);

    zend_create_closure(&closure, function, NULL, NULL, NULL);
    AFTER(call_user_function(NULL, NULL, &closure, &result, 1, &closure), &result);
    NUMBER(zend_parse_arg_func(&closure, &call, &cache, false, &error, true));
    NUMBER(cache.function_handler != function && cache.closure == Z_OBJ(closure));
    NUMBER(zend_parse_arg_func(maker, &call, &cache, false, &error, true));
    TEXT(error);
    efree(error);
    AFTER(convert_to_array(&closure), &closure);
    zval_ptr_dtor(&closure);

    zend_type_error("pending");
    AFTER(call_user_function(NULL, NULL, &name, &result, 0, NULL), &result);
    zval_ptr_dtor(&name);
}

static void run(void) {
    zval maker;
    object_init_ex(&maker, maker_ce);
    ZVAL_STRING(&kept, "kept");
    ZVAL_STRING(&reference, "boxed");
    ZVAL_MAKE_REF(&reference);
    try_each_way_to_return(&maker);
    set_without_returning(&maker);
    try_each_way_to_call(&maker);
    zval_ptr_dtor(&maker);
    zval_ptr_dtor(&kept);
    zval_ptr_dtor(&reference);
}
