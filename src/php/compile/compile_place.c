/* Variables, elements and properties, and assignments to them. */
#include "php/compile/compiler.h"
#include "php/program/program.h"

static bool is_writing(Access access) {
    return access == ACCESS_WRITE || access == ACCESS_UPDATE || access == ACCESS_UNSET;
}

static void refuse_superglobal(Compiler *compiler, const zend_string *name) {
    if (php_has_superglobal(name)) {
        script_refuse(compiler->script, compiler->line,
                      script_format(compiler->script, "the superglobal $%s is", ZSTR_VAL(name)));
    }
}

void classify_variable(Compiler *compiler, Node *node) {
    if (node->kind == NODE_NAMED_VARIABLE && node->operand->kind == NODE_BINARY) {
        fold_operator(compiler, node->operand);
    }
    if (node->kind == NODE_NAMED_VARIABLE && !node_has(node, IS_GLOBAL) &&
        node_is_string(node->operand)) {
        const zval *name = &node->operand->value;
        node->name = zend_string_init_interned(Z_STRVAL_P(name), Z_STRLEN_P(name), false);
        node->operand->flags |= IS_INTERNED;
        node->operand = NULL;
        node->kind = NODE_VARIABLE;
    }
    if (node->kind == NODE_VARIABLE && zend_string_equals_literal(node->name, "this")) {
        node->kind = NODE_THIS;
    } else if (node->kind == NODE_VARIABLE && zend_string_equals_literal(node->name, "GLOBALS")) {
        node->kind = NODE_GLOBALS;
    }
}

static void compile_element(Compiler *compiler, Node *node, Access access) {
    classify_variable(compiler, node->base);
    if (node->base->kind == NODE_GLOBALS) {
        if (!node->offset) {
            compile_error(compiler, "Cannot append to $GLOBALS");
        }
        node->kind = NODE_NAMED_VARIABLE;
        node->flags |= IS_GLOBAL;
        node->operand = node->offset;
        node->offset = NULL;
        compile_place(compiler, node, access);
        return;
    }
    compile_place(compiler, node->base, access);
    if (node->offset) {
        compile_expression(compiler, node->offset);
    } else if (access == ACCESS_READ || access == ACCESS_TEST || access == ACCESS_UNSET) {
        compile_error(compiler, "Cannot use [] for %s",
                      access == ACCESS_UNSET ? "unsetting" : "reading");
    }
}

/* The name of a variable or property. A literal array becomes "Array" here and now. */
static void compile_name(Compiler *compiler, Node *name) {
    compile_expression(compiler, name);
    if (name->kind == NODE_LITERAL && Z_TYPE(name->value) == IS_ARRAY) {
        compile_warning(compiler, E_WARNING, "Array to string conversion");
        zval_ptr_dtor_nogc(&name->value);
        ZVAL_STR(&name->value, intern_text("Array"));
    }
}

static void compile_root(Compiler *compiler, Node *node, Access access) {
    compile_expression(compiler, node);
    if (is_writing(access) && (node_has(node, IS_INLINED) || node->kind == NODE_CLONE)) {
        compile_error(compiler, "Cannot use result of built-in function in write context");
    }
    if (is_writing(access) && !node_is_call(node)) {
        compile_error(compiler, "Cannot use temporary expression in write context");
    }
}

void compile_place(Compiler *compiler, Node *node, Access access) {
    classify_variable(compiler, node);
    if (!node_is_place(node)) {
        compile_root(compiler, node, access);
        return;
    }
    compiler_enter(compiler, node);
    switch (node->kind) {
    case NODE_VARIABLE:
        refuse_superglobal(compiler, node->name);
        node->slot = compiler_variable_slot(compiler, node->name);
        break;
    case NODE_NAMED_VARIABLE:
        compile_name(compiler, node->operand);
        if (node_is_string(node->operand)) {
            refuse_superglobal(compiler, Z_STR(node->operand->value));
            compiler_note_name(compiler, Z_STR(node->operand->value));
        }
        break;
    case NODE_ELEMENT:
        compile_element(compiler, node, access);
        break;
    case NODE_PROPERTY:
        compile_place(compiler, node->base, access);
        compile_name(compiler, node->member);
        break;
    case NODE_STATIC_PROPERTY:
        compile_class_reference(compiler, node->base);
        compile_name(compiler, node->member);
        break;
    default:
        break;
    }
    if (node_has_name(node)) {
        compiler->next_temporary += 2; /* for its class and its name */
    }
    if (node->kind != NODE_VARIABLE) {
        compiler_give_temporary(compiler, node);
    }
    compiler_leave(compiler);
}

void check_writable(Compiler *compiler, Node *target) {
    classify_variable(compiler, target);
    if (node_is_call(target)) {
        compile_error(compiler, "Can't use %s return value in write context",
                      target->kind == NODE_CALL ? "function" : "method");
    }
    if (target->kind == NODE_GLOBALS) {
        compile_error(compiler,
                      "$GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax");
    }
}

static void check_assignable(Compiler *compiler, Node *target) {
    check_writable(compiler, target);
    if (target->kind == NODE_THIS) {
        compile_error(compiler, "Cannot re-assign $this");
    }
}

bool mark_list_references(Node *list) {
    bool has_reference = false;
    for (Node *item = list->items; item; item = item->next) {
        if (item->operand && item->operand->kind == NODE_ARRAY &&
            mark_list_references(item->operand)) {
            item->flags |= IS_BY_REFERENCE;
        }
        has_reference = has_reference || node_has(item, IS_BY_REFERENCE);
    }
    return has_reference;
}

