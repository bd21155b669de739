#include "cli/line_reader.h"

#include <stdio.h>
#include <stdlib.h>

char *read_line(void) {
    char *line = NULL;
    size_t room = 0;
    if (getline(&line, &room, stdin) < 0) {
        clearerr(stdin); /* A terminal can be read again. */
        free(line);
        return NULL;
    }
    return line;
}
