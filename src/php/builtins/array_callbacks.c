/*
 * Functions that call back for each element.
 *
 * An array that is passed by value cannot change meanwhile: the argument holds a count of it, so a
 * callback that writes to the variable gets a copy. array_walk() has no such shelter.
 */
#include "php/builtins/builtins.h"

static void map_one(Callback *callback, HashTable *array, zval *return_value) {
    init_array_like(return_value, zend_hash_num_elements(array), array);
    Element element;
    FOREACH_ELEMENT(array, element) {
        zval mapped;
        if (!callback_call(callback, element.value, 1, &mapped)) {
            return;
        }
        element.value = &mapped;
        move_element(Z_ARRVAL_P(return_value), &element, true);
    }
    ZEND_HASH_FOREACH_END();
}

/* Stores in `row` a list of the next element of each array, or null where one has run out. */
static void next_row(zval *row, zval *arrays, HashPosition *positions, uint32_t count) {
    array_init_size(row, count);
    for (uint32_t i = 0; i < count; i++) {
        zval *value = zend_hash_get_current_data_ex(Z_ARRVAL(arrays[i]), &positions[i]);
        if (value) {
            Z_TRY_ADDREF_P(zend_hash_next_index_insert_new(Z_ARRVAL_P(row), value));
            zend_hash_move_forward_ex(Z_ARRVAL(arrays[i]), &positions[i]);
        } else {
            add_next_index_null(row);
        }
    }
}

/* Replaces `row` by what the callback makes of its elements. */
static bool map_row(Callback *callback, zval *row) {
    zval arguments = *row;
    runtime_hold(&arguments, "arguments of the callback");
    bool has_result = callback_call(callback, Z_ARRVAL(arguments)->arPacked,
                                    zend_hash_num_elements(Z_ARRVAL(arguments)), row);
    runtime_let_go();
    zval_ptr_dtor(&arguments);
    return has_result;
}

static void map_side_by_side(Callback *callback, zval *arrays, uint32_t count, zval *return_value) {
    uint32_t longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t length = zend_hash_num_elements(Z_ARRVAL(arrays[i]));
        longest = length > longest ? length : longest;
    }
    array_init_size(return_value, longest);
    HashPosition *positions = ecalloc(count, sizeof *positions);
    for (uint32_t i = 0; i < longest; i++) {
        zval row;
        next_row(&row, arrays, positions, count);
        if (ZEND_FCI_INITIALIZED(callback->info) && !map_row(callback, &row)) {
            break;
        }
        add_next_index_zval(return_value, &row);
    }
    efree(positions);
}

static PHP_FUNCTION(array_map) {
    Callback callback = {0};
    zval *arrays;
    uint32_t count;
    ZEND_PARSE_PARAMETERS_START(2, -1)
        Z_PARAM_FUNC_OR_NULL(callback.info, callback.cache)
        Z_PARAM_VARIADIC('+', arrays, count)
    ZEND_PARSE_PARAMETERS_END();

    if (!all_are_arrays(arrays, count, 2)) {
        RETURN_THROWS();
    }
    HashTable *first = Z_ARRVAL(arrays[0]);
    if (count == 1 &&
        (!ZEND_FCI_INITIALIZED(callback.info) || zend_hash_num_elements(first) == 0)) {
        RETURN_COPY(&arrays[0]);
    }
    runtime_hold(return_value, "result of array_map()");
    if (count == 1) {
        map_one(&callback, first, return_value);
    } else {
        map_side_by_side(&callback, arrays, count, return_value);
    }
    runtime_let_go();
}

static bool passes_filter(Callback *callback, const Element *element, zend_long mode) {
    if (!ZEND_FCI_INITIALIZED(callback->info)) {
        return zend_is_true(element->value);
    }
    zval value_and_key[2];
    ZVAL_COPY_VALUE(&value_and_key[0], element->value);
    element_key(element, &value_and_key[1]);
    zval *first = &value_and_key[mode == ARRAY_FILTER_USE_KEY];
    zval answer;
    if (!callback_call(callback, first, mode == ARRAY_FILTER_USE_BOTH ? 2 : 1, &answer)) {
        return false;
    }
    bool passes = zend_is_true(&answer);
    zval_ptr_dtor(&answer);
    return passes;
}

static PHP_FUNCTION(array_filter) {
    HashTable *array;
    Callback callback = {0};
    zend_long mode = 0;
    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_ARRAY_HT(array)
        Z_PARAM_OPTIONAL
        Z_PARAM_FUNC_OR_NULL(callback.info, callback.cache)
        Z_PARAM_LONG(mode)
    ZEND_PARSE_PARAMETERS_END();

    if (zend_hash_num_elements(array) == 0) {
        RETURN_EMPTY_ARRAY();
    }
    array_init(return_value);
    runtime_hold(return_value, "result of array_filter()");
    Element element;
    FOREACH_ELEMENT(array, element) {
        if (!EG(exception) && passes_filter(&callback, &element, mode)) {
            copy_element(Z_ARRVAL_P(return_value), &element, true);
        }
    }
    ZEND_HASH_FOREACH_END();
    runtime_let_go();
}

