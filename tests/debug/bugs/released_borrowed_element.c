/* The result of a look-up is released. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval map;
    array_init(&map);
    add_assoc_string(&map, "bird", "heron");
    zval *found = zend_hash_str_find(Z_ARRVAL(map), ZEND_STRL("bird"));
    zval_ptr_dtor(found); /* blamed */
    zval_ptr_dtor(&map);
}

/* says: double release */
/* says: That is part of freeing the array */
