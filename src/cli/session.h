/* An engine with an interpreter on it: what every command starts and ends with. */
#ifndef MINIZVAL_CLI_SESSION_H
#define MINIZVAL_CLI_SESSION_H

#include "php/interpreter.h"

/** Starts both. `hooks` is copied. @return false, after saying so, if the engine cannot start. */
bool session_start(const InterpreterHooks *hooks);

/** Releases every value and shuts the engine down. */
void session_end(void);

/** A `problem` hook: prints on stderr what PHP's own output does not say. */
void session_advise(void *context, const InterpreterProblem *problem);

#endif
