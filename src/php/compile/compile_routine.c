/* Functions, methods and closures: their parameters, and what a closure captures. */
#include "php/compile/compiler.h"
#include "php/program/program.h"

static const char *routine_label(const Compiler *compiler) {
    const Routine *routine = compiler->routine;
    if (routine->kind != ROUTINE_METHOD) {
        return ZSTR_VAL(routine->name);
    }
    return script_format(compiler->script, "%s::%s", ZSTR_VAL(compiler->class_node->class_->name),
                         ZSTR_VAL(routine->name));
}

static void declare_parameter(Compiler *compiler, const Parameter *parameter) {
    zend_string *name = parameter->name;
    if (zend_string_equals_literal(name, "GLOBALS") || php_has_superglobal(name)) {
        compile_error(compiler, "Cannot re-assign auto-global variable %s", ZSTR_VAL(name));
    }
    if (names_find(&compiler->routine->variables, name)) {
        compile_error(compiler, "Redefinition of parameter $%s", ZSTR_VAL(name));
    }
    if (zend_string_equals_literal(name, "this")) {
        compile_error(compiler, "Cannot use $this as parameter");
    }
    if (parameter->is_variadic && parameter->next) {
        compile_error(compiler, "Only the last parameter can be variadic");
    }
    if (parameter->is_variadic && parameter->default_value) {
        compile_error(compiler, "Variadic parameter cannot have a default value");
    }
    names_add(compiler->script, &compiler->routine->variables, name, NULL);
}

static bool defaults_to_null(const Parameter *parameter) {
    const Node *value = parameter->default_value;
    return value && value->kind == NODE_LITERAL && Z_TYPE(value->value) == IS_NULL;
}

static void compile_parameter_type(Compiler *compiler, Parameter *parameter) {
    Type *type = &parameter->type;
    Node *value = parameter->default_value;
    compile_type(compiler, type);
    if (type->admits & (TYPE_VOID | TYPE_NEVER)) {
        compile_error(compiler, "%s cannot be used as a parameter type", ZSTR_VAL(type->name));
    }
    if (defaults_to_null(parameter) && !(type->admits & TYPE_NULL) && !parameter->modifiers) {
        type->admits |= TYPE_NULL;
        compile_warning(compiler, E_DEPRECATED,
                        "%s(): Implicitly marking parameter $%s as nullable is deprecated, the "
                        "explicit nullable type must be used instead",
                        routine_label(compiler), ZSTR_VAL(parameter->name));
    }
    if (value && value->kind == NODE_LITERAL && !fit_default_value(type, &value->value)) {
        compile_error(compiler, "Cannot use %s as default value for parameter $%s of type %s",
                      zend_zval_type_name(&value->value), ZSTR_VAL(parameter->name),
                      ZSTR_VAL(type_text(type, NULL)));
    }
}

static const Parameter *last_required_parameter(const Routine *routine) {
    const Parameter *last = NULL;
    for (const Parameter *each = routine->parameters; each; each = each->next) {
        last = each->default_value || each->is_variadic ? last : each;
    }
    return last;
}

/* `required` is the last required parameter, if that is still to come. */
static void compile_parameter(Compiler *compiler, Parameter *parameter, const Parameter *required) {
    compiler->line = parameter->line;
    declare_parameter(compiler, parameter);
    if (parameter->default_value) {
        compiler->is_in_default = true;
        compile_constant_expression(compiler, parameter->default_value, true);
        compiler->is_in_default = false;
        compiler->next_temporary = 0;
    }
    bool means_nullable =
        parameter->type.name && !parameter->type.has_question && defaults_to_null(parameter);
    if (parameter->default_value && required && !means_nullable) {
        compile_warning(compiler, E_DEPRECATED,
                        "%s(): Optional parameter $%s declared before required parameter $%s is "
                        "implicitly treated as a required parameter",
                        routine_label(compiler), ZSTR_VAL(parameter->name),
                        ZSTR_VAL(required->name));
    }
    if (parameter->type.name) {
        compile_parameter_type(compiler, parameter);
    }
    if (required) {
        parameter->default_value = NULL;
    }
    if (parameter->modifiers) {
        promote_parameter(compiler, parameter);
    }
}

