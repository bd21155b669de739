/*
 * For cases that go through an interface name by name. Each macro prints its own argument and what
 * came of it, so the .out file reads without the source.
 */
#ifndef STATEMENTS_H
#define STATEMENTS_H

#include "transcript.h"

static inline void print_line(void) {
    end_line();
    PHPWRITE(ZSTR_VAL(transcript.s), ZSTR_LEN(transcript.s));
    smart_str_free(&transcript);
}

static inline void print_number(const char *source, zend_long number) {
    NOTE("%s: " ZEND_LONG_FMT " ", source, number);
    print_line();
}

static inline void print_value(const char *source, zval *value) {
    NOTE("%s: ", source);
    if (value) {
        note_value(value, 2);
    } else {
        NOTE("NULL ");
    }
    print_line();
}

static inline void print_text(const char *source, const char *text) {
    NOTE("%s: '%s' ", source, text);
    print_line();
}

static inline void print_and_release_string(const char *source, zend_string *string) {
    NOTE("%s: '%s' length %zu, count %u, %s%s%s", source, ZSTR_VAL(string), ZSTR_LEN(string),
         zend_string_refcount(string), ZSTR_H(string) ? "hashed " : "",
         ZSTR_IS_INTERNED(string) ? "interned " : "",
         !ZSTR_IS_INTERNED(string) && GC_FLAGS(string) & GC_PERSISTENT ? "persistent " : "");
    print_line();
    zend_string_release(string);
}

#define NUMBER(expression) print_number(#expression, (zend_long)(expression))
#define VALUE(pointer) print_value(#pointer, pointer)
#define TEXT(expression) print_text(#expression, expression)
#define OWNED_STRING(expression) print_and_release_string(#expression, expression)

/* Runs `statement`, then shows the zval at `pointer`. */
#define AFTER(statement, pointer)                                                                  \
    do {                                                                                           \
        statement;                                                                                 \
        print_value(#statement, pointer);                                                          \
    } while (0)

#endif
