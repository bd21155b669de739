/* Reads what is typed at the prompt. The build picks line_editor.c if it finds libedit. */
#ifndef MINIZVAL_CLI_LINE_READER_H
#define MINIZVAL_CLI_LINE_READER_H

/**
 * Shows `prompt` if stdin is a terminal, and reads a line.
 *
 * @return The line without its newline, owned: free() it. NULL at the end of the input.
 */
char *read_line(const char *prompt);

#endif
