/* Fills a table with 65,536 string keys of one hash. The time ratio goes to stderr. */
#include "case.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { BITS = 16, COUNT = 1 << BITS, LENGTH = 2 * BITS };

static void ordinary_key(char *key, int number) {
    snprintf(key, LENGTH + 1, "%0*d", LENGTH, number);
}

/* "Ez" and "FY" hash alike, so every string of 16 such blocks does too. */
static void colliding_key(char *key, int number) {
    for (int bit = 0; bit < BITS; bit++) {
        memcpy(key + 2 * bit, number >> bit & 1 ? "FY" : "Ez", 2);
    }
}

/* Inserts and finds COUNT keys; returns the seconds it took. */
static double fill(const char *label, void (*spell)(char *, int)) {
    clock_t started = clock();
    int found = 0;
    zval table;
    array_init(&table);
    for (int i = 0; i < COUNT; i++) {
        char key[LENGTH + 1] = "";
        spell(key, i);
        add_assoc_long(&table, key, i);
        found += zend_hash_str_exists(Z_ARRVAL(table), key, LENGTH);
    }
    php_printf("%s: %u stored, %d found\n", label, zend_hash_num_elements(Z_ARRVAL(table)), found);
    zval_ptr_dtor(&table);
    return (double)(clock() - started) / CLOCKS_PER_SEC;
}

static void setup(void) {}

static void run(void) {
    double ordinary = fill("ordinary", ordinary_key);
    double colliding = fill("colliding", colliding_key);
    fprintf(stderr, "%.4f s against %.4f s: ratio %.0f\n", colliding, ordinary,
            colliding / ordinary);
}
