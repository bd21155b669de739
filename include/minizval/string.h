/**
 * @file
 * zend_string: counted bytes with a length and a cached hash, in one allocation.
 *
 *     +------------+--------+--------+---+---+---+----+
 *     | refcount 1 | h      | len 3  | f | o | o | \0 |
 *     +------------+--------+--------+---+---+---+----+
 *
 * The bytes may include NUL, and one more always follows them. A string may be written only while
 * it has one owner. An *interned* string (see interning.h) is never written, counted or freed. A
 * *persistent* one comes from `malloc`, outlives the engine, and is still the program's to release.
 */
#ifndef MINIZVAL_STRING_H
#define MINIZVAL_STRING_H

#include <minizval/refcount.h>

MZV_BEGIN_DECLARATIONS

/** A string. */
struct _zend_string {
    zend_refcounted_h gc; ///< The count, and flags such as ::IS_STR_INTERNED.
    zend_ulong h;         ///< The hash, or 0 until someone needs it.
    size_t len;           ///< The number of bytes, without the final NUL.
    char val[1];          ///< The bytes, which run on past the end of the struct.
};

#define IS_STR_INTERNED GC_IMMUTABLE    ///< The engine's one copy of this text.
#define IS_STR_PERSISTENT GC_PERSISTENT ///< Allocated by `malloc`.
#define IS_STR_PERMANENT 0x100          ///< Interned and persistent.

#define ZSTR_VAL(string) (MZV_LIVE(string)->val)       ///< The bytes, borrowed.
#define ZSTR_LEN(string) (MZV_LIVE(string)->len)       ///< Their number.
#define ZSTR_H(string) (MZV_LIVE(string)->h)           ///< The cached hash, or 0.
#define ZSTR_HASH(string) zend_string_hash_val(string) ///< The hash, computed if need be.
/** Non-zero if the string is interned. */
#define ZSTR_IS_INTERNED(string) (GC_FLAGS(MZV_LIVE(string)) & IS_STR_INTERNED)

#define Z_STRVAL_P(zv) ZSTR_VAL(Z_STR_P(zv)) ///< The bytes of the string in `zv`, borrowed.
#define Z_STRLEN_P(zv) ZSTR_LEN(Z_STR_P(zv)) ///< Their number.
#define Z_STRVAL(zv) Z_STRVAL_P(&(zv))       ///< As Z_STRVAL_P(), of a zval.
#define Z_STRLEN(zv) Z_STRLEN_P(&(zv))       ///< As Z_STRLEN_P(), of a zval.

/** @return The interned string of one byte. It needs no release, and allows one. */
MZV_API zend_string *mzv_one_byte_string(unsigned char byte);
/** See mzv_one_byte_string(). */
#define ZSTR_CHAR(byte) mzv_one_byte_string((unsigned char)(byte))

/** The interned empty string. It needs no release, and allows one. */
MZV_API extern zend_string *const zend_empty_string;
#define ZSTR_EMPTY_ALLOC() zend_empty_string ///< See ::zend_empty_string.

/** @return An owned string of `length` bytes. The caller writes them, and the NUL after them. */
MZV_API zend_string *zend_string_alloc(size_t length, bool persistent);

/** @return As zend_string_alloc(), an owned string of `count * size + extra` bytes. */
MZV_API zend_string *zend_string_safe_alloc(size_t count, size_t size, size_t extra,
                                            bool persistent);

/** @return An owned string with a copy of `length` borrowed bytes. */
MZV_API zend_string *zend_string_init(const char *bytes, size_t length, bool persistent);

/** @return How many owners `string` has; 1 if it is interned. */
static inline uint32_t zend_string_refcount(const zend_string *string) {
    return ZSTR_IS_INTERNED(string) ? 1 : GC_REFCOUNT(string);
}

/** Takes a count, which the caller then owns. @return The new count; 1 if it is interned. */
static inline uint32_t zend_string_addref(zend_string *string) {
    return ZSTR_IS_INTERNED(string) ? 1 : GC_ADDREF(string);
}

/** Copies no bytes, despite its name. @return `string` itself, with a count that you own. */
static inline zend_string *zend_string_copy(zend_string *string) {
    zend_string_addref(string);
    return string;
}

/** Gives back a count of `string`, which is taken, and frees it if that was the last. */
MZV_API void zend_string_release(zend_string *string);

/** zend_string_release(). PHP uses `persistent` as a hint; here the string's own flag decides. */
static inline void zend_string_release_ex(zend_string *string, bool persistent) {
    (void)persistent;
    zend_string_release(string);
}

/** zend_string_release() where the caller is known to be the only owner. `string` is taken. */
static inline void zend_string_free(zend_string *string) { zend_string_release(string); }

/** @return An owned copy of the bytes of `string`; or `string` itself, if it is interned. */
MZV_API zend_string *zend_string_dup(zend_string *string, bool persistent);

/**
 * Makes a string safe to write: copies it if it is shared or interned, and forgets its hash.
 *
 * @return An owned string with one owner. `string` is taken.
 */
MZV_API zend_string *zend_string_separate(zend_string *string, bool persistent);

/**
 * Changes the length, in place if the caller is the only owner. The caller writes any new bytes
 * and the final NUL.
 *
 * @return An owned string with one owner. `string` is taken, unless the call bails out.
 */
MZV_API zend_string *zend_string_realloc(zend_string *string, size_t length, bool persistent);

/** zend_string_realloc() to a greater length. `string` is taken and the result owned. */
static inline zend_string *zend_string_extend(zend_string *string, size_t length, bool persistent) {
    return zend_string_realloc(string, length, persistent);
}

