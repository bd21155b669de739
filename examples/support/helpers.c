#include "lesson.h"

zval integer(zend_long number) {
    zval result = {0};
    ZVAL_LONG(&result, number);
    return result;
}

zval literal(const char *text) {
    zval result = {0};
    ZVAL_INTERNED_STR(&result, zend_string_init_interned(text, strlen(text), false));
    return result;
}

zval range(zend_long first, zend_long last) {
    zval result = {0};
    array_init_size(&result, (uint32_t)(last - first + 1));
    for (zend_long number = first; number <= last; number++) {
        add_next_index_long(&result, number);
    }
    return result;
}

zval repeat(const char *text, size_t times) {
    size_t length = strlen(text);
    zend_string *string = zend_string_safe_alloc(times, length, 0, false);
    for (size_t i = 0; i < ZSTR_LEN(string); i++) {
        ZSTR_VAL(string)[i] = text[i % length];
    }
    ZSTR_VAL(string)[ZSTR_LEN(string)] = '\0';

    zval result = {0};
    ZVAL_NEW_STR(&result, string);
    return result;
}

zval *element(const zval *array, zend_ulong index) {
    ZVAL_DEREF(array);
    zval *found = zend_hash_index_find(Z_ARR_P(array), index);
    assert(found);
    return found;
}

zval *property(const zval *object, const char *name) {
    zval scratch;
    zval *found =
        zend_read_property(Z_OBJCE_P(object), Z_OBJ_P(object), name, strlen(name), false, &scratch);
    assert(found != &scratch);
    return found;
}

void unset_each(zval **variables) {
    for (; *variables; variables++) {
        /* Empty the variable first, as PHP does: the release may run a destructor. */
        zval value = **variables;
        ZVAL_UNDEF(*variables);
        mzv_forget_variable(*variables);
        zval_ptr_dtor(&value);
    }
}

void echo_elements(const zval *array) {
    const char *separator = "";
    zval *value;
    ZVAL_DEREF(array);
    ZEND_HASH_FOREACH_VAL(Z_ARR_P(array), value) {
        php_printf("%s%Z", separator, value);
        separator = " ";
    }
    ZEND_HASH_FOREACH_END();
    php_printf("\n");
}

zend_long echo_call_with(zval *callable, const zend_long *numbers, uint32_t count) {
    zval result, arguments[count];
    for (uint32_t i = 0; i < count; i++) {
        ZVAL_LONG(&arguments[i], numbers[i]);
    }
    call_user_function(NULL, NULL, callable, &result, count, arguments);
    php_printf(ZEND_LONG_FMT "\n", Z_LVAL(result));
    return Z_LVAL(result);
}

void catch_and_echo(void) {
    assert(EG(exception));
    zval error;
    ZVAL_OBJ(&error, EG(exception));
    php_printf("%Z\n", property(&error, "message"));
    zend_clear_exception();
}

zend_class_entry *declare_class(const char *name, const char *properties,
                                const zend_function_entry *methods) {
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, name, methods);
    zend_class_entry *ce = zend_register_internal_class(&description);
    while (*properties) {
        size_t length = strcspn(properties, " ");
        zend_declare_property_null(ce, properties, length, ZEND_ACC_PUBLIC);
        properties += length + strspn(properties + length, " ");
    }
    return ce;
}

static PHP_FUNCTION(add3) {
    zend_long a, b, c;
    zval *extra; /* Ignored, as a function written in PHP would. */
    uint32_t extra_count;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "lll*", &a, &b, &c, &extra, &extra_count) ==
        FAILURE) {
        RETURN_THROWS();
    }
    RETURN_LONG(a + b + c);
}

ZEND_BEGIN_ARG_INFO_EX(add3_arginfo, 0, 0, 3)
    ZEND_ARG_INFO(0, a)
    ZEND_ARG_INFO(0, b)
    ZEND_ARG_INFO(0, c)
ZEND_END_ARG_INFO()

void declare_add3(void) {
    static const zend_function_entry functions[] = { PHP_FE(add3, add3_arginfo) PHP_FE_END };
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
}

void make_closure(zval *closure, zif_handler body, zval *this_object) {
    zend_class_entry *scope = this_object ? Z_OBJCE_P(this_object) : NULL;
    zend_function function = {.internal_function = {.type = ZEND_INTERNAL_FUNCTION,
                                                    .function_name = literal("{closure}").value.str,
                                                    .scope = scope,
                                                    .handler = body}};
    zend_create_closure(closure, &function, scope, scope, this_object);
}

zval *captured(const zend_execute_data *frame, const char *name) {
    HashTable *variables = mzv_closure_variables(ZEND_CLOSURE_OBJECT(frame->func));
    zval *found = zend_hash_str_find(variables, name, strlen(name));
    assert(found);
    return found;
}

uint32_t end_of(const char *path, const char *function) {
    FILE *source = fopen(path, "r");
    if (!source) {
        return 0;
    }
    char line[256];
    uint32_t number = 0, end = 0;
    bool is_inside = false;
    while (!end && fgets(line, sizeof line, source)) {
        number++;
        is_inside |= strncmp(line, "static ", 7) == 0 && strstr(line, function);
        end = is_inside && line[0] == '}' ? number : 0;
    }
    fclose(source);
    return end;
}
