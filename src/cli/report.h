/* What the command itself tells the user: a line on stderr, and an exit status. */
#ifndef MINIZVAL_CLI_REPORT_H
#define MINIZVAL_CLI_REPORT_H

/** Exit statuses, besides those that a script gives to `exit`. */
enum {
    STATUS_FAILED = 1,   /**< A file cannot be read or written. */
    STATUS_USAGE = 2,    /**< The command line is wrong. */
    STATUS_STOPPED = 255 /**< The script met an error or a limit, as in PHP. */
};

/** Prints "minizval: ", the message and a newline to stderr, after what stdout has buffered. */
void report(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