/** zend_string_realloc() to a smaller length. `string` is taken and the result owned. */
static inline zend_string *zend_string_truncate(zend_string *string, size_t length,
                                                bool persistent) {
    return zend_string_realloc(string, length, persistent);
}

/** @return The hash of `length` borrowed bytes: DJBX33A with the top bit set, so never 0. */
MZV_API zend_ulong zend_hash_func(const char *bytes, size_t length);

/** @return The hash of `string`, which is cached in it. */
static inline zend_ulong zend_string_hash_val(zend_string *string) {
    if (ZSTR_H(string) == 0) {
        string->h = zend_hash_func(string->val, string->len);
    }
    return string->h;
}

/** Drops the cached hash. Call it after writing to a string. */
static inline void zend_string_forget_hash_val(zend_string *string) {
    MZV_EVENT(WRITE, string, NULL, 0);
    string->h = 0;
}

/** @return Whether `string` holds exactly these `length` bytes. */
static inline bool zend_string_equals_cstr(const zend_string *string, const char *bytes,
                                           size_t length) {
    return ZSTR_LEN(string) == length && memcmp(string->val, bytes, length) == 0;
}

/** @return Whether two strings hold the same bytes. */
static inline bool zend_string_equals(const zend_string *left, const zend_string *right) {
    return left == right || zend_string_equals_cstr(left, right->val, ZSTR_LEN(right));
}

/** Whether `string` holds the bytes of a string literal. */
#define zend_string_equals_literal(string, literal)                                                \
    zend_string_equals_cstr(string, "" literal, sizeof(literal) - 1)

/** @return Whether `string` begins with the bytes of `prefix`. */
static inline bool zend_string_starts_with(const zend_string *string, const zend_string *prefix) {
    return ZSTR_LEN(string) >= ZSTR_LEN(prefix) &&
           memcmp(string->val, prefix->val, prefix->len) == 0;
}

/** @return Whether `string` holds these bytes, taking A to Z as a to z in every locale. */
MZV_API bool mzv_string_equals_any_case(const zend_string *string, const char *bytes,
                                        size_t length);

/** @return Whether two strings differ at most in the case of ASCII letters. */
static inline bool zend_string_equals_ci(const zend_string *left, const zend_string *right) {
    return mzv_string_equals_any_case(left, right->val, ZSTR_LEN(right));
}

/** zend_string_equals_ci() against a string literal. */
#define zend_string_equals_literal_ci(string, literal)                                             \
    mzv_string_equals_any_case(string, "" literal, sizeof(literal) - 1)

/** Writes `length` borrowed bytes with A to Z lowered, and a NUL, to `to`. @return `to`. */
MZV_API char *zend_str_tolower_copy(char *to, const char *bytes, size_t length);

/** @return An owned string with A to Z lowered: `string` itself, shared, if it has none. */
MZV_API zend_string *zend_string_tolower(zend_string *string);

/** @return An owned string that joins two runs of borrowed bytes. */
MZV_API zend_string *zend_string_concat2(const char *first, size_t first_length, const char *second,
                                         size_t second_length);

/** @return An owned string that joins three runs of borrowed bytes. */
MZV_API zend_string *zend_string_concat3(const char *first, size_t first_length, const char *second,
                                         size_t second_length, const char *third,
                                         size_t third_length);

/** Stores a string, interned or not. `string` is taken. */
static inline void mzv_set_string(zval *zv, zend_string *string) {
    MZV_ASSIGNING(zv, string);
    zv->value.str = string;
    zv->u1.type_info = ZSTR_IS_INTERNED(string) ? IS_STRING : IS_STRING_EX;
}
#define ZVAL_STR(zv, string) mzv_set_string(zv, string)    ///< See mzv_set_string().
#define ZVAL_NEW_STR(zv, string) ZVAL_STR(zv, string)      ///< Takes a string that is not interned.
#define ZVAL_INTERNED_STR(zv, string) ZVAL_STR(zv, string) ///< Stores an interned string.
#define ZVAL_EMPTY_STRING(zv) ZVAL_STR(zv, ZSTR_EMPTY_ALLOC()) ///< `$zv = ''`, allocating nothing.
#define ZVAL_CHAR(zv, byte) ZVAL_STR(zv, ZSTR_CHAR(byte)) ///< Stores one byte, allocating nothing.

/** Stores a string, which is shared. */
#define ZVAL_STR_COPY(zv, string) ZVAL_STR(zv, zend_string_copy(string))

/** Makes `zv` own a new string with a copy of `length` borrowed bytes. */
#define ZVAL_STRINGL(zv, bytes, length) ZVAL_STR(zv, zend_string_init(bytes, length, false))

/** Makes `zv` own a new string with a copy of the borrowed C string `text`. */
static inline void mzv_set_text(zval *zv, const char *text) {
    ZVAL_STRINGL(zv, text, strlen(text));
}
#define ZVAL_STRING(zv, text) mzv_set_text(zv, text) ///< See mzv_set_text().

/** Makes `zv` the only owner of its string, copying it if need be. Call it before a write. */
static inline void mzv_separate_string(zval *zv) {
    if (!Z_REFCOUNTED_P(zv) || Z_REFCOUNT_P(zv) > 1) {
        ZVAL_STR(zv, zend_string_separate(Z_STR_P(zv), false));
    }
}
#define SEPARATE_STRING(zv) mzv_separate_string(zv) ///< See mzv_separate_string().

MZV_END_DECLARATIONS

#endif
