/*
 * Gathering arguments. The callee is known first, so `f($a[0])` reads the element or makes it a
 * reference, as the parameter asks. The call owns every argument below its count at all times.
 */
#include "php/run/evaluate.h"

static void grow(Call *call) {
    zval *old = call->data.mzv_arguments;
    zval *arguments = safe_emalloc(call->capacity, 2 * sizeof(zval), 0);
    memcpy(arguments, old, call->capacity * sizeof(zval));
    call->data.mzv_arguments = arguments;
    call->capacity *= 2;
    if (old != call->room) {
        efree(old);
    }
}

/* Parameters that a named argument skips are left undefined. */
static zval *slot_at(Call *call, uint32_t number) {
    uint32_t *count = &ZEND_CALL_NUM_ARGS(&call->data);
    while (*count < number) {
        if (*count == call->capacity) {
            grow(call);
        }
        ZVAL_UNDEF(&call->data.mzv_arguments[(*count)++]);
    }
    return ZEND_CALL_ARG(&call->data, number);
}

/* The number of the parameter that an argument goes to, or 0 after throwing. `name` may be NULL. */
static uint32_t parameter_for(const Call *call, zend_string *name) {
    const zend_execute_data *data = &call->data;
    if (!name) {
        return ZEND_CALL_NUM_ARGS(data) + 1;
    }
    uint32_t number = mzv_parameter_number(data->func, name);
    uint32_t declared = mzv_parameter_number(call->signature, name);
    if (!declared && !(call->signature->common.fn_flags & ZEND_ACC_VARIADIC)) {
        zend_throw_error(NULL, "Unknown named parameter $%s", ZSTR_VAL(name));
        return 0;
    }
    if (number ? number <= ZEND_CALL_NUM_ARGS(data) && !Z_ISUNDEF_P(ZEND_CALL_ARG(data, number))
               : data->extra_named_params && zend_hash_exists(data->extra_named_params, name)) {
        zend_throw_error(NULL, "Named parameter $%s overwrites previous argument", ZSTR_VAL(name));
        return 0;
    }
    return declared ? declared : call->signature->common.num_args + 1;
}

/* `value` is taken. parameter_for() has allowed it. */
static void pass(Call *call, zend_string *name, zval *value) {
    zend_execute_data *data = &call->data;
    uint32_t number = name ? mzv_parameter_number(data->func, name) : ZEND_CALL_NUM_ARGS(data) + 1;
    if (number) {
        ZVAL_COPY_VALUE(slot_at(call, number), value);
        return;
    }
    if (!data->extra_named_params) {
        data->extra_named_params = zend_new_array(0);
    }
    zend_hash_add_new(data->extra_named_params, name, value);
}

/* "f(): Argument #1 ($name)", owned. */
static zend_string *describe_argument(const Call *call, uint32_t number) {
    const zend_function *function = call->signature;
    zend_string *name = get_function_or_method_name(call->data.func);
    zend_string *text = number <= function->common.num_args
                            ? zend_strpprintf(0, "%s(): Argument #%u ($%s)", ZSTR_VAL(name), number,
                                              function->common.arg_info[number - 1].name)
                            : zend_strpprintf(0, "%s(): Argument #%u", ZSTR_VAL(name), number);
    zend_string_release(name);
    return text;
}

/* A result that is no variable, for a parameter that wants a reference. */
static void take_for_reference(Frame *frame, Node *node, const Call *call, uint32_t number,
                               zval *value) {
    bool insists = mzv_send_mode(call->signature, number) == ZEND_SEND_BY_REF;
    if (Z_ISREF_P(operand(frame, node))) {
        rebind(value, temporary(frame, node));
    } else if (insists && !node_may_give_reference(node)) {
        zend_string *argument = describe_argument(call, number);
        zend_throw_error(NULL, "%S could not be passed by reference", argument);
        zend_string_release(argument);
    } else {
        take(frame, node, value);
        if (insists) {
            ZVAL_MAKE_REF(value);
            zend_error(E_NOTICE, "Only variables should be passed by reference");
        }
    }
}

static uint8_t mode_for(const Call *call, const zend_string *name) {
    const zend_function *signature = call->signature;
    uint32_t number =
        name ? mzv_parameter_number(signature, name) : ZEND_CALL_NUM_ARGS(&call->data) + 1;
    return mzv_send_mode(signature, number ? number : signature->common.num_args + 1);
}

/* A built-in function lets go of the array that it takes first, and leaves it an array. */
static bool may_change_type(const Call *call, const Node *argument) {
    uint32_t number = argument->name ? mzv_parameter_number(call->signature, argument->name)
                                     : ZEND_CALL_NUM_ARGS(&call->data) + 1;
    return routine_of(call->signature) || number > 1;
}

static bool send_argument(Frame *frame, Node *argument, Call *call) {
    Node *node = argument->operand;
    bool wants_reference = mode_for(call, argument->name) != ZEND_SEND_BY_VAL;
    bool is_variable = wants_reference && node_is_referable(node);
    zval value = {0};
    if (!(is_variable ? evaluate_reference(frame, node, &value, may_change_type(call, argument))
                      : evaluate(frame, node))) {
        return false;
    }
    frame->line = argument->line;
    uint32_t number = parameter_for(call, argument->name);
    if (number && !wants_reference) {
        take(frame, node, &value);
    } else if (number && !is_variable) {
        take_for_reference(frame, node, call, number, &value);
    }
    if (is_running()) {
        pass(call, argument->name, &value);
    } else {
        clear_temporary(&value);
    }
    return is_running();
}

/* How the elements of an array become arguments. */
typedef enum {
    SPREAD_VARIABLE, /* `...$a`: a parameter by reference is bound to the element. */
    SPREAD_VALUE,    /* `...f()`: it gets a reference of its own. */
    FORWARDED        /* call_user_func(): the same, with a warning. */
} Unpacking;

