/* An object keeps a value in a C field that the collector is not told of. */
#include "box.h"
#include "case.h"

static void setup(void) { register_box(); }

static void run(void) {
    zval owner, list;
    object_init_ex(&owner, box_class);
    array_init(&list);
    Z_ADDREF(owner);
    add_assoc_zval(&list, "owner", &owner);
    ZVAL_COPY(&box_of(Z_OBJ(owner))->contents, &list); /* blamed */
    zval_ptr_dtor(&list);
    zval_ptr_dtor(&owner);
}

/* says: in a cycle that the collector cannot see */
/* says: No get_gc lists the C field of the Box object #1 */
