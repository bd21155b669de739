/* A cycle loses its last owner without the collector hearing of it. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval node;
    object_init(&node);
    add_property_zval(&node, "self", &node);
    zval_ptr_dtor_nogc(&node); /* blamed */
}

/* says: never looked at */
/* says: (it)->self is itself */
