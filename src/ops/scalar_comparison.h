/* The comparisons that need no walk. Nothing here runs the program's code. */
#ifndef MZV_OPS_SCALAR_COMPARISON_H
#define MZV_OPS_SCALAR_COMPARISON_H

#include <minizval/zval.h>

/** `<=>` for borrowed values: not references, not objects, and not both arrays. */
int mzv_compare_scalars(const zval *left, const zval *right);

/** `===` for borrowed values that are not both arrays. */
bool mzv_scalars_are_identical(const zval *left, const zval *right);

/** -1, 0 or 1. */
static inline int mzv_order_of_longs(zend_long left, zend_long right) {
    return (left > right) - (left < right);
}

#endif
