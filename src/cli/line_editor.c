/* ask_for_line() with libedit's editing keys and history. */
#include "cli/line_reader.h"

#include <histedit.h>
#include <locale.h>
#include <string.h>

enum { LINES_OF_HISTORY = 1000 };

static EditLine *editor;
static History *earlier_lines;
static const char *current_prompt;

static const char *give_prompt(EditLine *asker) {
    (void)asker;
    return current_prompt;
}

static void start_editor(void) {
    /* libedit drops what its locale cannot decode, and the pictures assume UTF-8 anyway. */
    if (!setlocale(LC_CTYPE, "C.UTF-8")) {
        setlocale(LC_CTYPE, "");
    }
    earlier_lines = history_init();
    editor = earlier_lines ? el_init("minizval", stdin, stdout, stderr) : NULL;
    if (editor) {
        history(earlier_lines, &(HistEvent){0}, H_SETSIZE, LINES_OF_HISTORY);
        el_set(editor, EL_HIST, history, earlier_lines);
        el_set(editor, EL_PROMPT, give_prompt);
        el_set(editor, EL_EDITOR, "emacs");
        el_set(editor, EL_SIGNAL, 1); /* It restores the terminal before a signal takes effect. */
        el_set(editor, EL_BIND, "^I", "ed-insert", NULL);               /* Pasted code has tabs. */
        el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL); /* The Delete key. */
        /* A Ctrl-D that was typed before libedit took over the terminal arrives as a NUL. */
        el_set(editor, EL_BIND, "^@", "em-delete-or-list", NULL);
        el_source(editor, NULL); /* The user's ~/.editrc. */
    }
}

char *ask_for_line(const char *prompt) {
    if (!earlier_lines) {
        start_editor();
    }
    current_prompt = prompt;
    int length;
    const char *line = editor ? el_gets(editor, &length) : NULL;
    if (!line) {
        return NULL;
    }
    if (*line != '\n') {
        history(earlier_lines, &(HistEvent){0}, H_ENTER, line);
    }
    return strdup(line);
}

void stop_asking(void) {
    if (editor) {
        el_end(editor);
    }
    if (earlier_lines) {
        history_end(earlier_lines);
    }
}
