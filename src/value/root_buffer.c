/*
 * The root buffer. roots.h has its picture.
 *
 * - A buffered value carries its index in its header, so leaving takes no search.
 * - Vacant entries form a list, and the one vacated last is filled first. The order of the entries
 *   is the order in which a collection runs destructors, so this is visible, and is PHP's.
 */
#include "value/release.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 16 * 1024,
    DEFAULT_THRESHOLD = 10000 + MZV_FIRST_ROOT,
    THRESHOLD_STEP = 10000,
    MAX_THRESHOLD = 1000000000,
    WORTHWHILE_HARVEST = 100,
    /* The header has 20 bits for an index. From here on it holds only the remainder. */
    FOLDED = (MZV_ROOT_INDEX_MASK + 1) / 2
};

MZV_THREAD_LOCAL mzv_root_buffer mzv_roots;

void mzv_root_buffer_startup(int (*collect)(void)) {
    mzv_roots = (mzv_root_buffer){
        .end = MZV_FIRST_ROOT, .threshold = DEFAULT_THRESHOLD, .enabled = true, .collect = collect};
}

void mzv_root_buffer_shutdown(void) {
    free(mzv_roots.entries);
    mzv_roots = (mzv_root_buffer){0};
}

/* Straight from malloc, and with no bailout: a release must work when the heap is at its limit. */
static MZV_OUT_OF_LINE bool grow(void) {
    uint32_t capacity = mzv_roots.capacity ? 2 * mzv_roots.capacity : FIRST_CAPACITY;
    uintptr_t *entries = capacity ? realloc(mzv_roots.entries, capacity * sizeof *entries) : NULL;
    if (entries) {
        mzv_roots.entries = entries;
        mzv_roots.capacity = capacity;
    }
    return entries != NULL;
}

static void record_index(zend_refcounted *value, uint32_t index) {
    uint32_t folded = index < FOLDED ? index : FOLDED + index % FOLDED;
    GC_TYPE_INFO(value) &= ~((uint32_t)MZV_ROOT_INDEX_MASK << GC_INFO_SHIFT);
    GC_TYPE_INFO(value) |= folded << GC_INFO_SHIFT;
}

static uint32_t index_of(const zend_refcounted *value) {
    uint32_t index = GC_INFO(value) & MZV_ROOT_INDEX_MASK;
    while (index >= FOLDED &&
           (mzv_root_at(index) != value || mzv_root_state_at(index) == MZV_ROOT_VACANT)) {
        index += FOLDED;
    }
    return index;
}

bool mzv_add_root(zend_refcounted *value, mzv_root_state state) {
    uint32_t index = mzv_roots.vacant;
    if (index != 0) {
        mzv_roots.vacant = (uint32_t)(mzv_roots.entries[index] >> 2);
    } else if (mzv_roots.end < mzv_roots.capacity || grow()) {
        index = mzv_roots.end++;
    } else {
        return false;
    }
    mzv_set_root_at(index, value, state);
    record_index(value, index);
    mzv_roots.count++;
    if (state == MZV_ROOT_POSSIBLE) {
        MZV_EVENT(ROOT_BUFFERED, value, NULL, index);
    }
    return true;
}

void mzv_vacate_root(uint32_t index) {
    mzv_roots.entries[index] = (uintptr_t)mzv_roots.vacant << 2 | MZV_ROOT_VACANT;
    mzv_roots.vacant = index;
    mzv_roots.count--;
}

void mzv_remove_root(zend_refcounted *value) {
    mzv_vacate_root(index_of(value));
    GC_TYPE_INFO(value) &= GC_TYPE_MASK | GC_FLAGS_MASK;
    MZV_EVENT(ROOT_REMOVED, value, NULL, 0);
}

void gc_remove_from_buffer(zend_refcounted *counted) {
    if (mzv_is_buffered(counted)) {
        mzv_remove_root(counted);
    }
}

void mzv_compact_roots(void) {
    uint32_t end = MZV_FIRST_ROOT + mzv_roots.count;
    for (uint32_t gap = MZV_FIRST_ROOT; gap < end && mzv_roots.end > end; gap++) {
        if (mzv_root_state_at(gap) == MZV_ROOT_VACANT) {
            do {
                mzv_roots.end--;
            } while (mzv_root_state_at(mzv_roots.end) == MZV_ROOT_VACANT);
            mzv_roots.entries[gap] = mzv_roots.entries[mzv_roots.end];
            record_index(mzv_root_at(gap), gap);
        }
    }
    mzv_roots.end = end;
    mzv_roots.vacant = 0;
}

/* A run that finds little was not worth its time, so the next one waits for more roots. */
static void adapt_threshold(int collected) {
    if (collected < WORTHWHILE_HARVEST || mzv_roots.count >= mzv_roots.threshold) {
        mzv_roots.threshold += mzv_roots.threshold < MAX_THRESHOLD ? THRESHOLD_STEP : 0;
    } else if (mzv_roots.threshold > DEFAULT_THRESHOLD) {
        mzv_roots.threshold -= THRESHOLD_STEP;
    }
}

static bool is_full(void) { return mzv_roots.end >= mzv_roots.threshold && mzv_roots.vacant == 0; }

/* Returns whether `value` still needs an entry: the collection may free its other owners. */
static MZV_OUT_OF_LINE bool collect_before_buffering(zend_refcounted *value) {
    bool was_full = is_full();
    GC_ADDREF(value);
    int collected = mzv_roots.collect();
    if (was_full) {
        adapt_threshold(collected);
    }
    if (GC_DELREF(value) == 0) {
        mzv_destroy(value);
        return false;
    }
    return GC_INFO(value) == 0;
}

void gc_possible_root(zend_refcounted *counted) {
    bool due = UNEXPECTED(is_full() || mzv_roots.stress);
    if (due && mzv_roots.enabled && !mzv_roots.collecting && !collect_before_buffering(counted)) {
        return;
    }
    if (mzv_add_root(counted, MZV_ROOT_POSSIBLE)) {
        mzv_paint(counted, MZV_COLOUR_PURPLE);
    }
}

void gc_check_possible_root(zend_refcounted *counted) {
    if (GC_TYPE(MZV_LIVE(counted)) == IS_REFERENCE) {
        const zval *inside = &((zend_reference *)counted)->val;
        if (!Z_COLLECTABLE_P(inside)) {
            return;
        }
        counted = MZV_LIVE(Z_COUNTED_P(inside));
    }
    if (GC_INFO(counted) == 0 && !(GC_FLAGS(counted) & (GC_NOT_COLLECTABLE | GC_IMMUTABLE))) {
        gc_possible_root(counted);
    }
}

bool gc_enable(bool enable) {
    bool was_enabled = mzv_roots.enabled;
    mzv_roots.enabled = enable;
    return was_enabled;
}

bool gc_enabled(void) { return mzv_roots.enabled; }

void mzv_set_collector_stress(bool stress) { mzv_roots.stress = stress; }