static Node *node_named(Compiler *compiler, NodeKind kind, zend_string *name, uint32_t line) {
    Node *node = script_new_node(compiler->script, kind, compiler->routine->signature);
    node->line = line;
    if (kind == NODE_LITERAL) {
        ZVAL_STR(&node->value, name);
    } else {
        node->name = name;
    }
    return node;
}

/* Starts the body with `$this->name = $name;` for each promoted parameter. */
static void assign_promoted_parameters(Compiler *compiler) {
    Node **link = &compiler->routine->body->items;
    for (const Parameter *each = compiler->routine->parameters; each; each = each->next) {
        if (!each->modifiers) {
            continue;
        }
        Node *property =
            compiler_wrap(compiler, NODE_PROPERTY,
                          node_named(compiler, NODE_VARIABLE, intern_text("this"), each->line));
        property->member = node_named(compiler, NODE_LITERAL, each->name, each->line);
        Node *assignment =
            compiler_wrap(compiler, each->is_by_reference ? NODE_BIND : NODE_ASSIGN, property);
        assignment->source = node_named(compiler, NODE_VARIABLE, each->name, each->line);
        Node *statement = compiler_wrap(compiler, NODE_EXPRESSION, assignment);
        statement->next = *link;
        *link = statement;
        link = &statement->next;
    }
}

static void declare_captures(Compiler *compiler) {
    Routine *routine = compiler->routine;
    for (Node *capture = routine->captures; capture; capture = capture->next) {
        if (names_find(&routine->variables, capture->name)) {
            compile_error(compiler, "Cannot use lexical variable $%s as a parameter name",
                          ZSTR_VAL(capture->name));
        }
        capture->slot = names_add(compiler->script, &routine->variables, capture->name, NULL);
    }
}

static void compile_return_type(Compiler *compiler) {
    Routine *routine = compiler->routine;
    if (!routine->return_type.name) {
        return;
    }
    compile_type(compiler, &routine->return_type);
    if (routine->return_type.admits == TYPE_VOID && routine->returns_reference) {
        compile_warning(compiler, E_DEPRECATED,
                        "%s(): Returning by reference from a void function is deprecated",
                        routine_label(compiler));
    }
    if (routine->return_type.admits == TYPE_NEVER && routine->kind == ROUTINE_ARROW) {
        routine->body->kind = NODE_EXPRESSION;
    }
}

void describe_routine(Routine *routine) {
    zend_internal_function *function = &routine->function.common;
    uint32_t count = 0;
    for (const Parameter *each = routine->parameters; each; each = each->next) {
        count++;
    }
    zend_internal_arg_info *info = script_allocate(routine->script, (count + 1) * sizeof *info);
    *function = (zend_internal_function){.type = ZEND_USER_FUNCTION,
                                         .fn_flags = access_flags(routine->modifiers),
                                         .function_name = routine->name,
                                         .arg_info = ++info,
                                         .handler = routine->script->handler,
                                         .reserved = {routine}};
    function->fn_flags |= routine->returns_reference ? ZEND_ACC_RETURN_REFERENCE : 0;
    function->fn_flags |= routine->script->has_strict_types ? ZEND_ACC_STRICT_TYPES : 0;
    for (const Parameter *each = routine->parameters; each; each = each->next) {
        *info++ = (zend_internal_arg_info){.name = ZSTR_VAL(each->name),
                                           .mzv_send_mode = each->is_by_reference,
                                           .mzv_is_variadic = each->is_variadic};
        function->fn_flags |= each->is_variadic ? ZEND_ACC_VARIADIC : 0;
        function->num_args += !each->is_variadic;
        function->required_num_args += !each->is_variadic && !each->default_value;
    }
}

void compile_routine(const Compiler *outer, Routine *routine) {
    Compiler compiler = compiler_for(outer, routine);
    compile_return_type(&compiler);
    const Parameter *required = last_required_parameter(routine);
    for (Parameter *each = routine->parameters; each; each = each->next) {
        required = each == required ? NULL : required;
        compile_parameter(&compiler, each, required);
    }
    declare_captures(&compiler);
    assign_promoted_parameters(&compiler);
    compile_statement(&compiler, routine->body);
    describe_routine(routine);
}

