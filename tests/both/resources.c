/* A resource is a counted handle to a C pointer; closing it and freeing it are separate events. */
#include "case.h"

static int file_type, socket_type;
static zend_long first_id;

static void close_file(zend_resource *resource) {
    php_printf("closing file %s\n", (char *)resource->ptr);
    efree(resource->ptr);
}

static void close_socket(zend_resource *resource) {
    php_printf("closing socket %s\n", (char *)resource->ptr);
    efree(resource->ptr);
}

static PHP_FUNCTION(file_name) {
    zval *handle;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_RESOURCE(handle)
    ZEND_PARSE_PARAMETERS_END();

    char *name = zend_fetch_resource(Z_RES_P(handle), "example file", file_type);
    if (!name) {
        RETURN_THROWS();
    }
    RETURN_STRING(name);
}

ZEND_BEGIN_ARG_INFO_EX(file_name_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, handle)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {PHP_FE(file_name, file_name_arginfo) PHP_FE_END};

static void setup(void) {
    file_type = zend_register_list_destructors_ex(close_file, NULL, "example file", 0);
    socket_type = zend_register_list_destructors_ex(close_socket, NULL, "example socket", 0);
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
}

static void open_as(zval *out, int type, const char *name) {
    ZVAL_RES(out, zend_register_resource(estrdup(name), type));
    if (!first_id) {
        first_id = Z_RES_P(out)->handle;
    }
    php_printf("opened %s as id +" ZEND_LONG_FMT "\n", name, Z_RES_P(out)->handle - first_id);
}

static void ask_name(zval *handle) {
    zval function, result;
    ZVAL_STRING(&function, "file_name");
    call_user_function(NULL, NULL, &function, &result, 1, handle);
    if (EG(exception)) {
        report_exception();
    } else {
        php_var_dump(&result, 1);
    }
    zval_ptr_dtor(&result);
    zval_ptr_dtor(&function);
}

static void run(void) {
    zval file, copy, socket, number, list;

    php_printf("-- copies share one resource\n");
    open_as(&file, file_type, "notes");
    ZVAL_COPY(&copy, &file);
    php_printf("refcount %u, collectable %d\n", Z_REFCOUNT(file), Z_COLLECTABLE(file));
    php_printf("identical %d, ", zend_is_identical(&file, &copy));
    php_printf("its integer value is its id: %d\n", zval_get_long(&file) == Z_RES(file)->handle);
    zval_ptr_dtor(&file);
    ask_name(&copy);
    zval_ptr_dtor(&copy);

    php_printf("-- ids are not reused; fetching checks the type\n");
    open_as(&socket, socket_type, "chat");
    ask_name(&socket);
    ZVAL_LONG(&number, 3);
    ask_name(&number);

    php_printf("-- closing early leaves every copy with a dead handle\n");
    open_as(&file, file_type, "log");
    ZVAL_COPY(&copy, &file);
    zend_list_close(Z_RES(file));
    php_printf("type %d, pointer cleared %d, refcount %u, truthy %d\n", Z_RES(copy)->type,
               Z_RES(copy)->ptr == NULL, Z_REFCOUNT(copy), zend_is_true(&copy));
    ask_name(&copy);
    zend_list_close(Z_RES(copy));
    zval_ptr_dtor(&file);
    zval_ptr_dtor(&copy);

    php_printf("-- an array releases its elements in order\n");
    open_as(&file, file_type, "last");
    array_init(&list);
    add_next_index_zval(&list, &file);
    add_next_index_zval(&list, &socket);
    zval_ptr_dtor(&list);
}
