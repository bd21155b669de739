/* read_line() with libedit's editing keys and history. */
#include "cli/line_reader.h"

#include <editline/readline.h>
#include <locale.h>

char *read_line(const char *prompt) {
    setlocale(LC_CTYPE, ""); /* Without it libedit drops every character that is not ASCII. */
    char *line = readline(prompt);
    if (line && *line) {
        add_history(line);
    }
    return line;
}
