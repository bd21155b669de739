/*
 * Giving back a count, and ending a value at any depth.
 *
 * A dying value releases its children, which release theirs. That recursion is real for the first
 * levels, which is fast and gives a debugger a natural stack. Deeper down, the releases that a
 * dying value asks for are written on a stack on the heap and then carried out, first one first:
 *
 *   [$a, $b] dies      to do: release $b, release $a
 *   $a = [$c] dies     to do: release $b, release $c
 *
 * It is the decrement that waits, not the freeing. So each count reaches zero at the same point
 * as it would by recursion, and destructors run in PHP's order.
 */
#ifndef MZV_VALUE_RELEASE_H
#define MZV_VALUE_RELEASE_H

#include "value/kinds.h"
#include "value/roots.h"

#include <minizval/reference.h>

typedef enum {
    MZV_RECURSING, /* A release happens at once, and is complete when it returns. */
    MZV_DEFERRING, /* A value is dying deep down, so the releases of its children are noted. */
    MZV_DRAINING   /* A noted release is being carried out. */
} mzv_release_mode;

/* An mzv_release_mode, in a word that a bailout can restore. */
extern MZV_THREAD_LOCAL size_t mzv_releasing;

typedef void (*mzv_release_step)(zend_refcounted *value);

/* Notes `step` for later. False if there is no memory for that. */
bool mzv_note_step(mzv_release_step step, zend_refcounted *value);

/* Notes `step` for later if releases are being deferred. If not, the caller must run it. */
static inline bool mzv_defer(mzv_release_step step, zend_refcounted *value) {
    return UNEXPECTED(mzv_releasing == MZV_DEFERRING) && mzv_note_step(step, value);
}

/* Destructors and the collector expect a release to be complete when it returns, so they run
 * between these two. */
static inline size_t mzv_pause_deferring(void) {
    size_t mode = mzv_releasing;
    mzv_releasing = MZV_RECURSING;
    return mode;
}

static inline void mzv_resume_deferring(size_t mode) { mzv_releasing = mode; }

/* Ends a value whose count has reached zero. */
void mzv_destroy(zend_refcounted *value);

/* Give back a count. The first buffers a survivor as a possible root. */
void mzv_release(zend_refcounted *value);
void mzv_release_unbuffered(zend_refcounted *value);

void mzv_release_startup(const mzv_kind *const *kinds);
void mzv_release_shutdown(void);

#endif
