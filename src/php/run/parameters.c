/* The start of a call: from arguments to parameters. */
#include "php/run/evaluate.h"

/* ", called in FILE on line N", or "" if the caller is built in. `lead` is the first words. */
static zend_string *describe_caller(const Frame *frame, const char *lead) {
    const Frame *caller = frame_of(frame->data->prev_execute_data);
    return caller ? zend_strpprintf(0, "%s in %S on line %u", lead, caller->routine->script->file,
                                    caller->line)
                  : ZSTR_EMPTY_ALLOC();
}

static void refuse_argument(const Frame *frame, const Parameter *parameter, uint32_t number,
                            const zval *value) {
    zend_string *caller = describe_caller(frame, ", called");
    zend_argument_type_error(number, "must be of type %S, %s given%S",
                             type_text(&parameter->type, NULL), zend_zval_value_name(value),
                             caller);
    zend_string_release(caller);
}

static bool check_argument(Frame *frame, const Parameter *parameter, uint32_t number, zval *value) {
    if (!parameter->type.admits) {
        return true;
    }
    const zend_execute_data *caller = frame->data->prev_execute_data;
    TypeContext context = type_context(frame);
    context.is_strict = caller && (caller->func->common.fn_flags & ZEND_ACC_STRICT_TYPES);
    ZVAL_DEREF(value);
    if (!type_coerces(&parameter->type, value, &context)) {
        refuse_argument(frame, parameter, number, value);
    }
    return is_running();
}

static void refuse_too_few(const Frame *frame) {
    const zend_internal_function *function = &frame->data->func->common;
    zend_string *caller = describe_caller(frame, "");
    zend_argument_count_error(
        "Too few arguments to function %s%s%S(), %u passed%S and %s %u expected",
        function->scope ? ZSTR_VAL(function->scope->name) : "", function->scope ? "::" : "",
        function->function_name, ZEND_CALL_NUM_ARGS(frame->data), caller,
        function->required_num_args == function->num_args ? "exactly" : "at least",
        function->required_num_args);
    zend_string_release(caller);
}

/* The array shares the arguments, which the frame keeps for func_get_args(). */
static void gather_rest(Frame *frame, const Parameter *parameter, uint32_t first) {
    const zend_execute_data *data = frame->data;
    uint32_t count = ZEND_CALL_NUM_ARGS(data);
    zval *rest = &frame->variables[first];
    ZVAL_EMPTY_ARRAY(rest);
    if (count > first) {
        array_init_size(rest, count - first);
    }
    for (uint32_t position = first; position < count; position++) {
        zval *argument = &data->mzv_arguments[position];
        if (!check_argument(frame, parameter, position + 1, argument)) {
            return;
        }
        Z_TRY_ADDREF_P(argument);
        zend_hash_next_index_insert(Z_ARR_P(rest), argument);
    }
}

static void gather_named_rest(Frame *frame, const Parameter *parameter, uint32_t first) {
    HashTable *named = frame->data->extra_named_params;
    zval *rest = &frame->variables[first];
    uint32_t number = first + zend_hash_num_elements(Z_ARR_P(rest)) + 1;
    if (number == first + 1 && !parameter->type.admits) {
        GC_ADDREF(named);
        ZVAL_ARR(rest, named);
        return;
    }
    zend_string *name = NULL;
    zval *argument = NULL;
    SEPARATE_ARRAY(rest);
    ZEND_HASH_FOREACH_STR_KEY_VAL(named, name, argument) {
        if (!check_argument(frame, parameter, number, argument)) {
            break;
        }
        Z_TRY_ADDREF_P(argument);
        zend_hash_add_new(Z_ARR_P(rest), name, argument);
    }
    ZEND_HASH_FOREACH_END();
}

/* Named arguments can skip a parameter. PHP sees to those before it checks any type. */
static bool fill_gaps(Frame *frame, uint32_t count) {
    const Parameter *parameter = frame->routine->parameters;
    for (uint32_t slot = 0; slot < count && is_running(); slot++, parameter = parameter->next) {
        if (!Z_ISUNDEF(frame->variables[slot])) {
            continue;
        }
        frame->line = parameter->line;
        if (parameter->default_value) {
            evaluate_into(frame, parameter->default_value, &frame->variables[slot]);
        } else {
            zend_argument_error(zend_ce_argument_count_error, slot + 1, "not passed");
        }
    }
    return is_running();
}

static void receive(Frame *frame, const Parameter *parameter, uint32_t slot) {
    zval *variable = &frame->variables[slot];
    frame->line = parameter->line;
    if (parameter->is_variadic) {
        gather_rest(frame, parameter, slot);
        if (frame->data->extra_named_params && is_running()) {
            gather_named_rest(frame, parameter, slot);
        }
    } else if (Z_ISUNDEF_P(variable) && !parameter->default_value) {
        refuse_too_few(frame);
    } else if (!Z_ISUNDEF_P(variable) || evaluate_into(frame, parameter->default_value, variable)) {
        check_argument(frame, parameter, slot + 1, variable);
    }
}

bool receive_arguments(Frame *frame) {
    zend_execute_data *data = frame->data;
    uint32_t count = 0;
    for (; count < ZEND_CALL_NUM_ARGS(data) && count < data->func->common.num_args; count++) {
        ZVAL_COPY_VALUE(&frame->variables[count], &data->mzv_arguments[count]);
        ZVAL_UNDEF(&data->mzv_arguments[count]);
    }
    fill_gaps(frame, count);
    uint32_t slot = 0;
    for (Parameter *each = frame->routine->parameters; each && is_running(); each = each->next) {
        receive(frame, each, slot++);
    }
    return is_running();
}
