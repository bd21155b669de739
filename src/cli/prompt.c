/*
 * Lines are gathered until they are whole statements. Those run as one snippet, and the recorder
 * draws the step. One recording spans many snippets, so that each picture marks what changed.
 */
#include "cli/prompt.h"

#include "cli/line_reader.h"
#include "cli/report.h"
#include "cli/scene.h"
#include "cli/session.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* Past this a new recording starts, so that a long session does not keep all its pictures. */
enum { STEPS_PER_RECORDING = 1000 };

typedef struct {
    unsigned detail;
    mzv_trace *trace;
    size_t steps_drawn;
    bool is_in_mid_line; /* The script's output did not end with a newline. */
    char *snippet;       /* The lines gathered so far. Owned. */
    size_t length;
} Prompt;

static atomic_bool is_interrupted;

static void note_interruption(int signal_number) {
    (void)signal_number;
    is_interrupted = true;
}

static void stop_if_interrupted(void *context, const SourceRange *range) {
    (void)context;
    (void)range;
    if (is_interrupted) {
        interpreter_interrupt();
    }
}

static void print_output(void *context, const char *bytes, size_t length) {
    Prompt *prompt = context;
    if (length > 0) {
        write_output(bytes, length);
        prompt->is_in_mid_line = bytes[length - 1] != '\n';
    }
}

static void end_line(Prompt *prompt) {
    if (prompt->is_in_mid_line) {
        print_output(prompt, ZEND_STRL("\n"));
    }
}

static void stop_recording(Prompt *prompt) {
    mzv_trace_free(prompt->trace);
    prompt->trace = NULL;
    mzv_set_output_handler((mzv_output_handler){print_output, prompt});
}

static void start_recording(Prompt *prompt) {
    stop_recording(prompt);
    prompt->trace = record_interpreter("minizval", prompt->detail);
    prompt->steps_drawn = 0;
    mzv_record_limit(SIZE_MAX);
    mzv_set_output_handler((mzv_output_handler){print_output, prompt}); /* Not into the steps. */
}

static void draw_heap(Prompt *prompt) {
    end_line(prompt);
    mzv_record_lines(0, 0, NULL);
    while (prompt->steps_drawn < mzv_trace_step_count(prompt->trace)) {
        mzv_trace_write_step(prompt->trace, prompt->steps_drawn++, MZV_VIEW_TEXT, stdout);
        write_output(ZEND_STRL("\n"));
    }
    if (prompt->steps_drawn >= STEPS_PER_RECORDING) {
        start_recording(prompt);
    }
}

/* People paste whole files, and an editor may have put a byte order mark before the tag. */
static const char *skip_opening_tag(const char *line) {
    static const char *const prefixes[] = {"\xef\xbb\xbf", "<?php"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        size_t length = strlen(prefixes[i]);
        line += strncmp(line, prefixes[i], length) == 0 ? length : 0;
    }
    return line;
}

/* Ctrl-C only sets `is_interrupted`, until `usual` is put back. `flags` are sigaction()'s. */
static void catch_interruption(int flags, struct sigaction *usual) {
    is_interrupted = false;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interruption, .sa_flags = flags},
              usual);
}

/* Ctrl-C drops the statement that is being typed, and asks for a new one. */
static char *ask_user(Prompt *prompt) {
    for (;;) {
        struct sigaction usual;
        fflush(stdout); /* Before a signal can interrupt the write. */
        catch_interruption(0, &usual);
        char *line = ask_for_line(prompt->length == 0 ? "php> " : "...> ");
        sigaction(SIGINT, &usual, NULL);
        if (line) {
            return line;
        }
        putchar('\n');
        if (!is_interrupted) {
            return NULL;
        }
        prompt->length = 0;
    }
}

/* The first line of a statement, as PHP. People leave a prompt by typing `exit` alone. */
static const char *as_code(const char *line) {
    return strcmp(line, "exit\n") == 0 ? "exit;" : skip_opening_tag(line);
}

/* @return false at the end of the input. */
static bool gather_line(Prompt *prompt) {
    char *line = isatty(STDIN_FILENO) ? ask_user(prompt) : read_line();
    if (!line) {
        return false;
    }
    const char *code = prompt->length == 0 ? as_code(line) : line;
    char *snippet = realloc(prompt->snippet, prompt->length + strlen(code) + 1);
    if (snippet) {
        prompt->snippet = snippet;
        prompt->length = (size_t)(stpcpy(snippet + prompt->length, code) - snippet);
    }
    free(line);
    return snippet != NULL;
}

/* Ctrl-C stops the snippet. */
static RunEnd run_snippet(const Prompt *prompt) {
    InterpreterSource source = {.name = "php shell code",
                                .text = prompt->snippet,
                                .length = prompt->length,
                                .is_code = true,
                                .is_snippet = true};
    struct sigaction usual;
    catch_interruption(SA_RESTART, &usual);
    RunEnd end = interpreter_run(&source);
    sigaction(SIGINT, &usual, NULL);
    if (is_interrupted) {
        report("interrupted");
    }
    return end;
}

static void converse(Prompt *prompt) {
    while (gather_line(prompt)) {
        bool is_blank = strspn(prompt->snippet, " \t\r\n") == prompt->length;
        RunEnd end = is_blank ? RUN_COMPLETED : run_snippet(prompt);
        if (end == RUN_INCOMPLETE) {
            continue;
        }
        prompt->length = 0;
        if (end == RUN_EXITED || end == RUN_OUT_OF_MEMORY) {
            return;
        }
        if (!is_blank && end != RUN_SYNTAX_ERROR) {
            draw_heap(prompt);
        }
    }
}

/* At a terminal Ctrl-C never ends the session, even between reading and running. */
static void converse_at_terminal(Prompt *prompt) {
    struct sigaction usual;
    catch_interruption(SA_RESTART, &usual);
    printf("minizval %s. Type PHP statements, such as: $a = [1, 2];  Ctrl-D leaves.\n",
           mzv_version());
    converse(prompt);
    stop_asking();
    sigaction(SIGINT, &usual, NULL);
}

int run_prompt(const Options *options) {
    InterpreterHooks hooks = {.before_statement = stop_if_interrupted, .problem = session_advise};
    if (!session_start(&hooks)) {
        return STATUS_FAILED;
    }
    Prompt prompt = {.detail = options->detail};
    start_recording(&prompt);
    if (isatty(STDIN_FILENO)) {
        converse_at_terminal(&prompt);
    } else {
        converse(&prompt);
    }
    stop_recording(&prompt);
    if (prompt.length > 0) {
        report("the input ends in the middle of a statement, which was not run");
    }
    is_interrupted = false;
    int status = interpreter_finish();
    end_line(&prompt);
    session_end();
    free(prompt.snippet);
    return prompt.length > 0 ? STATUS_STOPPED : status;
}
