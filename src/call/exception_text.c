/*
 * An exception as text. A chain is told from its oldest link:
 *
 *     Error: first in /app.php:3
 *     Stack trace:
 *     #0 /app.php(7): Stack->push(1, 'a long string i...', Array)
 *     #1 {main}
 *
 *     Next Exception: second in /app.php:9
 *     ...
 */
#include "call/parts.h"

#include <minizval/conversion.h>
#include <minizval/exception.h>
#include <minizval/foreach.h>
#include <minizval/storage.h>

enum { STRING_BYTES_SHOWN = 15 };

static void append_argument(smart_str *text, const zval *argument) {
    ZVAL_DEREF(argument);
    switch (Z_TYPE_P(argument)) {
    case IS_ARRAY:
        smart_str_appends(text, "Array");
        break;
    case IS_OBJECT:
        smart_str_append_printf(text, "Object(%s)", ZSTR_VAL(Z_OBJCE_P(argument)->name));
        break;
    case IS_RESOURCE:
        smart_str_append_printf(text, "%Z", argument);
        break;
    default:
        smart_str_append_scalar(text, argument, STRING_BYTES_SHOWN);
    }
}

static void append_arguments(smart_str *text, HashTable *arguments) {
    const char *separator = "";
    zend_string *name;
    zval *argument;
    ZEND_HASH_FOREACH_STR_KEY_VAL(arguments, name, argument) {
        smart_str_appends(text, separator);
        if (name) {
            smart_str_append_printf(text, "%S: ", name);
        }
        append_argument(text, argument);
        separator = ", ";
    }
    ZEND_HASH_FOREACH_END();
}

/* One entry of a call's description, or NULL if it is missing or has another type. */
static zval *entry(const HashTable *call, const char *key, uint8_t type) {
    zval *value = zend_hash_str_find(call, key, strlen(key));
    return value && Z_TYPE_P(value) == type ? value : NULL;
}

static const char *entry_text(const HashTable *call, const char *key) {
    zval *value = entry(call, key, IS_STRING);
    return value ? Z_STRVAL_P(value) : "";
}

static void append_call(smart_str *text, const HashTable *call) {
    zval *file = entry(call, "file", IS_STRING);
    zval *line = entry(call, "line", IS_LONG);
    if (file) {
        smart_str_append_printf(text, "%Z(" ZEND_LONG_FMT "): ", file, line ? Z_LVAL_P(line) : 0);
    } else {
        smart_str_appends(text, "[internal function]: ");
    }
    smart_str_append_printf(text, "%s%s%s(", entry_text(call, "class"), entry_text(call, "type"),
                            entry_text(call, "function"));
    zval *arguments = entry(call, "args", IS_ARRAY);
    if (arguments) {
        append_arguments(text, Z_ARR_P(arguments));
    }
    smart_str_appends(text, ")\n");
}

zend_string *zend_trace_to_string(HashTable *trace, bool include_main) {
    smart_str text = {0};
    uint32_t number = 0;
    zval *call;
    ZEND_HASH_FOREACH_VAL(trace, call) {
        if (Z_TYPE_P(call) == IS_ARRAY) {
            smart_str_append_printf(&text, "#%u ", number++);
            append_call(&text, Z_ARR_P(call));
        }
    }
    ZEND_HASH_FOREACH_END();
    if (include_main) {
        smart_str_append_printf(&text, "#%u {main}", number);
    }
    return smart_str_extract(&text);
}

zend_string *mzv_exception_trace_text(zend_object *exception) {
    zval *trace = mzv_exception_get(exception, MZV_EXCEPTION_TRACE);
    bool is_array = Z_TYPE_P(trace) == IS_ARRAY;
    return zend_trace_to_string(is_array ? Z_ARR_P(trace) : (HashTable *)&zend_empty_array, true);
}

/* The value is held meanwhile, since its __toString could replace it. */
static zend_string *field_text(zend_object *exception, mzv_exception_field field) {
    zval value;
    ZVAL_COPY(&value, mzv_exception_get(exception, field));
    convert_to_string(&value);
    return Z_STR(value);
}

/* A complaint about an argument names the caller's line, and the text goes on to the callee's. */
static bool names_its_caller(const zend_object *exception, const zend_string *message) {
    return (exception->ce == zend_ce_type_error || exception->ce == zend_ce_argument_count_error) &&
           strstr(ZSTR_VAL(message), ", called in ");
}

static void append_exception(smart_str *text, zend_object *exception) {
    zend_string *message = field_text(exception, MZV_EXCEPTION_MESSAGE);
    zend_string *file = field_text(exception, MZV_EXCEPTION_FILE);
    zend_string *line = field_text(exception, MZV_EXCEPTION_LINE);
    zend_string *trace = mzv_exception_trace_text(exception);
    smart_str_append_printf(text, "%S%s%S%s in %S:%S\nStack trace:\n%S", exception->ce->name,
                            ZSTR_LEN(message) ? ": " : "", message,
                            names_its_caller(exception, message) ? " and defined" : "", file, line,
                            trace);
    zend_string_release(message);
    zend_string_release(file);
    zend_string_release(line);
    zend_string_release(trace);
}

/* An owned table of the links, newest first. Its keys are handles, so a ring goes round once. */
static zend_array *list_chain(zend_object *link) {
    zend_array *links = zend_new_array(0);
    zend_hash_real_init_mixed(links);
    for (; link && !zend_hash_index_exists(links, link->handle);
         link = mzv_exception_previous(link)) {
        ZVAL_OBJ_COPY(zend_hash_index_lookup(links, link->handle), link);
    }
    return links;
}

zend_string *mzv_exception_text(zend_object *exception) {
    zend_array *links = list_chain(exception);
    smart_str text = {0};
    const char *separator = "";
    zval *link;
    ZEND_HASH_REVERSE_FOREACH_VAL(links, link) {
        smart_str_appends(&text, separator);
        append_exception(&text, Z_OBJ_P(link));
        separator = "\n\nNext ";
    }
    ZEND_HASH_FOREACH_END();
    zend_array_release(links);
    return smart_str_extract(&text);
}
