/* One forgotten array keeps a hundred values alive, and they are not at fault. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zval rows, row;
    array_init(&rows); /* blamed */
    for (int i = 0; i < 50; i++) {
        array_init(&row);
        add_next_index_string(&row, "cell");
        add_next_index_zval(&rows, &row);
    }
}

/* says: It keeps 100 other values alive */
