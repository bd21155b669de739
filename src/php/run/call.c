/* Calls, `new` and `clone`. */
#include "php/run/evaluate.h"

static void open_call(Frame *frame, Call *call) {
    memset(call, 0, offsetof(Call, room));
    call->data.mzv_arguments = call->room;
    call->data.mzv_data = call;
    call->capacity = ARGUMENTS_IN_PLACE;
    call->outer = frame->calls;
    frame->calls = call;
}

static bool close_call(Frame *frame, Call *call) {
    release_arguments(call);
    if (call->owns_this) {
        clear(&call->data.This);
    }
    clear(&call->closure);
    frame->calls = call->outer;
    return is_running();
}

static void invoke(Frame *frame, const Node *node, Call *call, zval *result) {
    frame->line = node->line;
    if (routine_of(call->data.func) || zend_handle_undef_args(&call->data) == SUCCESS) {
        mzv_invoke(&call->data, result);
    }
}

/* `f(...)` */
static void make_callable(Call *call, zval *result) {
    zend_function *function = call->data.func;
    if (!Z_ISUNDEF(call->closure)) {
        ZVAL_COPY(result, &call->closure);
    } else if (call->signature != function) { /* `$closure->__invoke(...)` */
        ZVAL_COPY(result, &call->data.This);
    } else {
        zend_create_fake_closure(result, function, function->common.scope,
                                 call->data.mzv_called_scope, &call->data.This);
    }
}

/* PHP calls the callback of call_user_func() directly, so no third frame holds the arguments. */
static bool find_callback(Frame *frame, Node *node, Call *call) {
    Node *callback = node->items->operand;
    zend_fcall_info_cache target;
    char *reason = NULL;
    if (!evaluate(frame, callback)) {
        return false;
    }
    call->is_dynamic = !node_is_string(callback);
    if (zend_is_callable_ex(value_of(frame, callback), NULL, 0, NULL, &target, &reason)) {
        use_resolved(call, &target);
    } else {
        zend_string *name = zend_string_tolower(node->base->name);
        zend_type_error("%S(): Argument #1 ($callback) must be a valid callback, %s", name, reason);
        zend_string_release(name);
        efree(reason);
    }
    release(frame, callback);
    return is_running();
}

static bool prepare_call(Frame *frame, Node *node, Call *call) {
    bool forwards = node_has(node, IS_FORWARDING);
    if (!(forwards ? find_callback(frame, node, call) : find_callee(frame, node, call))) {
        return false;
    }
    bool is_invoke = call->data.func == zend_ce_closure->mzv_invoke_method;
    call->signature = is_invoke ? closure_function(Z_OBJ(call->data.This)) : call->data.func;
    call->is_untraced = node_has(node, IS_INLINED);
    call->is_inlined = node_has(node, IS_INLINED | IS_FRAMELESS);
    call->is_unused = node_has(node, IS_UNUSED);
    return forwards ? forward_arguments(frame, node, call) : send_arguments(frame, node, call);
}

static bool releases_backwards(const Node *call) {
    return zend_string_equals_literal_ci(call->base->name, "array_key_exists");
}

bool evaluate_call(Frame *frame, Node *node) {
    zval *result = temporary(frame, node);
    Call call;
    open_call(frame, &call);
    if (prepare_call(frame, node, &call)) {
        if (node_has(node, IS_FIRST_CLASS)) {
            make_callable(&call, result);
        } else {
            invoke(frame, node, &call, result);
        }
    }
    if (call.is_untraced && ZEND_CALL_NUM_ARGS(&call.data) == 2 && releases_backwards(node)) {
        clear_temporary(ZEND_CALL_ARG(&call.data, 2));
    }
    close_call(frame, &call);
    if (call.is_unused) {
        clear(result);
    }
    return is_running();
}

static PHP_FUNCTION(ignore_arguments) {}

/* A class without a constructor still evaluates the arguments of `new`. */
static zend_function *constructor_of(const zend_class_entry *ce) {
    static MZV_THREAD_LOCAL zend_function none;
    none.common = (zend_internal_function){.type = ZEND_INTERNAL_FUNCTION,
                                           .fn_flags = ZEND_ACC_PUBLIC,
                                           .function_name = ce->name,
                                           .handler = ZEND_FN(ignore_arguments)};
    return ce->constructor ? ce->constructor : &none;
}

static void construct(Frame *frame, Node *node, zend_object *object) {
    zend_function *constructor = constructor_of(object->ce);
    Call call;
    zval result = {0};
    if (!may_call(constructor, frame_scope(frame), "", constructor->common.function_name)) {
        return;
    }
    open_call(frame, &call);
    call.signature = call.data.func = constructor;
    call.is_untraced = object->ce == zend_ce_closure;
    call.is_unused = true;
    if (object->ce->constructor) {
        give_this(&call, object, true);
    }
    if (send_arguments(frame, node, &call)) {
        invoke(frame, node, &call, &result);
    }
    close_call(frame, &call);
    clear(&result);
}

bool evaluate_new(Frame *frame, Node *node) {
    zend_class_entry *ce = evaluate_class(frame, node->base, false);
    zval *object = temporary(frame, node);
    frame->line = node->line;
    if (ce == throwable_interface()) {
        zend_throw_error(NULL, "Cannot instantiate interface Throwable");
    }
    if (!is_running() || !initialize_class(ce)) {
        return false;
    }
    object_init_ex(object, ce);
    if (ce->constructor || node->items) {
        construct(frame, node, Z_OBJ_P(object));
    }
    if (!is_running()) { /* What was never constructed is never destructed. */
        GC_ADD_FLAGS(Z_OBJ_P(object), IS_OBJ_DESTRUCTOR_CALLED);
    }
    return is_running();
}

bool evaluate_clone(Frame *frame, Node *node) {
    if (!evaluate(frame, node->operand)) {
        return false;
    }
    frame->line = node->line;
    const zval *value = value_of(frame, node->operand);
    if (Z_TYPE_P(value) != IS_OBJECT) {
        zend_type_error("clone(): Argument #1 ($object) must be of type object, %s given",
                        zend_zval_value_name(value));
        return false;
    }
    zend_object *original = Z_OBJ_P(value);
    const zend_function *method = original->ce->clone;
    if (!original->handlers->clone_obj) {
        zend_throw_error(NULL, "Trying to clone an uncloneable object of class %s",
                         ZSTR_VAL(original->ce->name));
    } else if (!method ||
               may_call(method, frame_scope(frame), "method ", method->common.function_name)) {
        ZVAL_OBJ(temporary(frame, node), original->handlers->clone_obj(original));
    }
    release(frame, node->operand);
    return is_running();
}
