/*
 * Constant folding. It decides what a learner sees: 'a' . 'b' is interned where $a . 'b' is not,
 * and [1, 2] is one array that the script keeps where [1, $b] is built anew each time.
 */
#include "php/compile/compiler.h"
#include "php/program/program.h"

#include <limits.h>
#include <unistd.h>

static bool is_literal(const Node *node) { return node->kind == NODE_LITERAL; }

static void discard(Node *node) {
    if (node && is_literal(node)) {
        zval_ptr_dtor_nogc(&node->value);
        ZVAL_NULL(&node->value);
    }
}

void make_literal(Compiler *compiler, Node *node, zval *value) {
    for (size_t i = 0; i < COUNT_OF(node->children); i++) {
        discard(node->children[i]);
    }
    script_make_literal(compiler->script, node, value, compiler->routine->kind == ROUTINE_MAIN);
}

static void make_copy(Compiler *compiler, Node *node, const zval *value) {
    zval copy;
    ZVAL_COPY(&copy, value);
    make_literal(compiler, node, &copy);
}

static void make_text(Compiler *compiler, Node *node, const char *text, size_t length) {
    zval value;
    ZVAL_STRINGL(&value, text, length);
    make_literal(compiler, node, &value);
}

static void make_name(Compiler *compiler, Node *node, zend_string *name) {
    zval value;
    ZVAL_STR(&value, name ? name : ZSTR_EMPTY_ALLOC());
    make_literal(compiler, node, &value);
}

/* Puts `chosen`, one of its operands, in the place of `node`. */
static void replace(Compiler *compiler, Node *node, Node *chosen) {
    if (is_literal(chosen)) {
        make_copy(compiler, node, &chosen->value);
        return;
    }
    Node *next = node->next;
    discard(node->condition);
    *node = *chosen;
    node->next = next;
}

static void fold_directory(Compiler *compiler, Node *node) {
    const char *file = ZSTR_VAL(compiler->script->file);
    const char *slash = strrchr(file, '/');
    char here[PATH_MAX];
    if (slash) {
        make_text(compiler, node, file, slash == file ? 1 : (size_t)(slash - file));
    } else {
        const char *directory = getcwd(here, sizeof here) ? here : ".";
        make_text(compiler, node, directory, strlen(directory));
    }
}

static void fold_magic_constant(Compiler *compiler, Node *node) {
    const Routine *routine = compiler->routine;
    zend_string *class_name = compiler->class_node ? compiler->class_node->class_->name : NULL;
    zval value;
    if (zend_string_equals_literal(node->name, "__line__")) {
        ZVAL_LONG(&value, node->line);
        make_literal(compiler, node, &value);
    } else if (zend_string_equals_literal(node->name, "__dir__")) {
        fold_directory(compiler, node);
    } else if (zend_string_equals_literal(node->name, "__file__")) {
        make_name(compiler, node, compiler->script->file);
    } else if (zend_string_equals_literal(node->name, "__class__")) {
        make_name(compiler, node, class_name);
    } else if (zend_string_equals_literal(node->name, "__method__") &&
               routine->kind == ROUTINE_METHOD) {
        ZVAL_STR(&value, zend_strpprintf(0, "%S::%S", class_name, routine->name));
        make_literal(compiler, node, &value);
    } else {
        make_name(compiler, node, routine->name);
    }
}

static void fold_constant(Compiler *compiler, Node *node) {
    zval value;
    bool is_builtin = find_builtin_constant(node->name, &value);
    if (is_builtin && (!compiler->is_in_default || is_special_constant(node->name))) {
        make_literal(compiler, node, &value);
    } else if (!is_builtin && php_has_constant(node->name)) {
        script_refuse(compiler->script, node->line,
                      script_format(compiler->script, "the constant %s is", ZSTR_VAL(node->name)));
    }
}

/* `'A'::class` is `A::class`. */
static Node *name_from_string(Compiler *compiler, Node *string) {
    Node *name = script_new_node(compiler->script, NODE_NAME, string->range);
    const zend_string *text = Z_STR(string->value);
    size_t skipped = ZSTR_VAL(text)[0] == '\\';
    name->name =
        zend_string_init_interned(ZSTR_VAL(text) + skipped, ZSTR_LEN(text) - skipped, false);
    discard(string);
    return name;
}

