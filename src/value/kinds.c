#include "value/kinds.h"

MZV_THREAD_LOCAL const mzv_kind *const *mzv_kinds;

mzv_children mzv_no_children(zend_refcounted *value) {
    (void)value;
    return (mzv_children){0};
}

static void leave_to_the_collector(zend_refcounted *value) { (void)value; }

const mzv_kind mzv_emptied_kind = {.destroy = leave_to_the_collector, .children = mzv_no_children};
