/* An interned string is written. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zend_string *word = zend_string_init_interned(ZEND_STRL("marsh"), false);
    ZSTR_VAL(word)[0] = 'M'; /* blamed */
}

/* says: the interned string "Marsh" has been changed */
