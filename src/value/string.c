#include <minizval/string.h>

#include "value/bytes.h"
#include "value/kinds.h"

#include <minizval/memory.h>

static size_t block_size(size_t length) {
    return zend_safe_address_guarded(1, length, offsetof(zend_string, val) + 1);
}

static bool is_persistent(const zend_string *string) {
    return (GC_FLAGS(string) & IS_STR_PERSISTENT) != 0;
}

static bool is_writable(const zend_string *string) {
    return !ZSTR_IS_INTERNED(string) && GC_REFCOUNT(string) == 1;
}

MZV_INLINE zend_string *zend_string_alloc(size_t length, bool persistent) {
    zend_string *string = pemalloc(block_size(length), persistent);
    mzv_init_header(&string->gc, IS_STRING | GC_NOT_COLLECTABLE | (persistent ? GC_PERSISTENT : 0));
    string->h = 0;
    string->len = length;
    MZV_EVENT(CREATE, string, NULL, IS_STRING);
    return string;
}

zend_string *zend_string_safe_alloc(size_t count, size_t size, size_t extra, bool persistent) {
    /* The whole block is checked, in words, so that an overflow is reported with PHP's figures. */
    zend_safe_address_guarded(count, size,
                              zend_safe_address_guarded(1, block_size(extra), 7) & ~7UL);
    return zend_string_alloc(count * size + extra, persistent);
}

zend_string *zend_string_init(const char *bytes, size_t length, bool persistent) {
    zend_string *string = zend_string_alloc(length, persistent);
    *mzv_put_bytes(string->val, bytes, length) = '\0';
    return string;
}

static MZV_INLINE void destroy_string(zend_refcounted *string) {
    MZV_EVENT(DESTROY, string, NULL, 0);
    pefree(string, is_persistent((zend_string *)string));
}

const mzv_kind mzv_string_kind = {.destroy = destroy_string, .children = mzv_no_children};

MZV_INLINE void zend_string_release(zend_string *string) {
    MZV_EVENT(RELEASE, string, NULL, 0);
    if (!(GC_FLAGS(string) & IS_STR_INTERNED) && GC_DELREF(string) == 0) {
        destroy_string((zend_refcounted *)string);
    }
}

zend_string *zend_string_dup(zend_string *string, bool persistent) {
    return ZSTR_IS_INTERNED(string) ? string
                                    : zend_string_init(string->val, string->len, persistent);
}

/* Gives up `original` for a string of `length` bytes that begins with as many of its own as fit. */
static MZV_OUT_OF_LINE zend_string *trade_for_copy(zend_string *original, size_t length,
                                                   bool persistent) {
    zend_string *copy = zend_string_alloc(length, persistent);
    *mzv_put_bytes(copy->val, original->val, length < original->len ? length : original->len) =
        '\0';
    MZV_EVENT(SEPARATE, copy, original, zend_string_refcount(original));
    zend_string_release(original);
    return copy;
}

zend_string *zend_string_separate(zend_string *string, bool persistent) {
    if (!is_writable(string)) {
        return trade_for_copy(string, string->len, persistent);
    }
    zend_string_forget_hash_val(string);
    return string;
}

MZV_INLINE zend_string *zend_string_realloc(zend_string *string, size_t length, bool persistent) {
    if (!is_writable(string) || is_persistent(string) != persistent) {
        return trade_for_copy(string, length, persistent);
    }
    zend_string_forget_hash_val(string);
    string = perealloc(string, block_size(length), persistent);
    string->len = length;
    return string;
}

static char lower(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

bool mzv_string_equals_any_case(const zend_string *string, const char *bytes, size_t length) {
    if (ZSTR_LEN(string) != length) {
        return false;
    }
    size_t same = 0;
    while (same < length && lower(string->val[same]) == lower(bytes[same])) {
        same++;
    }
    return same == length;
}

char *zend_str_tolower_copy(char *to, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        to[i] = lower(bytes[i]);
    }
    to[length] = '\0';
    return to;
}

zend_string *zend_string_tolower(zend_string *string) {
    size_t length = ZSTR_LEN(string), at = 0;
    while (at < length && lower(string->val[at]) == string->val[at]) {
        at++;
    }
    if (at == length) {
        return zend_string_copy(string);
    }
    zend_string *lowered = zend_string_alloc(length, false);
    zend_str_tolower_copy(lowered->val, string->val, length);
    return lowered;
}

zend_string *zend_string_concat3(const char *first, size_t first_length, const char *second,
                                 size_t second_length, const char *third, size_t third_length) {
    size_t two_lengths = zend_safe_address_guarded(1, first_length, second_length);
    zend_string *joined =
        zend_string_alloc(zend_safe_address_guarded(1, two_lengths, third_length), false);
    char *end = mzv_put_bytes(joined->val, first, first_length);
    end = mzv_put_bytes(end, second, second_length);
    *mzv_put_bytes(end, third, third_length) = '\0';
    return joined;
}

zend_string *zend_string_concat2(const char *first, size_t first_length, const char *second,
                                 size_t second_length) {
    return zend_string_concat3(first, first_length, second, second_length, NULL, 0);
}