static bool send_element(Call *call, zend_string *name, zval *element, Unpacking unpacking) {
    uint32_t number = parameter_for(call, name);
    uint8_t mode = mode_for(call, name);
    zval value;
    if (!number) {
        return false;
    }
    if (mode == ZEND_SEND_BY_VAL) {
        ZVAL_COPY_DEREF(&value, element);
    } else if (Z_ISREF_P(element) || unpacking == SPREAD_VARIABLE) {
        share_reference(&value, element);
    } else {
        ZVAL_COPY(&value, element);
        if (mode == ZEND_SEND_BY_REF && unpacking == FORWARDED) {
            zend_string *argument = describe_argument(call, number);
            zend_error(E_WARNING, "%S must be passed by reference, value given", argument);
            zend_string_release(argument);
        }
        if (mode == ZEND_SEND_BY_REF) {
            ZVAL_MAKE_REF(&value);
        }
    }
    pass(call, name, &value);
    return true;
}

static void send_elements(Call *call, HashTable *array, Unpacking unpacking) {
    bool has_name = false;
    zend_string *name = NULL;
    zval *element = NULL;
    ZEND_HASH_FOREACH_STR_KEY_VAL(array, name, element) {
        if (has_name && !name) {
            zend_throw_error(NULL, "Cannot use positional argument after named argument%s",
                             unpacking == FORWARDED ? "" : " during unpacking");
        }
        has_name = name != NULL;
        if (!is_running() || !send_element(call, name, element, unpacking)) {
            break;
        }
    }
    ZEND_HASH_FOREACH_END();
}

static bool binds_any(const Call *call, HashTable *array) {
    uint32_t number = ZEND_CALL_NUM_ARGS(&call->data);
    zend_string *name = NULL;
    ZEND_HASH_FOREACH_STR_KEY(array, name) {
        if (name ? mode_for(call, name) : mzv_send_mode(call->signature, ++number)) {
            return true;
        }
    }
    ZEND_HASH_FOREACH_END();
    return false;
}

static bool send_spread(Frame *frame, Node *node, Call *call) {
    if (!evaluate(frame, node)) {
        return false;
    }
    zval *array = value_of(frame, node);
    if (Z_TYPE_P(array) != IS_ARRAY) {
        zend_type_error("Only arrays and Traversables can be unpacked, %s given",
                        zend_zval_value_name(array));
        return false;
    }
    bool is_variable = node->kind == NODE_VARIABLE || Z_ISREF_P(operand(frame, node));
    if (is_variable && binds_any(call, Z_ARR_P(array))) {
        SEPARATE_ARRAY(array);
    }
    send_elements(call, Z_ARR_P(array), is_variable ? SPREAD_VARIABLE : SPREAD_VALUE);
    release(frame, node);
    return is_running();
}

/* An instruction reads its variables only after all its operands are evaluated. */
static bool send_operands(Frame *frame, Node *node, Call *call) {
    for (Node *argument = node->items; argument; argument = argument->next) {
        if (!evaluate(frame, argument->operand)) {
            return false;
        }
    }
    for (Node *argument = node->items; argument; argument = argument->next) {
        zval value;
        take(frame, argument->operand, &value);
        pass(call, NULL, &value);
    }
    return true;
}

/* For the `new` of a constant expression, PHP calls the constructor as a callback. */
static bool send_constant(Frame *frame, Node *argument, Call *call) {
    if (evaluate(frame, argument->operand)) {
        send_element(call, argument->name, value_of(frame, argument->operand), FORWARDED);
        release(frame, argument->operand);
    }
    return is_running();
}

bool send_arguments(Frame *frame, Node *node, Call *call) {
    if (node_has(node, IS_INLINED | IS_FRAMELESS)) {
        return send_operands(frame, node, call);
    }
    for (Node *argument = node->items; argument && is_running(); argument = argument->next) {
        if (node_has(argument, IS_SPREAD)) {
            send_spread(frame, argument->operand, call);
        } else if (node_has(argument, IS_IN_CONSTANT)) {
            send_constant(frame, argument, call);
        } else {
            send_argument(frame, argument, call);
        }
    }
    return is_running();
}

bool forward_arguments(Frame *frame, Node *node, Call *call) {
    bool is_array = zend_string_equals_literal_ci(node->base->name, "call_user_func_array");
    for (Node *each = node->items->next; each && is_running(); each = each->next) {
        if (!evaluate(frame, each->operand)) {
            return false;
        }
        zval *value = value_of(frame, each->operand);
        if (!is_array) {
            send_element(call, NULL, value, FORWARDED);
        } else if (Z_TYPE_P(value) == IS_ARRAY) {
            send_elements(call, Z_ARR_P(value), FORWARDED);
        } else {
            zend_type_error(
                "call_user_func_array(): Argument #2 ($args) must be of type array, %s given",
                zend_zval_value_name(value));
        }
        release(frame, each->operand);
    }
    return is_running();
}

void release_named_arguments(zend_execute_data *data) {
    HashTable *named = data->extra_named_params;
    data->extra_named_params = NULL;
    if (named) {
        zend_array_release(named);
    }
}

void release_arguments(Call *call) {
    zend_execute_data *data = &call->data;
    for (uint32_t number = 1; number <= ZEND_CALL_NUM_ARGS(data); number++) {
        clear_temporary(ZEND_CALL_ARG(data, number));
    }
    ZEND_CALL_NUM_ARGS(data) = 0;
    if (data->mzv_arguments != call->room) {
        efree(data->mzv_arguments);
    }
    release_named_arguments(data);
}
