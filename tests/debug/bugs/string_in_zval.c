/* A string is put in a zval, and then released as if that had taken a count. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval word;
    zend_string *bytes = zend_string_init(ZEND_STRL("heron"), false);
    ZVAL_STR(&word, bytes); /* blamed */
    zend_string_release(bytes);
    zval_ptr_dtor(&word);
}

/* says: <-- no count was added */
