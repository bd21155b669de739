/* The internal pointer. It is stored in the table, so moving it separates a shared array. */
#include "php/builtins/builtins.h"

typedef zend_result (*Move)(HashTable *table);

static void parse_container(zend_execute_data *execute_data, bool separate, zval **container) {
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_OR_OBJECT_EX(*container, false, separate)
    ZEND_PARSE_PARAMETERS_END();
}

/* @return The table of the one argument, borrowed; NULL if an exception is pending. */
static HashTable *table_of_argument(zend_execute_data *execute_data, bool moves) {
    zval *container = NULL;
    parse_container(execute_data, moves, &container);
    if (!container) {
        return NULL;
    }
    if (Z_TYPE_P(container) == IS_ARRAY) {
        return Z_ARRVAL_P(container);
    }
    const char *name = running_function_name();
    zend_error(E_DEPRECATED, "%s(): Calling %s() on an object is deprecated", name, name);
    return moves ? table_for_writing(container) : Z_OBJPROP_P(container);
}

/* Moves on past declared properties that are unset. @return The value there, borrowed; or NULL. */
static zval *settle(HashTable *table, Move move) {
    for (zval *value; (value = zend_hash_get_current_data(table)); move(table)) {
        ZVAL_DEINDIRECT(value);
        if (!Z_ISUNDEF_P(value)) {
            return value;
        }
    }
    return NULL;
}

static void return_current(HashTable *table, Move move, zval *return_value) {
    zval *value = settle(table, move);
    if (!value) {
        RETURN_FALSE;
    }
    RETURN_COPY_DEREF(value);
}

static PHP_FUNCTION(current) {
    HashTable *table = table_of_argument(execute_data, false);
    if (table) {
        return_current(table, zend_hash_move_forward, return_value);
    }
}

static PHP_FUNCTION(key) {
    HashTable *table = table_of_argument(execute_data, false);
    if (table && settle(table, zend_hash_move_forward)) {
        zend_hash_get_current_key_zval(table, return_value);
    }
}

/* Jumps if `jump` is given, and otherwise moves once. */
static void move_pointer(INTERNAL_FUNCTION_PARAMETERS, void (*jump)(HashTable *table), Move move) {
    HashTable *table = table_of_argument(execute_data, true);
    if (!table) {
        RETURN_THROWS();
    }
    if (jump) {
        jump(table);
    } else {
        move(table);
    }
    if (runtime_is_result_used()) {
        return_current(table, move, return_value);
    }
}

static PHP_FUNCTION(next) {
    move_pointer(execute_data, return_value, NULL, zend_hash_move_forward);
}

static PHP_FUNCTION(prev) {
    move_pointer(execute_data, return_value, NULL, zend_hash_move_backwards);
}

static PHP_FUNCTION(reset) {
    move_pointer(execute_data, return_value, zend_hash_internal_pointer_reset,
                 zend_hash_move_forward);
}

static PHP_FUNCTION(end) {
    move_pointer(execute_data, return_value, zend_hash_internal_pointer_end,
                 zend_hash_move_backwards);
}

ZEND_BEGIN_ARG_INFO_EX(reading_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, array)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(moving_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(ZEND_SEND_BY_REF, array)
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry array_pointer_functions[] = {
    PHP_FE(current, reading_arginfo)
    PHP_FE(key, reading_arginfo)
    PHP_FE(next, moving_arginfo)
    PHP_FE(prev, moving_arginfo)
    PHP_FE(reset, moving_arginfo)
    PHP_FE(end, moving_arginfo)
    PHP_FE_END
};
// clang-format on
