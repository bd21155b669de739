#define _GNU_SOURCE /* memmem */
#include "cli/script.h"

#include "cli/report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* Reads at most one byte past the limit, which is enough for the interpreter to refuse it. */
static bool read_text(Script *script, FILE *in) {
    script->text = malloc(INTERPRETER_MAX_SOURCE_SIZE + 1); /* Untouched pages cost nothing. */
    if (!script->text) {
        return false;
    }
    fstat(fileno(in), &script->file);
    script->source.text = script->text;
    script->source.length = fread(script->text, 1, INTERPRETER_MAX_SOURCE_SIZE + 1, in);
    return !ferror(in);
}

static bool read_file(Script *script, const char *file) {
    const char *last_slash = strrchr(file, '/');
    script->title = last_slash ? last_slash + 1 : file;
    script->path = realpath(file, NULL);
    script->source.name = script->path ? script->path : file; /* A pipe has no path. */
    FILE *in = fopen(file, "rb");
    if (!in) {
        return false;
    }
    bool was_read = read_text(script, in);
    int reason = errno;
    fclose(in);
    errno = reason;
    return was_read;
}

/* PHP prints such a file as it is, which is seldom what its author meant. */
static void hint_at_missing_tag(const Script *script) {
    const InterpreterSource *source = &script->source;
    if (memmem(source->text, source->length, ZEND_STRL("<\0?\0"))) {
        report("%s is in UTF-16, which PHP prints and does not run; save it as UTF-8",
               script->title);
    } else if (source->length > 0 && !memmem(source->text, source->length, ZEND_STRL("<?"))) {
        report("%s has no <?php tag, so it is printed and not run; start it with <?php",
               script->title);
    }
}

bool script_load(Script *script, const Options *options) {
    *script = (Script){0};
    if (options->code) {
        script->title = script->source.name = "Command line code";
        script->source.text = options->code;
        script->source.length = strlen(options->code);
        script->source.is_code = true;
        if (strncmp(options->code, "<?", strlen("<?")) == 0) {
            report("-r takes code without the <?php tag; leave it out");
        }
        return true;
    }
    script->title = script->source.name = "Standard input code";
    bool is_stdin = strcmp(options->file, "-") == 0;
    if (!(is_stdin ? read_text(script, stdin) : read_file(script, options->file))) {
        report("cannot read %s: %s", is_stdin ? "standard input" : options->file, strerror(errno));
        return false;
    }
    hint_at_missing_tag(script);
    return true;
}

bool script_is_at(const Script *script, const char *path) {
    struct stat file;
    return S_ISREG(script->file.st_mode) && stat(path, &file) == 0 &&
           file.st_dev == script->file.st_dev && file.st_ino == script->file.st_ino;
}

void script_free(Script *script) {
    free(script->path);
    free(script->text);
}
