/* Expressions that are neither places, assignments nor calls. */
#include "php/compile/compiler.h"
#include "php/program/program.h"

#include <strings.h>

void check_relative_name(Compiler *compiler, const char *word) {
    if (!compiler_knows_scope(compiler) || compiler->is_in_constant) {
        return;
    }
    if (!compiler->class_node) {
        compile_error(compiler, "Cannot use \"%s\" when no class scope is active", word);
    }
    if (strcmp(word, "parent") == 0 && !compiler->class_node->base) {
        compile_error(compiler, "Cannot use \"parent\" when current class scope has no parent");
    }
}

void classify_class_name(Compiler *compiler, Node *name) {
    static const struct {
        const char *word;
        NodeFlag flag;
    } relatives[] = {{"self", IS_SELF}, {"parent", IS_PARENT}, {"static", IS_STATIC}};
    for (size_t i = 0; i < COUNT_OF(relatives); i++) {
        if (strcasecmp(ZSTR_VAL(name->name), relatives[i].word) != 0) {
            continue;
        }
        if (node_has(name, IS_QUALIFIED)) {
            compile_error(compiler, "'\\%s' is an invalid class name", ZSTR_VAL(name->name));
        }
        check_relative_name(compiler, relatives[i].word);
        name->flags |= relatives[i].flag;
    }
    refuse_missing_class(compiler->script, name->line, name->name);
}

void compile_class_reference(Compiler *compiler, Node *node) {
    if (node->kind == NODE_NAME) {
        classify_class_name(compiler, node);
    } else if (node->kind == NODE_CLASS) {
        compile_class(compiler, node);
    } else {
        compile_expression(compiler, node);
        if (node->kind == NODE_LITERAL && !node_is_string(node)) {
            compile_error(compiler, "Illegal class name");
        }
        if (node_is_string(node) && is_relative_name(Z_STR(node->value))) {
            compile_error(compiler, "'\\%s' is an invalid class name", Z_STRVAL(node->value));
        }
    }
}

static void compile_array(Compiler *compiler, Node *node) {
    fold(compiler, node);
    if (node->kind == NODE_LITERAL) {
        return;
    }
    compiler_give_temporary(compiler, node);
    for (Node *item = node->items; item; item = item->next) {
        if (item->key) {
            compile_expression(compiler, item->key);
        }
        if (node_has(item, IS_BY_REFERENCE)) {
            check_writable(compiler, item->operand);
            compile_place(compiler, item->operand, ACCESS_WRITE);
        } else {
            compile_expression(compiler, item->operand);
        }
        item->line = compiler->line;
        compiler->next_temporary = node->slot + 1; /* The array has taken what they held. */
    }
}

/* With more than two parts, each becomes a string as soon as it is known. */
static void compile_interpolation(Compiler *compiler, Node *node) {
    bool is_long = node_count(node->items) > 2;
    for (Node **link = &node->items; *link; link = &(*link)->next) {
        Node *part = *link;
        if (node_has(part, IS_LONG_SYNTAX) && !node_is_call(part)) {
            compile_warning(compiler, E_DEPRECATED, "%s",
                            part->kind == NODE_NAMED_VARIABLE
                                ? "Using ${expr} (variable variables) in strings is deprecated, "
                                  "use {${expr}} instead"
                                : "Using ${var} in strings is deprecated, use {$var} instead");
        }
        if ((is_long || !node->items->next) && part->kind != NODE_LITERAL) {
            *link = compiler_wrap(compiler, NODE_UNARY, part);
            (*link)->operation = OP_TO_STRING;
            (*link)->next = part->next;
            part->next = NULL;
        }
        compile_expression(compiler, *link);
    }
}

void check_conditional_grouping(Compiler *compiler, const Node *node) {
    const Node *inner = node->condition;
    if (node->kind != NODE_CONDITIONAL || inner->kind != NODE_CONDITIONAL ||
        node_has(inner, IS_PARENTHESIZED) || (!inner->body && !node->body)) {
        return;
    }
    const char *left = inner->body ? "a ? b :" : "a ?:";
    const char *middle = inner->body ? "c" : "b";
    const char *right = !node->body ? "?: d" : inner->body ? "? d : e" : "? c : d";
    compile_error(compiler,
                  "Unparenthesized `%s %s %s` is not supported. Use either `(%s %s) %s` or "
                  "`%s (%s %s)`",
                  left, middle, right, left, middle, right, left, middle, right);
}

static void compile_match(Compiler *compiler, Node *node) {
    compile_expression(compiler, node->operand);
    bool has_default = false;
    for (Node *arm = node->items; arm; arm = arm->next) {
        if (!arm->items && has_default) {
            compiler->line = arm->line;
            compile_error(compiler, "Match expressions may only contain one default arm");
        }
        has_default = has_default || !arm->items;
        for (Node *condition = arm->items; condition; condition = condition->next) {
            compile_expression(compiler, condition);
        }
    }
    for (Node *arm = node->items; arm; arm = arm->next) {
        compile_expression(compiler, arm->body);
    }
}

