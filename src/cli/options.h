/* The command line. */
#ifndef MINIZVAL_CLI_OPTIONS_H
#define MINIZVAL_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

/** Steps that are recorded unless --max-steps says otherwise, and the most that it may say. */
#define DEFAULT_MAX_STEPS 1000
#define LARGEST_MAX_STEPS 100000

typedef enum {
    COMMAND_PROMPT,
    COMMAND_RUN,
    COMMAND_STEP,
    COMMAND_HTML,
    COMMAND_DOT,
    COMMAND_JSON,
    COMMAND_HELP,
    COMMAND_VERSION
} Command;

/** The strings are borrowed from `argv`. A command that runs a script has `file` or `code`. */
typedef struct {
    Command command;
    const char *file;   /**< "-" is standard input. */
    const char *code;   /**< -r */
    const char *output; /**< -o; NULL for standard output. */
    size_t max_steps;
    size_t only_step; /**< --step, from 1; 0 for every step. */
    unsigned detail;  /**< The recorder's mzv_detail flags. */
} Options;

/** Reads the command line. @return false, after saying what is wrong with it. */
bool parse_options(int argc, char **argv, Options *options);

/** Prints --help to stdout. */
void print_help(void);

#endif
