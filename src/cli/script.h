/* The script that the command line names. */
#ifndef MINIZVAL_CLI_SCRIPT_H
#define MINIZVAL_CLI_SCRIPT_H

#include "cli/options.h"
#include "php/interpreter.h"

#include <sys/stat.h>

typedef struct {
    InterpreterSource source; /**< Named as PHP names it: a file by its absolute path. */
    const char *title;        /**< A file's name without its folders, for pages that get shared. */
    char *path;               /**< Owned; NULL unless the script is a file. */
    char *text;               /**< Owned; NULL for -r. */
    struct stat file; /**< What it was read from, which may be standard input; zeros for -r. */
} Script;

/** Reads the script. Call script_free() either way. @return false, after saying why. */
bool script_load(Script *script, const Options *options);

/** Whether writing to `path` would overwrite the script. */
bool script_is_at(const Script *script, const char *path);

void script_free(Script *script);

#endif
