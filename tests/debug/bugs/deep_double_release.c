/* The end of a long chain of arrays was freed before the chain. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval leaf, inner, outer;
    ZVAL_STRING(&leaf, "leaf");
    ZVAL_COPY_VALUE(&inner, &leaf);
    for (int i = 0; i < 1000; i++) {
        array_init(&outer);
        add_next_index_zval(&outer, &inner);
        ZVAL_COPY_VALUE(&inner, &outer);
    }
    zval_ptr_dtor(&leaf);
    zval_ptr_dtor(&outer); /* blamed */
}

/* says: the string "leaf" is released after it was freed */
