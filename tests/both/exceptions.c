/* Throwing, chaining and clearing, and the methods of an exception. */
#include "case.h"

static void setup(void) {}

static zval *field(zend_object *exception, const char *name) {
    zval scratch;
    bool is_error = instanceof_function(exception->ce, zend_ce_error);
    return zend_read_property(is_error ? zend_ce_error : zend_ce_exception, exception, name,
                              strlen(name), true, &scratch);
}

static void show_chain(zend_object *link) {
    for (;;) {
        php_printf("%s(\"%Z\", %Z)", ZSTR_VAL(link->ce->name), field(link, "message"),
                   field(link, "code"));
        if (Z_TYPE_P(field(link, "previous")) != IS_OBJECT) {
            php_printf("\n");
            return;
        }
        php_printf(" -> ");
        link = Z_OBJ_P(field(link, "previous"));
    }
}

static void catch_into(zval *caught) {
    ZVAL_OBJ_COPY(caught, EG(exception));
    zend_clear_exception();
}

static void throw_again(const zval *exception) {
    zval copy;
    ZVAL_COPY(&copy, exception);
    zend_throw_exception_object(&copy);
}

static void call_method(zval *object, const char *name, uint32_t count, zval *arguments) {
    zval method, result;
    ZVAL_STRING(&method, name);
    call_user_function(NULL, object, &method, &result, count, arguments);
    php_printf("%s: ", name);
    if (EG(exception)) {
        report_exception();
    } else if (Z_TYPE(result) == IS_OBJECT) {
        show_chain(Z_OBJ(result));
    } else {
        php_var_dump(&result, 1);
    }
    zval_ptr_dtor(&result);
    zval_ptr_dtor(&method);
}

static void try_methods(zval *cause) {
    zval error, arguments[3];
    object_init_ex(&error, zend_ce_value_error);
    ZVAL_LONG(&arguments[0], 404);
    ZVAL_STRING(&arguments[1], "7");
    ZVAL_COPY_VALUE(&arguments[2], cause);
    call_method(&error, "getPrevious", 0, NULL);
    call_method(&error, "__construct", 3, arguments);
    call_method(&error, "getMessage", 0, NULL);
    call_method(&error, "getCode", 0, NULL);
    call_method(&error, "getPrevious", 0, NULL);
    call_method(&error, "getLine", 1, arguments);
    ZVAL_TRUE(&arguments[2]);
    call_method(&error, "__construct", 3, arguments);
    php_printf("can be cloned: %d\n", Z_OBJ_HANDLER(error, clone_obj) != NULL);
    zval_ptr_dtor(&arguments[1]);
    zval_ptr_dtor(&error);
}

static void run(void) {
    zval outer, inner, plain;

    php_printf("-- each throw takes the pending exception as its previous\n");
    zend_throw_exception(NULL, NULL, 3);
    zend_argument_count_error("%d arguments", 2);
    zend_throw_exception_ex(zend_ce_exception, -1, "%s", "last");
    show_chain(EG(exception));
    catch_into(&outer);
    zend_clear_exception();

    php_printf("-- a chain never becomes a ring\n");
    ZVAL_COPY(&inner, field(Z_OBJ(outer), "previous"));
    throw_again(&outer);
    throw_again(&inner);
    show_chain(EG(exception));
    throw_again(&outer);
    throw_again(&outer);
    show_chain(EG(exception));
    zend_clear_exception();

    php_printf("-- the pending one goes to the end of a chain\n");
    zend_type_error("pending");
    throw_again(&outer);
    show_chain(EG(exception));
    zend_clear_exception();

    php_printf("-- only a throwable can be thrown\n");
    object_init(&plain);
    zend_throw_exception_object(&plain);
    report_exception();

    php_printf("-- methods\n");
    try_methods(&inner);
    zval_ptr_dtor(&inner);
    zval_ptr_dtor(&outer);
}
