/* A block is freed twice. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    void *block = emalloc(24);
    efree(block);
    efree(block); /* blamed */
}

/* says: double release: a block of 24 bytes is freed a second time */
