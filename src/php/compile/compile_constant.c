/* Constant expressions: the part of the language that a default value or a constant may use. */
#include "php/compile/compiler.h"

static _Noreturn void reject_operation(Compiler *compiler) {
    compile_error(compiler, "Constant expression contains invalid operations");
}

static bool says_static(const Node *name) {
    return name->kind == NODE_NAME && zend_string_equals_literal_ci(name->name, "static");
}

static bool is_named(const Node *node) { return node->kind == NODE_NAME || node_is_string(node); }

static void check_class_member(Compiler *compiler, const Node *node) {
    bool is_name = node->kind == NODE_CLASS_NAME;
    if (!is_named(node->base)) {
        compile_error(compiler, is_name
                                    ? "(expression)::class cannot be used in constant expressions"
                                    : "Dynamic class names are not allowed in compile-time "
                                      "class constant references");
    }
    if (says_static(node->base)) {
        compile_error(compiler,
                      is_name
                          ? "static::class cannot be used for compile-time class name resolution"
                          : "\"static::\" is not allowed in compile-time constants");
    }
}

static void check_class_use(Compiler *compiler, const Node *class_name) {
    if (class_name->kind == NODE_CLASS) {
        compile_error(compiler, "Cannot use anonymous class in constant expression");
    }
    if (!is_named(class_name)) {
        compile_error(compiler, "Cannot use dynamic class name in constant expression");
    }
    if (says_static(class_name)) {
        compile_error(compiler, "\"static\" is not allowed in compile-time constants");
    }
}

static void check_first_class_callable(Compiler *compiler, const Node *call) {
    if (!node_has(call, IS_FIRST_CLASS)) {
        reject_operation(compiler);
    }
    if (call->kind == NODE_STATIC_CALL) {
        check_class_use(compiler, call->base);
    }
    if (!is_named(call->kind == NODE_CALL ? call->base : call->member)) {
        compile_error(compiler, "Cannot use dynamic %s name in constant expression",
                      call->kind == NODE_CALL ? "function" : "method");
    }
}

static void check_closure(Compiler *compiler, const Routine *routine) {
    if (routine->kind == ROUTINE_ARROW) {
        reject_operation(compiler);
    }
    if (!(routine->modifiers & MODIFIER_STATIC)) {
        compile_error(compiler, "Closures in constant expressions must be static");
    }
    if (routine->captures) {
        compile_error(compiler, "Cannot use(...) variables in constant expression");
    }
}

static void check_node(Compiler *compiler, const Node *node, bool may_create_objects) {
    switch (node->kind) {
    case NODE_CLASS_CONSTANT:
    case NODE_CLASS_NAME:
        check_class_member(compiler, node);
        break;
    case NODE_NEW:
        if (!may_create_objects) {
            compile_error(compiler, "New expressions are not supported in this context");
        }
        check_class_use(compiler, node->base);
        break;
    case NODE_ARGUMENT:
        if (node_has(node, IS_SPREAD)) {
            compile_error(compiler, "Argument unpacking in constant expressions is not supported");
        }
        break;
    case NODE_UNARY:
        if (node->operation == OP_TO_OBJECT && !may_create_objects) {
            compile_error(compiler, "Object casts are not supported in this context");
        }
        break;
    case NODE_CALL:
    case NODE_STATIC_CALL:
        check_first_class_callable(compiler, node);
        break;
    case NODE_CLOSURE:
        check_closure(compiler, node->routine);
        break;
    case NODE_PROPERTY:
        script_refuse(compiler->script, node->line, "properties in constant expressions are");
    case NODE_LITERAL:
    case NODE_NAME:
    case NODE_CONSTANT:
    case NODE_MAGIC_CONSTANT:
    case NODE_ELEMENT:
    case NODE_ARRAY:
    case NODE_ITEM:
    case NODE_BINARY:
    case NODE_AND:
    case NODE_OR:
    case NODE_COALESCE:
    case NODE_CONDITIONAL:
        break;
    default:
        reject_operation(compiler);
    }
}

static void check_tree(Compiler *compiler, Node *node, bool may_create_objects) {
    script_nest(compiler->script, &compiler->depth, node->line);
    node->flags |= IS_IN_CONSTANT;
    check_node(compiler, node, may_create_objects);
    for (size_t i = 0; i < COUNT_OF(node->children); i++) {
        for (Node *child = node->children[i]; child; child = child->next) {
            check_tree(compiler, child, may_create_objects);
        }
    }
    compiler_leave(compiler);
}

void compile_constant_expression(Compiler *compiler, Node *node, bool may_create_objects) {
    uint32_t line = compiler->line;
    fold(compiler, node);
    compiler->line = line;
    check_tree(compiler, node, may_create_objects);
    compiler->is_in_constant = node->kind != NODE_LITERAL;
    compile_expression(compiler, node);
    compiler->is_in_constant = false;
    compiler->line = line;
}
