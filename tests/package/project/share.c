/* The main job: share an array, write to one owner's, and collect a cycle. */
#include <minizval/minizval.h>

int main(void) {
    if (mzv_startup() != SUCCESS || strcmp(mzv_version(), MZV_VERSION) != 0) {
        return 1;
    }
    zval a;
    zval b;
    array_init(&a);
    add_next_index_double(&a, 0.5);
    ZVAL_COPY(&b, &a);
    php_printf("%u owners\n", Z_REFCOUNT(a));

    SEPARATE_ARRAY(&b);
    add_next_index_string(&b, "more");
    php_debug_zval_dump(&b, 1);
    zval_ptr_dtor(&b);
    zval_ptr_dtor(&a);

    object_init(&a);
    add_property_zval(&a, "self", &a);
    zval_ptr_dtor(&a);
    php_printf("%d collected\n", gc_collect_cycles());
    return EG(exception) != NULL || mzv_shutdown() != 0;
}
