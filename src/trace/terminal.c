/*
 * Signals are blocked except while waiting for a key, and their handler only takes a note. So the
 * terminal is put back by ordinary code, which then raises the signal again for its usual effect.
 * The state is the process's and not a thread's, as the terminal and the handlers are.
 */
#include "trace/terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#define ENTER_SCREEN "\033[?1049h\033[?25l\033[?7l" /* Alternate, no cursor, no wrapping. */
#define LEAVE_SCREEN "\033[?7h\033[?25h\033[?1049l"

enum { ESCAPE = '\033', USUAL_ROWS = 24, USUAL_COLUMNS = 80, SIGNAL_COUNT = 6 };

static const int watched[SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGWINCH};

static volatile sig_atomic_t caught;

static struct {
    struct termios modes;
    struct sigaction actions[SIGNAL_COUNT];
    sigset_t mask;
} before;

static void note_signal(int number) { caught = number; }

void mzv_terminal_open(void) {
    /* This stops a background job until `fg`. Before then the modes are the shell's own. */
    tcdrain(STDIN_FILENO);

    struct sigaction action = {.sa_handler = note_signal};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        sigaddset(&action.sa_mask, watched[i]);
    }
    sigprocmask(SIG_BLOCK, &action.sa_mask, &before.mask);
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        sigaction(watched[i], &action, &before.actions[i]);
    }

    tcgetattr(STDIN_FILENO, &before.modes);
    struct termios modes = before.modes;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    fputs(ENTER_SCREEN, stdout);
}

void mzv_terminal_close(void) {
    fputs(LEAVE_SCREEN, stdout);
    fflush(stdout);
    tcsetattr(STDIN_FILENO, TCSANOW, &before.modes);
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        sigaction(watched[i], &before.actions[i], NULL);
    }
    sigprocmask(SIG_SETMASK, &before.mask, NULL);
}

/* Returns if the signal is harmless, or once the process has been continued. */
static void pass_on_signal(void) {
    int number = caught;
    caught = 0;
    if (number && number != SIGWINCH) {
        mzv_terminal_close();
        raise(number);
        mzv_terminal_open();
    }
}

/* The next byte. KEY_REDRAW if a signal or the end of `patience` (NULL: endless) came first. */
static int read_byte(const struct timespec *patience) {
    fd_set input;
    FD_ZERO(&input);
    FD_SET(STDIN_FILENO, &input);
    int ready = pselect(STDIN_FILENO + 1, &input, NULL, NULL, patience, &before.mask);
    if (ready == 0 || (ready < 0 && errno == EINTR)) {
        pass_on_signal();
        return KEY_REDRAW;
    }
    unsigned char byte = 0;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : KEY_CLOSED;
}

/* After an escape come '[' or 'O', perhaps some numbers, and one last character. */
static int read_sequence(void) {
    static const struct timespec moment = {.tv_nsec = 100L * 1000 * 1000};
    static const char letters[] = "ABCDHF";
    static const int by_letter[] = {KEY_UP, KEY_DOWN, KEY_RIGHT, KEY_LEFT, KEY_HOME, KEY_END};
    static const char digits[] = "1456";
    static const int by_digit[] = {KEY_HOME, KEY_END, KEY_PAGE_UP, KEY_PAGE_DOWN};

    int byte = read_byte(&moment);
    if (byte != '[' && byte != 'O') {
        return byte;
    }
    int first = read_byte(&moment);
    size_t length = 1;
    for (byte = first; byte >= '0' && byte <= ';'; length++) {
        byte = read_byte(&moment);
    }
    for (size_t i = 0; letters[i]; i++) {
        if (byte == letters[i]) {
            return by_letter[i];
        }
    }
    const char *digit = byte == '~' && length == 2 ? strchr(digits, first) : NULL;
    return digit ? by_digit[digit - digits] : KEY_REDRAW;
}

int mzv_terminal_key(void) {
    int byte = read_byte(NULL);
    if (byte == before.modes.c_cc[VEOF]) {
        return KEY_CLOSED;
    }
    return byte == ESCAPE ? read_sequence() : byte;
}

terminal_size mzv_terminal_size(void) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return (terminal_size){.rows = size.ws_row > 1 ? size.ws_row : USUAL_ROWS,
                           .columns = size.ws_col ? size.ws_col : USUAL_COLUMNS};
}
