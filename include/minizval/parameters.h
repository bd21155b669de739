/**
 * @file
 * Reading a function's arguments into C variables.
 *
 *     zend_string *text;
 *     zend_long times = 2;
 *     ZEND_PARSE_PARAMETERS_START(1, 2)
 *         Z_PARAM_STR(text)
 *         Z_PARAM_OPTIONAL
 *         Z_PARAM_LONG(times)
 *     ZEND_PARSE_PARAMETERS_END();
 *
 * If the arguments do not fit, this throws and returns from the function. coercion.h says what
 * fits. Everything that it stores is **borrowed** from the frame: take a count of what must outlive
 * the call. Parsing stops at the first optional argument that is missing, so give those variables
 * their defaults beforehand.
 */
#ifndef MINIZVAL_PARAMETERS_H
#define MINIZVAL_PARAMETERS_H

#include <minizval/callable.h>
#include <minizval/coercion.h>

MZV_BEGIN_DECLARATIONS

/**
 * The same job from a string. Each letter takes the addresses of its variables, which then borrow.
 *
 * | Letter | Variables              | Letter | Variables                                      |
 * |--------|------------------------|--------|------------------------------------------------|
 * | l      | zend_long              | z      | zval *, of any type                            |
 * | d      | double                 | a o r  | zval *: an array, an object, a resource        |
 * | b      | bool                   | h      | HashTable *                                    |
 * | n      | zval *: a number       | O      | zval *, and then the class itself              |
 * | S      | zend_string *          | f      | ::zend_fcall_info, ::zend_fcall_info_cache     |
 * | s      | char *, size_t         | * +    | zval *, uint32_t: any number, or at least one  |
 *
 * Letters after `|` are optional. `!` after a letter allows null, which is stored as NULL; `l`, `d`
 * and `b` then take a bool as well. `/` looks through a reference and separates an array.
 *
 * @param count  ZEND_NUM_ARGS().
 * @return FAILURE, with an exception pending, if the arguments do not fit.
 */
MZV_API zend_result zend_parse_parameters(uint32_t count, const char *letters, ...);

/** Inside a function with no parameters: FAILURE, with an exception pending, if it got any. */
#define zend_parse_parameters_none() zend_parse_parameters(ZEND_NUM_ARGS(), "")

/**
 * zend_fcall_info_init() for an argument, which is borrowed. It throws nothing. With `allow_null`,
 * null empties `call` and `cache`. On failure `*error` receives an owned reason to efree().
 */
MZV_API bool zend_parse_arg_func(zval *argument, zend_fcall_info *call,
                                 zend_fcall_info_cache *cache, bool allow_null, char **error,
                                 bool unused);

/** @cond */
MZV_API void mzv_refuse_count(uint32_t given, uint32_t least, uint32_t most);
MZV_API void mzv_refuse_extra_names(void);
/** @endcond */

/** One argument on its way to a variable. */
typedef struct {
    zval *value;     ///< Borrowed from the frame.
    uint32_t number; ///< Its position, from 1.
} mzv_argument;

/** @name The functions behind the macros
 *  Each stores a borrowed result, or throws and returns false. An `is_null` that is not NULL allows
 *  null, and receives whether it was given.
 *  @{ */

/** Reads an int. */
static inline bool mzv_parse_long(mzv_argument argument, zend_long *result, bool *is_null) {
    if (is_null && (*is_null = Z_TYPE_P(argument.value) == IS_NULL)) {
        *result = 0;
    } else if (EXPECTED(Z_TYPE_P(argument.value) == IS_LONG)) {
        *result = Z_LVAL_P(argument.value);
    } else {
        return mzv_coerce_long(argument.value, argument.number, is_null ? "?int" : "int", result);
    }
    return true;
}

/** Reads a float. */
static inline bool mzv_parse_double(mzv_argument argument, double *result, bool *is_null) {
    if (is_null && (*is_null = Z_TYPE_P(argument.value) == IS_NULL)) {
        *result = 0;
    } else if (EXPECTED(Z_TYPE_P(argument.value) == IS_DOUBLE)) {
        *result = Z_DVAL_P(argument.value);
    } else {
        const char *type = is_null ? "?float" : "float";
        return mzv_coerce_double(argument.value, argument.number, type, result);
    }
    return true;
}

/** Reads a bool. */
static inline bool mzv_parse_bool(mzv_argument argument, bool *result, bool *is_null) {
    uint8_t type = Z_TYPE_P(argument.value);
    if ((is_null && (*is_null = type == IS_NULL)) || type == IS_TRUE || type == IS_FALSE) {
        *result = type == IS_TRUE;
        return true;
    }
    return mzv_coerce_bool(argument.value, argument.number, is_null ? "?bool" : "bool", result);
}

/** Reads an int or a float. */
static inline bool mzv_parse_number(mzv_argument argument, zval **result, bool allow_null) {
    uint8_t type = Z_TYPE_P(argument.value);
    *result = allow_null && type == IS_NULL ? NULL : argument.value;
    return !*result || type == IS_LONG || type == IS_DOUBLE ||
           mzv_coerce_to_number(argument.value, argument.number,
                                allow_null ? "int|float|null" : "int|float");
}

