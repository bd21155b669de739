/* zend_parse_parameters(), and the macros for null, numbers, classes, callables and resources. */
#include "case.h"

static const char *letters;
static HashTable *named;
static int resource_type;

static void show(const zval *value) {
    php_printf("%s ", value ? zend_zval_value_name(value) : "NULL");
}

static PHP_FUNCTION(scalar) {
    union {
        zend_long integer;
        double real;
        bool truth;
    } value;
    bool is_null = false;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), letters, &value, &is_null) == SUCCESS) {
        double number = *letters == 'l'   ? value.integer
                        : *letters == 'd' ? value.real
                                          : value.truth;
        php_printf("%g%s ", number, is_null ? " (null)" : "");
    }
}

static PHP_FUNCTION(pointer) {
    void *found;
    size_t length = 0;
    void *second = *letters == 'O' ? (void *)zend_standard_class_def : &length;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), letters, &found, second) == FAILURE) {
        RETURN_THROWS();
    }
    if (found && *letters == 's') {
        php_printf("%s of %zu ", (char *)found, length);
    } else if (found && *letters == 'S') {
        php_printf("%S ", found);
    } else if (found && *letters == 'h') {
        php_printf("table of %u ", zend_hash_num_elements(found));
    } else {
        show(found);
    }
}

static PHP_FUNCTION(callback) {
    zend_fcall_info call;
    zend_fcall_info_cache cache;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), letters, &call, &cache) == SUCCESS) {
        php_printf("%s ", ZEND_FCI_INITIALIZED(call) ? "callable" : "nothing");
    }
}

static PHP_FUNCTION(several) {
    zval *first = NULL, *rest = NULL, *last = NULL;
    uint32_t count = 99;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), letters, &first, &rest, &count, &last) == SUCCESS) {
        php_printf("%d %u %d ", first != NULL, count, last ? (int)Z_LVAL_P(last) : -1);
    }
}

static PHP_FUNCTION(macros) {
    zend_long integer;
    bool is_null;
    zval *number, *resource;
    zend_string *string;
    HashTable *table;
    ZEND_PARSE_PARAMETERS_START(1, 4)
        Z_PARAM_ARRAY_HT_OR_STR(table, string)
        Z_PARAM_OPTIONAL
        Z_PARAM_NUMBER(number)
        Z_PARAM_LONG_OR_NULL(integer, is_null)
        Z_PARAM_RESOURCE(resource)
    ZEND_PARSE_PARAMETERS_END();
    php_printf("%s ", table ? "table" : ZSTR_VAL(string));
}

ZEND_BEGIN_ARG_INFO_EX(one_value, 0, 0, 0)
    ZEND_ARG_INFO(ZEND_SEND_PREFER_REF, value)
    ZEND_ARG_VARIADIC_INFO(0, rest)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry functions[] = {
    PHP_FE(scalar, one_value) PHP_FE(pointer, one_value) PHP_FE(callback, one_value)
    PHP_FE(several, one_value) PHP_FE(macros, one_value) PHP_FE_END
};
// clang-format on

static void setup(void) {
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
    resource_type = zend_register_list_destructors_ex(NULL, NULL, "thing", 0);
}

static void call(const char *name, const char *with, uint32_t count, zval *arguments) {
    zval function, result;
    letters = with;
    php_printf("%s: ", with);
    ZVAL_STRING(&function, name);
    call_user_function_named(NULL, NULL, &function, &result, count, arguments, named);
    report_exception();
    zval_ptr_dtor(&function);
}

/* Takes `value`. */
static void offer(zval *value) {
    static const char *const scalars[] = {"l!", "d!", "b!"};
    static const char *const pointers[] = {"n!", "s!", "S!", "z",  "z!", "z/", "a!",
                                           "h!", "o!", "O",  "O!", "r",  "r!"};
    php_printf("-- %s%s\n", Z_ISREF_P(value) ? "a reference to " : "", zend_zval_type_name(value));
    call("callback", "f", 1, value);
    call("callback", "f!", 1, value);
    for (size_t i = 0; i < sizeof scalars / sizeof *scalars; i++) {
        call("scalar", scalars[i], 1, value);
    }
    for (size_t i = 0; i < sizeof pointers / sizeof *pointers; i++) {
        call("pointer", pointers[i], 1, value);
    }
    zval_ptr_dtor(value);
}

static void run(void) {
    zval value, arguments[4];
    ZVAL_NULL(&value);
    offer(&value);
    ZVAL_TRUE(&value);
    offer(&value);
    ZVAL_STRING(&value, "2e1");
    offer(&value);
    ZVAL_STRING(&value, "scalar");
    offer(&value);
    array_init(&value);
    ZVAL_MAKE_REF(&value);
    offer(&value);
    object_init(&value);
    offer(&value);
    ZVAL_RES(&value, zend_register_resource(&resource_type, resource_type));
    offer(&value);

    php_printf("-- counts\n");
    for (uint32_t count = 0; count <= 3; count++) {
        ZVAL_LONG(&arguments[count], count);
        call("several", "z*", count, arguments);
        call("several", "z+", count, arguments);
        call("several", "|z*", count, arguments);
        call("several", "z*z", count, arguments);
        call("several", "z|+", count, arguments);
        call("several", "|z", count, arguments);
    }

    php_printf("-- a name that no parameter has\n");
    named = zend_new_array(0);
    zend_hash_add_empty_element(named, ZSTR_CHAR('x'));
    for (uint32_t count = 0; count <= 2; count++) {
        call("several", "z*", count, arguments);
        call("several", "|z*", count, arguments);
        call("several", "z", count, arguments);
    }
    zend_array_release(named);
    named = NULL;

    php_printf("-- macros\n");
    call("macros", "", 3, arguments);
    call("macros", "", 4, arguments);
    ZVAL_EMPTY_ARRAY(&arguments[2]);
    call("macros", "", 1, arguments + 2);
    call("macros", "", 2, arguments + 1);
    call("macros", "", 3, arguments);
    object_init(&value);
    call("macros", "", 1, &value);
    zval_ptr_dtor(&value);
}
