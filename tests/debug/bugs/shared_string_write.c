/* A string with two owners is written through its bytes. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval original, copy;
    ZVAL_STRING(&original, "heron");
    ZVAL_COPY(&copy, &original);
    Z_STRVAL(copy)[0] = 'H'; /* blamed */
    zval_ptr_dtor(&original);
    zval_ptr_dtor(&copy);
}

/* says: the string "Heron" has been changed while it has 2 owners */
