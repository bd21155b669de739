/* A thread returns a value from an engine that it shuts down. */
#include "case.h"

#include <pthread.h>

static void *work(void *result) {
    mzv_startup();
    ZVAL_STRING((zval *)result, "result");
    mzv_shutdown();
    return NULL;
}

static void setup(void) {}

static void run(void) {
    zval word;
    pthread_t thread;
    pthread_create(&thread, NULL, work, &word);
    pthread_join(thread, NULL);
    php_printf("%s\n", Z_STRVAL(word)); /* blamed */
}

/* says: value of another engine */
/* says: has shut down */
