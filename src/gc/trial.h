/* Finding garbage by trial deletion. Each function leaves every count as it found it. */
#ifndef MZV_GC_TRIAL_H
#define MZV_GC_TRIAL_H

#include "value/roots.h"

/* Leaves in the root buffer exactly the garbage. Returns how many arrays and objects that is. */
int mzv_find_garbage(void);

/*
 * A destructor may store any part of its object anywhere. So each object that awaits one becomes
 * an ordinary root again, and what it reaches stops being garbage. Returns how many values that is.
 */
int mzv_spare_what_destructors_reach(void);

/* Spares the garbage that a destructor reached some other way, such as by a weak reference. */
int mzv_spare_revived_garbage(void);

#endif
