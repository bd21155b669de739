/**
 * @file
 * Stepping through a table by hand, as `reset()`, `next()` and `current()` do.
 *
 * A position is an offset into the table's storage. One that rests on a hole stands for the next
 * element, and `nNumUsed` means "past the end". The `_ex` forms use a position that you keep; it
 * goes stale if the table is compacted. The others use the table's internal pointer, which does
 * not, and moving which is a write.
 */
#ifndef MINIZVAL_POSITION_H
#define MINIZVAL_POSITION_H

#include <minizval/hashtable.h>

MZV_BEGIN_DECLARATIONS

/** An offset into a table's storage. */
typedef uint32_t HashPosition;

/** Moves `position` to the first element. */
MZV_API void zend_hash_internal_pointer_reset_ex(const HashTable *ht, HashPosition *position);

/** Moves `position` to the last element. */
MZV_API void zend_hash_internal_pointer_end_ex(const HashTable *ht, HashPosition *position);

/** Moves to the next element, or past the end. @return FAILURE if it was past the end already. */
MZV_API zend_result zend_hash_move_forward_ex(const HashTable *ht, HashPosition *position);

/** Moves to the element before, or past the end. @return FAILURE if it was past the end already. */
MZV_API zend_result zend_hash_move_backwards_ex(const HashTable *ht, HashPosition *position);

/** @return The value at `position`, borrowed; NULL past the end. */
MZV_API zval *zend_hash_get_current_data_ex(const HashTable *ht, const HashPosition *position);

/** Stores the key at `position` in `key`, which then owns it. Past the end it stores null. */
MZV_API void zend_hash_get_current_key_zval_ex(const HashTable *ht, zval *key,
                                               const HashPosition *position);

/** What kind of key lies at a position. */
typedef enum {
    HASH_KEY_IS_STRING = 1, ///< A string.
    HASH_KEY_IS_LONG,       ///< An integer.
    HASH_KEY_NON_EXISTENT   ///< None: the position is past the end.
} zend_hash_key_type;

/** Stores the key at `position` in `key`, borrowed, or in `index`. @return Which of them. */
MZV_API zend_hash_key_type zend_hash_get_current_key_ex(const HashTable *ht, zend_string **key,
                                                        zend_ulong *index,
                                                        const HashPosition *position);

/** @return SUCCESS unless `position` is past the end. */
MZV_API zend_result zend_hash_has_more_elements_ex(const HashTable *ht,
                                                   const HashPosition *position);

/** @name With the internal pointer
 *  @{ */
/** As the function whose name ends in `_ex`, with the same ownership. */
MZV_API void zend_hash_internal_pointer_reset(HashTable *ht);
MZV_API void zend_hash_internal_pointer_end(HashTable *ht);
MZV_API zend_result zend_hash_move_forward(HashTable *ht);
MZV_API zend_result zend_hash_move_backwards(HashTable *ht);
MZV_API zval *zend_hash_get_current_data(const HashTable *ht);
MZV_API void zend_hash_get_current_key_zval(const HashTable *ht, zval *key);
MZV_API zend_hash_key_type zend_hash_get_current_key(const HashTable *ht, zend_string **key,
                                                     zend_ulong *index);
MZV_API zend_result zend_hash_has_more_elements(const HashTable *ht);
/** @} */

MZV_END_DECLARATIONS

#endif
