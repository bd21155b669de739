#include "cli/report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A stream remembers that a write has failed, but not why. */
static int output_error;

static void note_output_error(void) {
    if (!output_error && ferror(stdout)) {
        output_error = errno ? errno : EIO;
    }
}

static void flush_output(void) {
    fflush(stdout);
    note_output_error();
}

bool write_output(const char *bytes, size_t length) {
    fwrite(bytes, 1, length, stdout);
    note_output_error();
    return !output_error;
}

bool finish_output(void) {
    flush_output();
    if (output_error) {
        report("cannot write the output: %s", strerror(output_error));
    }
    return !output_error;
}

void report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    flush_output();
    fputs("minizval: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}
