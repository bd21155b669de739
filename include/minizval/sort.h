/**
 * @file
 * Sorting a table.
 */
#ifndef MINIZVAL_SORT_H
#define MINIZVAL_SORT_H

#include <minizval/hashtable.h>

MZV_BEGIN_DECLARATIONS

/**
 * Compares two borrowed elements. Z_EXTRA() of each value is its rank before the sort.
 *
 * @return Above zero if `left` belongs after `right`.
 */
typedef int (*bucket_compare_func_t)(Bucket *left, Bucket *right);

/**
 * Sorts a table that has one owner. Equal elements keep their order.
 *
 * The elements are taken out while they are compared, so `compare` finds the table empty. It may
 * free the table, and whatever it adds is released afterwards. If it bails out, the table is as it
 * was.
 *
 * @param ht        Changed.
 * @param compare   Need not be consistent.
 * @param renumber  True gives the keys 0, 1, 2 and so on, like `usort()`. False keeps them.
 */
MZV_API void zend_hash_sort(HashTable *ht, bucket_compare_func_t compare, bool renumber);

MZV_END_DECLARATIONS

#endif
