/* A table takes a count of its key, and the caller's own is forgotten. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval map, one;
    array_init(&map);
    ZVAL_LONG(&one, 1);
    zend_string *key = zend_string_init(ZEND_STRL("colour"), false); /* blamed */
    zend_hash_update(Z_ARRVAL(map), key, &one);
    zval_ptr_dtor(&map);
}

/* says: the string "colour" was never freed */
