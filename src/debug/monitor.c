/*
 * The debug library's way in and out, and the road that each event takes:
 *
 *   MZV_EVENT() --> checks.h --> listeners --> bookkeeping.h
 *                      |
 *                      +--> faults.h --> report.h --> stderr, or the program's handler
 *
 * An event that makes something reaches the books first, so that a listener finds it there.
 */
#include "debug/monitor.h"

#include "base/hooks.h"
#include "debug/bookkeeping.h"
#include "debug/checks.h"
#include "debug/graveyard.h"
#include "debug/leaks.h"
#include "debug/observer.h"
#include "debug/quarantine.h"
#include "debug/report.h"
#include "debug/variables.h"
#include "engine/lifecycle.h"

#include <minizval/engine.h>

static MZV_THREAD_LOCAL struct {
    size_t pauses;
    bool notifying;
    mzv_event_handler handler;
    const mzv_observer *observer;
} monitor;

void mzv_pause_checks(void) { monitor.pauses++; }
void mzv_resume_checks(void) { monitor.pauses--; }
bool mzv_is_notifying(void) { return monitor.notifying; }

void mzv_set_observer(const mzv_observer *observer) { monitor.observer = observer; }

mzv_event_handler mzv_set_event_handler(mzv_event_handler handler) {
    mzv_event_handler replaced = monitor.handler;
    monitor.handler = handler;
    return replaced;
}

static bool is_only_a_check(mzv_event_kind kind) {
    return kind >= MZV_EVENT_USE && kind <= MZV_EVENT_WRONG_TYPE;
}

static void notify(const mzv_event *event) {
    if (!(monitor.observer || monitor.handler.notify) || monitor.pauses > 0 ||
        is_only_a_check(event->kind)) {
        return;
    }
    mzv_pause_checks();
    monitor.notifying = true;
    if (monitor.observer) {
        monitor.observer->on_event(event);
    }
    if (monitor.handler.notify) {
        monitor.handler.notify(monitor.handler.context, event);
    }
    monitor.notifying = false;
    mzv_resume_checks();
}

/* From here on the engine frees what is its own, which no check is meant for. */
static void close_the_books(void) {
    mzv_check_guarded_values();
    mzv_report_leaks();
    mzv_empty_quarantine();
    mzv_pause_checks();
    mzv_bury_leaked_values();
}

static void hear(const mzv_event *event) {
    if (monitor.pauses == 0) {
        mzv_check_event(event);
    }
    if (!mzv_ledger_is_open()) {
        return;
    }
    if (event->kind == MZV_EVENT_FREE || event->kind == MZV_EVENT_DESTROY) {
        notify(event);
        mzv_book_event(event);
    } else {
        mzv_book_event(event);
        notify(event);
    }
    if (event->kind == MZV_EVENT_SHUTDOWN) {
        close_the_books();
    }
}

static void forget_engine(void) {
    mzv_empty_quarantine();
    mzv_bookkeeping_shutdown();
    mzv_ledger_close();
    mzv_sites_shutdown();
    mzv_variables_shutdown();
    mzv_set_fault_handler((mzv_fault_handler){0});
    memset(&monitor, 0, sizeof monitor);
}

zend_result mzv_startup(void) {
    if (mzv_engine_is_running()) {
        return FAILURE;
    }
    mzv_set_event_listener(hear);
    mzv_ledger_open();
    zend_result result = mzv_engine_start(mzv_hold_back);
    if (result == SUCCESS) {
        mzv_keep_histories(true);
    } else {
        forget_engine();
    }
    return result;
}

size_t mzv_shutdown(void) {
    if (!mzv_engine_is_running()) {
        return 0;
    }
    if (monitor.observer) {
        monitor.observer->before_shutdown();
    }
    size_t leaked = mzv_engine_stop();
    forget_engine();
    return leaked;
}
