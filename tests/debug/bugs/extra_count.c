/* A copy takes a count that nothing gives back. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list, kept, forgotten;
    array_init(&list);
    ZVAL_COPY(&kept, &list);
    ZVAL_COPY(&forgotten, &list); /* blamed */
    zval_ptr_dtor(&kept);
    zval_ptr_dtor(&list);
}

/* says: leak: the array [] was never freed: refcount 1, no holder found */
