/* A field is read from a struct that has been freed. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    struct {
        zend_string *name;
    } *bird = emalloc(sizeof *bird);
    bird->name = zend_string_init(ZEND_STRL("heron"), false);
    efree(bird);
    zend_string_release(bird->name); /* blamed */
}

/* says: a pointer leads into a block of 8 bytes, which has been freed */
/* ASan sees it first. */
