/* Each builder is a way to make a zval, joined to a place to put it. */
#include <minizval/array_builders.h>

#include "value/guard.h"

#include <minizval/symtable.h>

static zval null_value(void) { return (zval){.u1 = {IS_NULL}}; }
static zval bool_value(bool truth) { return (zval){.u1 = {truth ? IS_TRUE : IS_FALSE}}; }
static zval long_value(zend_long number) { return (zval){{.lval = number}, {IS_LONG}, {0}}; }
static zval double_value(double number) { return (zval){{.dval = number}, {IS_DOUBLE}, {0}}; }

static zval string_value(zend_string *string) {
    zval value = {0};
    ZVAL_STR(&value, string);
    return value;
}

static zval bytes_value(const char *bytes, size_t length) {
    return string_value(zend_string_init(bytes, length, false));
}

void add_assoc_zval_ex(zval *array, const char *key, size_t length, zval *value) {
    zend_symtable_str_update(Z_ARRVAL_P(array), key, length, value);
}

void add_assoc_zval(zval *array, const char *key, zval *value) {
    add_assoc_zval_ex(array, key, strlen(key), value);
}

zend_result add_index_zval(zval *array, zend_ulong index, zval *value) {
    zend_hash_index_update(Z_ARRVAL_P(array), index, value);
    return SUCCESS;
}

zend_result add_next_index_zval(zval *array, zval *value) {
    return zend_hash_next_index_insert(Z_ARRVAL_P(array), value) ? SUCCESS : FAILURE;
}

static void put_under(zval *array, const char *key, zval value) {
    add_assoc_zval(array, key, &value);
}

static void put_at(zval *array, zend_ulong index, zval value) {
    add_index_zval(array, index, &value);
}

static zend_result put_last(zval *array, zval value) { return add_next_index_zval(array, &value); }

/* The caller never sees the copy of its text, so these three release one that finds no place. Only
 * adding is guarded: replacing allocates nothing, and has stored the copy before anything runs. */
static void put_text_at(zval *array, zend_ulong index, zval text) {
    mzv_cleanup guard;
    mzv_guard(&guard, Z_STR(text));
    bool added = zend_hash_index_add(Z_ARRVAL_P(array), index, &text);
    mzv_cleanup_pop(&guard);
    if (!added) {
        put_at(array, index, text);
    }
}

static void put_text_under(zval *array, const char *key, zval text) {
    size_t length = strlen(key);
    zend_ulong index;
    if (ZEND_HANDLE_NUMERIC_STR(key, length, index)) {
        put_text_at(array, index, text);
        return;
    }
    mzv_cleanup guard;
    mzv_guard(&guard, Z_STR(text));
    bool added = zend_hash_str_add(Z_ARRVAL_P(array), key, length, &text);
    mzv_cleanup_pop(&guard);
    if (!added) {
        put_under(array, key, text);
    }
}

static zend_result put_text_last(zval *array, zval text) {
    mzv_cleanup guard;
    mzv_guard(&guard, Z_STR(text));
    zend_result result = put_last(array, text);
    mzv_cleanup_pop(&guard);
    if (result == FAILURE) {
        zval_ptr_dtor(&text);
    }
    return result;
}

void add_assoc_null(zval *array, const char *key) { put_under(array, key, null_value()); }

void add_assoc_bool(zval *array, const char *key, bool value) {
    put_under(array, key, bool_value(value));
}

void add_assoc_long(zval *array, const char *key, zend_long value) {
    put_under(array, key, long_value(value));
}

void add_assoc_double(zval *array, const char *key, double value) {
    put_under(array, key, double_value(value));
}

void add_assoc_string(zval *array, const char *key, const char *value) {
    put_text_under(array, key, bytes_value(value, strlen(value)));
}

void add_assoc_stringl(zval *array, const char *key, const char *value, size_t length) {
    put_text_under(array, key, bytes_value(value, length));
}

void add_assoc_str(zval *array, const char *key, zend_string *value) {
    put_under(array, key, string_value(value));
}

void add_index_null(zval *array, zend_ulong index) { put_at(array, index, null_value()); }

void add_index_bool(zval *array, zend_ulong index, bool value) {
    put_at(array, index, bool_value(value));
}

void add_index_long(zval *array, zend_ulong index, zend_long value) {
    put_at(array, index, long_value(value));
}

void add_index_double(zval *array, zend_ulong index, double value) {
    put_at(array, index, double_value(value));
}

void add_index_string(zval *array, zend_ulong index, const char *value) {
    put_text_at(array, index, bytes_value(value, strlen(value)));
}

void add_index_stringl(zval *array, zend_ulong index, const char *value, size_t length) {
    put_text_at(array, index, bytes_value(value, length));
}

void add_index_str(zval *array, zend_ulong index, zend_string *value) {
    put_at(array, index, string_value(value));
}

zend_result add_next_index_null(zval *array) { return put_last(array, null_value()); }

zend_result add_next_index_bool(zval *array, bool value) {
    return put_last(array, bool_value(value));
}

zend_result add_next_index_long(zval *array, zend_long value) {
    return put_last(array, long_value(value));
}

zend_result add_next_index_double(zval *array, double value) {
    return put_last(array, double_value(value));
}

zend_result add_next_index_string(zval *array, const char *value) {
    return put_text_last(array, bytes_value(value, strlen(value)));
}

zend_result add_next_index_stringl(zval *array, const char *value, size_t length) {
    return put_text_last(array, bytes_value(value, length));
}

zend_result add_next_index_str(zval *array, zend_string *value) {
    return put_last(array, string_value(value));
}
