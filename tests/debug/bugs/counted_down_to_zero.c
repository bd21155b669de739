/* The last count is taken away, and nothing frees the value. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval word;
    ZVAL_STRING(&word, "stranded");
    Z_DELREF(word); /* blamed */
}

/* says: refcount 0 */
/* says: free nothing, even at zero */
