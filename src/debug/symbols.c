#include "debug/symbols.h"

#ifdef MZV_HAS_LIBBACKTRACE

#include <pthread.h>

/* Declared here because backtrace.h lies in a folder that only gcc searches. */
typedef void (*error_callback)(void *context, const char *message, int number);
struct backtrace_state *backtrace_create_state(const char *program, int threaded,
                                               error_callback on_error, void *context);
int backtrace_pcinfo(struct backtrace_state *state, uintptr_t address, mzv_line_visitor visit,
                     error_callback on_error, void *context);

static struct backtrace_state *state;

/* An address without a line is shown as an address, which says all that the error would. */
static void ignore_error(void *context, const char *message, int number) {
    (void)context, (void)message, (void)number;
}

static void create_state(void) { state = backtrace_create_state(NULL, true, ignore_error, NULL); }

void mzv_each_line_at(uintptr_t address, mzv_line_visitor visit, void *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_state);
    if (state) {
        backtrace_pcinfo(state, address, visit, ignore_error, context);
    }
}

#else

void mzv_each_line_at(uintptr_t address, mzv_line_visitor visit, void *context) {
    (void)address, (void)visit, (void)context;
}

#endif
