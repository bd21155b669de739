/*
 * Trial deletion, after Bacon and Rajan. Here A and B hold each other, and B holds C, as $c does:
 *
 *                      A  <-->  B  --->  C  <--- $c
 *   counts             1        1        2
 *   mark               0        0        1     all grey: every edge among them is discounted
 *   scan             white    white    black   C kept a count, so something outside holds it
 *   collect            1        1        2     counts restored; A and B are listed as garbage
 */
#include "gc/trial.h"

#include "base/usage.h"
#include "gc/walk.h"

/* How many values the present walks have listed or spared. */
static MZV_THREAD_LOCAL int tally;

static bool repaint(zend_refcounted *value, mzv_colour from, mzv_colour to) {
    bool matches = mzv_colour_of(value) == from;
    if (matches) {
        mzv_paint(value, to);
    }
    return matches;
}

static bool paint_if_not(zend_refcounted *value, mzv_colour colour) {
    bool differs = mzv_colour_of(value) != colour;
    if (differs) {
        mzv_paint(value, colour);
    }
    return differs;
}

static bool always_enter(zend_refcounted *value, bool as_table) {
    (void)value, (void)as_table;
    return true;
}

/* Calls `step` for each entry in `state`, those that it adds included. */
static MZV_INLINE void each_root(mzv_root_state state, void (*step)(zend_refcounted *, uint32_t)) {
    for (uint32_t index = MZV_FIRST_ROOT; index < mzv_roots.end; index++) {
        if (mzv_root_state_at(index) == state) {
            step(mzv_root_at(index), index);
        }
    }
}

/* Mark: take away the count that each edge stands for. */

static MZV_INLINE bool discount(zend_refcounted *parent, zend_refcounted *child) {
    MZV_LIVE(child)->gc.refcount--;
    MZV_EVENT(TRIAL_DOWN, child, parent, 0);
    return paint_if_not(child, MZV_COLOUR_GREY);
}

static MZV_INLINE void mark(zend_refcounted *root, uint32_t index) {
    (void)index;
    if (paint_if_not(root, MZV_COLOUR_GREY)) {
        mzv_walk(root, always_enter, discount);
    }
}

/* Scan: a count that is left comes from outside, so that value and all it reaches are alive. */

static void recount(zend_refcounted *parent, zend_refcounted *child) {
    child->gc.refcount++;
    MZV_EVENT(TRIAL_UP, child, parent, 0);
}

static MZV_INLINE bool recount_and_blacken(zend_refcounted *parent, zend_refcounted *child) {
    recount(parent, child);
    return paint_if_not(child, MZV_COLOUR_BLACK);
}

static void restore(zend_refcounted *value) {
    if (repaint(value, MZV_COLOUR_WHITE, MZV_COLOUR_BLACK)) {
        mzv_walk(value, always_enter, recount_and_blacken);
    }
}

static bool enter_if_unheld(zend_refcounted *value, bool as_table) {
    (void)as_table;
    if (value->gc.refcount > 0) {
        restore(value);
    }
    return mzv_colour_of(value) == MZV_COLOUR_WHITE;
}

static MZV_INLINE bool whiten(zend_refcounted *parent, zend_refcounted *child) {
    (void)parent;
    return repaint(child, MZV_COLOUR_GREY, MZV_COLOUR_WHITE);
}

static MZV_INLINE void scan(zend_refcounted *root, uint32_t index) {
    (void)index;
    if (whiten(NULL, root)) {
        mzv_walk(root, enter_if_unheld, whiten);
    }
}

/* Collect: what is still white is garbage. It gets its counts back, so that freeing it can
 * release its children in the ordinary way. References and property tables die by those counts. */

static bool list_as_garbage(zend_refcounted *value, bool as_table) {
    if (!as_table && GC_TYPE(value) != IS_REFERENCE) {
        tally++;
        if (!mzv_is_buffered(value) && !mzv_add_root(value, MZV_ROOT_GARBAGE)) {
            mzv_out_of_memory(mzv_roots.capacity * sizeof *mzv_roots.entries);
        }
    }
    return true;
}

