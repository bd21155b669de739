/*
 * The listener that every event goes to. observer.h has what it offers to the layer above.
 */
#ifndef MZV_DEBUG_MONITOR_H
#define MZV_DEBUG_MONITOR_H

#include <minizval/basics.h>

/* Whether a listener is running, and so the engine is in the middle of an operation. */
bool mzv_is_notifying(void);

#endif
