#include <minizval/pointer_table.h>

#include <minizval/memory.h>

/* A zval that holds `pointer`, and lasts to the end of the enclosing block. */
#define WRAPPED(pointer) (&(zval){.value = {.ptr = (pointer)}, .u1 = {IS_PTR}})

static void *pointer_in(const zval *element) { return element ? Z_PTR_P(element) : NULL; }

void *zend_hash_find_ptr(const HashTable *ht, zend_string *key) {
    return pointer_in(zend_hash_find(ht, key));
}

void *zend_hash_str_find_ptr(const HashTable *ht, const char *key, size_t length) {
    return pointer_in(zend_hash_str_find(ht, key, length));
}

void *zend_hash_index_find_ptr(const HashTable *ht, zend_ulong index) {
    return pointer_in(zend_hash_index_find(ht, index));
}

void *zend_hash_find_ptr_lc(const HashTable *ht, zend_string *key) {
    return zend_hash_str_find_ptr_lc(ht, ZSTR_VAL(key), ZSTR_LEN(key));
}

void *zend_hash_str_find_ptr_lc(const HashTable *ht, const char *key, size_t length) {
    char short_key[64]; /* so that calling a function by name allocates nothing */
    char *lowered = length < sizeof short_key ? short_key : safe_emalloc(1, length, 1);
    void *found = zend_hash_str_find_ptr(ht, zend_str_tolower_copy(lowered, key, length), length);
    if (lowered != short_key) {
        efree(lowered);
    }
    return found;
}

void *zend_hash_add_ptr(HashTable *ht, zend_string *key, void *pointer) {
    return pointer_in(zend_hash_add(ht, key, WRAPPED(pointer)));
}

void *zend_hash_str_add_ptr(HashTable *ht, const char *key, size_t length, void *pointer) {
    return pointer_in(zend_hash_str_add(ht, key, length, WRAPPED(pointer)));
}

void *zend_hash_index_add_ptr(HashTable *ht, zend_ulong index, void *pointer) {
    return pointer_in(zend_hash_index_add(ht, index, WRAPPED(pointer)));
}

/* These do not read the element again: the destructor of the old one may have moved it. */

void *zend_hash_update_ptr(HashTable *ht, zend_string *key, void *pointer) {
    zend_hash_update(ht, key, WRAPPED(pointer));
    return pointer;
}

void *zend_hash_str_update_ptr(HashTable *ht, const char *key, size_t length, void *pointer) {
    zend_hash_str_update(ht, key, length, WRAPPED(pointer));
    return pointer;
}

void *zend_hash_index_update_ptr(HashTable *ht, zend_ulong index, void *pointer) {
    zend_hash_index_update(ht, index, WRAPPED(pointer));
    return pointer;
}
