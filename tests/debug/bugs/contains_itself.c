/* An array is stored in itself with no count of its own. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list;
    array_init(&list);
    add_next_index_zval(&list, &list); /* blamed */
    zval_ptr_dtor(&list);
}

/* says: is released when it has no count left */
