/* An object lies inside a C struct, and its handlers do not say where. */
#include "box.h"
#include "case.h"

static void setup(void) {
    register_box();
    box_handlers.offset = 0;
}

static void run(void) {
    zval owner;
    object_init_ex(&owner, box_class);
    zval_ptr_dtor(&owner); /* blamed */
}

/* says: handlers whose offset */
