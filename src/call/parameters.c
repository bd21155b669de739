/*
 * The parts of parameter parsing that are not worth inlining, and zend_parse_parameters(), which
 * reads the same list from a string and calls the same functions as the macros.
 */
#include <minizval/parameters.h>

#include "object/hooks.h"

#include <minizval/memory.h>
#include <minizval/smart_str.h>

void mzv_refuse_count(uint32_t given, uint32_t least, uint32_t most) {
    if (EG(exception)) {
        return;
    }
    const char *bound = given < least ? "at least" : "at most";
    uint32_t expected = given < least ? least : most;
    zend_string *name = mzv_running_function_name();
    zend_argument_count_error("%s() expects %s %u argument%s, %u given", ZSTR_VAL(name),
                              least == most ? "exactly" : bound, expected, expected == 1 ? "" : "s",
                              given);
    zend_string_release(name);
}

void mzv_refuse_extra_names(void) {
    zend_string *name = mzv_running_function_name();
    zend_argument_count_error("%s() does not accept unknown named parameters", ZSTR_VAL(name));
    zend_string_release(name);
}

bool mzv_parse_object(mzv_argument argument, zval **result, const zend_class_entry *ce,
                      bool allow_null) {
    zval *value = argument.value;
    if (Z_TYPE_P(value) == IS_OBJECT && (!ce || instanceof_function(Z_OBJCE_P(value), ce))) {
        *result = value;
        return true;
    }
    *result = NULL;
    if (allow_null && Z_TYPE_P(value) == IS_NULL) {
        return true;
    }
    zend_string *type =
        zend_strpprintf(0, "%s%s", allow_null ? "?" : "", ce ? ZSTR_VAL(ce->name) : "object");
    mzv_refuse_type(value, argument.number, ZSTR_VAL(type));
    zend_string_release(type);
    return false;
}

bool mzv_parse_resource(mzv_argument argument, zval **result, bool allow_null) {
    if (allow_null && Z_TYPE_P(argument.value) == IS_NULL) {
        *result = NULL;
        return true;
    }
    return mzv_parse_if(Z_TYPE_P(argument.value) == IS_RESOURCE, argument, result,
                        allow_null ? "resource or null" : "resource");
}

bool zend_parse_arg_func(zval *argument, zend_fcall_info *call, zend_fcall_info_cache *cache,
                         bool allow_null, char **error, bool unused) {
    (void)unused;
    if (allow_null && Z_TYPE_P(argument) == IS_NULL) {
        *call = empty_fcall_info;
        *cache = empty_fcall_info_cache;
        *error = NULL;
        return true;
    }
    return zend_fcall_info_init(argument, 0, call, cache, NULL, error) == SUCCESS;
}

bool mzv_parse_callable(mzv_argument argument, zend_fcall_info *call, zend_fcall_info_cache *cache,
                        bool allow_null) {
    char *reason;
    if (zend_parse_arg_func(argument.value, call, cache, allow_null, &reason, true)) {
        return true;
    }
    zend_argument_type_error(argument.number, "must be a valid callback%s, %s",
                             allow_null ? " or null" : "", reason);
    efree(reason);
    return false;
}

/* The list as a string */

/* How many arguments a list allows. */
typedef struct {
    uint32_t least;
    uint32_t single; /* Letters that take one argument each. */
    bool is_variadic;
} arity;

static arity measure(const char *letters) {
    arity list = {0};
    bool optional = false;
    for (const char *letter = letters; *letter; letter++) {
        if (*letter == '|') {
            optional = true;
        } else if (strchr("*+", *letter) && !list.is_variadic) {
            list.is_variadic = true;
            list.least += *letter == '+' && !optional;
        } else if (strchr("ldbnSszaorhOf", *letter)) {
            list.single++;
            list.least += !optional;
        } else if (!strchr("!/", *letter) || letter == letters) {
            zend_error_noreturn(E_ERROR, "zend_parse_parameters() cannot read \"%s\"", letters);
        }
    }
    return list;
}

static bool *null_flag(bool allow_null, va_list *to) {
    return allow_null ? va_arg(*to, bool *) : NULL;
}

/* Every letter has one variable, and some have a second. */
static bool parse_letter(char letter, mzv_argument argument, bool allow_null, va_list *to) {
    void *first = va_arg(*to, void *);
    const char *string_type = allow_null ? "?string" : "string";
    switch (letter) {
    case 'l':
        return mzv_parse_long(argument, first, null_flag(allow_null, to));
    case 'd':
        return mzv_parse_double(argument, first, null_flag(allow_null, to));
    case 'b':
        return mzv_parse_bool(argument, first, null_flag(allow_null, to));
    case 'n':
        return mzv_parse_number(argument, first, allow_null);
    case 'S':
        return mzv_parse_string(argument, first, string_type);
    case 's':
        return mzv_parse_bytes(argument, first, va_arg(*to, size_t *), string_type);
    case 'a':
        return mzv_parse_array(argument, first, allow_null, false, false);
    case 'h':
        return mzv_parse_table(argument, first, allow_null);
    case 'o':
        return mzv_parse_object(argument, first, NULL, allow_null);
    case 'O':
        return mzv_parse_object(argument, first, va_arg(*to, zend_class_entry *), allow_null);
    case 'r':
        return mzv_parse_resource(argument, first, allow_null);
    case 'f':
        return mzv_parse_callable(argument, first, va_arg(*to, zend_fcall_info_cache *),
                                  allow_null);
    default:
        *(zval **)first = allow_null && Z_TYPE_P(argument.value) == IS_NULL ? NULL : argument.value;
        return true;
    }
}

/* `letter` is followed by its modifiers. Only "z" can see a reference, and only without "/". */
static bool parse_single(const char *letter, mzv_argument argument, va_list *to) {
    size_t modifiers = strspn(letter + 1, "!/");
    if (memchr(letter + 1, '/', modifiers)) {
        mzv_make_writable(&argument);
    } else if (*letter != 'z') {
        ZVAL_DEREF(argument.value);
    }
    return parse_letter(*letter, argument, memchr(letter + 1, '!', modifiers) != NULL, to);
}

/* `spare` is how many of the arguments belong to the variadic letter. */
static bool parse_list(const char *letters, uint32_t count, uint32_t spare, va_list *to) {
    zval *arguments = EG(current_execute_data)->mzv_arguments;
    uint32_t used = 0;
    for (const char *letter = letters; *letter && used < count; letter++) {
        if (strchr("|!/", *letter)) {
            continue;
        }
        if (strchr("*+", *letter)) {
            *va_arg(*to, zval **) = spare ? arguments + used : NULL;
            *va_arg(*to, uint32_t *) = spare;
            used += spare;
        } else {
            mzv_argument argument = {arguments + used, used + 1};
            if (!parse_single(letter, argument, to)) {
                return false;
            }
            used++;
        }
    }
    return true;
}

zend_result zend_parse_parameters(uint32_t count, const char *letters, ...) {
    ZEND_ASSERT(count <= ZEND_CALL_NUM_ARGS(EG(current_execute_data)));
    arity list = measure(letters);
    if (list.is_variadic && EG(current_execute_data)->extra_named_params) {
        mzv_refuse_extra_names();
        return FAILURE;
    }
    uint32_t most = list.is_variadic ? UINT32_MAX : list.single;
    if (count < list.least || count > most) {
        mzv_refuse_count(count, list.least, most);
        return FAILURE;
    }
    va_list to;
    va_start(to, letters);
    bool parsed = parse_list(letters, count, count > list.single ? count - list.single : 0, &to);
    va_end(to);
    return parsed ? SUCCESS : FAILURE;
}
