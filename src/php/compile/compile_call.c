/* Calls and `new`. */
#include "php/compile/compiler.h"
#include "php/program/program.h"

/*
 * PHP compiles calls of these in ways that a script can see. An inlined one is missing from stack
 * traces. It and a frameless one read their variables only after every argument is evaluated.
 */
static const struct {
    const char *name;
    uint32_t fewest_arguments;
    uint32_t most_arguments;
    NodeFlag treatment;
} special_functions[] = {
    {"strlen", 1, 1, IS_INLINED},
    {"count", 1, 1, IS_INLINED},
    {"gettype", 1, 1, IS_INLINED},
    {"get_class", 0, 1, IS_INLINED},
    {"is_null", 1, 1, IS_INLINED},
    {"is_bool", 1, 1, IS_INLINED},
    {"is_int", 1, 1, IS_INLINED},
    {"is_float", 1, 1, IS_INLINED},
    {"is_string", 1, 1, IS_INLINED},
    {"is_array", 1, 1, IS_INLINED},
    {"is_object", 1, 1, IS_INLINED},
    {"array_key_exists", 2, 2, IS_INLINED},
    {"func_num_args", 0, 0, IS_INLINED},
    {"func_get_args", 0, 0, IS_INLINED},
    {"sprintf", 1, UINT32_MAX, IS_INLINED},
    {"in_array", 2, 3, IS_FRAMELESS},
    {"implode", 1, 2, IS_FRAMELESS},
    {"call_user_func", 1, UINT32_MAX, IS_FORWARDING},
    {"call_user_func_array", 2, 2, IS_FORWARDING},
};

static bool has_only_positional_arguments(const Node *call) {
    for (const Node *argument = call->items; argument; argument = argument->next) {
        if (argument->name || node_has(argument, IS_SPREAD)) {
            return false;
        }
    }
    return !node_has(call, IS_FIRST_CLASS);
}

/* Whether the format is a short literal with one %s or %d for each value, and nothing harder. */
static bool has_simple_format(const Node *call) {
    enum { LONGEST_FORMAT = 255 };
    const Node *format = call->items->operand;
    if (!node_is_string(format) || Z_STRLEN(format->value) > LONGEST_FORMAT) {
        return false;
    }
    const char *text = Z_STRVAL(format->value);
    uint32_t values = 0;
    for (size_t i = 0; i < Z_STRLEN(format->value); i++) {
        if (text[i] == '%' && text[++i] != '%') {
            if (text[i] != 's' && text[i] != 'd') {
                return false;
            }
            values++;
        }
    }
    return values + 1 == node_count(call->items);
}

/* The flag for how PHP compiles this call of a built-in function; 0 for an ordinary call. */
static uint32_t find_treatment(const Compiler *compiler, const Node *call, const char *name) {
    uint32_t count = node_count(call->items);
    if (!has_only_positional_arguments(call) ||
        (compiler->routine->kind == ROUTINE_MAIN && strncmp(name, "func_", strlen("func_")) == 0) ||
        (count > 0 && strcmp(name, "sprintf") == 0 && !has_simple_format(call))) {
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(special_functions); i++) {
        if (strcmp(name, special_functions[i].name) == 0 &&
            count >= special_functions[i].fewest_arguments &&
            count <= special_functions[i].most_arguments) {
            return special_functions[i].treatment;
        }
    }
    return 0;
}

static void check_argument_order(Compiler *compiler, const Node *call) {
    bool has_spread = false;
    bool has_name = false;
    for (const Node *argument = call->items; argument; argument = argument->next) {
        bool is_spread = node_has(argument, IS_SPREAD);
        if (is_spread && has_name) {
            compile_error(compiler, "Cannot use argument unpacking after named arguments");
        }
        if (!is_spread && !argument->name && (has_spread || has_name)) {
            compile_error(compiler, "Cannot use positional argument after %s",
                          has_spread ? "argument unpacking" : "named argument");
        }
        has_spread = has_spread || is_spread;
        has_name = has_name || argument->name;
    }
}

static Access argument_access(const zend_function *function, const Node *argument,
                              uint32_t position) {
    if (node_has(argument, IS_SPREAD) || !node_is_place(argument->operand)) {
        return ACCESS_READ;
    }
    uint32_t number =
        function && argument->name ? mzv_parameter_number(function, argument->name) : position + 1;
    if (!function || !number) {
        return ACCESS_ARGUMENT;
    }
    return mzv_send_mode(function, number) == ZEND_SEND_BY_VAL ? ACCESS_READ : ACCESS_WRITE;
}

