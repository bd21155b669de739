/*
 * One run of the collector: find the garbage (trial.c), run its destructors, and free it.
 *
 * - A run that meets a destructor frees nothing that the destructor could reach. That part goes
 *   back into the buffer, and a second run frees it if it is still dead.
 * - Garbage is emptied first and freed afterwards, because its members point at each other.
 */
#include "gc/hooks.h"

#include "base/usage.h"
#include "gc/trial.h"
#include "gc/walk.h"
#include "value/release.h"

#include <minizval/bailout.h>

static MZV_THREAD_LOCAL struct {
    uint32_t runs, collected;
    uint32_t emptied_end; /* Garbage below this index is a bare block, waiting to be freed. */
    bool in_trial;
} collector;

void mzv_collector_shutdown(void) {
    mzv_free_walk_stack();
    memset(&collector, 0, sizeof collector);
}

/* A trial cannot stop half way, with counts lowered. So the memory limit does not apply to it. */
static int run_trial(int (*trial)(void)) {
    mzv_usage.exemptions++;
    collector.in_trial = true;
    int count = trial();
    collector.in_trial = false;
    mzv_usage.exemptions--;
    return count;
}

static bool single_out_destructors(void) {
    bool found = false;
    for (uint32_t index = MZV_FIRST_ROOT; index < mzv_roots.end; index++) {
        zend_refcounted *value = mzv_root_at(index);
        const mzv_kind *kind = mzv_kind_of(value);
        if (kind->awaits_destructor && kind->awaits_destructor(value)) {
            mzv_set_root_at(index, value, MZV_ROOT_AWAITING_DESTRUCTOR);
            mzv_paint(value, MZV_COLOUR_PURPLE);
            found = true;
        }
    }
    return found;
}

/* Returns how many values it took off the list of garbage. */
static int run_destructors(void) {
    MZV_EVENT(PHASE, NULL, NULL, MZV_PHASE_DESTRUCT);
    int spared = run_trial(mzv_spare_what_destructors_reach);
    for (uint32_t index = MZV_FIRST_ROOT; index < mzv_roots.end; index++) {
        if (mzv_root_state_at(index) == MZV_ROOT_AWAITING_DESTRUCTOR) {
            zend_refcounted *object = mzv_root_at(index);
            mzv_set_root_at(index, object, MZV_ROOT_POSSIBLE);
            mzv_kind_of(object)->destruct(object);
        }
    }
    return spared + run_trial(mzv_spare_revived_garbage);
}

/* Emptying one member can take the last count of a later one. That one then dies in the ordinary
 * way, and vacates its entry. */
static void empty_garbage(void) {
    for (uint32_t index = MZV_FIRST_ROOT; index < mzv_roots.end; index++) {
        if (mzv_root_state_at(index) != MZV_ROOT_GARBAGE) {
            continue;
        }
        if (collector.emptied_end == 0) {
            MZV_EVENT(PHASE, NULL, NULL, MZV_PHASE_FREE);
        }
        zend_refcounted *value = mzv_root_at(index);
        const mzv_kind *kind = mzv_kind_of(value);
        MZV_EVENT(DESTROY, value, NULL, 0);
        GC_TYPE_INFO(value) = (GC_TYPE_INFO(value) & ~GC_TYPE_MASK) | IS_NULL;
        collector.emptied_end = index + 1;
        void *block = kind->empty(value);
        mzv_set_root_at(index, block, MZV_ROOT_GARBAGE);
    }
}

static void free_garbage(void) {
    for (uint32_t index = MZV_FIRST_ROOT; index < collector.emptied_end; index++) {
        if (mzv_root_state_at(index) == MZV_ROOT_GARBAGE) {
            efree(mzv_root_at(index));
            mzv_vacate_root(index);
        }
    }
    collector.emptied_end = 0;
}

/* After a bailout, garbage that is still whole becomes roots for a later run. */
static void abandon_run(void *unused) {
    (void)unused;
    if (collector.in_trial) {
        return; /* The system itself ran out of memory. The collector stays off for good. */
    }
    for (uint32_t index = MZV_FIRST_ROOT; index < mzv_roots.end; index++) {
        mzv_root_state state = mzv_root_state_at(index);
        if (state == MZV_ROOT_GARBAGE && index < collector.emptied_end) {
            mzv_vacate_root(index);
        } else if (state != MZV_ROOT_VACANT) {
            mzv_set_root_at(index, mzv_root_at(index), MZV_ROOT_POSSIBLE);
            mzv_paint(mzv_root_at(index), MZV_COLOUR_PURPLE);
        }
    }
    collector.emptied_end = 0;
    mzv_roots.collecting = false;
}

/* Adds what it frees to `total`. Returns whether it ran destructors. */
static bool run(int *total) {
    collector.runs++;
    int count = run_trial(mzv_find_garbage);
    bool has_destructors = single_out_destructors();
    if (has_destructors) {
        count -= run_destructors();
    }
    empty_garbage();
    free_garbage();
    mzv_compact_roots();
    collector.collected += (uint32_t)count;
    *total += count;
    MZV_EVENT(PHASE, NULL, NULL, MZV_PHASE_DONE);
    return has_destructors;
}

int gc_collect_cycles(void) {
    if (mzv_roots.collecting) {
        return 0;
    }
    int total = 0;
    mzv_cleanup cleanup;
    size_t mode = mzv_pause_deferring();
    mzv_cleanup_push(&cleanup, abandon_run, NULL);
    mzv_roots.collecting = true;
    if (mzv_roots.count > 0 && run(&total) && mzv_roots.count > 0) {
        run(&total);
    }
    mzv_compact_roots();
    mzv_free_walk_stack();
    mzv_roots.collecting = false;
    mzv_cleanup_pop(&cleanup);
    mzv_resume_deferring(mode);
    return total;
}

void zend_gc_get_status(zend_gc_status *status) {
    *status = (zend_gc_status){.active = mzv_roots.collecting,
                               .runs = collector.runs,
                               .collected = collector.collected,
                               .threshold = mzv_roots.threshold,
                               .buf_size = mzv_roots.capacity,
                               .num_roots = mzv_roots.count};
}
