/* What the command tells the user: its output, a line on stderr, and an exit status. */
#ifndef MINIZVAL_CLI_REPORT_H
#define MINIZVAL_CLI_REPORT_H

#include <stdbool.h>
#include <stddef.h>

/** Exit statuses, besides those that a script gives to `exit`. */
enum {
    STATUS_FAILED = 1,   /**< A file cannot be read or written. */
    STATUS_USAGE = 2,    /**< The command line is wrong. */
    STATUS_STOPPED = 255 /**< The script met an error or a limit, as in PHP. */
};

/** Writes to stdout. @return false if that has failed, now or before. */
bool write_output(const char *bytes, size_t length);

/** Flushes stdout. @return false, after saying so, if any write to it has failed. */
bool finish_output(void);

/** Prints "minizval: ", the message and a newline to stderr, after what stdout has buffered. */
void report(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
