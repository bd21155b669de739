/* Functions that read an array and leave it alone. */
#include "php/builtins/builtins.h"

static zend_long count_recursively(const zval *array, uint32_t depth) {
    Entrance entrance = enter_container(array, depth);
    if (entrance == ALREADY_INSIDE) {
        zend_error(E_WARNING, "count(): Recursion detected");
    }
    if (entrance != ENTERED) {
        return 0;
    }
    zend_long count = zend_hash_num_elements(Z_ARRVAL_P(array));
    zval *value;
    ZEND_HASH_FOREACH_VAL(Z_ARRVAL_P(array), value) {
        ZVAL_DEREF(value);
        if (Z_TYPE_P(value) == IS_ARRAY && !EG(exception)) {
            count += count_recursively(value, depth + 1);
        }
    }
    ZEND_HASH_FOREACH_END();
    leave_container(array);
    return count;
}

static PHP_FUNCTION(count) {
    zval *value;
    zend_long mode = COUNT_NORMAL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_ZVAL(value)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(mode)
    ZEND_PARSE_PARAMETERS_END();

    if (mode != COUNT_NORMAL && mode != COUNT_RECURSIVE) {
        zend_argument_value_error(2, "must be either COUNT_NORMAL or COUNT_RECURSIVE");
        RETURN_THROWS();
    }
    if (Z_TYPE_P(value) != IS_ARRAY) {
        zend_argument_type_error(1, "must be of type Countable|array, %s given",
                                 zend_zval_value_name(value));
        RETURN_THROWS();
    }
    RETURN_LONG(mode == COUNT_RECURSIVE ? count_recursively(value, 0)
                                        : zend_hash_num_elements(Z_ARRVAL_P(value)));
}

static bool matches(zval *wanted, zval *value, bool strict) {
    ZVAL_DEREF(value);
    return strict ? zend_is_identical(wanted, value) : zend_compare(wanted, value) == 0;
}

static PHP_FUNCTION(in_array) {
    zval *needle;
    HashTable *haystack;
    bool strict = false;
    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_ZVAL(needle)
        Z_PARAM_ARRAY_HT(haystack)
        Z_PARAM_OPTIONAL
        Z_PARAM_BOOL(strict)
    ZEND_PARSE_PARAMETERS_END();

    zval *value;
    ZEND_HASH_FOREACH_VAL(haystack, value) {
        if (matches(needle, value, strict)) {
            RETURN_TRUE;
        }
    }
    ZEND_HASH_FOREACH_END();
    RETURN_FALSE;
}

/* PHP compiles a direct call to an instruction of its own, which words the error as `$a[$key]`. */
static void throw_invalid_key(const zval *key) {
    if (!runtime_is_inlined_call()) {
        zend_argument_type_error(1, "must be a valid array offset type");
    } else {
        zend_type_error("Cannot access offset of type %s on array", zend_zval_type_name(key));
    }
}

static PHP_FUNCTION(array_key_exists) {
    zval *key;
    HashTable *array;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_ZVAL(key)
        Z_PARAM_ARRAY_HT(array)
    ZEND_PARSE_PARAMETERS_END();

    switch (Z_TYPE_P(key)) {
    case IS_STRING:
        RETURN_BOOL(zend_symtable_exists(array, Z_STR_P(key)));
    case IS_NULL:
        zend_error(E_DEPRECATED, "Using null as the key parameter for array_key_exists() is "
                                 "deprecated, use an empty string instead");
        RETURN_BOOL(zend_hash_exists(array, ZSTR_EMPTY_ALLOC()));
    case IS_DOUBLE:
        RETURN_BOOL(zend_hash_index_exists(array, zend_dval_to_lval_safe(Z_DVAL_P(key))));
    case IS_ARRAY:
    case IS_OBJECT:
        throw_invalid_key(key);
        RETURN_THROWS();
    default:
        RETURN_BOOL(zend_hash_index_exists(array, zval_get_long(key)));
    }
}

static PHP_FUNCTION(array_is_list) {
    HashTable *array;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_HT(array)
    ZEND_PARSE_PARAMETERS_END();

    RETURN_BOOL(zend_array_is_list(array));
}

