/* What the engine needs from arrays. */
#ifndef MZV_ARRAY_HOOKS_H
#define MZV_ARRAY_HOOKS_H

#include "array/tracking.h"
#include "value/kinds.h"

extern const mzv_kind mzv_array_kind;

void mzv_interning_startup(void);
void mzv_interning_shutdown(void);

#endif
