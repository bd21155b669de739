#include "cli/session.h"

#include "cli/report.h"

#include <minizval/debug.h>

bool session_start(const InterpreterHooks *hooks) {
    if (mzv_startup() != SUCCESS) {
        report("cannot start the engine");
        return false;
    }
    mzv_keep_histories(false); /* They name lines of C, which say nothing about a script. */
    interpreter_start(hooks);
    return true;
}

void session_end(void) {
    interpreter_stop();
    mzv_shutdown(); /* The debug library reports a leak itself. */
}

void session_advise(void *context, const InterpreterProblem *problem) {
    (void)context;
    if (problem->advice) {
        report("%s:%u: %s", problem->file, problem->line, problem->advice);
    }
}
