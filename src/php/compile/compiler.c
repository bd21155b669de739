#include "php/compile/compiler.h"

void compiler_enter(Compiler *compiler, const Node *node) {
    compiler->line = node->line;
    script_nest(compiler->script, &compiler->depth, node->line);
}

void compiler_leave(Compiler *compiler) { compiler->depth--; }

void compiler_give_temporary(Compiler *compiler, Node *node) {
    node->line = compiler->line;
    node->slot = compiler->next_temporary++;
    if (compiler->next_temporary > compiler->routine->temporary_count) {
        compiler->routine->temporary_count = compiler->next_temporary;
    }
}

void compiler_note_name(Compiler *compiler, const zend_string *name) {
    if (zend_string_equals_literal(name, "argv") || zend_string_equals_literal(name, "argc")) {
        compiler->script->uses_arguments = true;
    }
}

uint32_t compiler_variable_slot(Compiler *compiler, zend_string *name) {
    compiler_note_name(compiler, name);
    return names_add(compiler->script, &compiler->routine->variables, name, NULL);
}

Node *compiler_wrap(Compiler *compiler, NodeKind kind, Node *operand) {
    Node *node = script_new_node(compiler->script, kind, operand->range);
    node->operand = operand;
    return node;
}

Compiler compiler_for(const Compiler *outer, Routine *routine) {
    return (Compiler){.script = outer->script,
                      .routine = routine,
                      .class_node = routine->kind == ROUTINE_FUNCTION ? NULL : outer->class_node,
                      .line = routine->signature.line,
                      .depth = outer->depth};
}

bool compiler_knows_scope(const Compiler *compiler) {
    return compiler->routine->kind != ROUTINE_MAIN && !routine_is_closure(compiler->routine);
}

/* Interns the strings that instructions would hold, and forgets the literals that own nothing. */
static void settle_literals(Script *script) {
    Literal **link = &script->literals;
    while (*link) {
        Node *node = (*link)->node;
        if (node_is_string(node) && node_has(node, IS_INTERNED)) {
            ZVAL_STR(&node->value, zend_new_interned_string(Z_STR(node->value)));
        }
        if (Z_REFCOUNTED(node->value)) {
            link = &(*link)->next;
        } else {
            *link = (*link)->next;
        }
    }
    script->literals_end = link;
}

static void mark_leading_statements(Node *first) {
    for (Node *node = first; node; node = node->next) {
        node->flags |= IS_LEADING;
        if (node->kind != NODE_DECLARE && (node->kind != NODE_BLOCK || node->items)) {
            break;
        }
    }
}

void compile_script(Script *script, zif_handler handler) {
    Compiler compiler = {.script = script, .routine = script->main};
    script->handler = handler;
    script->main->body->flags |= IS_TOP_LEVEL;
    mark_leading_statements(script->main->body->items);
    compile_statement(&compiler, script->main->body);
    describe_routine(script->main);
    settle_literals(script);
}
