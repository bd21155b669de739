/* The builder's string has room for `a` bytes and a NUL, and its `len` counts only those in use. */
#include <minizval/smart_str.h>

#include "base/format.h"
#include "base/number_text.h"

#include <minizval/bailout.h>
#include <minizval/memory.h>

enum { FIRST_ROOM = 256 - offsetof(zend_string, val) - 1 };

static void grow(smart_str *builder, size_t extra) {
    size_t length = builder->s ? builder->s->len : 0;
    size_t needed = zend_safe_address_guarded(1, length, extra);
    size_t generous = builder->s ? builder->a + builder->a / 2 : FIRST_ROOM;
    size_t room = needed > generous ? needed : generous;
    builder->s =
        builder->s ? zend_string_realloc(builder->s, room, false) : zend_string_alloc(room, false);
    builder->s->len = length;
    builder->a = room;
}

void smart_str_appendl(smart_str *builder, const char *bytes, size_t length) {
    MZV_EVENT(READ_BYTES, bytes, NULL, length);
    MZV_EVENT(WRITE, builder->s, NULL, 0);
    if (!builder->s) {
        grow(builder, length);
    } else if (length > builder->a - builder->s->len) {
        size_t offset = (uintptr_t)bytes - (uintptr_t)builder->s->val;
        bool is_own_text = offset < builder->s->len;
        grow(builder, length);
        bytes = is_own_text ? builder->s->val + offset : bytes;
    }
    if (length > 0) {
        memcpy(builder->s->val + builder->s->len, bytes, length);
        builder->s->len += length;
    }
}

static void append_decimal(smart_str *builder, zend_ulong magnitude, bool negative) {
    char text[MZV_INTEGER_TEXT_SIZE], *end = text + sizeof text;
    const char *start = mzv_write_integer_before(end, magnitude, negative);
    smart_str_appendl(builder, start, (size_t)(end - start));
}

void smart_str_append_long(smart_str *builder, zend_long number) {
    append_decimal(builder, mzv_magnitude(number), number < 0);
}

void smart_str_append_unsigned(smart_str *builder, zend_ulong number) {
    append_decimal(builder, number, false);
}

static void append_piece(void *builder, const char *bytes, size_t length) {
    smart_str_appendl(builder, bytes, length);
}

/* As in PHP, a directive that prints nothing still starts the string. */
static void append_formatted(smart_str *builder, const char *format, va_list arguments) {
    if (*format && !builder->s) {
        grow(builder, 0);
    }
    mzv_format(append_piece, builder, format, arguments);
}

void smart_str_append_printf(smart_str *builder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_formatted(builder, format, arguments);
    va_end(arguments);
}

void smart_str_0(smart_str *builder) {
    if (builder->s) {
        builder->s->val[builder->s->len] = '\0';
    }
}

zend_string *smart_str_extract(smart_str *builder) {
    if (!builder->s) {
        return ZSTR_EMPTY_ALLOC();
    }
    smart_str_0(builder);
    zend_string *text = zend_string_truncate(builder->s, builder->s->len, false);
    *builder = (smart_str){0};
    return text;
}

void smart_str_free(smart_str *builder) {
    if (builder->s) {
        zend_string_release(builder->s);
    }
    *builder = (smart_str){0};
}

static void discard(void *builder) { smart_str_free(builder); }

zend_string *zend_vstrpprintf(size_t limit, const char *format, va_list arguments) {
    smart_str builder = {0};
    mzv_cleanup cleanup;
    mzv_cleanup_push(&cleanup, discard, &builder);
    append_formatted(&builder, format, arguments);
    if (builder.s && limit > 0 && builder.s->len > limit) {
        builder.s->len = limit;
    }
    zend_string *text = smart_str_extract(&builder);
    mzv_cleanup_pop(&cleanup);
    return text;
}

zend_string *zend_strpprintf(size_t limit, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    zend_string *text = zend_vstrpprintf(limit, format, arguments);
    va_end(arguments);
    return text;
}
