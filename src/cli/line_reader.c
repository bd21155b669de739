/* read_line() with no more editing than the terminal's own. */
#include "cli/line_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

char *read_line(const char *prompt) {
    if (isatty(STDIN_FILENO)) {
        fputs(prompt, stdout);
        fflush(stdout);
    }
    char *line = NULL;
    size_t room = 0;
    ssize_t length = getline(&line, &room, stdin);
    if (length < 0) {
        free(line);
        return NULL;
    }
    line[length - (line[length - 1] == '\n')] = '\0';
    return line;
}
