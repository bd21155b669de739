/* The script's calls live on the C stack. So it runs on a thread that has a large one. */
#include "php/run/machine.h"

#include <pthread.h>
#include <signal.h>

/* The room that the deepest statement allowed may need, even when it is built for a sanitizer. */
enum { STACK_RESERVE = INTERPRETER_MAX_NESTING * 4096 };

static MZV_THREAD_LOCAL uintptr_t stack_end;

typedef struct {
    int (*body)(void *context);
    void *context;
    int result;
} Task;

static void *run_task(void *argument) {
    Task *task = argument;
    stack_end = (uintptr_t)__builtin_frame_address(0) - INTERPRETER_STACK_SIZE;
    task->result = task->body(task->context);
    return NULL;
}

int interpreter_with_stack(int (*body)(void *context), void *context) {
    Task task = {body, context, -1};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, INTERPRETER_STACK_SIZE);
    if (pthread_create(&thread, &attributes, run_task, &task) == 0) {
        sigset_t all, usual; /* A signal has to interrupt the thread that waits for input. */
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &usual);
        pthread_join(thread, NULL);
        pthread_sigmask(SIG_SETMASK, &usual, NULL);
    }
    pthread_attr_destroy(&attributes);
    return task.result;
}

bool has_room_for_call(size_t slots) {
    if (machine.depth > INTERPRETER_MAX_CALL_DEPTH) {
        stop_script(RUN_PAST_LIMIT, "calls are nested deeper than the limit of %d",
                    INTERPRETER_MAX_CALL_DEPTH);
    } else if ((uintptr_t)__builtin_frame_address(0) - stack_end <
               STACK_RESERVE + slots * sizeof(zval)) {
        stop_script(RUN_PAST_LIMIT, "the calls in progress need more than the limit of %zu bytes",
                    INTERPRETER_STACK_SIZE);
    }
    return is_running();
}
