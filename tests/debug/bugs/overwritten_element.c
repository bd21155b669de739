/* An element is overwritten in place, and its old value is not released. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list;
    array_init(&list);
    add_next_index_string(&list, "old");
    ZVAL_LONG(zend_hash_index_find(Z_ARRVAL(list), 0), 7); /* blamed */
    zval_ptr_dtor(&list);
}

/* says: its zval overwritten  <-- without a release */
