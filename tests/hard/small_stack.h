/* Runs part of a test in a thread that has a 256 KB stack and an engine of its own. */
#ifndef SMALL_STACK_H
#define SMALL_STACK_H

#include "fixture.h"

#include <pthread.h>

enum { SMALL_STACK = 256 * 1024 };

static void *run_in_new_engine(void *work) {
    ck_assert_int_eq(mzv_startup(), SUCCESS);
    (*(void (**)(void))work)();
    ck_assert_str_eq(take_exception(), "");
    ck_assert_uint_eq(mzv_shutdown(), 0);
    return NULL;
}

static void on_small_stack(void (*work)(void)) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    ck_assert_int_eq(pthread_attr_setstacksize(&attributes, SMALL_STACK), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, run_in_new_engine, &work), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

#endif
