/*
 * A value that an engine leaked may still be in some pointer after that engine has shut down. The
 * latest few are kept from being freed, for the whole process, so that using one is recognised.
 */
#ifndef MZV_DEBUG_GRAVEYARD_H
#define MZV_DEBUG_GRAVEYARD_H

#include "debug/preview.h"

/* At shutdown: takes the blocks of the oldest leaked values away from the heap. */
void mzv_bury_leaked_values(void);

/* Whether `value` is buried. If so, it stores what that was. */
bool mzv_read_epitaph(const void *value, mzv_description *epitaph);

#endif
