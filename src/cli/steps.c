#include "cli/steps.h"

#include "cli/report.h"
#include "cli/scene.h"
#include "cli/session.h"

#include <errno.h>

/* The room for a sentence about a step. A longer one is cut. */
enum { NOTE_SIZE = 512 };

typedef struct {
    bool is_full;                /* The step limit was reached. */
    char problem[2 * NOTE_SIZE]; /* Why the script stopped early; empty if it did not. */
} Recording;

static void mark_step(Recording *recording, uint32_t first, uint32_t last, const char *note) {
    if (mzv_record_lines(first, last, note) == FAILURE) {
        recording->is_full = true;
        interpreter_interrupt();
    }
}

static void after_statement(void *context, const SourceRange *range) {
    mark_step(context, range->line, range->end_line, NULL);
}

static void after_enter(void *context, const char *function, const SourceRange *range) {
    char note[NOTE_SIZE];
    snprintf(note, sizeof note, "%s() is called.", function);
    mark_step(context, range->line, range->end_line, note);
}

static void after_leave(void *context, const char *function, const SourceRange *range) {
    char note[NOTE_SIZE];
    snprintf(note, sizeof note, "%s() ends, and its variables are released.", function);
    mark_step(context, range->line, range->end_line, note);
}

/* PHP's own message goes into the steps, where someone who writes a file would not see it. */
static void on_problem(void *context, const InterpreterProblem *problem) {
    Recording *recording = context;
    bool has_more = problem->advice && problem->advice != problem->message;
    char message[NOTE_SIZE];
    snprintf(message, sizeof message, "%s%s%s", problem->message, has_more ? "; " : "",
             has_more ? problem->advice : "");
    report("%s:%u: %s", problem->file, problem->line, message);
    snprintf(recording->problem, sizeof recording->problem, "Line %u: %s", problem->line, message);
    mark_step(recording, problem->line, problem->line, recording->problem);
}

/* @return The trace, owned; NULL if the engine cannot start. */
static mzv_trace *record_script(const Script *script, const Options *options, int *status) {
    Recording recording = {0};
    InterpreterHooks hooks = {.context = &recording,
                              .after_statement = after_statement,
                              .after_enter = after_enter,
                              .after_leave = after_leave,
                              .problem = on_problem};
    if (!session_start(&hooks)) {
        return NULL;
    }
    mzv_trace *trace = record_interpreter(script->title, options->detail);
    mzv_record_limit(options->max_steps);
    mzv_record_source(script->title, script->source.text, script->source.length);
    interpreter_run(&script->source);
    *status = interpreter_finish();
    mark_step(&recording, 0, 0,
              "The script has ended. PHP has let go of its literals and called the destructors. It "
              "will free what is left all at once.");
    mzv_record_stop(recording.problem[0] ? recording.problem : NULL);
    session_end();
    if (recording.is_full) {
        report("stopped at the limit of %zu steps; --max-steps raises it, up to %d",
               options->max_steps, LARGEST_MAX_STEPS);
        *status = STATUS_STOPPED;
    }
    return trace;
}

static zend_result write_to(FILE *out, const mzv_trace *trace, const Options *options) {
    static const mzv_view views[] = {[COMMAND_STEP] = MZV_VIEW_TEXT,
                                     [COMMAND_HTML] = MZV_VIEW_HTML,
                                     [COMMAND_DOT] = MZV_VIEW_DOT,
                                     [COMMAND_JSON] = MZV_VIEW_JSON};
    mzv_view view = views[options->command];
    if (options->only_step) {
        return mzv_trace_write_step(trace, options->only_step - 1, view, out);
    }
    if (view == MZV_VIEW_TEXT && out == stdout) {
        return mzv_trace_browse(trace);
    }
    return mzv_trace_write(trace, view, out);
}

static bool write_file(const mzv_trace *trace, const Options *options) {
    FILE *out = fopen(options->output, "wb");
    if (!out) {
        return false;
    }
    bool was_written = write_to(out, trace, options) == SUCCESS;
    return fclose(out) == 0 && was_written;
}

static bool write_steps(const mzv_trace *trace, const Options *options) {
    if (options->output ? write_file(trace, options)
                        : write_to(stdout, trace, options) == SUCCESS) {
        return true;
    }
    int reason = errno;
    clearerr(stdout); /* Or finish_output() would say it again. */
    report("cannot write %s: %s", options->output ? options->output : "the steps",
           strerror(reason));
    return false;
}

int show_steps(const Script *script, const Options *options) {
    if (options->output && script_is_at(script, options->output)) {
        report("-o %s would overwrite the script", options->output);
        return STATUS_USAGE;
    }
    int status = STATUS_FAILED;
    mzv_trace *trace = record_script(script, options, &status);
    if (!trace) {
        return status;
    }
    size_t count = mzv_trace_step_count(trace);
    if (options->only_step > count) {
        report("there is no step %zu: the last is %zu", options->only_step, count);
        status = STATUS_USAGE;
    } else if (!write_steps(trace, options)) {
        status = STATUS_FAILED;
    }
    mzv_trace_free(trace);
    return status;
}
