/* An int is given a count. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval number;
    ZVAL_LONG(&number, 5);
    Z_ADDREF(number); /* blamed */
}

/* says: read as a counted value, but it holds the int 5 */
