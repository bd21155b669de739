/* Hits the memory limit inside zend_try, then checks that the array and the heap still work. */
#include "case.h"

enum { LIMIT = 32 << 20, ENOUGH = 100000000 };

/* Static, because locals changed inside zend_try are indeterminate after a bailout. */
static zval list;
static zend_long appended;

static void setup(void) {}

static void run(void) {
    size_t before = zend_memory_usage(false);
    array_init(&list);
    zend_set_memory_limit(LIMIT);
    zend_try {
        for (; appended < ENOUGH; appended++) {
            add_next_index_long(&list, appended);
        }
        php_printf("limit ignored\n");
    }
    zend_catch { php_printf("bailed out\n"); }
    zend_end_try();
    php_printf("within the limit: %d\n", zend_memory_usage(false) <= LIMIT);
    php_printf("array intact: %d\n", zend_hash_num_elements(Z_ARRVAL(list)) == appended);

    zend_set_memory_limit((size_t)-1);
    add_next_index_long(&list, appended);
    php_printf("grows again: %d\n", zend_hash_index_exists(Z_ARRVAL(list), appended));
    zval_ptr_dtor(&list);
    php_printf("array released: %d\n", zend_memory_usage(false) < before + 4096);

    zval cycle;
    object_init(&cycle);
    add_property_zval(&cycle, "self", &cycle);
    zval_ptr_dtor(&cycle);
    php_printf("collected afterwards: %d\n", gc_collect_cycles());
}
