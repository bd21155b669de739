/* A reference is read as if it were the array inside it. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list;
    array_init(&list);
    ZVAL_MAKE_REF(&list);
    php_printf("%u\n", zend_hash_num_elements(Z_ARRVAL(list))); /* blamed */
    zval_ptr_dtor(&list);
}

/* says: read as an array, but it holds the reference */