/** Reads a string. `type` is the parameter's type, for messages; with a leading `?` null will do.
 */
static inline bool mzv_parse_string(mzv_argument argument, zend_string **result, const char *type) {
    if (type[0] == '?' && Z_TYPE_P(argument.value) == IS_NULL) {
        *result = NULL;
        return true;
    }
    if (UNEXPECTED(Z_TYPE_P(argument.value) != IS_STRING) &&
        !mzv_coerce_to_string(argument.value, argument.number, type)) {
        return false;
    }
    *result = Z_STR_P(argument.value);
    return true;
}

/** Reads a string as bytes and a length. */
static inline bool mzv_parse_bytes(mzv_argument argument, char **bytes, size_t *length,
                                   const char *type) {
    zend_string *string;
    if (!mzv_parse_string(argument, &string, type)) {
        return false;
    }
    *bytes = string ? ZSTR_VAL(string) : NULL;
    *length = string ? ZSTR_LEN(string) : 0;
    return true;
}

/** Reads a value that is never coerced, if it `fits`. `type` is as for mzv_parse_string(). */
static inline bool mzv_parse_if(bool fits, mzv_argument argument, zval **result, const char *type) {
    if (EXPECTED(fits)) {
        *result = argument.value;
    } else if (type[0] == '?' && Z_TYPE_P(argument.value) == IS_NULL) {
        *result = NULL;
    } else {
        mzv_refuse_type(argument.value, argument.number, type);
        return false;
    }
    return true;
}

/** Looks through a reference and separates an array, so that the function may write to it. */
static inline void mzv_make_writable(mzv_argument *argument) {
    ZVAL_DEREF(argument->value);
    if (Z_TYPE_P(argument->value) == IS_ARRAY) {
        SEPARATE_ARRAY(argument->value);
    }
}

/** Reads an array, or with `or_object` either that or an object. */
static inline bool mzv_parse_array(mzv_argument argument, zval **result, bool allow_null,
                                   bool separate, bool or_object) {
    if (separate) {
        mzv_make_writable(&argument);
    }
    uint8_t type = Z_TYPE_P(argument.value);
    bool fits = type == IS_ARRAY || (or_object && type == IS_OBJECT);
    return mzv_parse_if(fits, argument, result, allow_null ? "?array" : "array");
}

/** Reads an array as a table. */
static inline bool mzv_parse_table(mzv_argument argument, HashTable **result, bool allow_null) {
    zval *array;
    if (!mzv_parse_array(argument, &array, allow_null, false, false)) {
        return false;
    }
    *result = array ? Z_ARR_P(array) : NULL;
    return true;
}

/** Reads an array or a string, and stores NULL for the other. */
static inline bool mzv_parse_table_or_string(mzv_argument argument, HashTable **table,
                                             zend_string **string) {
    *table = Z_TYPE_P(argument.value) == IS_ARRAY ? Z_ARR_P(argument.value) : NULL;
    *string = NULL;
    return *table || mzv_parse_string(argument, string, "array|string");
}

/** Reads an object: of `ce`, unless that is NULL. */
MZV_API bool mzv_parse_object(mzv_argument argument, zval **result, const zend_class_entry *ce,
                              bool allow_null);

/** Reads a resource, open or closed. */
MZV_API bool mzv_parse_resource(mzv_argument argument, zval **result, bool allow_null);

/** Reads a callable. */
MZV_API bool mzv_parse_callable(mzv_argument argument, zend_fcall_info *call,
                                zend_fcall_info_cache *cache, bool allow_null);

/** @} */

// clang-format off
/** Opens the list, for `least` to `most` arguments. A `most` of -1 means any number. */
#define ZEND_PARSE_PARAMETERS_START(least, most)                                                   \
    do {                                                                                           \
        const uint32_t mzv_given = ZEND_NUM_ARGS(), mzv_least = (least);                           \
        const uint32_t mzv_most = (uint32_t)(most);                                                \
        mzv_argument mzv_next __attribute__((unused)) = {NULL, 0};                                 \
        bool mzv_optional __attribute__((unused)) = false, mzv_failed = false;                     \
        if (UNEXPECTED(mzv_given < mzv_least || mzv_given > mzv_most)) {                           \
            mzv_refuse_count(mzv_given, mzv_least, mzv_most);                                      \
            return;                                                                                \
        }                                                                                          \
        do {

/** Closes the list. */
#define ZEND_PARSE_PARAMETERS_END()                                                                \
        } while (0);                                                                               \
        if (UNEXPECTED(mzv_failed)) { return; }                                                    \
    } while (0)

/** The whole list, for a function with no parameters. */
#define ZEND_PARSE_PARAMETERS_NONE() ZEND_PARSE_PARAMETERS_START(0, 0) ZEND_PARSE_PARAMETERS_END()

/** The parameters after this may be left out. */
#define Z_PARAM_OPTIONAL mzv_optional = true;

