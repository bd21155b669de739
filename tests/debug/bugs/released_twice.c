/* One zval is released twice, and its copy pays for that. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval word, first, second;
    ZVAL_STRING(&word, "shared");
    ZVAL_COPY(&first, &word);
    ZVAL_COPY(&second, &word);
    zval_ptr_dtor(&word);
    zval_ptr_dtor(&word); /* blamed */
    zval_ptr_dtor(&first);
    zval_ptr_dtor(&second);
}

/* says: no count was taken for this */
