/* A string is used by the address that it had before it grew. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zend_string *word = zend_string_init(ZEND_STRL("reed"), false);
    zend_string *longer = zend_string_extend(word, 40, false);
    php_printf("%zu\n", ZSTR_LEN(word)); /* blamed */
    zend_string_release(longer);
}

/* says: at the address that it has moved from */
