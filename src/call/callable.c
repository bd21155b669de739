/*
 * Making a call.
 *
 *     params:  [ 1 | "a" ]          the caller's, left as they are
 *                |    |   copy, with a count each
 *                v    v
 *     frame:   [ 1 | "a" ]          on the C stack; the callee may convert or overwrite them
 *
 * Most calls need no more than that copy. References, names and defaults are in arguments.c, and
 * are kept out of line so that a nested call costs little stack.
 *
 * A bailout gives back the counts that a call took, so that the caller's values can still be freed.
 * It may run no destructor, so a value that only the call holds stays allocated.
 */
#include "base/inlining.h"
#include "call/parts.h"
#include "object/loan.h"

#include <minizval/bailout.h>
#include <minizval/closure.h>
#include <minizval/foreach.h>
#include <minizval/memory.h>

const zend_fcall_info empty_fcall_info = {0};
const zend_fcall_info_cache empty_fcall_info_cache = {0};

/* Returns whether the arguments are ready as they are: values, for parameters by value. */
static inline bool copy_arguments(zend_execute_data *frame, const zval *given, uint32_t count,
                                  bool *took_counts) {
    const zend_function *function = frame->func;
    zval *arguments = frame->mzv_arguments;
    bool ready = true;
    for (uint32_t i = 0; i < count; i++) {
        ZVAL_COPY(&arguments[i], &given[i]);
        *took_counts |= Z_REFCOUNTED(given[i]);
        if (UNEXPECTED(Z_ISREF(given[i]) || Z_ISUNDEF(given[i]) ||
                       mzv_send_mode(function, i + 1) != ZEND_SEND_BY_VAL)) {
            ready = false;
        }
    }
    ZEND_CALL_NUM_ARGS(frame) = count;
    return ready;
}

/* The caller holds each of them too, so none has become a possible root by losing this count. */
static inline void release_arguments(const zend_execute_data *frame) {
    zval *end = frame->mzv_arguments + ZEND_CALL_NUM_ARGS(frame);
    for (zval *argument = frame->mzv_arguments; argument < end; argument++) {
        if (Z_REFCOUNTED_P(argument)) {
            zval_ptr_dtor_nogc(argument);
        }
    }
    if (UNEXPECTED(frame->extra_named_params)) {
        zend_array_release(frame->extra_named_params);
    }
}

static void abandon_value(zval *value) {
    if (Z_REFCOUNTED_P(value) && Z_REFCOUNT_P(value) > 1) {
        Z_DELREF_P(value);
        ZVAL_NULL(value);
    }
}

static void abandon_arguments(void *context) {
    const zend_execute_data *frame = context;
    for (uint32_t number = 1; number <= ZEND_CALL_NUM_ARGS(frame); number++) {
        abandon_value(ZEND_CALL_ARG(frame, number));
    }
    if (frame->extra_named_params && GC_REFCOUNT(frame->extra_named_params) == 1) {
        ZEND_HASH_FOREACH_VAL(frame->extra_named_params, zval * value) { abandon_value(value); }
        ZEND_HASH_FOREACH_END();
    }
}

/* Runs a call whose arguments go in `room`. */
static MZV_INLINE void run(const zend_fcall_info *call, const zend_fcall_info_cache *target,
                           zval *room) {
    zend_execute_data frame = {.func = target->function_handler,
                               .mzv_arguments = room,
                               .mzv_called_scope = target->called_scope};
    if (target->object) {
        ZVAL_OBJ(&frame.This, target->object);
        frame.mzv_called_scope = target->object->ce;
    }
    bool took_counts = false;
    bool ready = copy_arguments(&frame, call->params, call->param_count, &took_counts) &&
                 !call->named_params;
    if (ready && !took_counts) {
        mzv_invoke(&frame, call->retval);
    } else {
        mzv_cleanup cleanup;
        mzv_cleanup_push(&cleanup, abandon_arguments, &frame);
        if (EXPECTED(ready) || mzv_bind_arguments(&frame, call->named_params)) {
            mzv_invoke(&frame, call->retval);
        }
        mzv_cleanup_pop(&cleanup);
    }
    release_arguments(&frame);
}

static MZV_OUT_OF_LINE void run_on_heap(const zend_fcall_info *call,
                                        const zend_fcall_info_cache *target, size_t slots) {
    zval *room = safe_emalloc(slots, sizeof(zval), 0);
    run(call, target, room);
    efree(room);
}

