/**
 * @file
 * Asking the debug library about the heap.
 *
 * A program needs none of this to have its ownership checked: linking the debug library is enough.
 * These calls name variables, audit the heap, explain why a value lives, and redirect the reports.
 * All of them work on this thread's engine, and what they set lasts until its shutdown.
 */
#ifndef MINIZVAL_DEBUG_H
#define MINIZVAL_DEBUG_H

#ifndef MZV_DEBUG
#error "This header needs the debug library: minizval::debug, or minizval-debug in pkg-config."
#endif

#include <minizval/zval.h>

#include <stdio.h>

MZV_BEGIN_DECLARATIONS

/** What a report is about. Later versions may add kinds. */
typedef enum {
    MZV_FAULT_LEAK,              ///< A value or a block was left at shutdown.
    MZV_FAULT_USE_AFTER_RELEASE, ///< A freed value was read, written, shared or stored.
    MZV_FAULT_DOUBLE_RELEASE,    ///< A value or a block was released once too often.
    MZV_FAULT_SHARED_WRITE,      ///< A shared or immutable value was changed in place.
    MZV_FAULT_WRONG_TYPE,        ///< A zval was read as a type that it does not hold.
    MZV_FAULT_OTHER_ENGINE,      ///< A value of another engine was used.
    MZV_FAULT_BAD_FREE,          ///< What was freed is no block, or still has owners.
    MZV_FAULT_WRONG_COUNT,       ///< A count differs from the number of holders.
    MZV_FAULT_BROKEN_TABLE       ///< A hashtable's fields contradict each other.
} mzv_fault_kind;

/** One report. It is borrowed for the length of the handler, with all that it points to. */
typedef struct {
    mzv_fault_kind kind; ///< What went wrong.
    const void *subject; ///< The value, block or zval. It may be freed: do not read it.
    const char *report;  ///< The text that would go to stderr: whole lines, then a NUL.
} mzv_fault;

/** A destination for reports. */
typedef struct {
    /**
     * Receives each fault. NULL prints the report on stderr and, unless it is a leak, aborts.
     *
     * If it returns, the faulty operation goes ahead, with whatever harm that does. To prevent
     * that it may exit or call zend_bailout(); during mzv_shutdown() it must return.
     */
    void (*report)(void *context, const mzv_fault *fault);
    void *context; ///< Passed to `report`; borrowed while the handler is set.
} mzv_fault_handler;

/** Redirects this engine's reports, those of its shutdown too. @return The handler it replaces. */
MZV_API mzv_fault_handler mzv_set_fault_handler(mzv_fault_handler handler);

/** A listener for what events.h lists. */
typedef struct {
    /**
     * Receives each event, borrowed, except the checks from ::MZV_EVENT_USE to
     * ::MZV_EVENT_WRONG_TYPE. It may read values. It must not change or allocate any, because the
     * engine is in the middle of an operation. NULL listens to nothing.
     */
    void (*notify)(void *context, const mzv_event *event);
    void *context; ///< Passed to `notify`; borrowed while the handler is set.
} mzv_event_handler;

/** Listens to this engine's events. @return The handler that it replaces. */
MZV_API mzv_event_handler mzv_set_event_handler(mzv_event_handler handler);

/**
 * Makes a C variable known to reports, the audit and the pictures, as an owner of what it holds.
 * Naming it again renames it. After releasing it, store something else in it or forget it.
 *
 * @param name      Copied, and shown as given: "$a".
 * @param variable  Borrowed until mzv_forget_variable() or shutdown. It must be initialised.
 */
MZV_API void mzv_name_variable(const char *name, const zval *variable);

/** Ends the borrow of a named variable: call it before the variable goes out of scope. */
MZV_API void mzv_forget_variable(const zval *variable);

/**
 * Checks the whole heap: that nothing holds a freed value, that no value has fewer counts than
 * holders, that no shared string has changed, and that each array's table is whole. Each fault
 * goes to the fault handler. During a collection or an event it checks nothing.
 *
 * @param all_named  True if every owner outside the heap is a named variable. A count with no
 *                   holder is then a fault too.
 * @return The number of faults.
 */
MZV_API size_t mzv_audit(bool all_named);

/**
 * Writes to `out` what holds the value in `zv`, which is borrowed, and a shortest path to it from
 * a named variable. If there is none, it says what keeps the value alive instead.
 */
MZV_API void mzv_why_alive(const zval *zv, FILE *out);

/**
 * Calls `visit` with each live string, array, object, resource and reference, borrowed, oldest
 * first. Persistent values are left out. It may make and free values; new ones are not visited.
 */
MZV_API void mzv_each_live_value(void (*visit)(void *context, zend_refcounted *value),
                                 void *context);

/**
 * Turns histories and their source lines on or off; an engine starts with them on. They are most
 * of what the debug library costs. Without them every fault is still found and reported.
 */
MZV_API void mzv_keep_histories(bool keep);

MZV_END_DECLARATIONS

#endif