static PHP_FUNCTION(array_reduce) {
    HashTable *array;
    Callback callback;
    zval *initial = NULL;
    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_ARRAY_HT(array)
        Z_PARAM_FUNC(callback.info, callback.cache)
        Z_PARAM_OPTIONAL
        Z_PARAM_ZVAL(initial)
    ZEND_PARSE_PARAMETERS_END();

    if (initial) {
        RETVAL_COPY(initial);
    }
    runtime_hold(return_value, "carry of array_reduce()");
    zval *value;
    ZEND_HASH_FOREACH_VAL(array, value) {
        zval arguments[] = {*return_value, *value};
        zval carry;
        if (!callback_call(&callback, arguments, 2, &carry)) {
            break;
        }
        if (Z_ISREF(carry)) {
            zend_unwrap_reference(&carry);
        }
        assign_to_variable(return_value, &carry);
    }
    ZEND_HASH_FOREACH_END();
    runtime_let_go();
}

static bool is_typed_property(const zval *container, zval *slot) {
    zend_property_info *property = zend_get_property_info_for_slot(Z_OBJ_P(container), slot);
    return property && property->mzv_type_name;
}

/* Makes the value at `slot` a reference, and stores a count of it in `argument`. */
static void bind_element(zval *argument, zval *slot, const zval *container,
                         const Callback *callback) {
    if (Z_TYPE_P(slot) != IS_INDIRECT || !is_typed_property(container, Z_INDIRECT_P(slot))) {
        ZVAL_DEINDIRECT(slot);
        ZVAL_MAKE_REF(slot);
        ZVAL_COPY(argument, slot);
        return;
    }
    const zend_function *function = callback->cache.function_handler;
    bool has_parameter = function->common.num_args || function->common.fn_flags & ZEND_ACC_VARIADIC;
    if (has_parameter && ZEND_ARG_SEND_MODE(function->common.arg_info)) {
        runtime_refuse("a reference to a typed property is");
    }
    ZVAL_COPY(argument, Z_INDIRECT_P(slot));
}

/* Calls back for the element at the iterator, and moves that on. @return false past the end. */
static bool walk_one(zval *container, uint32_t iterator, Callback *callback, const zval *extra) {
    HashPosition position = Z_TYPE_P(container) == IS_ARRAY
                                ? zend_hash_iterator_pos_ex(iterator, container)
                                : zend_hash_iterator_pos(iterator, Z_OBJPROP_P(container));
    HashTable *table = HASH_OF(container);
    if (GC_REFCOUNT(table) > 1) {
        HT_ALLOW_COW_VIOLATION(table); /* PHP writes to a shared table here, as in `foreach`. */
    }
    zval *slot = zend_hash_get_current_data_ex(table, &position);
    if (!slot) {
        return false;
    }
    zval arguments[3];
    zend_hash_get_current_key_zval_ex(table, &arguments[1], &position);
    zend_hash_move_forward_ex(table, &position);
    mzv_hash_iterator_seek(iterator, position);
    if (Z_TYPE_P(slot) != IS_INDIRECT || !Z_ISUNDEF_P(Z_INDIRECT_P(slot))) {
        bind_element(&arguments[0], slot, container, callback);
        ZVAL_COPY_VALUE(&arguments[2], extra ? extra : &arguments[1]);
        runtime_hold(&arguments[0], "element of array_walk()");
        runtime_hold(&arguments[1], "key of array_walk()");
        zval ignored;
        callback_call(callback, arguments, extra ? 3 : 2, &ignored);
        zval_ptr_dtor(&ignored);
        runtime_let_go();
        runtime_let_go();
        zval_ptr_dtor(&arguments[0]);
    }
    zval_ptr_dtor(&arguments[1]);
    return true;
}

static PHP_FUNCTION(array_walk) {
    zval *container;
    Callback callback;
    zval *extra = NULL;
    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_ARRAY_OR_OBJECT_EX(container, false, true)
        Z_PARAM_FUNC(callback.info, callback.cache)
        Z_PARAM_OPTIONAL
        Z_PARAM_ZVAL(extra)
    ZEND_PARSE_PARAMETERS_END();

    zval held = {0}; /* PHP holds a count of the extra argument, and a callback can see that. */
    if (extra) {
        ZVAL_COPY(&held, extra);
    }
    runtime_hold(&held, "extra argument of array_walk()");
    uint32_t iterator = zend_hash_iterator_add(HASH_OF(container), 0);
    while (!EG(exception) && walk_one(container, iterator, &callback, extra)) {
        if (Z_TYPE_P(container) != IS_ARRAY && Z_TYPE_P(container) != IS_OBJECT) {
            zend_type_error("Iterated value is no longer an array or object");
        }
    }
    zend_hash_iterator_del(iterator);
    runtime_let_go();
    zval_ptr_dtor(&held);
    RETURN_TRUE;
}

ZEND_BEGIN_ARG_INFO_EX(array_map_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(0, callback)
    ZEND_ARG_INFO(0, array)
    ZEND_ARG_VARIADIC_INFO(0, arrays)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(array_filter_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, array)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, callback, "null")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, mode, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(array_reduce_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(0, array)
    ZEND_ARG_INFO(0, callback)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, initial, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(array_walk_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(ZEND_SEND_BY_REF, array)
    ZEND_ARG_INFO(0, callback)
    ZEND_ARG_INFO(0, arg)
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry array_callback_functions[] = {
    PHP_FE(array_map, array_map_arginfo)
    PHP_FE(array_filter, array_filter_arginfo)
    PHP_FE(array_reduce, array_reduce_arginfo)
    PHP_FE(array_walk, array_walk_arginfo)
    PHP_FE_END
};
// clang-format on
