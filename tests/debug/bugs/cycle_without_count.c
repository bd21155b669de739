/* An array holds an object twice on one count, and the collector meets that. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list, copy, object;
    array_init(&list);
    object_init(&object);
    add_next_index_zval(&list, &object);
    add_next_index_zval(&list, &object); /* blamed */
    ZVAL_COPY(&copy, &list);
    zval_ptr_dtor(&copy);
    gc_collect_cycles();
}

/* says: wrong count: the collector finds more holders */
