/* A caller that is optimised under strict aliasing still sees one header through both types. */
#include <minizval/minizval.h>

static bool mark_is_seen(zval *value, zend_array *same) {
    GC_UNPROTECT_RECURSION(same);
    GC_PROTECT_RECURSION(Z_COUNTED_P(value));
    return GC_IS_RECURSIVE(same);
}

int main(void) {
    /* Volatile, so that the compiler cannot learn that the two arguments are one. */
    bool (*volatile check)(zval *, zend_array *) = mark_is_seen;
    mzv_startup();
    zval array;
    array_init(&array);
    bool seen = check(&array, Z_ARR(array));
    GC_UNPROTECT_RECURSION(Z_ARR(array));
    zval_ptr_dtor(&array);
    return mzv_shutdown() != 0 || !seen;
}
