/* A borrowed string goes into an array that then believes it owns it. */
#include "case.h"

static void setup(void) {}

static void remember(zval *list, zval *borrowed) {
    zend_hash_next_index_insert_new(Z_ARRVAL_P(list), borrowed); /* blamed */
}

static void run(void) {
    zval list, word;
    array_init(&list);
    ZVAL_STRING(&word, "borrowed");
    remember(&list, &word);
    zval_ptr_dtor(&word);
    php_var_dump(&list, 1);
    zval_ptr_dtor(&list);
}

/* says: It is still in element [0] of the array */
