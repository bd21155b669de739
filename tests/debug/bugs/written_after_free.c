/* A block is written after it was freed. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    volatile char *buffer = emalloc(32);
    efree((char *)buffer); /* blamed */
    buffer[3] = 'x';
}

/* says: a block of 32 bytes was written after it was freed */
/* ASan sees it first. */
