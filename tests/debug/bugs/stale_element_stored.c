/* An element is stored elsewhere after its array has been freed. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list, other;
    array_init(&list);
    array_init(&other);
    zval *element = zend_hash_index_lookup(Z_ARRVAL(list), 0);
    zval_ptr_dtor(&list);
    zend_hash_next_index_insert(Z_ARRVAL(other), element); /* blamed */
}

/* says: a pointer leads into the storage of a table */
/* ASan sees it first. */
