/* The minizval command. docs/command.md is its manual. */
#include "cli/options.h"
#include "cli/prompt.h"
#include "cli/report.h"
#include "cli/script.h"
#include "cli/session.h"
#include "cli/steps.h"

#include <errno.h>
#include <stdio.h>

static int run_script(const Script *script) {
    if (!session_start(&(InterpreterHooks){.problem = session_advise})) {
        return STATUS_FAILED;
    }
    interpreter_run(&script->source);
    int status = interpreter_finish();
    session_end();
    return status;
}

static int run_php(void *context) {
    const Options *options = context;
    if (options->command == COMMAND_PROMPT) {
        return run_prompt(options);
    }
    Script script;
    int status = STATUS_FAILED;
    if (script_load(&script, options)) {
        status =
            options->command == COMMAND_RUN ? run_script(&script) : show_steps(&script, options);
    }
    script_free(&script);
    return status & 0xff; /* All that a process can report; it keeps exit(-1) apart from -1. */
}

static int run_command(Options *options) {
    if (options->command == COMMAND_HELP) {
        print_help();
        return 0;
    }
    if (options->command == COMMAND_VERSION) {
        printf("minizval %s\n", mzv_version());
        return 0;
    }
    int status = interpreter_with_stack(run_php, options);
    if (status < 0) {
        report("there is not enough memory for the interpreter's stack");
        return STATUS_FAILED;
    }
    return status;
}

int main(int argc, char **argv) {
    Options options;
    if (!parse_options(argc, argv, &options)) {
        fputs("Try 'minizval --help'.\n", stderr);
        return STATUS_USAGE;
    }
    int status = run_command(&options);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        report("cannot write the output: %s", strerror(errno));
        return STATUS_FAILED;
    }
    return status;
}
