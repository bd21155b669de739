/* Values, functions and classes in a line each, so that a test shows only what it is about. */
#ifndef SHORTHAND_H
#define SHORTHAND_H

#include "fixture.h"

#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Each of these returns an owned value. */

static inline zval integer(zend_long number) {
    zval value = {0};
    ZVAL_LONG(&value, number);
    return value;
}

static inline zval string(const char *text) {
    zval value = {0};
    ZVAL_STRING(&value, text);
    return value;
}

static inline zval instance(zend_class_entry *ce) {
    zval value = {0};
    object_init_ex(&value, ce);
    return value;
}

static inline zval shared(zval value) {
    Z_TRY_ADDREF(value);
    return value;
}

/* `value` is taken. */
static inline zval boxed(zval value) {
    ZVAL_MAKE_REF(&value);
    return value;
}

static inline zval list_of(size_t count, zval *elements) {
    zval list = {0};
    array_init(&list);
    for (size_t i = 0; i < count; i++) {
        add_next_index_zval(&list, &elements[i]);
    }
    return list;
}

/* Two arguments: how many zvals there are, and the first of them. */
#define ZVALS(...) COUNT(((zval[]){__VA_ARGS__})), ((zval[]){__VA_ARGS__})

/* The elements are taken. */
#define LIST(...) list_of(ZVALS(__VA_ARGS__))

/* `[0, 1, ..., $count - 1]` */
static inline zval range(zend_long count) {
    zval list = list_of(0, NULL);
    for (zend_long number = 0; number < count; number++) {
        add_next_index_long(&list, number);
    }
    return list;
}

/* `[$key => $value]`. The value is taken. */
static inline zval entry(const char *key, zval value) {
    zval array = list_of(0, NULL);
    add_assoc_zval(&array, key, &value);
    return array;
}

static inline void release_all(size_t count, zval *values) {
    for (size_t i = 0; i < count; i++) {
        zval_ptr_dtor(&values[i]);
    }
}

#define RELEASE(...) release_all(ZVALS(__VA_ARGS__))

/* `unset($variable)`, in the order that lets a destructor look at the variable. */
static inline void unset(zval *variable) {
    zval old = *variable;
    ZVAL_NULL(variable);
    zval_ptr_dtor(&old);
}

static inline void write_value(smart_str *text, zval *value);

static inline void write_array(smart_str *text, HashTable *array) {
    const char *separator = "";
    bool is_list = zend_array_is_list(array);
    smart_str_appendc(text, '[');
    ZEND_HASH_FOREACH_KEY_VAL_IND(array, zend_ulong index, zend_string * key, zval * element) {
        smart_str_appends(text, separator);
        if (key) {
            smart_str_append_printf(text, "%S: ", key);
        } else if (!is_list) {
            smart_str_append_printf(text, ZEND_LONG_FMT ": ", (zend_long)index);
        }
        write_value(text, element);
        separator = ", ";
    }
    ZEND_HASH_FOREACH_END();
    smart_str_appendc(text, ']');
}

static inline void write_value(smart_str *text, zval *value) {
    smart_str_appends(text, Z_ISREF_P(value) ? "&" : "");
    ZVAL_DEREF(value);
    if (Z_TYPE_P(value) == IS_ARRAY) {
        write_array(text, Z_ARR_P(value));
    } else if (Z_TYPE_P(value) == IS_UNDEF || Z_TYPE_P(value) > IS_STRING) {
        smart_str_appends(text, Z_ISUNDEF_P(value) ? "undefined" : zend_zval_type_name(value));
    } else {
        smart_str_append_scalar(text, value, SIZE_MAX);
    }
}

/* A borrowed value on one line, such as `[0: &1, key: 'text']`. It lasts until the next call. */
static inline const char *text_of(zval value) {
    static char line[1024];
    smart_str text = {0};
    write_value(&text, &value);
    snprintf(line, sizeof line, "%.*s", (int)ZSTR_LEN(text.s), ZSTR_VAL(text.s));
    smart_str_free(&text);
    return line;
}

