/* The terminal on stdin and stdout, borrowed for a full-screen view and always given back. */
#ifndef MZV_TRACE_TERMINAL_H
#define MZV_TRACE_TERMINAL_H

#include <stddef.h>

/* What mzv_terminal_key() returns, besides a byte. */
enum {
    KEY_CLOSED = 256, /* There will be no more keys. */
    KEY_REDRAW,
    KEY_UP,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
};

/* Switches to the alternate screen, and to keys that arrive at once and are not echoed. */
void mzv_terminal_open(void);

/* Puts back the screen, the modes and the signal handlers. */
void mzv_terminal_close(void);

/* Waits for a key. A signal such as Ctrl-C has its usual effect, with the terminal closed. */
int mzv_terminal_key(void);

typedef struct {
    size_t rows, columns;
} terminal_size;

/* At least 2 rows. 24 by 80 if the terminal does not say. */
terminal_size mzv_terminal_size(void);

#endif