static void fold_class_name(Compiler *compiler, Node *node) {
    const Node *around = compiler_knows_scope(compiler) ? compiler->class_node : NULL;
    if (node_is_string(node->base)) {
        node->base = name_from_string(compiler, node->base);
    }
    if (node->base->kind != NODE_NAME) {
        return;
    }
    zend_string *name = node->base->name;
    if (!is_relative_name(name)) {
        make_name(compiler, node, name);
    } else if (around && zend_string_equals_literal_ci(name, "self")) {
        make_name(compiler, node, around->class_->name);
    } else if (around && around->base && zend_string_equals_literal_ci(name, "parent")) {
        make_name(compiler, node, around->base->name);
    } else {
        classify_class_name(compiler, node->base);
    }
}

/* PHP's compiler copies an array only if it is short and flat. */
static bool is_copied_early(const zval *constant) {
    enum { MOST_ELEMENTS = 50 };
    if (Z_TYPE_P(constant) != IS_ARRAY) {
        return true;
    }
    const zval *element = NULL;
    ZEND_HASH_FOREACH_VAL(Z_ARR_P(constant), element) {
        if (Z_TYPE_P(element) == IS_ARRAY) {
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    return zend_hash_num_elements(Z_ARR_P(constant)) <= MOST_ELEMENTS;
}

/* The constant is known if its class is, and it was given as a literal. */
static void fold_class_constant(Compiler *compiler, Node *node) {
    if (compiler->is_in_default || node->base->kind != NODE_NAME || !node_is_string(node->member)) {
        return;
    }
    zend_string *class_name = node->base->name;
    const Class *around = compiler->class_node ? compiler->class_node->class_ : NULL;
    const Member *constant = NULL;
    if (around &&
        (zend_string_equals_ci(class_name, around->name) ||
         (zend_string_equals_literal_ci(class_name, "self") && compiler_knows_scope(compiler)))) {
        const Node *found = names_data(&around->constants, Z_STR(node->member->value));
        constant = found ? found->declared : NULL;
    } else {
        constant = find_class_constant(zend_lookup_class(class_name), Z_STR(node->member->value));
        constant = constant && (constant->modifiers & MODIFIER_PUBLIC) ? constant : NULL;
    }
    if (!constant || constant->initializer) {
        return;
    }
    const zval *value = constant->owner->entry ? &constant->value : &constant->node->source->value;
    if (is_copied_early(value)) {
        make_copy(compiler, node, value);
    }
}

static bool is_constant_item(const Node *item) {
    if (node_has(item, IS_BY_REFERENCE) || !is_literal(item->operand)) {
        return false;
    }
    if (!item->key) {
        return true;
    }
    const zval *key = &item->key->value;
    return is_literal(item->key) && Z_TYPE_P(key) != IS_NULL &&
           (Z_TYPE_P(key) != IS_DOUBLE || is_whole(Z_DVAL_P(key)));
}

/* Whether every item is constant, and no key leaves later items without an index. */
static bool fold_items(Compiler *compiler, Node *array) {
    bool is_constant = true;
    bool may_be_full = false;
    for (Node *item = array->items; item; item = item->next) {
        if (!item->operand) {
            compile_error(compiler, "Cannot use empty array elements in arrays");
        }
        compiler->line = item->line;
        fold(compiler, item->operand);
        if (item->key) {
            fold(compiler, item->key);
        }
        is_constant = is_constant && is_constant_item(item) && (item->key || !may_be_full);
        may_be_full =
            may_be_full || (is_constant && item->key && Z_TYPE(item->key->value) != IS_DOUBLE &&
                            zval_get_long(&item->key->value) > ZEND_LONG_MAX - UINT32_MAX);
    }
    return is_constant;
}

static void check_constant_item(Compiler *compiler, const Node *item) {
    const zval *value = &item->operand->value;
    if (node_has(item, IS_SPREAD) && Z_TYPE_P(value) != IS_ARRAY) {
        compile_error(compiler, "Only arrays and Traversables can be unpacked, %s given",
                      zend_zval_value_name(value));
    }
    if (item->key && Z_TYPE(item->key->value) == IS_ARRAY) {
        compile_error(compiler, "Illegal offset type");
    }
}

static void fold_array(Compiler *compiler, Node *node) {
    if (node_has(node, IS_LIST_SYNTAX)) {
        compile_error(compiler, "Cannot use list() as standalone expression");
    }
    if (!fold_items(compiler, node)) {
        return;
    }
    for (const Node *item = node->items; item; item = item->next) {
        check_constant_item(compiler, item);
    }
    zval array;
    ZVAL_EMPTY_ARRAY(&array);
    if (node->items) {
        array_init_size(&array, node_count(node->items));
    }
    for (Node *item = node->items; item; item = item->next) {
        zval *value = &item->operand->value;
        if (node_has(item, IS_SPREAD)) {
            spread_into_array(Z_ARR(array), Z_ARR_P(value));
        } else if (item->key) {
            array_set_zval_key(Z_ARR(array), &item->key->value, value);
        } else {
            Z_TRY_ADDREF_P(value);
            zend_hash_next_index_insert(Z_ARR(array), value);
        }
        discard(item->operand);
        discard(item->key);
    }
    make_literal(compiler, node, &array);
    compiler->line = node->line;
}

static void fold_operation(Compiler *compiler, Node *node) {
    Node *right = node->kind == NODE_BINARY ? node->right : node->left;
    if (is_literal(node->left) && is_literal(right) &&
        is_quiet(node->operation, &node->left->value, &right->value)) {
        zval result;
        operate(node->operation, &result, &node->left->value, &right->value);
        make_literal(compiler, node, &result);
    }
}

static void fold_logic(Compiler *compiler, Node *node) {
    if (!is_literal(node->left) || is_nan(&node->left->value)) {
        return;
    }
    bool is_decided = zend_is_true(&node->left->value) == (node->kind == NODE_OR);
    const Node *deciding = is_decided ? node->left : node->right;
    if (is_literal(deciding) && !is_nan(&deciding->value)) {
        zval result;
        ZVAL_BOOL(&result, zend_is_true(&deciding->value));
        make_literal(compiler, node, &result);
    }
}

static void fold_element(Compiler *compiler, Node *node) {
    if (!node->offset) {
        return;
    }
    const zval *base = &node->base->value;
    const zval *offset = &node->offset->value;
    if (!is_literal(node->base) || !is_literal(node->offset) || Z_TYPE_P(base) != IS_ARRAY) {
        return;
    }
    const zval *found = NULL;
    if (Z_TYPE_P(offset) == IS_LONG) {
        found = zend_hash_index_find(Z_ARR_P(base), (zend_ulong)Z_LVAL_P(offset));
    } else if (Z_TYPE_P(offset) == IS_STRING) {
        found = zend_symtable_find(Z_ARR_P(base), Z_STR_P(offset));
    }
    if (found) {
        make_copy(compiler, node, found);
    }
}

static void fold_choice(Compiler *compiler, Node *node) {
    Node *first = node->condition;
    if (!is_literal(first) || is_nan(&first->value)) {
        return;
    }
    if (node->kind == NODE_COALESCE) {
        replace(compiler, node, Z_TYPE(first->value) == IS_NULL ? node->right : first);
    } else if (zend_is_true(&first->value)) {
        replace(compiler, node, node->body ? node->body : first);
    } else {
        replace(compiler, node, node->otherwise);
    }
}

void fold_operator(Compiler *compiler, Node *node) {
    switch (node->kind) {
    case NODE_MAGIC_CONSTANT:
        fold_magic_constant(compiler, node);
        break;
    case NODE_CONSTANT:
        fold_constant(compiler, node);
        break;
    case NODE_CLASS_NAME:
        fold_class_name(compiler, node);
        break;
    case NODE_CLASS_CONSTANT:
        fold_class_constant(compiler, node);
        break;
    case NODE_BINARY:
    case NODE_UNARY:
        fold_operation(compiler, node);
        break;
    case NODE_AND:
    case NODE_OR:
        fold_logic(compiler, node);
        break;
    default:
        break;
    }
}

static void fold_children(Compiler *compiler, Node *node) {
    for (size_t i = 0; i < COUNT_OF(node->children); i++) {
        if (node->children[i]) {
            fold(compiler, node->children[i]);
        }
    }
}

void fold(Compiler *compiler, Node *node) {
    if (node_has(node, IS_FOLDED)) {
        return;
    }
    compiler_enter(compiler, node);
    switch (node->kind) {
    case NODE_ARRAY:
        fold_array(compiler, node);
        break;
    case NODE_ELEMENT:
        fold_children(compiler, node);
        fold_element(compiler, node);
        break;
    case NODE_COALESCE:
    case NODE_CONDITIONAL:
        check_conditional_grouping(compiler, node);
        fold_children(compiler, node);
        fold_choice(compiler, node);
        break;
    case NODE_BINARY:
    case NODE_UNARY:
    case NODE_AND:
    case NODE_OR:
    case NODE_CLASS_CONSTANT:
        fold_children(compiler, node);
        fold_operator(compiler, node);
        break;
    default:
        fold_operator(compiler, node);
    }
    node->flags |= IS_FOLDED;
    compiler_leave(compiler);
}
