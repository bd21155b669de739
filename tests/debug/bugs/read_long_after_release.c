/* A string is read after 300,000 others have come and gone. */
#include "case.h"

#include <minizval/debug.h>

static void setup(void) {}

static void run(void) {
    zend_string *early = zend_string_init(ZEND_STRL("early"), false);
    zend_string_release(early);
    mzv_keep_histories(false);
    for (int i = 0; i < 300000; i++) {
        zend_string_release(zend_string_init(ZEND_STRL("later"), false));
    }
    php_printf("%s\n", ZSTR_VAL(early)); /* blamed */
}

/* says: the string "early" is read after it was freed */
