#include "value/guard.h"

#include "value/release.h"

void mzv_release_abandoned(void *value) {
    if (!(GC_FLAGS((zend_refcounted *)value) & GC_IMMUTABLE)) {
        bool was_enabled = gc_enable(false);
        mzv_release_unbuffered(value);
        gc_enable(was_enabled);
    }
}
