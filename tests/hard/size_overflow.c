/* Asks for sizes that wrap around. Each must bail out rather than return a short block. */
#include "case.h"

#include <stdint.h>

static volatile size_t largest = SIZE_MAX; /* volatile keeps the checks at run time */

static void product(void) { efree(safe_emalloc(largest / 2 + 1, 2, 0)); }
static void offset(void) { efree(safe_emalloc(1, largest, 16)); }
static void zeroed(void) { efree(ecalloc(largest / 2 + 1, 2)); }
static void block(void) { efree(emalloc(largest)); }
static void string(void) { zend_string_release(zend_string_alloc(largest - 8, false)); }

static void extended(void) {
    zend_string_release(zend_string_extend(ZSTR_EMPTY_ALLOC(), largest - 8, false));
}

static void array(void) {
    zval list;
    array_init_size(&list, (uint32_t)largest);
    zval_ptr_dtor(&list);
}

static void attempt(const char *name, void (*request)(void)) {
    zend_try {
        request();
        php_printf("%s: returned\n", name);
    }
    zend_catch { php_printf("%s: bailed out\n", name); }
    zend_end_try();
}

static void setup(void) {}

static void run(void) {
    attempt("safe_emalloc product", product);
    attempt("safe_emalloc offset", offset);
    attempt("ecalloc", zeroed);
    attempt("emalloc", block);
    attempt("zend_string_alloc", string);
    attempt("zend_string_extend", extended);
    attempt("array_init_size", array);
}