static void check_list_item(Compiler *compiler, const Node *list, const Node *item, bool is_keyed) {
    const Node *target = item->operand;
    if (node_has(item, IS_SPREAD)) {
        compile_error(compiler, "Spread operator is not supported in assignments");
    }
    if (is_keyed != (item->key != NULL)) {
        compile_error(compiler, "Cannot mix keyed and unkeyed array entries in assignments");
    }
    if (target->kind != NODE_ARRAY) {
        if (!node_is_writable(target)) {
            compile_error(compiler, "Assignments can only happen to writable values");
        }
    } else if (node_has(target, IS_LONG_SYNTAX)) {
        compile_error(compiler, "Cannot assign to array(), use [] instead");
    } else if (node_has(target, IS_LIST_SYNTAX) != node_has(list, IS_LIST_SYNTAX)) {
        compile_error(compiler, "Cannot mix [] and list()");
    }
}

static void compile_list(Compiler *compiler, Node *list) {
    const Node *first = list->items;
    while (first && !first->operand) {
        first = first->next;
    }
    if (!first) {
        compile_error(compiler, "Cannot use empty list");
    }
    for (Node *item = list->items; item; item = item->next) {
        if (!item->operand && first->key) {
            compile_error(compiler, "Cannot use empty array entries in keyed array assignment");
        }
        if (item->operand) {
            check_list_item(compiler, list, item, first->key != NULL);
            if (item->key) {
                compile_expression(compiler, item->key);
            }
            compile_item_target(compiler, item);
        }
    }
}

void compile_item_target(Compiler *compiler, Node *item) {
    compiler_give_temporary(compiler, item);
    if (item->operand->kind == NODE_ARRAY) {
        compile_list(compiler, item->operand);
    } else {
        check_assignable(compiler, item->operand);
        compile_place(compiler, item->operand, ACCESS_WRITE);
    }
}

/* Makes the source be read at once, where the assignment itself would change it. */
static void copy_source(Compiler *compiler, Node *node) {
    node->source = compiler_wrap(compiler, NODE_COPY, node->source);
}

static void compile_destructuring(Compiler *compiler, Node *node) {
    classify_variable(compiler, node->source);
    if (!mark_list_references(node->target)) {
        if (node->source->kind == NODE_VARIABLE) {
            copy_source(compiler, node);
        }
        compile_expression(compiler, node->source);
    } else if (node_is_place(node->source) || node_is_call(node->source)) {
        node->flags |= IS_BY_REFERENCE;
        compile_place(compiler, node->source, ACCESS_WRITE);
    } else {
        compile_error(compiler, "Cannot assign reference to non referenceable value");
    }
    compiler_give_temporary(compiler, node);
    compile_list(compiler, node->target);
}

/* $a[k] = $a */
static bool assigns_to_itself(const Node *node) {
    const Node *root = node_root(node->target);
    return node->target->kind == NODE_ELEMENT && node->source->kind == NODE_VARIABLE &&
           root->kind == NODE_VARIABLE && root->name == node->source->name;
}

static void compile_bind(Compiler *compiler, Node *node) {
    classify_variable(compiler, node->source);
    if (node->source->kind == NODE_GLOBALS) {
        compile_error(compiler, "Cannot acquire reference to $GLOBALS");
    }
    compile_place(compiler, node->target, ACCESS_WRITE);
    compile_place(compiler, node->source, ACCESS_WRITE);
}

/* In `$a = $b`, $b gets its slot first. Slots decide the order of destructors. */
static void compile_target_and_source(Compiler *compiler, Node *node, Access access) {
    bool is_source_first =
        node->target->kind == NODE_VARIABLE && node->kind != NODE_COALESCE_ASSIGN;
    if (!is_source_first) {
        compile_place(compiler, node->target, access);
    }
    if (assigns_to_itself(node)) {
        copy_source(compiler, node);
    }
    compile_expression(compiler, node->source);
    uint32_t source_line = compiler->line;
    if (is_source_first) {
        compile_place(compiler, node->target, access);
    }
    bool is_compound = node->kind == NODE_COMPOUND_ASSIGN;
    compiler->line = is_source_first && is_compound ? source_line : node->target->range.line;
}

static void mark_as_read_twice(Compiler *compiler, Node *target) {
    for (; node_has_base(target); target = target->base) {
        if (!target->offset) {
            compile_error(compiler, "Cannot use [] for reading");
        }
        target->flags |= IS_READ_TWICE;
    }
}

void compile_assignment(Compiler *compiler, Node *node) {
    if (node->target->kind == NODE_ARRAY) {
        compile_destructuring(compiler, node);
        return;
    }
    bool is_update = node->kind == NODE_STEP || node->kind == NODE_COMPOUND_ASSIGN;
    if (is_update) {
        check_writable(compiler, node->target);
    } else {
        check_assignable(compiler, node->target);
    }
    if (node->kind == NODE_COALESCE_ASSIGN) {
        mark_as_read_twice(compiler, node->target);
    }
    if (node->kind == NODE_STEP) {
        compile_place(compiler, node->target, ACCESS_UPDATE);
    } else if (node->kind == NODE_BIND) {
        compile_bind(compiler, node);
    } else {
        compile_target_and_source(compiler, node, is_update ? ACCESS_UPDATE : ACCESS_WRITE);
    }
    compiler_give_temporary(compiler, node);
}
