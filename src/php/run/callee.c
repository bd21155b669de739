/* From what stands before the parentheses to a function and its `$this`. */
#include "php/run/evaluate.h"

static bool is_method_visible(const zend_function *method, const zend_class_entry *scope) {
    bool overrides = method->common.prototype && method->common.scope->constructor != method;
    const zend_function *root = overrides ? method->common.prototype : method;
    uint32_t flags = method->common.fn_flags;
    return is_visible(flags, (flags & ZEND_ACC_PRIVATE ? method : root)->common.scope, scope);
}

bool may_call(const zend_function *method, const zend_class_entry *scope, const char *noun,
              const zend_string *name) {
    if (!is_method_visible(method, scope)) {
        zend_throw_error(NULL, "Call to %s %s%s::%s() from %s%s",
                         visibility_name(method->common.fn_flags), noun,
                         ZSTR_VAL(method->common.scope->name), ZSTR_VAL(name),
                         scope ? "scope " : "global scope", scope ? ZSTR_VAL(scope->name) : "");
    }
    return is_running();
}

static zend_function *find_method(const Frame *frame, const zend_class_entry *ce,
                                  zend_string *name) {
    zend_function *method = zend_hash_find_ptr_lc(&ce->function_table, name);
    if (!method) {
        zend_throw_error(NULL, "Call to undefined method %s::%s()", ZSTR_VAL(ce->name),
                         ZSTR_VAL(name));
    }
    return method && may_call(method, frame_scope(frame), "method ", name) ? method : NULL;
}

/* A class reaches its own private method even on an object whose class has another of that name. */
static zend_function *find_object_method(const Frame *frame, const zend_class_entry *ce,
                                         zend_string *name) {
    const zend_class_entry *scope = frame_scope(frame);
    if (scope && scope != ce && instanceof_function(ce, scope)) {
        zend_function *own = zend_hash_find_ptr_lc(&scope->function_table, name);
        if (own && (own->common.fn_flags & ZEND_ACC_PRIVATE) && own->common.scope == scope) {
            return own;
        }
    }
    return find_method(frame, ce, name);
}

static bool is_static(const zend_function *function) {
    return function->common.fn_flags & ZEND_ACC_STATIC;
}

void give_this(Call *call, zend_object *object, bool takes_count) {
    call->data.mzv_called_scope = object->ce;
    if (!is_static(call->data.func)) {
        ZVAL_OBJ(&call->data.This, object);
        call->owns_this = takes_count;
    }
    if (call->owns_this) {
        GC_ADDREF(object);
    }
}

static void use_object_method(const Frame *frame, Call *call, zend_object *object,
                              zend_string *name, bool takes_count) {
    call->data.func = find_object_method(frame, object->ce, name);
    if (call->data.func) {
        give_this(call, object, takes_count);
    }
}

static void refuse_static_call(const zend_function *method) {
    zend_throw_error(NULL, "Non-static method %s::%S() cannot be called statically",
                     ZSTR_VAL(method->common.scope->name), method->common.function_name);
}

static void use_static_method(const Frame *frame, Call *call, zend_string *class_name,
                              zend_string *name) {
    zend_class_entry *ce = require_class(class_name);
    zend_function *method = ce ? find_method(frame, ce, name) : NULL;
    if (method && !is_static(method)) {
        refuse_static_call(method);
    }
    call->data.func = method;
    call->data.mzv_called_scope = ce;
}

static zend_function *find_function(const zend_string *name) {
    size_t skipped = ZSTR_VAL(name)[0] == '\\';
    zend_function *function = mzv_find_function(ZSTR_VAL(name) + skipped, ZSTR_LEN(name) - skipped);
    if (!function) {
        zend_throw_error(NULL, "Call to undefined function %s()", ZSTR_VAL(name));
    }
    return function;
}

static void use_string(const Frame *frame, Call *call, const zend_string *text) {
    const char *bytes = ZSTR_VAL(text);
    size_t end = ZSTR_LEN(text);
    while (end > 0 && bytes[end - 1] != ':') {
        end--;
    }
    if (end < 2 || bytes[end - 2] != ':') {
        call->data.func = find_function(text);
        return;
    }
    zend_string *class_name = zend_string_init(bytes, end - 2, false);
    zend_string *name = zend_string_init(bytes + end, ZSTR_LEN(text) - end, false);
    use_static_method(frame, call, class_name, name);
    zend_string_release(class_name);
    zend_string_release(name);
}

static void use_pair(const Frame *frame, Call *call, const HashTable *pair) {
    zval *holder = zend_hash_index_find(pair, 0);
    zval *name = zend_hash_index_find(pair, 1);
    if (zend_hash_num_elements(pair) != 2) {
        zend_throw_error(NULL, "Array callback must have exactly two elements");
        return;
    }
    if (!holder || !name) {
        zend_throw_error(NULL, "Array callback has to contain indices 0 and 1");
        return;
    }
    ZVAL_DEREF(holder);
    ZVAL_DEREF(name);
    if (Z_TYPE_P(holder) != IS_STRING && Z_TYPE_P(holder) != IS_OBJECT) {
        zend_throw_error(NULL, "First array member is not a valid class name or object");
    } else if (Z_TYPE_P(name) != IS_STRING) {
        zend_throw_error(NULL, "Second array member is not a valid method");
    } else if (Z_TYPE_P(holder) == IS_STRING) {
        use_static_method(frame, call, Z_STR_P(holder), Z_STR_P(name));
    } else {
        use_object_method(frame, call, Z_OBJ_P(holder), Z_STR_P(name), true);
    }
}

