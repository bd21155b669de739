/* A string goes into an array with no count of its own, and dies with the array. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval list, word;
    array_init(&list);
    zend_string *bytes = zend_string_init(ZEND_STRL("heron"), false);
    ZVAL_NEW_STR(&word, bytes);
    add_next_index_zval(&list, &word); /* blamed */
    zval_ptr_dtor(&list);
    php_printf("%s\n", Z_STRVAL(word));
}

/* says: <-- took over a count, and added none */
