/* A thread with an engine of its own copies a value of the first one. */
#include "case.h"

#include <pthread.h>

static void *work(void *foreign) {
    zval copy;
    mzv_startup();
    ZVAL_COPY(&copy, (zval *)foreign); /* blamed */
    return NULL;
}

static void setup(void) {}

static void run(void) {
    zval word;
    pthread_t thread;
    ZVAL_STRING(&word, "mine");
    pthread_create(&thread, NULL, work, &word);
    pthread_join(thread, NULL);
}

/* says: the string "mine" is copied by a thread that does not own it */
