/* Statements. Each gives its temporaries back when it ends, so the next one uses them again. */
#include "php/compile/compiler.h"
#include "php/program/program.h"

static void compile_optional(Compiler *compiler, Node *statement) {
    if (statement) {
        compile_statement(compiler, statement);
    }
}

static void compile_enclosed(Compiler *compiler, NodeKind kind, Node *body) {
    Enclosure enclosure = {kind, compiler->enclosure};
    compiler->enclosure = &enclosure;
    compile_statement(compiler, body);
    compiler->enclosure = enclosure.outer;
}

static void compile_block(Compiler *compiler, Node *node) {
    for (Node *statement = node->items; statement; statement = statement->next) {
        statement->flags |= node->flags & IS_TOP_LEVEL;
        compile_statement(compiler, statement);
    }
}

static void compile_expression_statement(Compiler *compiler, Node *node) {
    compile_discarded(compiler, node->operand);
}

static void compile_echo(Compiler *compiler, Node *node) {
    for (Node *item = node->items; item; item = item->next) {
        compile_expression(compiler, item);
    }
}

static void compile_sequence(Compiler *compiler, Node *node) {
    for (Node *item = node->items; item; item = item->next) {
        if (item->next || node_has(node, IS_UNUSED)) {
            compile_discarded(compiler, item);
        } else {
            compile_expression(compiler, item);
        }
    }
}

static void compile_if(Compiler *compiler, Node *node) {
    uint32_t first_temporary = compiler->next_temporary;
    for (Node *branch = node->items; branch; branch = branch->next) {
        if (branch->condition) {
            compile_expression(compiler, branch->condition);
        }
        compiler->next_temporary = first_temporary;
        compile_statement(compiler, branch->body);
    }
}

/* The body comes first even in a while loop, as its variables do in PHP. */
static void compile_loop(Compiler *compiler, Node *node) {
    compile_enclosed(compiler, NODE_LOOP, node->body);
    compile_optional(compiler, node->steps);
    compile_optional(compiler, node->condition);
}

static void check_foreach_key(Compiler *compiler, const Node *key) {
    if (key && node_has(key, IS_BY_REFERENCE)) {
        compile_error(compiler, "Key element cannot be a reference");
    }
    if (key && key->kind == NODE_ARRAY) {
        compile_error(compiler, "Cannot use list as key element");
    }
}

static void compile_foreach(Compiler *compiler, Node *node) {
    Node *target = node->element;
    bool is_by_reference = target->kind == NODE_ARRAY ? mark_list_references(target)
                                                      : node_has(target, IS_BY_REFERENCE);
    check_foreach_key(compiler, node->key);
    if (is_by_reference && node_is_place(node->operand) && node_is_writable(node->operand)) {
        node->flags |= IS_BY_REFERENCE;
    }
    compile_place(compiler, node->operand,
                  node_has(node, IS_BY_REFERENCE) ? ACCESS_WRITE : ACCESS_READ);
    compiler_give_temporary(compiler, node);
    node->element = compiler_wrap(compiler, NODE_ITEM, target);
    node->element->flags = is_by_reference ? IS_BY_REFERENCE : 0;
    compile_item_target(compiler, node->element);
    if (node->key) {
        node->key = compiler_wrap(compiler, NODE_ITEM, node->key);
        compile_item_target(compiler, node->key);
    }
    compile_enclosed(compiler, NODE_LOOP, node->body);
}

static void compile_switch(Compiler *compiler, Node *node) {
    bool has_default = false;
    compile_expression(compiler, node->operand);
    for (Node *branch = node->items; branch; branch = branch->next) {
        compiler->line = branch->line;
        if (node_has(branch, IS_LONG_SYNTAX)) {
            compile_warning(compiler, E_DEPRECATED,
                            "Case statements followed by a semicolon (;) are deprecated, use a "
                            "colon (:) instead");
        }
        if (branch->condition) {
            compile_expression(compiler, branch->condition);
        } else if (has_default) {
            compile_error(compiler, "Switch statements may only contain one default clause");
        }
        has_default = has_default || !branch->condition;
    }
    for (Node *branch = node->items; branch; branch = branch->next) {
        compile_enclosed(compiler, NODE_SWITCH, branch->body);
    }
}

