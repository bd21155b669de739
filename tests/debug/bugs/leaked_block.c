/* A copy of a C string is never freed. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    char *name = estrdup("heron"); /* blamed */
    php_printf("%s\n", name);
}

/* says: leak: a block of 6 bytes was never freed */
