/* What the collector and the engine need from arrays. */
#ifndef MZV_ARRAY_HOOKS_H
#define MZV_ARRAY_HOOKS_H

#include "array/layout.h"
#include "array/tracking.h"
#include "value/kinds.h"

extern const mzv_kind mzv_array_kind;

static inline mzv_children mzv_array_children(zend_refcounted *value) {
    zend_array *array = (zend_array *)value;
    uint32_t stride = mzv_is_hash(array) ? sizeof(Bucket) : sizeof(zval);
    return (mzv_children){array->arPacked, array->nNumUsed, stride, NULL};
}

void mzv_interning_startup(void);
void mzv_interning_shutdown(void);

#endif
