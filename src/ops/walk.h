/*
 * Going through nested arrays and objects without recursion. Comparisons and dumps keep one level
 * on the heap for each container that they are inside:
 *
 *   [1, [2, $object, 3], 4]        innermost --> $object --> [2, ...] --> [1, ...]
 *            ^ here                              position 0   position 2   position 2
 *
 * - A level holds a count on what it reads. So a callback that frees or writes to a container
 *   frees or changes nothing under the walk: copy-on-write gives the writer its own.
 * - A level marks its container, so that meeting it again is recognised as recursion.
 * - A walk that a callback starts stacks its levels on those of the outer walk.
 * - However a walk ends, a bailout included, its marks are cleared and its counts dropped.
 */
#ifndef MZV_OPS_WALK_H
#define MZV_OPS_WALK_H

#include "ops/hold.h"

#include <minizval/bailout.h>
#include <minizval/hashtable.h>

/** The head of a level. A walk embeds it first in a struct of its own. */
typedef struct mzv_level {
    struct mzv_level *outer;
    uint32_t depth;
    uint32_t hold_count;
    mzv_hold holds[4]; /* At most two objects and their tables. */
    zend_refcounted *marked;
} mzv_level;

/** An element of a table, borrowed until the program's code runs. */
typedef struct {
    zend_string *key; /* NULL if the key is `index`. */
    zend_ulong index;
    zval *value; /* Never IS_INDIRECT; IS_UNDEF for a declared property that has no value. */
} mzv_entry;

/** Starts a walk with no levels. `walk` is borrowed until mzv_walk_end(). */
void mzv_walk_begin(mzv_cleanup *walk);

/** Leaves the levels that are still open, and ends the walk. */
void mzv_walk_end(mzv_cleanup *walk);

/** The innermost level of the running walk, or NULL. */
void *mzv_walk_level(void);

/** Adds a zeroed level of `size` bytes. At the limit it throws, and returns NULL. */
void *mzv_walk_enter(size_t size);

/** Removes the innermost level, with its mark and counts. This can run destructors. */
void mzv_walk_leave(void);

/** Shares `value` with the level. @return The level's copy. */
mzv_hold *mzv_level_hold(mzv_level *level, const zval *value);

/** Shares `table` with the level. */
mzv_hold *mzv_level_hold_table(mzv_level *level, HashTable *table);

/** Marks a container that the level holds. Immutable arrays cannot hold themselves, and get none.
 */
void mzv_level_mark(mzv_level *level, zend_refcounted *container);

static inline zval *mzv_direct(zval *value) {
    return Z_TYPE_P(value) == IS_INDIRECT ? Z_INDIRECT_P(value) : value;
}

/** Reads the first element at or after `position`, and moves past it. False at the end. */
static inline bool mzv_next_entry(const HashTable *table, uint32_t *position, mzv_entry *entry) {
    while (*position < table->nNumUsed) {
        uint32_t i = (*position)++;
        if (HT_IS_PACKED(table)) {
            *entry = (mzv_entry){NULL, i, &table->arPacked[i]};
        } else {
            *entry = (mzv_entry){table->arData[i].key, table->arData[i].h, &table->arData[i].val};
        }
        if (!Z_ISUNDEF_P(entry->value)) {
            entry->value = mzv_direct(entry->value);
            return true;
        }
    }
    return false;
}

#endif
