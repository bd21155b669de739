/* A conversion gives an owned string on every turn of a loop. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    for (int i = 1000; i < 2000; i++) {
        zval number;
        ZVAL_LONG(&number, i);
        zend_string *text = zval_get_string(&number); /* blamed */
        (void)text;
    }
}

/* says: 999 more leaked in the same way */
