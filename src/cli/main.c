/* The minizval command. docs/command.md is its manual. */
#include "cli/options.h"
#include "cli/prompt.h"
#include "cli/report.h"
#include "cli/script.h"
#include "cli/session.h"
#include "cli/steps.h"

#include <signal.h>
#include <stdio.h>

/* As in PHP, a script stops once its output is lost. main() says why. */
static void print_output(void *context, const char *bytes, size_t length) {
    (void)context;
    if (!write_output(bytes, length)) {
        interpreter_interrupt();
    }
}

static int run_script(const Script *script) {
    if (!session_start(&(InterpreterHooks){.problem = session_advise})) {
        return STATUS_FAILED;
    }
    mzv_set_output_handler((mzv_output_handler){.write = print_output});
    interpreter_run(&script->source);
    int status = interpreter_finish();
    session_end();
    return status;
}

static int run_php(const Options *options) {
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

typedef struct {
    const Options *options;
    sigset_t blocked; /* The signals that were blocked when the command started. */
} Job;

static int run_job(void *context) {
    const Job *job = context;
    pthread_sigmask(SIG_SETMASK, &job->blocked, NULL);
    return run_php(job->options);
}

/* This thread only waits, so it takes no signals: Ctrl-C must interrupt the one that reads. */
static int run_on_large_stack(const Options *options) {
    Job job = {.options = options};
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &job.blocked);
    int status = interpreter_with_stack(run_job, &job);
    pthread_sigmask(SIG_SETMASK, &job.blocked, NULL);
    if (status < 0) {
        report("there is not enough memory for the interpreter's stack");
        return STATUS_FAILED;
    }
    return status;
}

static int run_command(const Options *options) {
    if (options->command == COMMAND_HELP) {
        print_help();
        return 0;
    }
    if (options->command == COMMAND_VERSION) {
        printf("minizval %s\n", mzv_version());
        return 0;
    }
    return run_on_large_stack(options);
}

int main(int argc, char **argv) {
    Options options;
    if (!parse_options(argc, argv, &options)) {
        fputs("Try 'minizval --help'.\n", stderr);
        return STATUS_USAGE;
    }
    int status = run_command(&options);
    return finish_output() ? status : STATUS_FAILED;
}
