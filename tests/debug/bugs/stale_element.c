/* A pointer to an element is kept while its table grows. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list, copy;
    array_init(&list);
    add_next_index_string(&list, "first");
    zval *first = zend_hash_index_find(Z_ARRVAL(list), 0);
    for (int i = 0; i < 8; i++) {
        add_next_index_long(&list, i);
    }
    ZVAL_COPY(&copy, first); /* blamed */
}

/* says: a pointer leads into */
/* says: Look it up again */
/* ASan sees it first. */
