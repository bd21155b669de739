#include "value/release.h"

#include "base/hooks.h"

#include <stdlib.h>

/* Bounds the recursion. A level takes a few hundred bytes of C stack, even unoptimised. */
enum { RECURSION_LIMIT = 64, FIRST_CAPACITY = 256 };

typedef struct {
    mzv_release_step step;
    zend_refcounted *value;
} task;

MZV_THREAD_LOCAL size_t mzv_releasing;

/* The stack comes straight from malloc: freeing must work when the heap is at its limit. */
static MZV_THREAD_LOCAL struct {
    size_t depth;
    task *tasks;
    size_t count, capacity;
} pending;

void mzv_release_startup(const mzv_kind *const *kinds) {
    mzv_kinds = kinds;
    mzv_restore_on_bailout(&mzv_releasing);
    mzv_restore_on_bailout(&pending.depth);
    mzv_restore_on_bailout(&pending.count);
}

static void free_tasks(void) {
    free(pending.tasks);
    pending.tasks = NULL;
    pending.count = pending.capacity = 0;
}

void mzv_release_shutdown(void) {
    free_tasks();
    pending.depth = 0;
    mzv_releasing = MZV_RECURSING;
}

MZV_OUT_OF_LINE bool mzv_note_step(mzv_release_step step, zend_refcounted *value) {
    if (pending.count == pending.capacity) {
        size_t capacity = pending.capacity ? 2 * pending.capacity : FIRST_CAPACITY;
        task *tasks = realloc(pending.tasks, capacity * sizeof *tasks);
        if (!tasks) {
            return false;
        }
        pending.tasks = tasks;
        pending.capacity = capacity;
    }
    pending.tasks[pending.count++] = (task){step, value};
    return true;
}

/* The stack gives back last what it got first, and the first child must go first. */
static void reverse_tasks_from(size_t low) {
    for (size_t high = pending.count; low + 1 < high; low++, high--) {
        task swapped = pending.tasks[low];
        pending.tasks[low] = pending.tasks[high - 1];
        pending.tasks[high - 1] = swapped;
    }
}

static void drain_tasks_from(size_t base) {
    mzv_releasing = MZV_DRAINING;
    while (pending.count > base) {
        task next = pending.tasks[--pending.count];
        next.step(next.value);
    }
    if (base == 0 && pending.capacity > FIRST_CAPACITY) {
        free_tasks();
    }
}

static MZV_OUT_OF_LINE void destroy_without_recursing(zend_refcounted *value) {
    size_t mode = mzv_releasing, base = pending.count;
    mzv_releasing = MZV_DEFERRING;
    mzv_kind_of(value)->destroy(value);
    reverse_tasks_from(base);
    if (mode != MZV_DRAINING) { /* If it is, the loop that called us will go on to these. */
        drain_tasks_from(base);
    }
    mzv_releasing = mode;
}

static MZV_INLINE void destroy_container(zend_refcounted *value) {
    if (UNEXPECTED(pending.depth == RECURSION_LIMIT)) {
        destroy_without_recursing(value);
        return;
    }
    pending.depth++;
    mzv_kind_of(value)->destroy(value);
    pending.depth--;
}

MZV_OUT_OF_LINE void mzv_destroy(zend_refcounted *value) {
    if (GC_TYPE(value) == IS_STRING) { /* It has no children, so it adds no depth. */
        mzv_string_kind.destroy(value);
    } else {
        destroy_container(value);
    }
}

void mzv_release(zend_refcounted *value) {
    if (mzv_defer(mzv_release, value)) {
        return;
    }
    if (GC_DELREF(value) == 0) {
        mzv_destroy(value);
    } else {
        gc_check_possible_root(value);
    }
}

void mzv_release_unbuffered(zend_refcounted *value) {
    if (!mzv_defer(mzv_release_unbuffered, value) && GC_DELREF(value) == 0) {
        mzv_destroy(value);
    }
}

void zval_ptr_dtor(zval *zv) {
    if (Z_REFCOUNTED_P(zv)) {
        MZV_EVENT(USE, Z_COUNTED_P(zv), zv, 0);
        mzv_release(Z_COUNTED_P(zv));
    }
}

void zval_ptr_dtor_nogc(zval *zv) {
    if (Z_REFCOUNTED_P(zv)) {
        MZV_EVENT(USE, Z_COUNTED_P(zv), zv, 0);
        mzv_release_unbuffered(Z_COUNTED_P(zv));
    }
}
