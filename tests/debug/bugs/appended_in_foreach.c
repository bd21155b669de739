/* A loop adds to the table that it walks. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list, *element;
    array_init(&list);
    for (int i = 0; i < 8; i++) {
        add_next_index_long(&list, i);
    }
    ZEND_HASH_FOREACH_VAL(Z_ARRVAL(list), element) {
        add_next_index_long(&list, Z_LVAL_P(element)); /* blamed */
    }
    ZEND_HASH_FOREACH_END();
}

/* says: a pointer leads into */
/* ASan sees it first. */
