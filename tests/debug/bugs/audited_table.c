/* A whole zval is assigned into a bucket, over the link of its chain. */
#include "case.h"

#include <minizval/debug.h>

static void setup(void) {}

static void run(void) {
    zval map, seven = {0};
    array_init(&map);
    add_assoc_long(&map, "days", 5);
    ZVAL_LONG(&seven, 7);
    *zend_hash_str_find(Z_ARRVAL(map), ZEND_STRL("days")) = seven;
    mzv_audit(false); /* blamed */
}

/* says: broken table */
