/**
 * @file
 * Building a string piece by piece. Start from `smart_str builder = {0};` and end with
 * smart_str_extract() or smart_str_free(). Every append copies what it is given.
 */
#ifndef MINIZVAL_SMART_STR_H
#define MINIZVAL_SMART_STR_H

#include <minizval/string.h>

MZV_BEGIN_DECLARATIONS

/** A string with room to grow. */
typedef struct {
    zend_string *s; ///< The text so far, owned by the builder. NULL until the first append.
    size_t a;       ///< How many bytes fit before it must grow.
} smart_str;

/** Appends `length` borrowed bytes, which may be the builder's own. */
MZV_API void smart_str_appendl(smart_str *builder, const char *bytes, size_t length);

/** Appends a borrowed C string. */
static inline void smart_str_appends(smart_str *builder, const char *text) {
    smart_str_appendl(builder, text, strlen(text));
}

/** Appends one byte. */
static inline void smart_str_appendc(smart_str *builder, char byte) {
    smart_str_appendl(builder, &byte, 1);
}

/** Appends a borrowed string. */
static inline void smart_str_append(smart_str *builder, const zend_string *string) {
    smart_str_appendl(builder, ZSTR_VAL(string), ZSTR_LEN(string));
}

/** Appends an integer in decimal. */
MZV_API void smart_str_append_long(smart_str *builder, zend_long number);

/** Appends an unsigned integer in decimal. */
MZV_API void smart_str_append_unsigned(smart_str *builder, zend_ulong number);

/** Appends what php_printf() would print. */
MZV_API void smart_str_append_printf(smart_str *builder, const char *format, ...);

/** @return How many bytes have been appended. */
static inline size_t smart_str_get_len(const smart_str *builder) {
    return builder->s ? ZSTR_LEN(builder->s) : 0;
}

/** Writes the NUL after the text, so that `ZSTR_VAL(builder->s)` is a C string. */
MZV_API void smart_str_0(smart_str *builder);

/** Empties the builder. @return Its text, owned and trimmed to size. */
MZV_API zend_string *smart_str_extract(smart_str *builder);

/** Empties the builder and releases its text. */
MZV_API void smart_str_free(smart_str *builder);

/** @return An owned string of what php_printf() would print, cut to `limit` bytes unless 0. */
MZV_API zend_string *zend_strpprintf(size_t limit, const char *format, ...);

/** @return As zend_strpprintf(), an owned string, from a `va_list`. */
MZV_API zend_string *zend_vstrpprintf(size_t limit, const char *format, va_list arguments);

MZV_END_DECLARATIONS

#endif
