/* How a table keeps its iterators informed, and how our own loops use them. */
#ifndef MZV_ARRAY_TRACKING_H
#define MZV_ARRAY_TRACKING_H

#include <minizval/bailout.h>
#include <minizval/iterators.h>

/* Where `position` will be once the holes before it are closed. */
HashPosition mzv_compacted_position(const HashTable *ht, HashPosition position);

/* Moves the internal pointer and the iterators to where their elements are about to go. */
void mzv_foresee_compaction(HashTable *ht);

/* The table has become shorter. Cursors stay, so that a place filled again is not visited twice. */
void mzv_clamp_iterators(const HashTable *ht);

/* The table is ending. */
void mzv_orphan_iterators(HashTable *ht);

/* Gives each iterator of `source` a twin in `copy`, in case its loop goes on there. */
void mzv_twin_iterators(const HashTable *source, HashTable *copy);

void mzv_iterators_shutdown(void);

/*
 * An iterator for a loop that calls out to code which may change or free the table. It takes no
 * count, so it works on a table inside a struct too, and does not make an array look shared.
 */
typedef struct {
    uint32_t iterator;
    mzv_cleanup cleanup;
} mzv_cursor;

void mzv_open_cursor(mzv_cursor *cursor, const HashTable *ht);
void mzv_close_cursor(mzv_cursor *cursor);

/* NULL once the table has been destroyed. */
HashTable *mzv_cursor_table(const mzv_cursor *cursor);

/* Steps over the next element and gives its position. False if there is none. */
bool mzv_cursor_next(mzv_cursor *cursor, HashPosition *position);

#endif
