/* abort() would lose a program's coverage counts, which exit() writes out. */
#include <signal.h>
#include <stdlib.h>

static __attribute__((constructor)) void exit_on_abort(void) {
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = exit}, NULL);
}
