#include <minizval/diagnostics.h>

#include "base/format.h"
#include "base/hooks.h"

#include <minizval/bailout.h>

#include <stdio.h>
#include <stdlib.h>

MZV_THREAD_LOCAL zend_executor_globals executor_globals;
MZV_THREAD_LOCAL zend_class_entry *zend_ce_exception, *zend_ce_error, *zend_ce_type_error,
    *zend_ce_value_error, *zend_ce_argument_count_error, *zend_ce_arithmetic_error,
    *zend_ce_division_by_zero_error;

static MZV_THREAD_LOCAL mzv_diagnostic_handler diagnostics;
static MZV_THREAD_LOCAL mzv_exception_hooks exceptions;

/* A message is built outside the engine's heap, which may be the very thing that is full. */
typedef struct {
    char *text;
    size_t length;
    mzv_cleanup cleanup;
    char room[160];
} message;

static void free_message(void *context) {
    message *self = context;
    if (self->text != self->room) {
        free(self->text);
    }
}

/* If even malloc fails, the message goes out without this piece. */
static void append_to_message(void *context, const char *bytes, size_t length) {
    message *self = context;
    if (self->length + length >= sizeof self->room) {
        bool in_room = self->text == self->room;
        char *grown = realloc(in_room ? NULL : self->text, self->length + length + 1);
        if (!grown) {
            return;
        }
        self->text = in_room ? memcpy(grown, self->room, self->length) : grown;
    }
    memcpy(self->text + self->length, bytes, length);
    self->length += length;
}

static void open_message(message *self, const char *format, va_list arguments) {
    self->text = self->room;
    self->length = 0;
    mzv_cleanup_push(&self->cleanup, free_message, self);
    mzv_format(append_to_message, self, format, arguments);
    self->text[self->length] = '\0';
}

static void close_message(message *self) {
    mzv_cleanup_pop(&self->cleanup);
    free_message(self);
}

static const char *level_name(int level) {
    switch (level) {
    case E_ERROR:
        return "Fatal error";
    case E_NOTICE:
        return "Notice";
    case E_DEPRECATED:
        return "Deprecated";
    default:
        return "Warning";
    }
}

static void report(int level, const char *format, va_list arguments) {
    message self;
    open_message(&self, format, arguments);
    if (diagnostics.report) {
        diagnostics.report(diagnostics.context, level, self.text, self.length);
    } else {
        fflush(stdout); /* so that it appears after what was printed before it */
        fprintf(stderr, "%s: ", level_name(level));
        fwrite(self.text, 1, self.length, stderr);
        fputc('\n', stderr);
    }
    close_message(&self);
}

mzv_diagnostic_handler mzv_set_diagnostic_handler(mzv_diagnostic_handler handler) {
    mzv_diagnostic_handler replaced = diagnostics;
    diagnostics = handler;
    return replaced;
}

void zend_error(int level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(level, format, arguments);
    va_end(arguments);
    if (level == E_ERROR) {
        zend_bailout();
    }
}

void zend_error_noreturn(int level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(level, format, arguments);
    va_end(arguments);
    zend_bailout();
}

static void throw_formatted(zend_class_entry *ce, const char *format, va_list arguments) {
    message self;
    open_message(&self, format, arguments);
    exceptions.raise(ce, self.text, self.length);
    close_message(&self);
}

/* A macro, because only the variadic function itself can start its argument list. */
#define THROW_WITH_ARGUMENTS(ce, format)                                                           \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    throw_formatted(ce, format, arguments);                                                        \
    va_end(arguments)

void zend_throw_error(zend_class_entry *ce, const char *format, ...) {
    THROW_WITH_ARGUMENTS(ce ? ce : zend_ce_error, format);
}

void zend_type_error(const char *format, ...) { THROW_WITH_ARGUMENTS(zend_ce_type_error, format); }

void zend_value_error(const char *format, ...) {
    THROW_WITH_ARGUMENTS(zend_ce_value_error, format);
}

void zend_argument_count_error(const char *format, ...) {
    THROW_WITH_ARGUMENTS(zend_ce_argument_count_error, format);
}

void mzv_set_exception_hooks(mzv_exception_hooks hooks) { exceptions = hooks; }

void mzv_resume_exception(zend_object *earlier) {
    if (EG(exception)) {
        exceptions.chain(EG(exception), earlier);
    } else {
        EG(exception) = earlier;
    }
}

void mzv_diagnostics_shutdown(void) {
    diagnostics = (mzv_diagnostic_handler){0};
    exceptions = (mzv_exception_hooks){0};
    executor_globals = (zend_executor_globals){0};
}
