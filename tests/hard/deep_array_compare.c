/* Compares two arrays nested 1,000,000 deep. Past the nesting limit that is an Error, not a crash.
 */
#include "case.h"

enum { DEPTH = 1000000 };

static void build(zval *nest) {
    array_init(nest);
    for (int i = 1; i < DEPTH; i++) {
        zval outer;
        array_init(&outer);
        add_next_index_zval(&outer, nest);
        ZVAL_COPY_VALUE(nest, &outer);
    }
}

/* Releases one level at a time, so that only the comparison is under test. */
static void peel(zval *nest) {
    zval *inner;
    while ((inner = zend_hash_index_find(Z_ARRVAL_P(nest), 0))) {
        zval rest;
        ZVAL_COPY_VALUE(&rest, inner);
        ZVAL_NULL(inner);
        zval_ptr_dtor(nest);
        ZVAL_COPY_VALUE(nest, &rest);
    }
    zval_ptr_dtor(nest);
}

static void report(const char *operator, bool equal) {
    if (EG(exception)) {
        php_printf("%s threw %s\n", operator, ZSTR_VAL(EG(exception)->ce->name));
        zend_clear_exception();
    } else {
        php_printf("%s gave %s\n", operator, equal ? "true" : "false");
    }
}

static void setup(void) {}

static void run(void) {
    zval a, b;
    build(&a);
    build(&b);
    report("==", zend_compare(&a, &b) == 0);
    report("===", zend_is_identical(&a, &b));
    peel(&a);
    peel(&b);
}
