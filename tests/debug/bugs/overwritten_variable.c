/* A variable is given a new value, and its old one is not released. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval word;
    ZVAL_STRING(&word, "old");
    ZVAL_STRING(&word, "new"); /* blamed */
    zval_ptr_dtor(&word);
}

/* says: leak: the string "old" */
/* says: without a release */