static void compile_test(Compiler *compiler, Node *node) {
    if (node->kind == NODE_ISSET && !node_is_place(node->operand)) {
        compile_error(compiler, "Cannot use isset() on the result of an expression (you can use "
                                "\"null !== expression\" instead)");
    }
    compile_place(compiler, node->operand, ACCESS_TEST);
}

static void compile_logic(Compiler *compiler, Node *node) {
    compile_expression(compiler, node->left);
    fold_operator(compiler, node);
    if (node->kind != NODE_LITERAL) {
        compile_expression(compiler, node->right);
        fold_operator(compiler, node);
    }
}

/* The `$object` of `$object::class`. */
static void compile_named_object(Compiler *compiler, Node *object) {
    if (object->kind == NODE_LITERAL) {
        compile_error(compiler, "Illegal class name");
    }
    compile_expression(compiler, object);
    if (object->kind == NODE_LITERAL) {
        compile_error(compiler, "Cannot use \"::class\" on %s",
                      zend_zval_value_name(&object->value));
    }
}

static void compile_class_member(Compiler *compiler, Node *node) {

    if (node->member) {
        fold(compiler, node->member);
    }
    fold_operator(compiler, node);
    if (node->kind == NODE_CLASS_NAME && node->base->kind != NODE_NAME) {
        compile_named_object(compiler, node->base);
    } else if (node->kind != NODE_LITERAL) {
        compile_class_reference(compiler, node->base);
    }
    if (node->member) {
        compile_expression(compiler, node->member);
    }
}

/* Beside a `.`, a literal becomes an interned string at once. NAN warns as it does. */
static void convert_number_to_text(Compiler *compiler, Node *node) {
    zval *value = &node->value;
    if (node->kind == NODE_LITERAL && Z_TYPE_P(value) < IS_STRING) {
        compiler->script->problem.line = compiler->line;
        ZVAL_STR(value, zend_new_interned_string(zval_get_string(value)));
    }
}

static void compile_operands(Compiler *compiler, Node *node) {
    if (node->kind == NODE_UNARY && node->operation == OP_TO_UNSET) {
        compile_error(compiler, "The (unset) cast is no longer supported");
    }
    check_conditional_grouping(compiler, node);
    for (size_t i = 0; i < COUNT_OF(node->children); i++) {
        if (node->children[i]) {
            compile_expression(compiler, node->children[i]);
        }
    }
    if (node->kind != NODE_UNARY || node->operation < OP_TO_BOOL) {
        fold_operator(compiler, node);
    }
    if (node->kind == NODE_BINARY && node->operation == OP_CONCAT && !compiler->is_in_constant) {
        convert_number_to_text(compiler, node->left);
        convert_number_to_text(compiler, node->right);
    }
}

/* @return Whether the node still needs a temporary. */
static bool compile_parts(Compiler *compiler, Node *node) {
    switch (node->kind) {
    case NODE_ARRAY:
        compile_array(compiler, node);
        return false;
    case NODE_ASSIGN:
    case NODE_BIND:
    case NODE_COMPOUND_ASSIGN:
    case NODE_COALESCE_ASSIGN:
    case NODE_STEP:
        compile_assignment(compiler, node);
        return false;
    case NODE_CALL:
    case NODE_METHOD_CALL:
    case NODE_STATIC_CALL:
    case NODE_NEW:
        compile_call(compiler, node);
        return false;
    case NODE_INTERPOLATION:
        compile_interpolation(compiler, node);
        break;
    case NODE_MATCH:
        compile_match(compiler, node);
        break;
    case NODE_ISSET:
    case NODE_EMPTY:
        compile_test(compiler, node);
        break;
    case NODE_AND:
    case NODE_OR:
        compile_logic(compiler, node);
        break;
    case NODE_COALESCE:
        compile_place(compiler, node->left, ACCESS_TEST);
        compile_expression(compiler, node->right);
        break;
    case NODE_INSTANCEOF:
        compile_expression(compiler, node->left);
        compile_class_reference(compiler, node->right);
        break;
    case NODE_CLASS_CONSTANT:
    case NODE_CLASS_NAME:
        compile_class_member(compiler, node);
        break;
    case NODE_CLOSURE:
        compile_closure(compiler, node);
        break;
    default:
        compile_operands(compiler, node);
    }
    return node->kind != NODE_LITERAL;
}

void compile_expression(Compiler *compiler, Node *node) {
    if (node_is_place(node)) {
        compile_place(compiler, node, ACCESS_READ);
        return;
    }
    compiler_enter(compiler, node);
    if (compile_parts(compiler, node)) {
        compiler_give_temporary(compiler, node);
    }
    if (node->kind == NODE_LITERAL && !compiler->is_in_constant) {
        node->flags |= IS_INTERNED;
    }
    compiler_leave(compiler);
}

void compile_discarded(Compiler *compiler, Node *node) {
    node->flags |= IS_UNUSED;
    compile_expression(compiler, node);
}
