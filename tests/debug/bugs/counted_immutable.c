/* The empty array is given a count. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list;
    ZVAL_EMPTY_ARRAY(&list);
    Z_ADDREF(list); /* blamed */
}

/* says: Z_TRY_ADDREF_P() */
