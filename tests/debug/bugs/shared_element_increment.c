/* An element of an array with two owners is changed through an accessor. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval original, copy;
    array_init(&original);
    add_next_index_long(&original, 1);
    ZVAL_COPY(&copy, &original);
    zval *element = zend_hash_index_find(Z_ARRVAL(copy), 0);
    Z_LVAL_P(element)++; /* blamed */
    zval_ptr_dtor(&original);
    zval_ptr_dtor(&copy);
}

/* says: the array [2] has been changed while it has 2 owners */