static bool recount_garbage(zend_refcounted *parent, zend_refcounted *child) {
    recount(parent, child);
    return repaint(child, MZV_COLOUR_WHITE, MZV_COLOUR_BLACK);
}

static void drop_if_alive(zend_refcounted *root, uint32_t index) {
    (void)index;
    if (mzv_colour_of(root) == MZV_COLOUR_BLACK) {
        mzv_remove_root(root);
    }
}

static void collect(zend_refcounted *root, uint32_t index) {
    mzv_set_root_at(index, root, MZV_ROOT_GARBAGE);
    if (repaint(root, MZV_COLOUR_WHITE, MZV_COLOUR_BLACK)) {
        mzv_walk(root, list_as_garbage, recount_garbage);
    }
}

int mzv_find_garbage(void) {
    tally = 0;
    mzv_compact_roots();
    MZV_EVENT(PHASE, NULL, NULL, MZV_PHASE_MARK);
    each_root(MZV_ROOT_POSSIBLE, mark);
    MZV_EVENT(PHASE, NULL, NULL, MZV_PHASE_SCAN);
    each_root(MZV_ROOT_POSSIBLE, scan);
    MZV_EVENT(PHASE, NULL, NULL, MZV_PHASE_COLLECT);
    each_root(MZV_ROOT_POSSIBLE, drop_if_alive);
    mzv_compact_roots();
    each_root(MZV_ROOT_POSSIBLE, collect);
    return tally;
}

/* Before destructors. Listed garbage is black; an object that awaits its destructor is purple. */

static MZV_THREAD_LOCAL const zend_refcounted *sparing_from;

static bool always_cross(zend_refcounted *parent, zend_refcounted *child) {
    (void)parent, (void)child;
    return true;
}

/* The walk ends, since it enters an array or object only as it takes that off the list. */
static bool spare(zend_refcounted *value, bool as_table) {
    if (value == sparing_from) {
        sparing_from = NULL;
    } else if (mzv_is_buffered(value) && mzv_colour_of(value) == MZV_COLOUR_BLACK) {
        mzv_remove_root(value);
    } else {
        return as_table || GC_TYPE(value) == IS_REFERENCE;
    }
    tally += !as_table;
    return true;
}

static void spare_from(zend_refcounted *object, uint32_t index) {
    (void)index;
    sparing_from = object;
    mzv_walk(object, spare, always_cross);
}

int mzv_spare_what_destructors_reach(void) {
    tally = 0;
    each_root(MZV_ROOT_AWAITING_DESTRUCTOR, spare_from);
    return tally;
}

/* After destructors: a second trial, of the garbage alone. The other roots are pinned by a count,
 * because they will outlive this run, and so must whatever they have come to hold. */

static void pin(zend_refcounted *root, uint32_t index) {
    (void)index;
    root->gc.refcount++;
}

static void unpin(zend_refcounted *root, uint32_t index) {
    (void)index;
    root->gc.refcount--;
    paint_if_not(root, MZV_COLOUR_PURPLE);
}

static void spare_if_alive(zend_refcounted *value, uint32_t index) {
    if (mzv_colour_of(value) == MZV_COLOUR_BLACK) {
        mzv_set_root_at(index, value, MZV_ROOT_POSSIBLE);
        pin(value, index);
        tally++;
    }
}

static void restore_garbage(zend_refcounted *value, uint32_t index) {
    (void)index;
    restore(value);
}

int mzv_spare_revived_garbage(void) {
    tally = 0;
    each_root(MZV_ROOT_POSSIBLE, pin);
    each_root(MZV_ROOT_GARBAGE, mark);
    each_root(MZV_ROOT_GARBAGE, scan);
    each_root(MZV_ROOT_GARBAGE, spare_if_alive);
    each_root(MZV_ROOT_GARBAGE, restore_garbage);
    each_root(MZV_ROOT_POSSIBLE, unpin);
    return tally;
}
