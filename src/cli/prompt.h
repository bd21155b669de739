/* The prompt: runs each statement as it is typed, and draws the heap after it. */
#ifndef MINIZVAL_CLI_PROMPT_H
#define MINIZVAL_CLI_PROMPT_H

#include "cli/options.h"

/** Runs until `exit` or the end of the input. @return The exit status. */
int run_prompt(const Options *options);

#endif
