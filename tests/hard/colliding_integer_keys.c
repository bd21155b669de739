/* Fills a table with 65,536 integer keys that share their low bits. The time ratio goes to stderr.
 */
#include "case.h"

#include <stdio.h>
#include <time.h>

enum { COUNT = 65536 };

/* Inserts and finds the multiples of `stride`. */
static double fill(const char *label, zend_ulong stride) {
    clock_t started = clock();
    int found = 0;
    zval table;
    array_init(&table);
    for (int i = 1; i <= COUNT; i++) {
        add_index_long(&table, i * stride, i);
        found += zend_hash_index_exists(Z_ARRVAL(table), i * stride);
    }
    php_printf("%s: %u stored, %d found\n", label, zend_hash_num_elements(Z_ARRVAL(table)), found);
    zval_ptr_dtor(&table);
    return (double)(clock() - started) / CLOCKS_PER_SEC;
}

static void setup(void) {}

static void run(void) {
    double ordinary = fill("ordinary", 1000003);
    double colliding = fill("colliding", 1 << 20);
    fprintf(stderr, "%.4f s against %.4f s: ratio %.0f\n", colliding, ordinary,
            colliding / ordinary);
}
