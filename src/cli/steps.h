/* The commands step, html, dot and json: record the script first, then show the steps. */
#ifndef MINIZVAL_CLI_STEPS_H
#define MINIZVAL_CLI_STEPS_H

#include "cli/options.h"
#include "cli/script.h"

/** @return The exit status: the script's, unless the steps cannot be written. */
int show_steps(const Script *script, const Options *options);

#endif