static void make_room_and_run(const zend_fcall_info *call, const zend_fcall_info_cache *target) {
    size_t slots =
        mzv_argument_room(target->function_handler, call->param_count, call->named_params);
    if (UNEXPECTED(slots > MZV_ARGUMENTS_ON_STACK)) {
        run_on_heap(call, target, slots);
        return;
    }
    zval room[slots + 1]; /* C has no empty arrays. */
    run(call, target, room);
}

/* A closure's call owns a count of it, as in PHP. Other objects are only on loan. */
typedef struct {
    zend_object *closure;
    zend_object *loans[2];
} kept_alive;

static void abandon_objects(void *context) {
    const kept_alive *kept = context;
    mzv_abandon_loan(kept->loans[0]);
    mzv_abandon_loan(kept->loans[1]);
    if (kept->closure && GC_REFCOUNT(kept->closure) > 1) {
        GC_DELREF(kept->closure);
    }
}

static MZV_OUT_OF_LINE void run_keeping_alive(const zend_fcall_info *call,
                                              const zend_fcall_info_cache *target) {
    kept_alive kept = {0};
    if (target->function_handler->common.fn_flags & ZEND_ACC_CLOSURE) {
        kept.closure = ZEND_CLOSURE_OBJECT(target->function_handler);
        GC_ADDREF(kept.closure);
    }
    kept.loans[0] = mzv_begin_loan(target->object);
    kept.loans[1] = mzv_begin_loan(target->closure);
    mzv_cleanup cleanup;
    mzv_cleanup_push(&cleanup, abandon_objects, &kept);
    make_room_and_run(call, target);
    mzv_cleanup_pop(&cleanup);
    mzv_end_loan(kept.loans[0]);
    mzv_end_loan(kept.loans[1]);
    if (kept.closure) {
        OBJ_RELEASE(kept.closure);
    }
}

static inline void call_resolved(const zend_fcall_info *call, const zend_fcall_info_cache *target) {
    if (target->object || target->closure ||
        (target->function_handler->common.fn_flags & ZEND_ACC_CLOSURE)) {
        run_keeping_alive(call, target);
    } else {
        make_room_and_run(call, target);
    }
}

static MZV_OUT_OF_LINE void resolve_and_call(zend_fcall_info *call, zend_fcall_info_cache *cache) {
    zend_fcall_info_cache own_cache, *target = cache ? cache : &own_cache;
    char *reason;
    if (zend_is_callable_ex(&call->function_name, call->object, 0, NULL, target, &reason)) {
        if (!EG(exception)) {
            call_resolved(call, target);
        }
        return;
    }
    zend_string *name;
    zend_is_callable_ex(&call->function_name, call->object, IS_CALLABLE_CHECK_SYNTAX_ONLY, &name,
                        NULL, NULL);
    zend_throw_error(NULL, "Invalid callback %s, %s", ZSTR_VAL(name), reason);
    zend_string_release(name);
    efree(reason);
}

zend_result zend_call_function(zend_fcall_info *call, zend_fcall_info_cache *cache) {
    ZVAL_UNDEF(call->retval);
    if (UNEXPECTED(EG(exception))) {
        return SUCCESS;
    }
    if (EXPECTED(cache && cache->function_handler)) {
        call_resolved(call, cache);
    } else {
        resolve_and_call(call, cache);
    }
    return SUCCESS;
}

void zend_call_known_function(zend_function *function, zend_object *object,
                              zend_class_entry *called_scope, zval *result, uint32_t count,
                              zval *arguments, HashTable *named) {
    zval unwanted;
    zend_fcall_info call = {.retval = result ? result : &unwanted,
                            .params = arguments,
                            .param_count = count,
                            .named_params = named};
    zend_fcall_info_cache target = {
        .function_handler = function, .called_scope = called_scope, .object = object};
    zend_call_function(&call, &target);
    if (!result) {
        zval_ptr_dtor(&unwanted);
    }
}

zend_result call_user_function_named(HashTable *unused, zval *object, zval *callable, zval *result,
                                     uint32_t count, zval *arguments, HashTable *named) {
    (void)unused;
    zend_fcall_info call = {.function_name = *callable,
                            .retval = result,
                            .params = arguments,
                            .object = object ? Z_OBJ_P(object) : NULL,
                            .param_count = count,
                            .named_params = named};
    return zend_call_function(&call, NULL);
}
