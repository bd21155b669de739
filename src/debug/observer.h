/*
 * What the recorder needs from the debug layer, beyond debug.h. Nothing here uses emalloc(), and
 * nothing here reads through a pointer that it is asked about.
 */
#ifndef MZV_DEBUG_OBSERVER_H
#define MZV_DEBUG_OBSERVER_H

#include "value/kinds.h"

#include <minizval/debug.h>

/* A second listener, so that recording leaves the program's event handler alone. */
typedef struct {
    /* Gets the events that the program's handler gets. While it runs nothing is checked, and
     * no event reaches a listener. */
    void (*on_event)(const mzv_event *event);
    /* The first thing that mzv_shutdown() does. */
    void (*before_shutdown)(void);
} mzv_observer;

/* `observer` is borrowed until shutdown. NULL removes it. */
void mzv_set_observer(const mzv_observer *observer);

/* Between these calls, which nest, nothing is checked and no event reaches a listener. */
void mzv_pause_checks(void);
void mzv_resume_checks(void);

/* Rises with each value made. 0 if `value` is freed, persistent, or was never announced. */
uint64_t mzv_value_serial(const void *value);

/* Whether `value` is known to have been freed or moved. */
bool mzv_value_is_freed(const void *value);

/* Whether `value` has begun to let go of its contents, and is not yet freed. */
bool mzv_value_is_dying(const void *value);

/* How many values mzv_each_live_value() would visit. Dying ones are among them. */
size_t mzv_live_value_count(void);

/* Visits each count that the engine owns: class defaults and the pending exception. */
void mzv_each_engine_value(mzv_visitor visit, void *context);

typedef struct {
    const char *name;
    const zval *variable;
    uint64_t serial; /* Rises with each variable named. */
} mzv_named_variable;

/* In the order of naming, borrowed until a variable is next named or forgotten. */
const mzv_named_variable *mzv_named_variables(size_t *count);

#endif
