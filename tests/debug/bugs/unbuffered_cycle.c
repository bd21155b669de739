/* A cycle loses its last owner without the collector hearing of it. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list;
    array_init(&list);
    ZVAL_MAKE_REF(&list);
    Z_ADDREF(list);
    add_next_index_zval(Z_REFVAL(list), &list);
    zval_ptr_dtor_nogc(&list); /* blamed */
}

/* says: never looked at */
/* says: (it)[0] is itself */
