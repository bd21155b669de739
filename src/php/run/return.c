/* `return`: by value or by reference, and checked against the declared type. */
#include "php/run/evaluate.h"

static void refuse_result(const Frame *frame, const char *given) {
    const zend_internal_function *function = &frame->data->func->common;
    zend_type_error("%s%s%S(): Return value must be of type %S, %s returned",
                    function->scope ? ZSTR_VAL(function->scope->name) : "",
                    function->scope ? "::" : "", function->function_name,
                    type_text(&frame->routine->return_type, frame->data->mzv_called_scope), given);
}

bool check_result(Frame *frame) {
    const Type *type = &frame->routine->return_type;
    if (!type->admits || type->admits == TYPE_VOID) {
        return true;
    }
    TypeContext context = type_context(frame);
    zval *value = frame->result;
    ZVAL_DEREF(value);
    if (!type_coerces(type, value, &context) && is_running()) {
        refuse_result(frame, zend_zval_value_name(value));
    }
    return is_running();
}

static void make_result_a_reference(const Frame *frame) {
    if (frame->routine->returns_reference && !Z_ISREF_P(frame->result)) {
        zend_error(E_NOTICE, "Only variable references should be returned by reference");
        ZVAL_MAKE_REF(frame->result);
    }
}

bool evaluate_return(Frame *frame, const Node *node) {
    Node *value = node->operand;
    bool is_by_reference = frame->routine->returns_reference;
    if (!value) {
        ZVAL_NULL(frame->result);
    } else if (is_by_reference && node_is_place(value)) {
        evaluate_reference(frame, value, frame->result, true);
    } else if (!evaluate(frame, value)) {
        return false;
    } else if (is_by_reference && node_is_call(value)) {
        rebind(frame->result, temporary(frame, value));
    } else {
        take(frame, value, frame->result);
    }
    frame->line = node->line;
    if (is_running() && check_result(frame)) {
        make_result_a_reference(frame);
        return true;
    }
    clear_temporary(frame->result);
    return false;
}

void fall_off_end(Frame *frame) {
    uint32_t admits = frame->routine->return_type.admits;
    frame->line = frame->routine->end.end_line;
    ZVAL_NULL(frame->result);
    if (admits == TYPE_NEVER) {
        zend_string *name = get_function_or_method_name(frame->data->func);
        zend_type_error("%s(): never-returning %s must not implicitly return", ZSTR_VAL(name),
                        frame_scope(frame) ? "method" : "function");
        zend_string_release(name);
    } else if (admits && admits != TYPE_VOID) {
        refuse_result(frame, "none");
    } else {
        make_result_a_reference(frame);
    }
}
