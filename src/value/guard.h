/* Keeps a value that the engine is still building from being lost in a bailout. */
#ifndef MZV_VALUE_GUARD_H
#define MZV_VALUE_GUARD_H

#include <minizval/bailout.h>

/* Gives back a count of a heap value, and starts no collection. */
void mzv_release_abandoned(void *value);

/*
 * Until mzv_cleanup_pop(), a bailout gives back the caller's count of `value`. A bailout may run no
 * destructor, so this is for a string, or for a container whose children all have other owners.
 */
static inline void mzv_guard(mzv_cleanup *guard, void *value) {
    mzv_cleanup_push(guard, mzv_release_abandoned, value);
}

#endif
