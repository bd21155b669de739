/* Entering a call. Calls nest on the C stack, so both their number and its room are checked. */
#define _GNU_SOURCE /* for pthread_getattr_np */

#include <minizval/frame.h>

#include "base/hooks.h"
#include "object/hooks.h"

#include <pthread.h>

/* What one call may need before the next check: its own frames, a release, and throwing. */
enum { STACK_RESERVE = 64 * 1024 };

static MZV_THREAD_LOCAL struct {
    size_t depth, depth_limit;
    uintptr_t stack_bottom;
    size_t stack_size, stack_reserve;
} calls;

/* POSIX has no way to ask for the running thread's stack. Elsewhere the depth limit stands alone.
 */
static void measure_stack(void) {
#ifdef __linux__
    pthread_attr_t attributes;
    void *bottom;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &bottom, &calls.stack_size);
        pthread_attr_destroy(&attributes);
        calls.stack_bottom = (uintptr_t)bottom;
        calls.stack_reserve =
            calls.stack_size < 2 * STACK_RESERVE ? calls.stack_size / 2 : STACK_RESERVE;
    }
#endif
}

void mzv_frames_startup(void) {
    calls.depth = 0;
    calls.depth_limit = MZV_CALL_DEPTH_LIMIT;
    measure_stack();
    mzv_restore_on_bailout(&calls.depth);
    mzv_restore_on_bailout(&EG(current_execute_data));
    mzv_restore_on_bailout(&EG(fake_scope));
}

void mzv_set_call_depth_limit(uint32_t limit) { calls.depth_limit = limit; }

/* Unsigned, so a coroutine's stack, wherever it lies, is never taken for this one's end. */
static bool is_near_stack_end(void) {
    return (uintptr_t)__builtin_frame_address(0) - calls.stack_bottom < calls.stack_reserve;
}

bool mzv_calls_are_exhausted(void) {
    return calls.depth >= calls.depth_limit || is_near_stack_end();
}

bool mzv_stack_is_exhausted(void) {
    bool exhausted = is_near_stack_end();
    if (exhausted) {
        zend_throw_error(NULL, "Maximum call stack size of %zu bytes reached. Infinite recursion?",
                         calls.stack_size);
    }
    return exhausted;
}

static MZV_OUT_OF_LINE void refuse_call(zval *return_value) {
    ZVAL_UNDEF(return_value);
    if (!mzv_stack_is_exhausted()) {
        zend_throw_error(NULL, "Maximum call depth of %zu reached. Infinite recursion?",
                         calls.depth_limit);
    }
}

MZV_INLINE void mzv_invoke(zend_execute_data *frame, zval *return_value) {
    if (UNEXPECTED(mzv_calls_are_exhausted())) {
        refuse_call(return_value);
        return;
    }
    const zend_class_entry *callers_scope = EG(fake_scope);
    frame->prev_execute_data = EG(current_execute_data);
    EG(current_execute_data) = frame;
    EG(fake_scope) = NULL;
    ZVAL_NULL(return_value);
    calls.depth++;
    frame->func->common.handler(frame, return_value);
    calls.depth--;
    EG(fake_scope) = callers_scope;
    EG(current_execute_data) = frame->prev_execute_data;
    if (UNEXPECTED(EG(exception))) {
        zval unwanted = *return_value;
        ZVAL_UNDEF(return_value);
        zval_ptr_dtor(&unwanted);
    }
}

void mzv_run_as_call(void (*handler)(zend_object *), zend_object *object) {
    if (!mzv_calls_are_exhausted()) {
        calls.depth++;
        handler(object);
        calls.depth--;
    } else if (!EG(exception)) {
        refuse_call(&(zval){0});
    }
}

void mzv_call_method(zend_object *object, zend_function *method, zval *result) {
    zend_execute_data frame = {.func = method, .mzv_called_scope = object->ce};
    ZVAL_OBJ_COPY(&frame.This, object); /* The method may drop every other count. */
    mzv_invoke(&frame, result);
    OBJ_RELEASE(object);
}

/* A C function outside any class has no scope of its own, and sees what its caller sees. */
zend_class_entry *zend_get_executed_scope(void) {
    const zend_execute_data *frame = EG(current_execute_data);
    while (frame && frame->func->type == ZEND_INTERNAL_FUNCTION && !frame->func->common.scope) {
        frame = frame->prev_execute_data;
    }
    return frame ? frame->func->common.scope : NULL;
}

zend_string *get_function_or_method_name(const zend_function *function) {
    zend_string *name = function->common.function_name;
    if (!name) {
        return zend_string_init(ZEND_STRL("main"), false);
    }
    if (!function->common.scope) {
        return zend_string_copy(name);
    }
    const zend_string *class_name = function->common.scope->name;
    return zend_string_concat3(class_name->val, class_name->len, "::", 2, name->val, name->len);
}

zend_string *mzv_running_function_name(void) {
    static const zend_function nameless;
    const zend_execute_data *frame = EG(current_execute_data);
    return get_function_or_method_name(frame ? frame->func : &nameless);
}
