/* An element of an array with two owners is assigned in place. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval original, copy;
    array_init(&original);
    add_next_index_long(&original, 1);
    ZVAL_COPY(&copy, &original);
    zval *element = zend_hash_index_find(Z_ARRVAL(copy), 0);
    ZVAL_LONG(element, 2); /* blamed */
    zval_ptr_dtor(&original);
    zval_ptr_dtor(&copy);
}

/* says: the array [1] is changed while it has 2 owners */
