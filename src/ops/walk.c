/* The stack of levels. walk.h has the picture and the invariants. */
#include "ops/walk.h"

#include "object/hooks.h"

#include <minizval/bailout.h>
#include <minizval/comparison.h>
#include <minizval/diagnostics.h>
#include <minizval/memory.h>

static MZV_THREAD_LOCAL mzv_level *innermost;
static MZV_THREAD_LOCAL mzv_level *floor_level; /* Where the running walk's own levels end. */

void *mzv_walk_level(void) { return innermost == floor_level ? NULL : innermost; }

void *mzv_walk_enter(size_t size) {
    uint32_t depth = innermost ? innermost->depth + 1 : 1;
    if (depth > MZV_NESTING_LIMIT) {
        zend_throw_error(NULL, "Maximum nesting level of %d reached", MZV_NESTING_LIMIT);
        return NULL;
    }
    /* Handlers that compare or dump start walks of their own, and those do use the C stack. */
    if (mzv_stack_is_exhausted()) {
        return NULL;
    }
    mzv_level *level = memset(emalloc(size), 0, size);
    level->outer = innermost;
    level->depth = depth;
    innermost = level;
    return level;
}

mzv_hold *mzv_level_hold(mzv_level *level, const zval *value) {
    mzv_hold *hold = &level->holds[level->hold_count++];
    *hold = mzv_hold_value(value);
    return hold;
}

mzv_hold *mzv_level_hold_table(mzv_level *level, HashTable *table) {
    zval array;
    ZVAL_ARR(&array, table);
    if (GC_FLAGS(table) & GC_IMMUTABLE) {
        Z_TYPE_FLAGS(array) = 0;
    }
    return mzv_level_hold(level, &array);
}

void mzv_level_mark(mzv_level *level, zend_refcounted *container) {
    if (!(GC_FLAGS(container) & GC_IMMUTABLE)) {
        GC_PROTECT_RECURSION(container);
        level->marked = container;
    }
}

/* The level is off the stack before a count is dropped, because a destructor may walk too. */
static void leave(void (*drop)(mzv_hold *hold)) {
    mzv_level *level = innermost;
    innermost = level->outer;
    if (level->marked) {
        GC_UNPROTECT_RECURSION(level->marked);
    }
    while (level->hold_count > 0) {
        drop(&level->holds[--level->hold_count]);
    }
    efree(level);
}

void mzv_walk_leave(void) { leave(mzv_let_go); }

/* No destructor may run during a bailout, so a value that only the walk holds stays allocated. */
static void drop_without_freeing(mzv_hold *hold) {
    if (Z_REFCOUNTED(hold->value) && Z_REFCOUNT(hold->value) > 1) {
        Z_DELREF(hold->value);
    }
}

static void abandon(void *outer_floor) {
    while (mzv_walk_level()) {
        leave(drop_without_freeing);
    }
    floor_level = outer_floor;
}

void mzv_walk_begin(mzv_cleanup *walk) {
    mzv_cleanup_push(walk, abandon, floor_level);
    floor_level = innermost;
}

void mzv_walk_end(mzv_cleanup *walk) {
    while (mzv_walk_level()) {
        mzv_walk_leave();
    }
    floor_level = walk->context;
    mzv_cleanup_pop(walk);
}