static zend_long jump_levels(Compiler *compiler, const Node *node, const char *word) {
    if (!node->operand) {
        return 1;
    }
    if (node->operand->kind != NODE_LITERAL) {
        compile_error(compiler, "'%s' operator with non-integer operand is no longer supported",
                      word);
    }
    const zval *levels = &node->operand->value;
    if (Z_TYPE_P(levels) != IS_LONG || Z_LVAL_P(levels) < 1) {
        compile_error(compiler, "'%s' operator accepts only positive integers", word);
    }
    return Z_LVAL_P(levels);
}

/* The nearest loop or switch from `enclosure` outwards. */
static const Enclosure *skip_finally_blocks(const Enclosure *enclosure, bool *has_skipped) {
    for (; enclosure && enclosure->kind == NODE_TRY; enclosure = enclosure->outer) {
        *has_skipped = true;
    }
    return enclosure;
}

static void warn_about_continue(Compiler *compiler, const Enclosure *target, zend_long levels) {
    bool has_skipped = false;
    const char *count =
        levels == 1 ? "" : script_format(compiler->script, " " ZEND_LONG_FMT, levels);
    const char *advice =
        skip_finally_blocks(target->outer, &has_skipped)
            ? script_format(compiler->script,
                            ". Did you mean to use \"continue " ZEND_LONG_FMT "\"?", levels + 1)
            : "";
    compile_warning(compiler, E_WARNING,
                    "\"continue%s\" targeting switch is equivalent to \"break%s\"%s", count, count,
                    advice);
}

static void compile_jump(Compiler *compiler, Node *node) {
    const char *word = node->kind == NODE_BREAK ? "break" : "continue";
    zend_long levels = jump_levels(compiler, node, word);
    bool leaves_finally = false;
    const Enclosure *target = skip_finally_blocks(compiler->enclosure, &leaves_finally);
    if (!target) {
        compile_error(compiler, "'%s' not in the 'loop' or 'switch' context", word);
    }
    for (zend_long level = 1; level < levels; level++) {
        target = skip_finally_blocks(target->outer, &leaves_finally);
        if (!target) {
            compile_error(compiler, "Cannot '%s' " ZEND_LONG_FMT " levels", word, levels);
        }
    }
    if (leaves_finally) {
        compile_error(compiler, "jump out of a finally block is disallowed");
    }
    if (node->kind == NODE_CONTINUE && target->kind == NODE_SWITCH) {
        warn_about_continue(compiler, target, levels);
    }
}

static void check_return_type(Compiler *compiler, const Node *value) {
    uint32_t admits = compiler->routine->return_type.admits;
    const char *noun = compiler->class_node ? "method" : "function";
    if (admits == TYPE_NEVER) {
        compile_error(compiler, "A never-returning %s must not return", noun);
    }
    if (admits == TYPE_VOID && value) {
        bool is_null = value->kind == NODE_LITERAL && Z_TYPE(value->value) == IS_NULL;
        compile_error(compiler, "A void %s must not return a value%s", noun,
                      is_null ? " (did you mean \"return;\" instead of \"return null;\"?)" : "");
    }
    if (admits && admits != TYPE_VOID && !value) {
        compile_error(
            compiler, "A %s with return type must return a value%s", noun,
            admits & TYPE_NULL ? " (did you mean \"return null;\" instead of \"return;\"?)" : "");
    }
}

static void compile_return(Compiler *compiler, Node *node) {
    Node *value = node->operand;
    if (value) {
        bool is_by_reference = compiler->routine->returns_reference && node_is_place(value);
        compile_place(compiler, value, is_by_reference ? ACCESS_WRITE : ACCESS_READ);
    }
    check_return_type(compiler, value);
    node->line = compiler->line;
}

static void compile_catch(Compiler *compiler, Node *node) {
    compiler->line = node->line;
    for (Node *name = node->items; name; name = name->next) {
        if (is_relative_name(name->name)) {
            compile_error(compiler, "Bad class name in the catch statement");
        }
        classify_class_name(compiler, name);
    }
    if (node->target) {
        compile_place(compiler, node->target, ACCESS_WRITE);
        if (node->target->kind != NODE_VARIABLE) {
            compile_error(compiler, "Cannot re-assign $%s", ZSTR_VAL(node->target->name));
        }
    }
    compile_statement(compiler, node->body);
}

/* Its temporary keeps an exception or a result while `finally` runs. */
static void compile_try(Compiler *compiler, Node *node) {
    if (!node->items && !node->otherwise) {
        compile_error(compiler, "Cannot use try without catch or finally");
    }
    compiler_give_temporary(compiler, node);
    compile_statement(compiler, node->body);
    for (Node *clause = node->items; clause; clause = clause->next) {
        compile_catch(compiler, clause);
    }
    if (node->otherwise) {
        compile_enclosed(compiler, NODE_TRY, node->otherwise);
    }
}