/* A closure holds its `$this`, so a call that holds the closure takes no count of that. */
void use_resolved(Call *call, const zend_fcall_info_cache *target) {
    bool is_closure = target->function_handler->common.fn_flags & ZEND_ACC_CLOSURE;
    call->data.func = target->function_handler;
    call->data.mzv_called_scope = target->called_scope;
    if (is_closure) {
        ZVAL_OBJ_COPY(&call->closure, ZEND_CLOSURE_OBJECT(target->function_handler));
    }
    if (target->object) {
        give_this(call, target->object, !is_closure);
    }
}

static void use_value(const Frame *frame, Call *call, zval *callable) {
    zend_fcall_info_cache target;
    if (Z_TYPE_P(callable) == IS_STRING) {
        use_string(frame, call, Z_STR_P(callable));
    } else if (Z_TYPE_P(callable) == IS_ARRAY) {
        use_pair(frame, call, Z_ARR_P(callable));
    } else if (Z_TYPE_P(callable) != IS_OBJECT) {
        zend_throw_error(NULL, "Value of type %s is not callable", zend_zval_type_name(callable));
    } else if (zend_is_callable_ex(callable, NULL, 0, NULL, &target, NULL)) {
        use_resolved(call, &target);
    } else {
        zend_throw_error(NULL, "Object of type %s is not callable", zend_zval_type_name(callable));
    }
}

static void find_function_callee(Frame *frame, Node *node, Call *call) {
    Node *callee = node->base;
    if (callee->kind == NODE_NAME) {
        callee->resolved = callee->resolved ? callee->resolved : find_function(callee->name);
        call->data.func = callee->resolved;
    } else if (evaluate(frame, callee)) {
        call->is_dynamic = !node_is_string(callee);
        use_value(frame, call, value_of(frame, callee));
        release(frame, callee);
    }
}

static zend_string *evaluate_method_name(Frame *frame, Node *member) {
    if (!evaluate(frame, member)) {
        return NULL;
    }
    const zval *name = value_of(frame, member);
    if (Z_TYPE_P(name) != IS_STRING) {
        zend_throw_error(NULL, "Method name must be a string");
        return NULL;
    }
    return Z_STR_P(name);
}

static void find_method_callee(Frame *frame, Node *node, Call *call) {
    zend_string *name =
        evaluate(frame, node->base) ? evaluate_method_name(frame, node->member) : NULL;
    if (!name) {
        return;
    }
    const zval *object = value_of(frame, node->base);
    if (Z_TYPE_P(object) == IS_OBJECT) {
        use_object_method(frame, call, Z_OBJ_P(object), name, node->base->kind != NODE_THIS);
    } else {
        zend_throw_error(NULL, "Call to a member function %s() on %s", ZSTR_VAL(name),
                         zend_zval_value_name(object));
    }
    release(frame, node->member);
    release(frame, node->base);
}

static zend_function *find_constructor(const Frame *frame, const zend_class_entry *ce) {
    const zend_function *constructor = ce->constructor;
    if (!constructor) {
        zend_throw_error(NULL, "Cannot call constructor");
    } else if (frame_this(frame) && frame_this(frame)->ce != constructor->common.scope &&
               (constructor->common.fn_flags & ZEND_ACC_PRIVATE)) {
        zend_throw_error(NULL, "Cannot call private %s::__construct()", ZSTR_VAL(ce->name));
    }
    return is_running() ? ce->constructor : NULL;
}

/* `parent::m()` keeps the caller's `$this` and its `static`; `C::m()` keeps only `$this`. */
static void find_static_callee(Frame *frame, Node *node, Call *call) {
    zend_class_entry *ce = evaluate_class(frame, node->base, false);
    zend_string *name = ce ? evaluate_method_name(frame, node->member) : NULL;
    if (!name) {
        return;
    }
    bool is_constructor =
        node_is_string(node->member) && zend_string_equals_literal_ci(name, "__construct");
    call->data.func = is_constructor ? find_constructor(frame, ce) : find_method(frame, ce, name);
    release(frame, node->member);
    if (!call->data.func) {
        return;
    }
    if (is_static(call->data.func)) {
        bool forwards = node->base->kind == NODE_NAME && node_has(node->base, IS_SELF | IS_PARENT);
        call->data.mzv_called_scope = forwards ? frame->data->mzv_called_scope : ce;
    } else if (frame_this(frame) && instanceof_function(frame_this(frame)->ce, ce)) {
        give_this(call, frame_this(frame), false);
    } else {
        refuse_static_call(call->data.func);
    }
}

bool find_callee(Frame *frame, Node *node, Call *call) {
    if (node->kind == NODE_CALL) {
        find_function_callee(frame, node, call);
    } else if (node->kind == NODE_METHOD_CALL) {
        find_method_callee(frame, node, call);
    } else {
        find_static_callee(frame, node, call);
    }
    return is_running();
}
