/*
 * Starts and stops the call layer.
 */
#include "call/call.h"

#include "call/parts.h"

#include <minizval/exception.h>

void mzv_calls_startup(void) {
    mzv_exceptions_startup();
    mzv_closures_startup();
    mzv_weak_references_startup();
    mzv_partials_startup();
}

void mzv_calls_shutdown(void) {
    mzv_weak_references_shutdown();
    mzv_set_exception_locator(NULL);
}
