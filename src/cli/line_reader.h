/*
 * Reads what is typed at the prompt. For a terminal the build picks line_editor.c if it finds
 * libedit, and plain_terminal.c if not.
 */
#ifndef MINIZVAL_CLI_LINE_READER_H
#define MINIZVAL_CLI_LINE_READER_H

/**
 * Reads a line from stdin, without a prompt.
 *
 * @return The line, with its newline if it has one; owned: free() it. NULL at the end of the input,
 *         or if a signal that has a handler interrupts the wait.
 */
char *read_line(void);

/** read_line() from a terminal, after showing `prompt`. */
char *ask_for_line(const char *prompt);

/** Frees what ask_for_line() keeps between calls. */
void stop_asking(void);

#endif