/* `function` is NULL unless the callee is known by now. */
static void compile_arguments(Compiler *compiler, Node *call, const zend_function *function) {
    uint32_t position = 0;
    check_argument_order(compiler, call);
    for (Node *argument = call->items; argument; argument = argument->next) {
        compile_place(compiler, argument->operand, argument_access(function, argument, position++));
        if (!function && call->kind != NODE_STATIC_CALL &&
            argument->operand->kind == NODE_VARIABLE) {
            compiler->line = call->items->line; /* PHP blames the start of the list. */
        }
        argument->line = compiler->line;
    }
}

/* compact('argc') mentions a variable too. */
static void note_compacted_names(Compiler *compiler, const Node *call) {
    for (const Node *argument = call->items; argument; argument = argument->next) {
        if (node_is_string(argument->operand)) {
            compiler_note_name(compiler, Z_STR(argument->operand->value));
        }
    }
}

static bool is_plain_number(const Node *node) {
    return node->kind == NODE_LITERAL && !is_nan(&node->value) &&
           (Z_TYPE(node->value) == IS_LONG || Z_TYPE(node->value) == IS_DOUBLE);
}

/* The inlined calls that PHP works out as it compiles. `text` is the first argument. */
static void fold_call(Compiler *compiler, Node *call, zend_string *name, const zend_string *text) {
    zval result;
    if (zend_string_equals_literal_ci(name, "strlen")) {
        ZVAL_LONG(&result, (zend_long)ZSTR_LEN(text));
        make_literal(compiler, call, &result);
    } else if (zend_string_equals_literal_ci(name, "sprintf") &&
               zend_string_equals_literal(text, "%s") &&
               is_plain_number(call->items->next->operand)) {
        ZVAL_STR(&result, zval_get_string(&call->items->next->operand->value));
        make_literal(compiler, call, &result);
    }
}

static void compile_named_call(Compiler *compiler, Node *node) {
    zend_string *name = node->base->name;
    const zend_function *function = mzv_find_function(ZSTR_VAL(name), ZSTR_LEN(name));
    if (function && is_placeholder(function)) {
        script_refuse(compiler->script, node->line,
                      describe_placeholder(compiler->script, function));
    }
    compile_arguments(compiler, node, function);
    if (!function || function->type != ZEND_INTERNAL_FUNCTION) {
        return;
    }
    note_compacted_names(compiler, node);
    node->flags |= find_treatment(compiler, node, ZSTR_VAL(function->common.function_name));
    if (node_has(node, IS_INLINED) && node->items && node_is_string(node->items->operand)) {
        fold_call(compiler, node, name, Z_STR(node->items->operand->value));
    }
}

static void compile_method_name(Compiler *compiler, const Node *call) {
    compile_expression(compiler, call->member);
    if (call->member->kind != NODE_LITERAL) {
        return;
    }
    if (!node_is_string(call->member)) {
        compile_error(compiler, "Method name must be a string");
    }
    const zend_class_entry *ce =
        call->base->kind == NODE_NAME ? zend_lookup_class(call->base->name) : NULL;
    const zend_function *method =
        ce ? zend_hash_find_ptr_lc(&ce->function_table, Z_STR(call->member->value)) : NULL;
    if (method && is_placeholder(method)) {
        script_refuse(compiler->script, compiler->line,
                      describe_placeholder(compiler->script, method));
    }
}

static void compile_callee(Compiler *compiler, const Node *call) {
    if (call->kind == NODE_STATIC_CALL) {
        compile_class_reference(compiler, call->base);
    } else {
        compile_expression(compiler, call->base);
    }
    if (call->member) {
        compile_method_name(compiler, call);
    }
}

static void compile_new(Compiler *compiler, Node *node) {
    uint32_t line = compiler->line;
    if (node_has(node, IS_FIRST_CLASS)) {
        compile_error(compiler, "Cannot create Closure for new expression");
    }
    compile_class_reference(compiler, node->base);
    compiler->line = line;
    compiler_give_temporary(compiler, node);
    compile_arguments(compiler, node, NULL);
}

void compile_call(Compiler *compiler, Node *node) {
    if (node->kind == NODE_NEW) {
        compile_new(compiler, node);
        return;
    }
    uint32_t line = (node->member ? node->member : node)->line;
    if (node->kind == NODE_CALL && node->base->kind == NODE_NAME) {
        compile_named_call(compiler, node);
    } else {
        compile_callee(compiler, node);
        compile_arguments(compiler, node, NULL);
    }
    if (node->kind != NODE_LITERAL) {
        compiler_give_temporary(compiler, node);
        node->line = node_has(node, IS_INLINED | IS_FORWARDING) ? node->line : line;
    }
}
