/*
 * What the lowest layer needs from, and offers to, the layers above it.
 */
#ifndef MZV_BASE_HOOKS_H
#define MZV_BASE_HOOKS_H

#include <minizval/events.h>

/* Exceptions are objects, so low code throws through functions that src/call hands down. */
typedef struct {
    /* Makes a `ce` with a copy of the message and leaves it in EG(exception). */
    void (*raise)(zend_class_entry *ce, const char *message, size_t length);
    /* Puts `previous`, which is taken, at the end of the chain of `exception`. */
    void (*chain)(zend_object *exception, zend_object *previous);
} mzv_exception_hooks;

void mzv_set_exception_hooks(mzv_exception_hooks hooks);

/* Makes `earlier`, which is taken, pending again: behind any exception thrown since. */
void mzv_resume_exception(zend_object *earlier);

/* Forgets the handler, the hooks and the executor's state. */
void mzv_diagnostics_shutdown(void);

/*
 * Makes each zend_try remember the pointer-sized variable at `word`, and a bailout put it back.
 * It is for state that mirrors the C stack, such as a depth. It lasts until shutdown.
 */
void mzv_restore_on_bailout(void *word);
void mzv_bailout_shutdown(void);

/* Debug library only: receives every event of every thread. Nothing mutes it while it runs. */
void mzv_set_event_listener(void (*listener)(const mzv_event *event));

#endif
