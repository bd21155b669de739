/**
 * @file
 * Positions that survive changes to their table, as `foreach ($array as &$value)` needs.
 *
 * The engine keeps the position and moves it when the table is compacted. It also follows the
 * array into a copy made by separation. An iterator owns no count of its table.
 */
#ifndef MINIZVAL_ITERATORS_H
#define MINIZVAL_ITERATORS_H

#include <minizval/position.h>

MZV_BEGIN_DECLARATIONS

/** @return An owned iterator at `position` of `ht`. End it with zend_hash_iterator_del(). */
MZV_API uint32_t zend_hash_iterator_add(HashTable *ht, HashPosition position);

/**
 * @return Where the iterator is in `ht`. If that is neither its table nor a copy of it, the
 *         iterator starts again at the internal pointer of `ht`.
 */
MZV_API HashPosition zend_hash_iterator_pos(uint32_t iterator, HashTable *ht);

/** zend_hash_iterator_pos() for the array in a zval, which it separates if it starts again. */
MZV_API HashPosition zend_hash_iterator_pos_ex(uint32_t iterator, zval *array);

/** Moves the iterator to `position` of the table that it was last asked about. */
MZV_API void mzv_hash_iterator_seek(uint32_t iterator, HashPosition position);

/** Ends `iterator`, which is taken. */
MZV_API void zend_hash_iterator_del(uint32_t iterator);

/** @return The first position from `start` on that has an iterator of `ht`, or else `nNumUsed`. */
MZV_API HashPosition zend_hash_iterators_lower_pos(const HashTable *ht, HashPosition start);

/** Moves each iterator of `ht` that is at `from` to `to`, for code that rearranges a table. */
MZV_API void zend_hash_iterators_update(HashTable *ht, HashPosition from, HashPosition to);

/** Moves each iterator of `ht` on by `step` positions. */
MZV_API void zend_hash_iterators_advance(HashTable *ht, HashPosition step);

/** Whether any iterator is on `ht`. */
#define HT_HAS_ITERATORS(ht) ((HT_FLAGS(ht) & MZV_HASH_ITERATORS_MASK) != 0)

/** The bits of HT_FLAGS() that count iterators. Code that swaps a table's storage keeps them. */
#define MZV_HASH_ITERATORS_MASK 0xff0000U

MZV_END_DECLARATIONS

#endif
