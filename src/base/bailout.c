/*
 * Two lists run down the C stack: the open zend_try blocks, and the armed cleanups. A bailout runs
 * the cleanups that were armed since the innermost try, and then jumps to it.
 */
#include <minizval/bailout.h>

#include "base/hooks.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_WORDS = sizeof((mzv_try){0}.saved) / sizeof(uintptr_t), FATAL_EXIT_STATUS = 255 };

static MZV_THREAD_LOCAL struct {
    mzv_try *innermost;
    mzv_cleanup *cleanups;
    void *words[MAX_WORDS];
    size_t word_count;
} unwinding;

void mzv_restore_on_bailout(void *word) {
    ZEND_ASSERT(unwinding.word_count < MAX_WORDS);
    unwinding.words[unwinding.word_count++] = word;
}

void mzv_bailout_shutdown(void) { unwinding.word_count = 0; }

void mzv_cleanup_push(mzv_cleanup *cleanup, void (*run)(void *context), void *context) {
    *cleanup = (mzv_cleanup){run, context, unwinding.cleanups};
    unwinding.cleanups = cleanup;
}

void mzv_cleanup_pop(mzv_cleanup *cleanup) { unwinding.cleanups = cleanup->outer; }

void mzv_try_enter(mzv_try *attempt) {
    attempt->outer = unwinding.innermost;
    attempt->cleanups = unwinding.cleanups;
    /* A word that is registered inside this try was zero before it. */
    memset(attempt->saved, 0, sizeof attempt->saved);
    for (size_t i = 0; i < unwinding.word_count; i++) {
        memcpy(&attempt->saved[i], unwinding.words[i], sizeof(uintptr_t));
    }
    unwinding.innermost = attempt;
}

void mzv_try_leave(mzv_try *attempt) { unwinding.innermost = attempt->outer; }

void zend_bailout(void) {
    mzv_try *attempt = unwinding.innermost;
    MZV_EVENT(BAILOUT, NULL, NULL, 0);
    if (!attempt) {
        fputs("minizval: bailed out with no zend_try to return to\n", stderr);
        exit(FATAL_EXIT_STATUS);
    }
    while (unwinding.cleanups != attempt->cleanups) {
        mzv_cleanup *cleanup = unwinding.cleanups;
        mzv_cleanup_pop(cleanup);
        cleanup->run(cleanup->context);
    }
    for (size_t i = 0; i < unwinding.word_count; i++) {
        memcpy(unwinding.words[i], &attempt->saved[i], sizeof(uintptr_t));
    }
    mzv_try_leave(attempt); /* A bailout from zend_catch goes to the next try out. */
    longjmp(attempt->landing, 1);
}