/** @cond */
/* If a failure returned at once, clang would warn that the first `break` leaves variables unset. */
#define MZV_PARAMETER(parse)                                                                       \
    if (mzv_optional && mzv_next.number == mzv_given) { break; }                                   \
    mzv_next.value = EX(mzv_arguments) + mzv_next.number++;                                        \
    if (UNEXPECTED(!(parse))) { mzv_failed = true; break; }
/** @endcond */

/** @name One parameter
 *  @{ */
/** Stores the next argument, borrowed, in `to`. The `_OR_NULL` forms store NULL for null. */
#define Z_PARAM_ZVAL(to) MZV_PARAMETER(mzv_parse_if(true, mzv_next, &(to), "mixed"))
#define Z_PARAM_LONG(to) MZV_PARAMETER(mzv_parse_long(mzv_next, &(to), NULL))
#define Z_PARAM_LONG_OR_NULL(to, is_null) MZV_PARAMETER(mzv_parse_long(mzv_next, &(to), &(is_null)))
#define Z_PARAM_DOUBLE(to) MZV_PARAMETER(mzv_parse_double(mzv_next, &(to), NULL))
#define Z_PARAM_NUMBER(to) MZV_PARAMETER(mzv_parse_number(mzv_next, &(to), false))
#define Z_PARAM_BOOL(to) MZV_PARAMETER(mzv_parse_bool(mzv_next, &(to), NULL))
#define Z_PARAM_STR(to) MZV_PARAMETER(mzv_parse_string(mzv_next, &(to), "string"))
#define Z_PARAM_STR_OR_NULL(to) MZV_PARAMETER(mzv_parse_string(mzv_next, &(to), "?string"))
#define Z_PARAM_STRING(to, length)                                                                 \
    MZV_PARAMETER(mzv_parse_bytes(mzv_next, &(to), &(length), "string"))
#define Z_PARAM_ARRAY(to) Z_PARAM_ARRAY_EX(to, false, false)
#define Z_PARAM_ARRAY_OR_NULL(to) Z_PARAM_ARRAY_EX(to, true, false)
#define Z_PARAM_ARRAY_HT(to) MZV_PARAMETER(mzv_parse_table(mzv_next, &(to), false))
#define Z_PARAM_ARRAY_HT_OR_NULL(to) MZV_PARAMETER(mzv_parse_table(mzv_next, &(to), true))
#define Z_PARAM_ARRAY_HT_OR_STR(table, string)                                                     \
    MZV_PARAMETER(mzv_parse_table_or_string(mzv_next, &(table), &(string)))
#define Z_PARAM_OBJECT(to) Z_PARAM_OBJECT_OF_CLASS(to, NULL)
#define Z_PARAM_OBJECT_OR_NULL(to) MZV_PARAMETER(mzv_parse_object(mzv_next, &(to), NULL, true))
#define Z_PARAM_OBJECT_OF_CLASS(to, ce) MZV_PARAMETER(mzv_parse_object(mzv_next, &(to), ce, false))
#define Z_PARAM_OBJ(to) Z_PARAM_OBJECT(mzv_next.value) (to) = Z_OBJ_P(mzv_next.value);
#define Z_PARAM_RESOURCE(to) MZV_PARAMETER(mzv_parse_resource(mzv_next, &(to), false))
#define Z_PARAM_FUNC(call, cache)                                                                  \
    MZV_PARAMETER(mzv_parse_callable(mzv_next, &(call), &(cache), false))
#define Z_PARAM_FUNC_OR_NULL(call, cache)                                                          \
    MZV_PARAMETER(mzv_parse_callable(mzv_next, &(call), &(cache), true))
/** @} */

/** An array, borrowed. With `separate`, the one inside a reference, ready to be written to. */
#define Z_PARAM_ARRAY_EX(to, allow_null, separate)                                                 \
    MZV_PARAMETER(mzv_parse_array(mzv_next, &(to), allow_null, separate, false))

/** Z_PARAM_ARRAY_EX() that also accepts an object. */
#define Z_PARAM_ARRAY_OR_OBJECT_EX(to, allow_null, separate)                                       \
    MZV_PARAMETER(mzv_parse_array(mzv_next, &(to), allow_null, separate, true))

/** @cond */
#define MZV_REMAINING(first, count)                                                                \
    (count) = mzv_given - mzv_next.number;                                                         \
    (first) = (count) ? EX(mzv_arguments) + mzv_next.number : NULL;
/** @endcond */

/** The remaining arguments, borrowed: `count` zvals at `first`, or NULL. Extra named arguments are
 *  an error. `unused` is '*' or '+'. */
#define Z_PARAM_VARIADIC(unused, first, count)                                                     \
    MZV_REMAINING(first, count)                                                                    \
    if (UNEXPECTED(EX(extra_named_params))) { mzv_refuse_extra_names(); return; }

/** Z_PARAM_VARIADIC() that stores the extra named arguments in `named`: borrowed, or NULL. */
#define Z_PARAM_VARIADIC_WITH_NAMED(first, count, named)                                           \
    MZV_REMAINING(first, count)                                                                    \
    (named) = EX(extra_named_params);
// clang-format on

MZV_END_DECLARATIONS

#endif
