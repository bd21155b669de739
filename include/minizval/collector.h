/**
 * @file
 * The cycle collector.
 *
 * Counting cannot free values that hold each other. The collector starts from the possible roots
 * (see root_buffer.h) and discounts every edge that it can reach. What then has a count of zero,
 * and is not reachable from anything that has more, was held only from inside: it is garbage.
 */
#ifndef MINIZVAL_COLLECTOR_H
#define MINIZVAL_COLLECTOR_H

#include <minizval/root_buffer.h>

MZV_BEGIN_DECLARATIONS

/**
 * Frees the dead cycles, after running their destructors. Called from one of those, it does
 * nothing.
 *
 * @return How many arrays and objects it freed. Property tables are not counted.
 */
MZV_API int gc_collect_cycles(void);

/** What `gc_status()` reports. */
typedef struct _zend_gc_status {
    bool active;        ///< Whether a collection is running.
    uint32_t runs;      ///< Runs so far. A call that finds no roots is not one.
    uint32_t collected; ///< Arrays and objects freed so far.
    uint32_t threshold; ///< The number of the root that starts a collection.
    uint32_t buf_size;  ///< How many roots the buffer has room for.
    uint32_t num_roots; ///< How many it holds.
} zend_gc_status;

/** Fills in `status`. */
MZV_API void zend_gc_get_status(zend_gc_status *status);

/** A list of children, for a `get_gc` handler whose zvals do not lie side by side. */
typedef struct _zend_get_gc_buffer {
    zval *cur;   ///< Where the next one goes.
    zval *end;   ///< The end of the room.
    zval *start; ///< The first one.
} zend_get_gc_buffer;

/** @return The engine's one buffer, emptied. It is borrowed until this is next called. */
MZV_API zend_get_gc_buffer *zend_get_gc_buffer_create(void);

/** Lists `child`, which is borrowed, if it is refcounted. */
MZV_API void zend_get_gc_buffer_add_zval(zend_get_gc_buffer *buffer, const zval *child);

/** Lists `child`, which is borrowed. */
MZV_API void zend_get_gc_buffer_add_obj(zend_get_gc_buffer *buffer, zend_object *child);

/** Fills in the two results of `get_gc`. `*table` is borrowed from the buffer. */
MZV_API void zend_get_gc_buffer_use(zend_get_gc_buffer *buffer, zval **table, int *count);

MZV_END_DECLARATIONS

#endif
