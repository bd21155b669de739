/* A busy value is copied into a table that has no destructor to release it. */
#include "case.h"

static void inspect(const zval *value) {
    zval copy;
    ZVAL_COPY(&copy, value);
    zval_ptr_dtor(&copy);
}

static void setup(void) {}

static void run(void) {
    zval list, table_entry;
    HashTable table;
    array_init(&list);
    inspect(&list);
    inspect(&list);
    inspect(&list);
    inspect(&list);
    inspect(&list);
    inspect(&list);
    zend_hash_init(&table, 0, NULL, NULL, false);
    ZVAL_COPY(&table_entry, &list); /* blamed */
    zend_hash_next_index_insert(&table, &table_entry);
    zend_hash_destroy(&table);
    zval_ptr_dtor(&list);
}

/* says: count taken, 6 times */