void compile_function(Compiler *compiler, Node *node) {
    if (zend_string_equals_literal_ci(node->routine->name, "__autoload")) {
        compile_error(compiler,
                      "__autoload() is no longer supported, use spl_autoload_register() instead");
    }
    if (zend_string_equals_literal_ci(node->routine->name, "assert")) {
        compile_error(compiler, "Defining a custom assert() function is not allowed, as the "
                                "function has special semantics");
    }
    compile_routine(compiler, node->routine);
    if (node_has(node, IS_TOP_LEVEL)) {
        declare_function(node->routine);
        node->flags |= IS_DECLARED;
    }
}

typedef struct {
    Compiler *compiler;
    Routine *arrow;
    Names seen;
    Node **end; /* of the arrow function's captures */
} CaptureSearch;

static void search_routine(CaptureSearch *search, const Routine *routine);

static void search_nodes(CaptureSearch *search, Node *first) {
    Script *script = search->compiler->script;
    script_nest(script, &search->compiler->depth, search->arrow->signature.line);
    for (Node *node = first; node; node = node->next) {
        if (node->kind == NODE_NAMED_VARIABLE) {
            classify_variable(search->compiler, node);
        }
        if (node->kind == NODE_VARIABLE && !names_find(&search->seen, node->name)) {
            names_add(script, &search->seen, node->name, NULL);
            *search->end = script_new_node(script, NODE_VARIABLE, search->arrow->signature);
            (*search->end)->name = node->name;
            search->end = &(*search->end)->next;
        } else if (node->kind == NODE_CLOSURE) {
            search_routine(search, node->routine);
        } else if (node->kind != NODE_CLASS) {
            for (size_t i = 0; i < COUNT_OF(node->children); i++) {
                search_nodes(search, node->children[i]);
            }
        }
    }
    compiler_leave(search->compiler);
}

static void search_routine(CaptureSearch *search, const Routine *routine) {
    search_nodes(search, routine->kind == ROUTINE_ARROW ? routine->body : routine->captures);
}

/* An arrow function captures every variable that it mentions, other than its parameters. */
static void find_arrow_captures(Compiler *compiler, Routine *arrow) {
    CaptureSearch search = {compiler, arrow, {0}, &arrow->captures};
    names_add(compiler->script, &search.seen, intern_text("this"), NULL);
    names_add(compiler->script, &search.seen, intern_text("GLOBALS"), NULL);
    for (const Parameter *each = arrow->parameters; each; each = each->next) {
        names_add(compiler->script, &search.seen, each->name, NULL);
    }
    search_routine(&search, arrow);
}

static void compile_capture(Compiler *compiler, Routine *closure, Node *capture) {
    Node *outer = script_new_node(compiler->script, NODE_VARIABLE, capture->range);
    outer->name = capture->name;
    compile_place(compiler, outer, ACCESS_READ);
    if (outer->kind != NODE_VARIABLE) {
        compile_error(compiler, "Cannot use %s as lexical variable",
                      outer->kind == NODE_THIS ? "$this" : "auto-global");
    }
    if (names_find(&closure->statics, capture->name)) {
        compile_error(compiler, "Cannot use variable $%s twice", ZSTR_VAL(capture->name));
    }
    names_add(compiler->script, &closure->statics, capture->name, NULL);
    capture->operand = outer;
}

static zend_string *closure_name(const Compiler *compiler, uint32_t line) {
    const Routine *outer = compiler->routine;
    zend_string *name = NULL;
    if (outer->kind == ROUTINE_METHOD) {
        name = zend_strpprintf(0, "{closure:%s():%u}", routine_label(compiler), line);
    } else if (outer->kind == ROUTINE_FUNCTION) {
        name = zend_strpprintf(0, "{closure:%S():%u}", outer->name, line);
    } else {
        name = zend_strpprintf(0, "{closure:%S:%u}",
                               outer->name ? outer->name : compiler->script->file, line);
    }
    return zend_new_interned_string(name);
}

void compile_closure(Compiler *compiler, Node *node) {
    Routine *routine = node->routine;
    routine->name = closure_name(compiler, routine->signature.line);
    if (routine->kind == ROUTINE_ARROW) {
        find_arrow_captures(compiler, routine);
    }
    for (Node *capture = routine->captures; capture; capture = capture->next) {
        compile_capture(compiler, routine, capture);
    }
    compile_routine(compiler, routine);
    compiler->line = routine->end.end_line;
}
