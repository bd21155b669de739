/* A table on the C stack is not destroyed. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    HashTable table;
    zval word;
    zend_hash_init(&table, 0, NULL, ZVAL_PTR_DTOR, false);
    ZVAL_STRING(&word, "value");
    zend_hash_str_update(&table, ZEND_STRL("key"), &word); /* blamed */
}

/* says: zend_hash_destroy() */
/* says: It keeps 2 other values alive */
