/* A pointer that owns no count outlives a cycle. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval node, copy;
    object_init(&node);
    add_property_zval(&node, "self", &node);
    zval_ptr_dtor(&node);
    gc_collect_cycles();
    ZVAL_COPY(&copy, &node); /* blamed */
}

/* says: the stdClass object #1 is copied after it was freed */
