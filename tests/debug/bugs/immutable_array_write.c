/* The empty array is appended to. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list;
    ZVAL_EMPTY_ARRAY(&list);
    add_next_index_long(&list, 1); /* blamed */
}

/* says: the immutable array [] is changed */
