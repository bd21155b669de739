/* ask_for_line() with no more editing than the terminal's own. */
#include "cli/line_reader.h"

#include <stdio.h>

char *ask_for_line(const char *prompt) {
    fputs(prompt, stdout);
    fflush(stdout);
    return read_line();
}

void stop_asking(void) {}
