/* Part of the debug library alone: the ordinary one has no events to deliver. */
#include "base/hooks.h"

#include <stdatomic.h>

typedef void (*event_listener)(const mzv_event *event);

/* One for the process, so that it also hears from a thread that has no engine. */
static _Atomic event_listener current_listener;

void mzv_set_event_listener(event_listener listener) { atomic_store(&current_listener, listener); }

void mzv_emit(mzv_event_kind kind, void *subject, void *other, size_t amount) {
    event_listener listener = atomic_load_explicit(&current_listener, memory_order_acquire);
    if (listener) {
        listener(&(mzv_event){kind, subject, other, amount});
    }
}
