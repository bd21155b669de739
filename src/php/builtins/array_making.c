/* Functions that build a new array. Its values are shared with their source, never duplicated. */
#include "php/builtins/builtins.h"

static PHP_FUNCTION(array_fill) {
    zend_long start;
    zend_long count;
    zval *value;
    ZEND_PARSE_PARAMETERS_START(3, 3)
        Z_PARAM_LONG(start)
        Z_PARAM_LONG(count)
        Z_PARAM_ZVAL(value)
    ZEND_PARSE_PARAMETERS_END();

    if (count < 0 || count > INT32_MAX) {
        zend_argument_value_error(2, count < 0 ? "must be greater than or equal to 0"
                                               : "is too large");
        RETURN_THROWS();
    }
    if (count == 0) {
        RETURN_EMPTY_ARRAY();
    }
    if (start > ZEND_LONG_MAX - (count - 1)) {
        throw_next_index_taken();
        RETURN_THROWS();
    }
    bool is_packed = start >= 0 && start < count; /* More than half of it will be filled. */
    uint32_t size = (uint32_t)(is_packed ? start + count : count);
    array_init_size(return_value, size);
    zend_hash_extend(Z_ARRVAL_P(return_value), size, is_packed);
    for (zend_long i = 0; i < count; i++) {
        copy_element(Z_ARRVAL_P(return_value), &(Element){.index = start + i, .value = value},
                     true);
    }
}

static PHP_FUNCTION(array_slice) {
    HashTable *array;
    Span span = {0};
    bool to_the_end = true;
    bool preserve_keys = false;
    ZEND_PARSE_PARAMETERS_START(2, 4)
        Z_PARAM_ARRAY_HT(array)
        Z_PARAM_LONG(span.offset)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG_OR_NULL(span.length, to_the_end)
        Z_PARAM_BOOL(preserve_keys)
    ZEND_PARSE_PARAMETERS_END();

    span.length = to_the_end ? ZEND_LONG_MAX : span.length;
    span = clamp_span(span, zend_hash_num_elements(array));
    if (span.length == 0) {
        RETURN_EMPTY_ARRAY();
    }
    array_init_size(return_value, (uint32_t)span.length);
    /* Without holes, a position is a count of elements, and the walk can start at the offset. */
    HashPosition position = HT_IS_WITHOUT_HOLES(array) ? (HashPosition)span.offset : 0;
    for (zend_long seen = position; seen < span.offset + span.length; position++) {
        Element element = element_at(array, position);
        if (!Z_ISUNDEF_P(element.value) && seen++ >= span.offset) {
            copy_element(Z_ARRVAL_P(return_value), &element, preserve_keys);
        }
    }
}

static PHP_FUNCTION(array_reverse) {
    HashTable *array;
    bool preserve_keys = false;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_ARRAY_HT(array)
        Z_PARAM_OPTIONAL
        Z_PARAM_BOOL(preserve_keys)
    ZEND_PARSE_PARAMETERS_END();

    array_init_size(return_value, zend_hash_num_elements(array));
    if (HT_IS_PACKED(array) && !preserve_keys) {
        zend_hash_real_init_packed(Z_ARRVAL_P(return_value));
    }
    Element element;
    ZEND_HASH_REVERSE_FOREACH_KEY_VAL(array, element.index, element.key, element.value) {
        copy_element(Z_ARRVAL_P(return_value), &element, preserve_keys);
    }
    ZEND_HASH_FOREACH_END();
}

/* Whether merging would leave every key of `array` as it is. */
static bool needs_no_renumbering(const HashTable *array) {
    if (HT_IS_PACKED(array)) {
        return HT_IS_WITHOUT_HOLES(array);
    }
    zend_string *key;
    ZEND_HASH_FOREACH_STR_KEY(array, key) {
        if (!key) {
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

/* @return Which of two arrays is their merge already, because the other is empty; or NULL. */
static zval *merged_already(zval *first, zval *second) {
    zval *rest = zend_hash_num_elements(Z_ARRVAL_P(first)) == 0    ? second
                 : zend_hash_num_elements(Z_ARRVAL_P(second)) == 0 ? first
                                                                   : NULL;
    return rest && needs_no_renumbering(Z_ARRVAL_P(rest)) ? rest : NULL;
}

/* A list that only the argument holds, such as the result of a call, needs no copy. */
static bool can_grow_in_place(const zval *array) {
    return Z_REFCOUNTED_P(array) && Z_REFCOUNT_P(array) == 1 && HT_IS_PACKED(Z_ARRVAL_P(array)) &&
           HT_IS_WITHOUT_HOLES(Z_ARRVAL_P(array));
}

/* Stores in `result` the first of `arrays`, renumbered, with room for them all. */
static void start_merge(zval *result, zval *arrays, uint32_t count) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += zend_hash_num_elements(Z_ARRVAL(arrays[i]));
    }
    uint32_t size = total < UINT32_MAX ? (uint32_t)total : UINT32_MAX;
    HashTable *first = Z_ARRVAL(arrays[0]);
    if (can_grow_in_place(&arrays[0])) {
        zend_hash_extend(first, size, true);
        ZVAL_COPY_VALUE(result, &arrays[0]);
        ZVAL_NULL(&arrays[0]);
    } else {
        init_array_like(result, size, first);
        php_array_merge(Z_ARRVAL_P(result), first);
    }
}

static PHP_FUNCTION(array_merge) {
    zval *arrays;
    uint32_t count;
    ZEND_PARSE_PARAMETERS_START(0, -1)
        Z_PARAM_VARIADIC('*', arrays, count)
    ZEND_PARSE_PARAMETERS_END();

    if (count == 0) {
        RETURN_EMPTY_ARRAY();
    }
    if (!all_are_arrays(arrays, count, 1)) {
        RETURN_THROWS();
    }
    zval *shared = count == 2 ? merged_already(&arrays[0], &arrays[1]) : NULL;
    if (shared) {
        RETURN_COPY(shared);
    }
    start_merge(return_value, arrays, count);
    for (uint32_t i = 1; i < count; i++) {
        php_array_merge(Z_ARRVAL_P(return_value), Z_ARRVAL(arrays[i]));
    }
}

ZEND_BEGIN_ARG_INFO_EX(array_fill_arginfo, 0, 0, 3)
    ZEND_ARG_INFO(0, start_index)
    ZEND_ARG_INFO(0, count)
    ZEND_ARG_INFO(0, value)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(array_slice_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(0, array)
    ZEND_ARG_INFO(0, offset)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, length, "null")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, preserve_keys, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(array_reverse_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, array)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, preserve_keys, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(array_merge_arginfo, 0, 0, 0)
    ZEND_ARG_VARIADIC_INFO(0, arrays)
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry array_making_functions[] = {
    PHP_FE(array_fill, array_fill_arginfo)
    PHP_FE(array_slice, array_slice_arginfo)
    PHP_FE(array_reverse, array_reverse_arginfo)
    PHP_FE(array_merge, array_merge_arginfo)
    PHP_FE_END
};
// clang-format on
