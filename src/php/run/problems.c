/*
 * Warnings, and the ways in which a script ends early:
 *
 *                                        stack unwinds    shutdown functions    destructors
 *   exit, an uncaught exception          as usual         run                   run
 *   a fatal error                        halted           run                   skipped
 *   outside the subset, past a limit     halted           skipped               skipped
 */
#include "php/run/machine.h"
#include "php/runtime.h"

#include <limits.h>
#include <stdio.h>

enum { STATUS_ERROR = 255, MESSAGE_SIZE = 512 };

static InterpreterProblem problem_here(RunEnd kind, const char *message) {
    const Frame *frame = current_frame();
    InterpreterProblem problem = {.kind = kind, .file = "Unknown", .message = message};
    if (machine.compiling) {
        problem.file = machine.compiling->problem.file;
        problem.line = machine.compiling->problem.line;
    } else if (frame) {
        problem.file = ZSTR_VAL(frame->routine->script->file);
        problem.line = frame->line;
    }
    return problem;
}

static void announce(const InterpreterProblem *problem) {
    machine.end = problem->kind;
    if (!machine.scripts || !machine.scripts->is_snippet || problem->kind == RUN_OUT_OF_MEMORY) {
        machine.exit_status = STATUS_ERROR;
    }
    if (machine.hooks.problem) {
        machine.hooks.problem(machine.hooks.context, problem);
    }
}

static void print_message(const char *label, const InterpreterProblem *problem, size_t length) {
    php_printf("\n%s: ", label);
    php_output_write(problem->message, length);
    php_printf(" in %s on line %u\n", problem->file, problem->line);
}

static void print_fatal_error(const InterpreterProblem *problem) {
    if (!(machine.error_reporting & E_ERROR)) {
        return;
    }
    print_message("Fatal error", problem, strlen(problem->message));
    mzv_origin origin = locate();
    zend_string *text = zend_trace_to_string(origin.trace, true);
    php_printf("Stack trace:\n%S\n", text);
    zend_string_release(text);
    zend_string_release(origin.file);
    zend_array_release(origin.trace);
}

/* The library's only fatal errors are about memory. It bails out when this returns. */
static void report_exhaustion(const char *message) {
    InterpreterProblem problem = problem_here(RUN_OUT_OF_MEMORY, message);
    if (machine.end != RUN_OUT_OF_MEMORY) {
        machine.end = RUN_OUT_OF_MEMORY;
        zend_set_memory_limit(SIZE_MAX); /* Telling of it takes memory too. */
        print_fatal_error(&problem);
        announce(&problem);
    }
}

void report_diagnostic(void *context, int level, const char *message, size_t length) {
    (void)context;
    if (level == E_ERROR) {
        report_exhaustion(message);
    } else if ((machine.error_reporting & level) && !machine.is_halted) {
        InterpreterProblem problem = problem_here(RUN_COMPLETED, message);
        print_message(level == E_WARNING  ? "Warning"
                      : level == E_NOTICE ? "Notice"
                                          : "Deprecated",
                      &problem, length);
    }
}

void report_rejection(Script *script) {
    InterpreterProblem *problem = &script->problem;
    if (problem->kind == RUN_INCOMPLETE) {
        machine.end = RUN_INCOMPLETE;
        return;
    }
    if (problem->kind == RUN_SYNTAX_ERROR) {
        print_message("Parse error", problem, strlen(problem->message));
    } else if (problem->kind == RUN_FATAL_ERROR && !script->is_parsed) { /* It has no trace. */
        print_message("Fatal error", problem, strlen(problem->message));
    } else if (problem->kind == RUN_FATAL_ERROR) {
        print_fatal_error(problem);
    } else {
        problem->advice = problem->message;
    }
    announce(problem);
}

void halt(void) {
    machine.is_halted = true;
    if (!machine.scripts->is_snippet) {
        mzv_skip_all_destructors();
    }
    zend_throw_unwind_exit();
}

void stop_script(RunEnd kind, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!machine.is_halted) {
        InterpreterProblem problem = problem_here(kind, message);
        problem.advice = message;
        announce(&problem);
        machine.is_abandoned = !machine.scripts->is_snippet;
        halt();
    }
}

static zval *exception_field(zend_object *exception, const char *name) {
    zval *value = zend_read_property(exception->ce, exception, name, strlen(name), true, NULL);
    ZVAL_DEREF(value);
    return value;
}

static void print_uncaught(zend_object *exception, const zend_string *text) {
    zend_string *message = zend_strpprintf(0, "Uncaught %S\n  thrown", text);
    zend_string *file = zval_get_string(exception_field(exception, "file"));
    InterpreterProblem problem = {.kind = RUN_UNCAUGHT,
                                  .file = ZSTR_LEN(file) ? ZSTR_VAL(file) : "Unknown",
                                  .line = zval_get_long(exception_field(exception, "line")),
                                  .message = ZSTR_VAL(message)};
    if (machine.error_reporting & E_ERROR) {
        print_message("Fatal error", &problem, ZSTR_LEN(message));
    }
    char first_line[MESSAGE_SIZE], path[PATH_MAX]; /* Off the heap, which the onlooker may draw. */
    (void)snprintf(first_line, sizeof first_line, "%.*s", (int)strcspn(problem.message, "\n"),
                   problem.message);
    (void)snprintf(path, sizeof path, "%s", problem.file);
    zend_string_release(file);
    zend_string_release(message);
    problem.message = first_line;
    problem.file = path;
    announce(&problem);
}

/* The exception's __toString() and its release both run code, which can throw again. */
void settle_exception(void) {
    while (EG(exception)) {
        zval exception, text;
        ZVAL_OBJ(&exception, EG(exception));
        EG(exception) = NULL;
        runtime_hold(&exception, "uncaught exception");
        if (!zend_is_unwind_exit(Z_OBJ(exception)) && !machine.is_halted) {
            Call call = {.data = {.func = Z_OBJCE(exception)->__tostring, .mzv_data = &call}};
            ZVAL_COPY_VALUE(&call.data.This, &exception);
            call.data.mzv_called_scope = Z_OBJCE(exception);
            mzv_invoke(&call.data, &text);
            if (is_running()) {
                convert_to_string(&text);
                runtime_hold(&text, "its message");
                print_uncaught(Z_OBJ(exception), Z_STR(text));
                runtime_let_go();
                clear(&text);
            }
        }
        runtime_let_go();
        clear(&exception);
    }
}
