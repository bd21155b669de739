/* A thread that has no engine appends to an array. */
#include "case.h"

#include <pthread.h>

static void *work(void *list) {
    add_next_index_long(list, 1); /* blamed */
    return NULL;
}

static void setup(void) {}

static void run(void) {
    zval list;
    pthread_t thread;
    array_init(&list);
    pthread_create(&thread, NULL, work, &list);
    pthread_join(thread, NULL);
}

/* says: an array of 0 elements is read by a thread */