static void return_key_at(INTERNAL_FUNCTION_PARAMETERS,
                          void (*go_to_end)(const HashTable *array, HashPosition *position)) {
    HashTable *array;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_HT(array)
    ZEND_PARSE_PARAMETERS_END();

    HashPosition position;
    go_to_end(array, &position);
    zend_hash_get_current_key_zval_ex(array, return_value, &position);
}

static PHP_FUNCTION(array_key_first) {
    return_key_at(execute_data, return_value, zend_hash_internal_pointer_reset_ex);
}

static PHP_FUNCTION(array_key_last) {
    return_key_at(execute_data, return_value, zend_hash_internal_pointer_end_ex);
}

static PHP_FUNCTION(array_keys) {
    zval *array;
    zval *wanted = NULL;
    bool strict = false;
    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_ARRAY(array)
        Z_PARAM_OPTIONAL
        Z_PARAM_ZVAL(wanted)
        Z_PARAM_BOOL(strict)
    ZEND_PARSE_PARAMETERS_END();

    uint32_t count = zend_hash_num_elements(Z_ARRVAL_P(array));
    if (count == 0) {
        RETURN_COPY(array);
    }
    array_init_size(return_value, wanted ? 0 : count);
    runtime_hold(return_value, "result of array_keys()"); /* A comparison can call __toString. */
    Element element;
    FOREACH_ELEMENT(Z_ARRVAL_P(array), element) {
        if (!wanted || matches(wanted, element.value, strict)) {
            zval key;
            element_key(&element, &key);
            zval_add_ref(zend_hash_next_index_insert_new(Z_ARRVAL_P(return_value), &key));
        }
    }
    ZEND_HASH_FOREACH_END();
    runtime_let_go();
}

static PHP_FUNCTION(array_values) {
    zval *array;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY(array)
    ZEND_PARSE_PARAMETERS_END();

    HashTable *table = Z_ARRVAL_P(array);
    uint32_t count = zend_hash_num_elements(table);
    if (count == 0) {
        RETURN_EMPTY_ARRAY();
    }
    if (HT_IS_PACKED(table) && HT_IS_WITHOUT_HOLES(table) &&
        zend_hash_next_free_element(table) == count) {
        RETURN_COPY(array);
    }
    array_init_size(return_value, count);
    zval *value;
    ZEND_HASH_FOREACH_VAL(table, value) {
        copy_element(Z_ARRVAL_P(return_value), &(Element){.value = value}, false);
    }
    ZEND_HASH_FOREACH_END();
}

static PHP_FUNCTION(array_sum) {
    HashTable *array;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_HT(array)
    ZEND_PARSE_PARAMETERS_END();

    RETVAL_LONG(0);
    zval *value;
    ZEND_HASH_FOREACH_VAL(array, value) {
        zval sum;
        if (add_function(&sum, return_value, value) == SUCCESS) {
            RETVAL_COPY_VALUE(&sum);
        } else {
            zend_clear_exception();
            zend_error(E_WARNING, "array_sum(): Addition is not supported on type %s",
                       zend_zval_type_name(value));
        }
    }
    ZEND_HASH_FOREACH_END();
}

ZEND_BEGIN_ARG_INFO_EX(count_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, value)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, mode, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(in_array_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(0, needle)
    ZEND_ARG_INFO(0, haystack)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, strict, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(array_key_exists_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(0, key)
    ZEND_ARG_INFO(0, array)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(array_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, array)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(array_keys_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, array)
    ZEND_ARG_INFO(0, filter_value)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, strict, "false")
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry array_reading_functions[] = {
    PHP_FE(count, count_arginfo)
    PHP_FE(in_array, in_array_arginfo)
    PHP_FE(array_key_exists, array_key_exists_arginfo)
    PHP_FE(array_is_list, array_arginfo)
    PHP_FE(array_key_first, array_arginfo)
    PHP_FE(array_key_last, array_arginfo)
    PHP_FE(array_values, array_arginfo)
    PHP_FE(array_sum, array_arginfo)
    PHP_FE(array_keys, array_keys_arginfo)
    PHP_FE_END
};
// clang-format on
