/* One count in thousands is not given back. */
#include "case.h"

static void borrow(const zval *value) {
    zval copy;
    ZVAL_COPY(&copy, value);
    zval_ptr_dtor(&copy);
}

#define FOUR_TIMES(call) (call, call, call, call)
#define BORROW_AT_64_SITES(value) FOUR_TIMES(FOUR_TIMES(FOUR_TIMES(borrow(value))))

static void setup(void) {}

static void run(void) {
    zval list, forgotten;
    array_init(&list);
    for (int i = 0; i < 1000; i++) {
        BORROW_AT_64_SITES(&list);
        if (i == 500) {
            ZVAL_COPY(&forgotten, &list); /* blamed */
        }
    }
    BORROW_AT_64_SITES(&list);
    zval_ptr_dtor(&list);
}

/* says: count taken  <-- this count was never given back */
/* says: (not shown:  */
