/* A bailout skips a release. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zend_try {
        zval list;
        array_init(&list); /* blamed */
        zend_bailout();
    }
    zend_end_try();
}

/* says: A bailout at leak_after_bailout.c: */
