#include "debug/symbols.h"

#ifdef MZV_HAS_LIBBACKTRACE

#include "debug/scratch.h"

#include <pthread.h>
#include <search.h>

/* Declared here because backtrace.h lies in a folder that only gcc searches. */
typedef void (*error_callback)(void *context, const char *message, int number);
struct backtrace_state *backtrace_create_state(const char *program, int threaded,
                                               error_callback on_error, void *context);
int backtrace_pcinfo(struct backtrace_state *state, uintptr_t address,
                     int (*on_line)(void *context, uintptr_t address, const char *path, int line,
                                    const char *function),
                     error_callback on_error, void *context);

typedef struct {
    mzv_line_visitor visit;
    void *context;
} visitor;

/* A state cannot be freed, so the process has one. The lock lets it be one that is not "threaded",
 * which not every build of libbacktrace offers. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct backtrace_state *state;
static void *names;

static int compare_names(const void *left, const void *right) { return strcmp(left, right); }

/* libbacktrace lends its strings only for the length of a callback. */
static const char *lasting(const char *name) {
    if (!name) {
        return NULL;
    }
    const char **kept = mzv_required(tsearch(name, &names, compare_names));
    if (*kept == name) {
        *kept = mzv_required(strdup(name));
    }
    return *kept;
}

static int pass_on(void *context, uintptr_t address, const char *path, int line,
                   const char *function) {
    (void)address;
    const visitor *self = context;
    return path && self->visit(self->context, lasting(path), line, lasting(function));
}

/* An address without a line is shown as an address, which says all that the error would. */
static void ignore_error(void *context, const char *message, int number) {
    (void)context, (void)message, (void)number;
}

void mzv_each_line_at(uintptr_t address, mzv_line_visitor visit, void *context) {
    pthread_mutex_lock(&lock);
    state = state ? state : backtrace_create_state(NULL, false, ignore_error, NULL);
    if (state) {
        backtrace_pcinfo(state, address, pass_on, ignore_error, &(visitor){visit, context});
    }
    pthread_mutex_unlock(&lock);
}

#else

void mzv_each_line_at(uintptr_t address, mzv_line_visitor visit, void *context) {
    (void)address, (void)visit, (void)context;
}

#endif
