/**
 * @file
 * A hashtable as a C container: each element is an ::IS_PTR zval. The table's destructor, if it
 * has one, owns the pointers. Keys follow the rules in hashtable.h.
 */
#ifndef MINIZVAL_POINTER_TABLE_H
#define MINIZVAL_POINTER_TABLE_H

#include <minizval/hashtable.h>

MZV_BEGIN_DECLARATIONS

/** @name Finding a pointer
 *  @{ */
/** @return The pointer under the key, borrowed; NULL if there is none. */
MZV_API void *zend_hash_find_ptr(const HashTable *ht, zend_string *key);
MZV_API void *zend_hash_str_find_ptr(const HashTable *ht, const char *key, size_t length);
MZV_API void *zend_hash_index_find_ptr(const HashTable *ht, zend_ulong index);
/** @} */

/** @name Finding a pointer under a lowercase key
 *  @{ */
/** @return The pointer under the key with A to Z lowered, borrowed; NULL if there is none. */
MZV_API void *zend_hash_find_ptr_lc(const HashTable *ht, zend_string *key);
MZV_API void *zend_hash_str_find_ptr_lc(const HashTable *ht, const char *key, size_t length);
/** @} */

/** @name Adding a pointer
 *  @{ */
/** @return `pointer`, which is taken; or NULL if the key exists, and then it is still yours. */
MZV_API void *zend_hash_add_ptr(HashTable *ht, zend_string *key, void *pointer);
MZV_API void *zend_hash_str_add_ptr(HashTable *ht, const char *key, size_t length, void *pointer);
MZV_API void *zend_hash_index_add_ptr(HashTable *ht, zend_ulong index, void *pointer);
/** @} */

/** @name Storing a pointer
 *  @{ */
/** Stores `pointer`, which is taken, and destroys the one that it replaces. @return `pointer`. */
MZV_API void *zend_hash_update_ptr(HashTable *ht, zend_string *key, void *pointer);
MZV_API void *zend_hash_str_update_ptr(HashTable *ht, const char *key, size_t length,
                                       void *pointer);
MZV_API void *zend_hash_index_update_ptr(HashTable *ht, zend_ulong index, void *pointer);
/** @} */

MZV_END_DECLARATIONS

#endif