/* text_of() for a value that is taken. */
static inline const char *consume(zval value) {
    const char *line = text_of(value);
    zval_ptr_dtor(&value);
    return line;
}

#define ASSERT_HOLDS(value, expected) ck_assert_str_eq(text_of(value), expected)
#define ASSERT_GIVES(owned_value, expected) ck_assert_str_eq(consume(owned_value), expected)
#define ASSERT_THROWN(expected) ck_assert_str_eq(take_exception(), expected)
#define ASSERT_REPORTED(expected) ck_assert_str_eq(take_diagnostics(), expected)
#define ASSERT_PRINTED(expected) ck_assert_str_eq(take_output(), expected)

static inline void assert_starts_with(const char *text, const char *start) {
    ck_assert_msg(strncmp(text, start, strlen(start)) == 0, "\"%s\" is not \"%s...\"", text, start);
}

/* Fails the first allocation of `work`, then the second, and so on until it gets through. `check`
 * runs after each failure. Returns how many there were. */
static inline size_t fail_each_allocation(void (*work)(void), void (*check)(void)) {
    size_t failures = 0;
    for (mzv_fail_allocation(1); bails_out(work); mzv_fail_allocation(++failures + 1)) {
        assert_starts_with(take_diagnostics(), "Fatal error: Out of memory");
        check();
    }
    mzv_fail_allocation(0);
    return failures;
}

/* Registers a function, or with a `scope` a method, that takes any arguments by value. */
static inline zend_function *define(zend_class_entry *scope, const char *name,
                                    zif_handler handler) {
    ZEND_BEGIN_ARG_INFO_EX(any_arguments, 0, 0, 0)
        ZEND_ARG_VARIADIC_INFO(0, arguments)
    ZEND_END_ARG_INFO()
    zend_function function = {
        .common = {.type = ZEND_INTERNAL_FUNCTION,
                   .fn_flags = ZEND_ACC_VARIADIC,
                   .function_name = zend_string_init_interned(name, strlen(name), true),
                   .arg_info = &any_arguments[1],
                   .handler = handler}};
    return mzv_register_function(scope, &function);
}

/* Registers a class that allows any property. */
static inline zend_class_entry *define_class(const char *name, zend_class_entry *parent) {
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, name, NULL);
    zend_class_entry *ce = zend_register_internal_class_ex(&description, parent);
    ce->ce_flags |= ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES;
    return ce;
}

static inline zend_class_entry *class_with(const char *method, zif_handler handler) {
    zend_class_entry *ce = define_class("Sample", NULL);
    define(ce, method, handler);
    return ce;
}

/* `$object->name = $value`. The value is taken, and does not become a possible root. */
static inline void set_property(zval object, const char *name, zval value) {
    add_property_zval(&object, name, &value);
    zval_ptr_dtor_nogc(&value);
}

/* Returns the owned result. The callable is borrowed and the arguments are taken. */
static inline zval call_with(zval callable, HashTable *named, size_t count, zval *arguments) {
    zval result = {0};
    call_user_function_named(NULL, NULL, &callable, &result, (uint32_t)count, arguments, named);
    release_all(count, arguments);
    return result;
}

#define CALL(callable, ...) call_with(callable, NULL, ZVALS(__VA_ARGS__))

static inline zval call(zval callable) { return call_with(callable, NULL, 0, NULL); }

/* A string that needs no release. */
static inline zval name_of(const char *name) {
    zval value = {0};
    ZVAL_STR(&value, zend_string_init_interned(name, strlen(name), true));
    return value;
}

static inline zval call_method(zval object, const char *name) {
    zval method = name_of(name), result = {0};
    call_user_function(NULL, &object, &method, &result, 0, NULL);
    return result;
}

static inline zend_gc_status collector_status(void) {
    zend_gc_status status;
    zend_gc_get_status(&status);
    return status;
}

#endif
