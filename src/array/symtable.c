#include <minizval/symtable.h>

#include "base/number_text.h"

enum { MAX_DIGITS = 19 };

static bool read_integer(const char *key, size_t length, zend_ulong *index) {
    bool negative = key[0] == '-';
    const char *digits = key + negative;
    size_t count = length - negative;
    if (count == 0 || count > MAX_DIGITS || (digits[0] == '0' && length > 1)) {
        return false;
    }
    zend_ulong magnitude = 0;
    for (size_t i = 0; i < count; i++) {
        if (!mzv_is_digit(digits[i])) {
            return false;
        }
        magnitude = 10 * magnitude + (zend_ulong)(digits[i] - '0');
    }
    *index = negative ? -magnitude : magnitude;
    return magnitude <= (zend_ulong)ZEND_LONG_MAX + negative;
}

bool mzv_is_integer_key(const char *key, size_t length, zend_ulong *index) {
    /* Letters come after the digits in ASCII, so most keys are settled by their first byte. */
    return length > 0 && key[0] <= '9' && read_integer(key, length, index);
}

zval *zend_symtable_find(const HashTable *ht, zend_string *key) {
    zend_ulong index;
    return ZEND_HANDLE_NUMERIC(key, index) ? zend_hash_index_find(ht, index)
                                           : zend_hash_find(ht, key);
}

zval *zend_symtable_str_find(const HashTable *ht, const char *key, size_t length) {
    zend_ulong index;
    return ZEND_HANDLE_NUMERIC_STR(key, length, index) ? zend_hash_index_find(ht, index)
                                                       : zend_hash_str_find(ht, key, length);
}

zval *zend_symtable_update(HashTable *ht, zend_string *key, zval *value) {
    zend_ulong index;
    return ZEND_HANDLE_NUMERIC(key, index) ? zend_hash_index_update(ht, index, value)
                                           : zend_hash_update(ht, key, value);
}

zval *zend_symtable_str_update(HashTable *ht, const char *key, size_t length, zval *value) {
    zend_ulong index;
    return ZEND_HANDLE_NUMERIC_STR(key, length, index)
               ? zend_hash_index_update(ht, index, value)
               : zend_hash_str_update(ht, key, length, value);
}

zend_result zend_symtable_del(HashTable *ht, zend_string *key) {
    zend_ulong index;
    return ZEND_HANDLE_NUMERIC(key, index) ? zend_hash_index_del(ht, index)
                                           : zend_hash_del(ht, key);
}

zend_result zend_symtable_str_del(HashTable *ht, const char *key, size_t length) {
    zend_ulong index;
    return ZEND_HANDLE_NUMERIC_STR(key, length, index) ? zend_hash_index_del(ht, index)
                                                       : zend_hash_str_del(ht, key, length);
}
