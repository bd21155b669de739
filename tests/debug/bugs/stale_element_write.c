/* An element is assigned through a pointer from before its table grew. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval map;
    array_init(&map);
    add_next_index_long(&map, 1);
    zval *first = zend_hash_index_find(Z_ARRVAL(map), 0);
    add_assoc_long(&map, "key", 2);
    ZVAL_LONG(first, 3); /* blamed */
}

/* says: a pointer leads into the storage of a table, which has been freed */
