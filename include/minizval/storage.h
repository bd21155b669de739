/**
 * @file
 * Choosing the form and size of a table's storage, which insertion otherwise does by itself. The
 * table must have one owner, and no element's count changes.
 */
#ifndef MINIZVAL_STORAGE_H
#define MINIZVAL_STORAGE_H

#include <minizval/hashtable.h>

MZV_BEGIN_DECLARATIONS

/** Gives packed storage to a table that has none yet. */
MZV_API void zend_hash_real_init_packed(HashTable *ht);

/** Gives buckets and chains to a table that has no storage yet. */
MZV_API void zend_hash_real_init_mixed(HashTable *ht);

/** Makes room for `size` elements. A table with no storage yet gets the form `packed`. */
MZV_API void zend_hash_extend(HashTable *ht, uint32_t size, bool packed);

/** Turns a packed table into a hash of the same size, dropping its holes. */
MZV_API void zend_hash_packed_to_hash(HashTable *ht);

/** Drops the tombstones of a hash and rebuilds its chains. */
MZV_API void zend_hash_rehash(HashTable *ht);

MZV_END_DECLARATIONS

#endif
