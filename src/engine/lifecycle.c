/*
 * The wiring. No layer includes one above it, so whatever a low layer needs from a high one is
 * handed down here, as a pointer.
 */
#include "engine/lifecycle.h"

#include "array/hooks.h"
#include "base/hooks.h"
#include "call/call.h"
#include "gc/hooks.h"
#include "object/hooks.h"
#include "ops/ops.h"
#include "value/release.h"

#include <minizval/diagnostics.h>
#include <minizval/engine.h>
#include <minizval/exception.h>
#include <minizval/output.h>

/* Destructors can make new objects with destructors for ever. Shutdown stops running them here. */
enum { MAX_SHUTDOWN_ROUNDS = 100 };

static const mzv_kind *const kinds[GC_TYPE_MASK + 1] = {
    [IS_NULL] = &mzv_emptied_kind,      [IS_STRING] = &mzv_string_kind,
    [IS_ARRAY] = &mzv_array_kind,       [IS_OBJECT] = &mzv_object_kind,
    [IS_RESOURCE] = &mzv_resource_kind, [IS_REFERENCE] = &mzv_reference_kind};

static MZV_THREAD_LOCAL bool running;

const char *mzv_version(void) { return MZV_VERSION; }

bool mzv_engine_is_running(void) { return running; }

static bool completes(void (*work)(void)) {
    volatile bool completed = false;
    zend_try {
        work();
        completed = true;
    }
    zend_end_try();
    return completed;
}

/* Nothing here allocates, so shutdown can always undo it. */
static void wire_layers(mzv_block_disposer disposer) {
    mzv_heap_startup(disposer);
    mzv_release_startup(kinds);
    mzv_root_buffer_startup(gc_collect_cycles);
    mzv_interning_startup();
    mzv_frames_startup();
    mzv_functions_startup();
    mzv_resources_startup();
}

static void register_built_ins(void) {
    mzv_classes_startup();
    mzv_ops_startup();
    mzv_calls_startup();
}

zend_result mzv_engine_start(mzv_block_disposer disposer) {
    if (running) {
        return FAILURE;
    }
    running = true;
    wire_layers(disposer);
    if (!completes(register_built_ins)) {
        mzv_engine_stop();
        return FAILURE;
    }
    return SUCCESS;
}

static void drop_exception(void) {
    while (EG(exception)) {
        zend_clear_exception();
    }
}

static void collect_all_cycles(void) {
    for (int round = 0; round < MAX_SHUTDOWN_ROUNDS && mzv_roots.count > 0; round++) {
        gc_collect_cycles();
        drop_exception();
    }
}

/* As in PHP, a cycle through a property table that a clone or a cast shared may have no root. */
static void offer_as_root(void *unused, zend_object *object) {
    (void)unused;
    gc_check_possible_root((zend_refcounted *)object);
}

static void release_everything(void) {
    drop_exception();
    mzv_call_all_destructors();
    drop_exception();
    mzv_release_class_values();
    mzv_each_object(offer_as_root, NULL);
    collect_all_cycles();
    mzv_close_all_resources();
    drop_exception();
    collect_all_cycles();
}

/* A bailout ends one destructor, not the shutdown: each attempt gets further than the last. */
static void wind_down(void) {
    zend_set_memory_limit(SIZE_MAX);
    mzv_fail_allocation(0);
    /* A collection that is still open was cut short with counts lowered: no value can be trusted.
     */
    for (int round = 0; round < MAX_SHUTDOWN_ROUNDS && !mzv_roots.collecting; round++) {
        if (completes(release_everything)) {
            return;
        }
    }
}

size_t mzv_engine_stop(void) {
    if (!running) {
        return 0;
    }
    wind_down();
    mzv_calls_shutdown();
    MZV_EVENT(SHUTDOWN, NULL, NULL, 0);
    mzv_resources_shutdown();
    mzv_object_store_shutdown();
    mzv_classes_shutdown();
    mzv_functions_shutdown();
    mzv_child_buffer_shutdown();
    mzv_collector_shutdown();
    mzv_iterators_shutdown();
    mzv_interning_shutdown();
    mzv_root_buffer_shutdown();
    mzv_release_shutdown();
    mzv_free_permanent();
    mzv_diagnostics_shutdown();
    mzv_set_output_handler((mzv_output_handler){0});
    mzv_bailout_shutdown();
    running = false;
    return mzv_heap_shutdown();
}
