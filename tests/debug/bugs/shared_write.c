/* An array with two owners is written without being separated. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval original, copy, more;
    array_init(&original);
    array_init(&more);
    add_next_index_long(&more, 3);
    ZVAL_COPY(&copy, &original);
    php_array_merge(Z_ARRVAL(copy), Z_ARRVAL(more)); /* blamed */
    zval_ptr_dtor(&original);
    zval_ptr_dtor(&copy);
    zval_ptr_dtor(&more);
}

/* says: the array [] is changed while it has 2 owners */
