/* An array is destroyed while another zval holds it. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list, copy;
    array_init(&list);
    ZVAL_COPY(&copy, &list);
    zend_array_destroy(Z_ARR(list)); /* blamed */
}

/* says: bad free: the array [] is freed while its refcount is 2 */
