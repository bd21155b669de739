/* Two zvals share one count, and both are released. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list, alias;
    array_init(&list);
    add_next_index_long(&list, 1);
    ZVAL_COPY_VALUE(&alias, &list); /* blamed */
    zval_ptr_dtor(&list);
    zval_ptr_dtor(&alias);
}

/* says: double release: an array of 1 element is released after it was freed */
/* says: no count was added */