static void compile_declared_variable(Compiler *compiler, Node *variable, const char *keyword) {
    compile_place(compiler, variable, ACCESS_WRITE);
    if (variable->kind == NODE_THIS) {
        compile_error(compiler, "Cannot use $this as %s variable", keyword);
    }
    if (variable->kind == NODE_GLOBALS) {
        script_refuse(compiler->script, compiler->line, "declaring $GLOBALS is");
    }
}

static void compile_global(Compiler *compiler, Node *node) {
    for (Node *variable = node->items; variable; variable = variable->next) {
        compile_declared_variable(compiler, variable, "global");
    }
}

static void compile_static(Compiler *compiler, Node *node) {
    Routine *routine = compiler->routine;
    zend_string *name = node->target->name;
    if (names_find(&routine->statics, name)) {
        compile_error(compiler, "Duplicate declaration of static variable $%s", ZSTR_VAL(name));
    }
    if (node->source) {
        fold(compiler, node->source);
        if (node->source->kind != NODE_LITERAL) { /* Then it is computed, even if it folds now. */
            node->source = compiler_wrap(compiler, NODE_COPY, node->source);
            compile_expression(compiler, node->source);
        }
    }
    compile_declared_variable(compiler, node->target, "static");
    node->storage = script_allocate(compiler->script, sizeof *node->storage);
    node->storage->declaration = node;
    names_add(compiler->script, &routine->statics, name, node->storage);
    if (routine->statics.count == 1 && !routine_is_closure(routine)) {
        routine->next = compiler->script->routines_with_statics;
        compiler->script->routines_with_statics = routine;
    }
}

static void compile_unset(Compiler *compiler, Node *node) {
    for (Node *target = node->items; target; target = target->next) {
        check_writable(compiler, target);
        if (target->kind == NODE_THIS) {
            compile_error(compiler, "Cannot unset $this");
        }
        compile_place(compiler, target, ACCESS_UNSET);
    }
}

static void compile_const(Compiler *compiler, Node *node) {
    compile_constant_expression(compiler, node->source, true);
    if (is_special_constant(node->name)) {
        compile_error(compiler, "Cannot redeclare constant '%s'", ZSTR_VAL(node->name));
    }
}

static void compile_declare(Compiler *compiler, Node *node) {
    const zval *value = &node->source->value;
    if (node->source->kind != NODE_LITERAL) {
        compile_error(compiler, "declare(strict_types) value must be a literal");
    }
    if (!node_has(node, IS_LEADING)) {
        compile_error(compiler,
                      "strict_types declaration must be the very first statement in the script");
    }
    if (node->otherwise) {
        compile_error(compiler, "strict_types declaration must not use block mode");
    }
    if (Z_TYPE_P(value) != IS_LONG || (Z_LVAL_P(value) != 0 && Z_LVAL_P(value) != 1)) {
        compile_error(compiler, "strict_types declaration must have 0 or 1 as its value");
    }
    compiler->script->has_strict_types = compiler->script->has_strict_types || Z_LVAL_P(value);
}

void compile_statement(Compiler *compiler, Node *node) {
    static void (*const compile[])(Compiler * compiler, Node * node) = {
        [NODE_CLASS] = compile_class,
        [NODE_BLOCK] = compile_block,
        [NODE_EXPRESSION] = compile_expression_statement,
        [NODE_ECHO] = compile_echo,
        [NODE_IF] = compile_if,
        [NODE_LOOP] = compile_loop,
        [NODE_SEQUENCE] = compile_sequence,
        [NODE_FOREACH] = compile_foreach,
        [NODE_SWITCH] = compile_switch,
        [NODE_BREAK] = compile_jump,
        [NODE_CONTINUE] = compile_jump,
        [NODE_RETURN] = compile_return,
        [NODE_TRY] = compile_try,
        [NODE_GLOBAL] = compile_global,
        [NODE_STATIC] = compile_static,
        [NODE_UNSET] = compile_unset,
        [NODE_CONST] = compile_const,
        [NODE_DECLARE] = compile_declare,
        [NODE_FUNCTION] = compile_function,
    };
    uint32_t first_temporary = compiler->next_temporary;
    compiler_enter(compiler, node);
    compile[node->kind](compiler, node);
    compiler_leave(compiler);
    compiler->next_temporary = first_temporary;
}
