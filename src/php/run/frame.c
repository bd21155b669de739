/* The life of a frame: entering a routine, and releasing what it holds in PHP's order. */
#include "php/run/evaluate.h"
#include "php/runtime.h"

Frame *frame_of(const zend_execute_data *data) {
    return data && data->func->type == ZEND_USER_FUNCTION ? data->mzv_data : NULL;
}

Frame *current_frame(void) {
    const zend_execute_data *data = EG(current_execute_data);
    while (data && !frame_of(data)) {
        data = data->prev_execute_data;
    }
    return frame_of(data);
}

zval *argument_of(const zend_execute_data *data, uint32_t position) {
    const Frame *frame = frame_of(data);
    return frame && position < data->func->common.num_args ? &frame->variables[position]
                                                           : &data->mzv_arguments[position];
}

TypeContext type_context(const Frame *frame) {
    return (TypeContext){frame_scope(frame), frame->data->mzv_called_scope, frame_is_strict(frame)};
}

static void announce(void (*hook)(void *, const char *, const SourceRange *), const Frame *frame,
                     const SourceRange *range) {
    char name[NAME_SIZE];
    if (hook && !machine.is_halted) {
        hook(machine.hooks.context, name_function(frame->data->func, name), range);
    }
}

/* One at a time, so that a picture that a destructor takes still shows the rest. */
static void release_named_variables(Frame *frame) {
    zend_string *name = NULL;
    ZEND_HASH_FOREACH_STR_KEY(frame->named_variables, name) {
        zend_hash_del(frame->named_variables, name);
    }
    ZEND_HASH_FOREACH_END();
    zend_hash_destroy(frame->named_variables);
    efree(frame->named_variables);
    frame->named_variables = NULL;
}

/* The frame has left the call stack by now: a destructor's caller is the function's caller. */
static void release_frame(Frame *frame) {
    zend_execute_data *data = frame->data;
    EG(current_execute_data) = data->prev_execute_data;
    if (!is_running() || (frame->own_call && frame->own_call->is_unused)) {
        clear_temporary(frame->result);
        ZVAL_NULL(frame->result);
    }
    for (uint32_t slot = 0; slot < frame->routine->variables.count; slot++) {
        clear(&frame->variables[slot]);
    }
    if (frame->named_variables) {
        release_named_variables(frame);
    }
    release_named_arguments(data);
    for (uint32_t position = 0; position < ZEND_CALL_NUM_ARGS(data); position++) {
        clear(&data->mzv_arguments[position]);
    }
}

static void run_function(Frame *frame) {
    const Routine *routine = frame->routine;
    bool has_entered = receive_arguments(frame);
    if (has_entered) {
        bind_captures(frame);
        announce(machine.hooks.after_enter, frame, &routine->signature);
        if (execute(frame, routine->body) == FLOW_ON) {
            fall_off_end(frame);
        }
    }
    if (!is_running()) {
        release_temporaries(frame, 0);
    }
    release_frame(frame);
    if (has_entered) {
        frame->line = routine->end.end_line;
        announce(machine.hooks.after_leave, frame, &routine->end);
    }
}

static void run_in(Frame *frame) {
    if (frame->routine->kind == ROUTINE_MAIN) {
        attach_globals(frame);
        execute(frame, frame->routine->body);
        release_temporaries(frame, 0);
        clear(frame->result);
        detach_globals(frame);
    } else if (frame->routine->kind == ROUTINE_INITIALIZER) {
        evaluate_into(frame, frame->routine->body, frame->result);
        release_temporaries(frame, 0);
    } else {
        run_function(frame);
    }
}

static void run_with_slots(zend_execute_data *data, zval *result, size_t count) {
    zval slots[count + 1]; /* C has no empty arrays. */
    memset(slots, 0, sizeof slots);
    Routine *routine = routine_of(data->func);
    Frame frame = {.routine = routine,
                   .data = data,
                   .own_call = data->mzv_data,
                   .outer = machine.frame,
                   .variables = slots,
                   .temporaries = slots + routine->variables.count,
                   .result = result,
                   .line = routine->signature.line};
    data->mzv_data = machine.frame = &frame;
    machine.depth++;
    run_in(&frame);
    machine.depth--;
    machine.frame = frame.outer;
    data->mzv_data = frame.own_call;
}

/* Whether this is a destructor that the end of the script calls, with no code left to catch. */
static bool is_final_destructor(const zend_execute_data *data) {
    return !data->prev_execute_data && !data->mzv_data && !machine.is_calling_shutdown_functions &&
           !machine.scripts->is_snippet;
}

/* Reports what such a destructor threw. The library still holds two counts of its object. */
static void abandon_destructors(zend_execute_data *data) {
    runtime_hold(&data->This, "object of the call");
    runtime_hold(&data->This, "object being destructed");
    settle_exception();
    runtime_let_go();
    runtime_let_go();
    mzv_skip_all_destructors();
}

void run_routine(zend_execute_data *data, zval *result) {
    const Routine *routine = routine_of(data->func);
    size_t slots = (size_t)routine->variables.count + routine->temporary_count;
    if (machine.is_halted) {
        return;
    }
    EG(current_execute_data) = data->prev_execute_data; /* What stops a call blames its caller. */
    if (has_room_for_call(slots)) {
        EG(current_execute_data) = data;
        run_with_slots(data, result, slots);
    }
    if (!is_running() && is_final_destructor(data)) {
        abandon_destructors(data);
    }
}
