/* The bytes of a string are freed as if they were a block. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval word;
    ZVAL_STRING(&word, "inside");
    efree(Z_STRVAL(word)); /* blamed */
}

/* says: 24 bytes into the string "inside" */
