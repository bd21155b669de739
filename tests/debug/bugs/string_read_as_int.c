/* A numeric string is read as if it were a number. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval number;
    ZVAL_STRING(&number, "42");
    php_printf(ZEND_LONG_FMT "\n", Z_LVAL(number)); /* blamed */
}

/* says: read as an int, but it holds the string "42" */
