#include "gc/walk.h"

#include <minizval/memory.h>

enum { FIRST_CAPACITY = 128 };

MZV_THREAD_LOCAL mzv_walk_stack mzv_waiting;

void mzv_grow_walk_stack(void) {
    size_t capacity = mzv_waiting.capacity ? 2 * mzv_waiting.capacity : FIRST_CAPACITY;
    mzv_waiting.values = perealloc(mzv_waiting.values, capacity * sizeof(void *), true);
    mzv_waiting.capacity = capacity;
}

void mzv_free_walk_stack(void) {
    pefree(mzv_waiting.values, true);
    mzv_waiting = (mzv_walk_stack){0};
}
