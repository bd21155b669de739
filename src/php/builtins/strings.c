/* The string functions. Where the result would equal an argument, they share the argument. */
#include "php/builtins/builtins.h"

static PHP_FUNCTION(strlen) {
    zend_string *string;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(string)
    ZEND_PARSE_PARAMETERS_END();

    RETURN_LONG((zend_long)ZSTR_LEN(string));
}

static PHP_FUNCTION(str_repeat) {
    zend_string *string;
    zend_long times;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_STR(string)
        Z_PARAM_LONG(times)
    ZEND_PARSE_PARAMETERS_END();

    if (times < 0) {
        zend_argument_value_error(2, "must be greater than or equal to 0");
        RETURN_THROWS();
    }
    size_t length = ZSTR_LEN(string);
    if (length == 0 || times == 0) {
        RETURN_EMPTY_STRING();
    }
    zend_string *result = zend_string_safe_alloc(length, (size_t)times, 0, false);
    char *bytes = ZSTR_VAL(result);
    size_t total = ZSTR_LEN(result);
    memcpy(bytes, ZSTR_VAL(string), length);
    for (size_t done = length; done < total; done *= 2) { /* Each copy doubles what is there. */
        memcpy(bytes + done, bytes, done < total - done ? done : total - done);
    }
    bytes[total] = '\0';
    RETURN_STR(result);
}

static PHP_FUNCTION(strtoupper) {
    zend_string *string;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(string)
    ZEND_PARSE_PARAMETERS_END();

    RETVAL_STR_COPY(string);
    for (size_t i = 0; i < ZSTR_LEN(string); i++) {
        char byte = ZSTR_VAL(string)[i];
        if (byte >= 'a' && byte <= 'z') {
            SEPARATE_STRING(return_value);
            Z_STRVAL_P(return_value)[i] = (char)(byte - 'a' + 'A');
        }
    }
}

static zend_string *join(const zend_string *separator, HashTable *pieces) {
    if (zend_hash_num_elements(pieces) == 0) {
        return ZSTR_EMPTY_ALLOC();
    }
    smart_str text = {0};
    const zend_string *before = ZSTR_EMPTY_ALLOC();
    zval *piece;
    ZEND_HASH_FOREACH_VAL(pieces, piece) {
        zend_string *string = string_after(text.s, piece);
        if (zend_hash_num_elements(pieces) == 1) {
            return string;
        }
        smart_str_append(&text, before);
        smart_str_append(&text, string);
        zend_string_release(string);
        before = separator;
    }
    ZEND_HASH_FOREACH_END();
    return smart_str_extract(&text);
}

static void throw_missing_array(void) {
    zend_type_error("implode(): If argument #1 ($separator) is of type string, argument #2 "
                    "($array) must be of type array, null given");
}

/* The instruction that PHP compiles a direct call to has its own words for a wrong separator. */
static bool check_inlined_separator(zval *first, uint32_t count) {
    if (count == 1 && Z_TYPE_P(first) != IS_ARRAY) {
        throw_missing_array();
    } else if (count == 2 && Z_TYPE_P(first) != IS_STRING) {
        bool is_strict = EG(current_execute_data)->prev_execute_data->func->common.fn_flags &
                         ZEND_ACC_STRICT_TYPES;
        bool is_deprecated = Z_TYPE_P(first) == IS_NULL && !is_strict;
        mzv_coerce_to_string(first, 1, is_deprecated ? "array|string" : "string");
    }
    return !EG(exception);
}

static PHP_FUNCTION(implode) {
    if (runtime_is_inlined_call() &&
        !check_inlined_separator(ZEND_CALL_ARG(execute_data, 1), ZEND_NUM_ARGS())) {
        RETURN_THROWS();
    }
    HashTable *first_as_array = NULL;
    zend_string *separator = NULL;
    HashTable *pieces = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_ARRAY_HT_OR_STR(first_as_array, separator)
        Z_PARAM_OPTIONAL
        Z_PARAM_ARRAY_HT_OR_NULL(pieces)
    ZEND_PARSE_PARAMETERS_END();

    if (first_as_array && pieces) {
        zend_argument_type_error(1, "must be of type string, array given");
        RETURN_THROWS();
    }
    if (!first_as_array && !pieces) {
        throw_missing_array();
        RETURN_THROWS();
    }
    RETURN_STR(pieces ? join(separator, pieces) : join(ZSTR_EMPTY_ALLOC(), first_as_array));
}

ZEND_BEGIN_ARG_INFO_EX(string_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, string)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(str_repeat_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(0, string)
    ZEND_ARG_INFO(0, times)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(implode_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, separator)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, array, "null")
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry string_functions[] = {
    PHP_FE(strlen, string_arginfo)
    PHP_FE(strtoupper, string_arginfo)
    PHP_FE(str_repeat, str_repeat_arginfo)
    PHP_FE(implode, implode_arginfo)
    PHP_FE_END
};
// clang-format on
