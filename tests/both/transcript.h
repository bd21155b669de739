/*
 * For cases with more results than anyone would read. They write to a transcript, diagnostics and
 * exceptions included, and print a digest of it. Set CASE_VERBOSE to see the transcript itself.
 */
#ifndef TRANSCRIPT_H
#define TRANSCRIPT_H

#include "case.h"

#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static smart_str transcript;

#define NOTE(...) smart_str_append_printf(&transcript, __VA_ARGS__)

#ifdef CASE_ON_PHP
static void note_diagnostic(int level, zend_string *file, const uint32_t line,
                            zend_string *message) {
    NOTE("{%d %s} ", level, ZSTR_VAL(message));
}

static inline void start_transcript(void) { zend_error_cb = note_diagnostic; }
#else
static void note_diagnostic(void *context, int level, const char *message, size_t length) {
    (void)context;
    (void)length;
    NOTE("{%d %s} ", level, message);
}

static inline void start_transcript(void) {
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){note_diagnostic, NULL});
}
#endif

/* Ends a line with the pending exception, which it clears. */
static inline void end_line(void) {
    zend_object *error = EG(exception);
    if (error) {
        zval scratch;
        zval *message = zend_read_property(error->ce, error, ZEND_STRL("message"), true, &scratch);
        NOTE("%s: %s", ZSTR_VAL(error->ce->name), Z_STRVAL_P(message));
        zend_clear_exception();
    }
    NOTE("\n");
}

/* The NULs of a mangled name become "@". */
static inline void note_key(const zend_string *key) {
    for (size_t i = 0; i < ZSTR_LEN(key); i++) {
        smart_str_appendc(&transcript, ZSTR_VAL(key)[i] ? ZSTR_VAL(key)[i] : '@');
    }
    NOTE(" => ");
}

/* Notes a value with its type and count; for a container, its elements too, `depth` deep. */
static inline void note_value(zval *value, int depth) {
    zend_ulong index;
    zend_string *key;
    zval *element;
    NOTE("type%d", Z_TYPE_P(value));
    if (Z_REFCOUNTED_P(value)) {
        NOTE("x%u", Z_REFCOUNT_P(value));
    }
    ZVAL_DEREF(value);
    if (Z_TYPE_P(value) == IS_DOUBLE) {
        NOTE("(%.*H) ", -1, Z_DVAL_P(value));
    } else if (Z_TYPE_P(value) == IS_LONG || Z_TYPE_P(value) == IS_STRING) {
        NOTE("(%Z) ", value);
    } else if (depth > 0 && (Z_TYPE_P(value) == IS_ARRAY || Z_TYPE_P(value) == IS_OBJECT)) {
        HashTable *table = Z_TYPE_P(value) == IS_ARRAY ? Z_ARRVAL_P(value) : Z_OBJPROP_P(value);
        NOTE("[packed=%d size=%u ", HT_IS_PACKED(table), table->nTableSize);
        ZEND_HASH_FOREACH_KEY_VAL(table, index, key, element) {
            if (key) {
                note_key(key);
            } else {
                NOTE(ZEND_LONG_FMT " => ", (zend_long)index);
            }
            note_value(Z_TYPE_P(element) == IS_INDIRECT ? Z_INDIRECT_P(element) : element,
                       depth - 1);
        }
        ZEND_HASH_FOREACH_END();
        NOTE("] ");
    } else {
        NOTE(" ");
    }
}

/* Prints the FNV-1a hash of the transcript so far, and starts a new one. */
static inline void print_digest(const char *title) {
    zend_string *text = smart_str_extract(&transcript);
    uint32_t digest = 2166136261U;
    size_t lines = 0;
    for (size_t i = 0; i < ZSTR_LEN(text); i++) {
        digest = (digest ^ (unsigned char)ZSTR_VAL(text)[i]) * 16777619U;
        lines += ZSTR_VAL(text)[i] == '\n';
    }
    if (getenv("CASE_VERBOSE")) {
        PHPWRITE(ZSTR_VAL(text), ZSTR_LEN(text));
    }
    php_printf("%-24s %6zu lines, digest %08x\n", title, lines, digest);
    zend_string_release(text);
}

#endif
