/* Expressions that are neither places, assignments nor calls. */
#include "php/run/evaluate.h"

bool evaluate_into(Frame *frame, Node *node, zval *to) {
    if (!evaluate(frame, node)) {
        return false;
    }
    take(frame, node, to);
    return true;
}

bool is_true(Frame *frame, Node *node) {
    if (!evaluate(frame, node)) {
        return false;
    }
    bool truth = zend_is_true(value_of(frame, node));
    release(frame, node);
    return truth && is_running();
}

bool read_constant(zend_string *name, zval *result) {
    const zval *value = zend_hash_find(&machine.constants, name);
    if (value) {
        ZVAL_COPY(result, value);
    } else if (!find_builtin_constant(name, result)) {
        zend_throw_error(NULL, "Undefined constant \"%s\"", ZSTR_VAL(name));
    }
    return is_running();
}

static bool evaluate_constant(Frame *frame, Node *node) {
    return read_constant(node->name, temporary(frame, node));
}

static bool spread_item(Frame *frame, Node *item, HashTable *array) {
    const zval *source = value_of(frame, item->operand);
    if (Z_TYPE_P(source) == IS_ARRAY) {
        spread_into_array(array, Z_ARR_P(source));
    } else if (node_has(item, IS_IN_CONSTANT)) {
        zend_throw_error(NULL, "Only arrays can be unpacked in constant expression");
    } else {
        zend_throw_error(Z_TYPE_P(source) == IS_OBJECT ? zend_ce_type_error : NULL,
                         "Only arrays and Traversables can be unpacked, %s given",
                         zend_zval_value_name(source));
    }
    release(frame, item->operand);
    return is_running();
}

static bool add_item(Frame *frame, Node *item, HashTable *array) {
    bool is_by_reference = node_has(item, IS_BY_REFERENCE);
    zval value;
    if ((item->key && !evaluate(frame, item->key)) ||
        !(is_by_reference ? evaluate_reference(frame, item->operand, &value, true)
                          : evaluate(frame, item->operand))) {
        return false;
    }
    frame->line = item->line;
    if (node_has(item, IS_SPREAD)) {
        return spread_item(frame, item, array);
    }
    if (!is_by_reference) {
        take(frame, item->operand, &value);
    }
    if (item->key) {
        zval *key = value_of(frame, item->key);
        if (Z_ISUNDEF_P(operand(frame, item->key))) { /* One warning is enough. */
            ZVAL_EMPTY_STRING(key);
        }
        add_element(array, key, &value);
        release(frame, item->key);
    } else {
        append_element(array, &value);
    }
    return is_running();
}

static bool evaluate_array(Frame *frame, Node *node) {
    zval *array = temporary(frame, node);
    array_init_size(array, node_count(node->items));
    for (Node *item = node->items; item; item = item->next) {
        if (!add_item(frame, item, Z_ARR_P(array))) {
            return false;
        }
    }
    return true;
}

static bool evaluate_copy(Frame *frame, Node *node) {
    return evaluate_into(frame, node->operand, temporary(frame, node));
}

static bool evaluate_unary(Frame *frame, Node *node) {
    if (!evaluate(frame, node->operand)) {
        return false;
    }
    frame->line = node->line;
    zval *value = value_of(frame, node->operand);
    operate(node->operation, temporary(frame, node), value, value);
    release(frame, node->operand);
    return is_running();
}

static bool evaluate_logic(Frame *frame, Node *node) {
    bool truth = is_true(frame, node->left);
    if (is_running() && truth == (node->kind == NODE_AND)) {
        truth = is_true(frame, node->right);
    }
    ZVAL_BOOL(temporary(frame, node), truth);
    return is_running();
}

/* The result is that of `first`, which is evaluated, or else that of `otherwise`. */
static bool choose(Frame *frame, Node *node, bool takes_first, Node *first, Node *otherwise) {
    if (takes_first) {
        take(frame, first, temporary(frame, node));
        return true;
    }
    release(frame, first);
    return is_running() && evaluate_into(frame, otherwise, temporary(frame, node));
}

static bool evaluate_coalesce(Frame *frame, Node *node) {
    const zval *left = evaluate_quietly(frame, node->left);
    return left && choose(frame, node, Z_TYPE_P(left) > IS_NULL, node->left, node->right);
}

static bool evaluate_conditional(Frame *frame, Node *node) {
    if (!node->body) {
        return evaluate(frame, node->condition) &&
               choose(frame, node, zend_is_true(value_of(frame, node->condition)), node->condition,
                      node->otherwise);
    }
    Node *chosen = is_true(frame, node->condition) ? node->body : node->otherwise;
    return is_running() && evaluate_into(frame, chosen, temporary(frame, node));
}

static bool evaluate_instanceof(Frame *frame, Node *node) {
    if (!evaluate(frame, node->left)) {
        return false;
    }
    const zend_class_entry *ce =
        node->left->kind == NODE_LITERAL ? NULL : evaluate_class(frame, node->right, true);
    if (is_running()) {
        const zval *value = value_of(frame, node->left);
        ZVAL_BOOL(temporary(frame, node),
                  ce && Z_TYPE_P(value) == IS_OBJECT && is_subtype(Z_OBJCE_P(value), ce));
        release(frame, node->left);
    }
    return is_running();
}

static bool evaluate_print(Frame *frame, Node *node) {
    ZVAL_LONG(temporary(frame, node), 1);
    return echo(frame, node->operand);
}

bool echo(Frame *frame, Node *node) {
    if (!evaluate(frame, node)) {
        return false;
    }
    zend_string *text = zval_get_string(value_of(frame, node));
    php_output_write(ZSTR_VAL(text), ZSTR_LEN(text));
    zend_string_release(text);
    release(frame, node);
    return is_running();
}

static bool evaluate_throw(Frame *frame, Node *node) {
    if (!evaluate(frame, node->operand)) {
        return false;
    }
    frame->line = node->line;
    const zval *value = value_of(frame, node->operand);
    if (Z_TYPE_P(value) == IS_OBJECT) {
        zval exception;
        take(frame, node->operand, &exception);
        zend_throw_exception_object(&exception);
    } else {
        zend_throw_error(NULL, "Can only throw objects");
    }
    return false;
}

static bool evaluate_read(Frame *frame, Node *node) {
    return evaluate_place(frame, node, ACCESS_READ);
}

static bool (*const evaluators[])(Frame *frame, Node *node) = {
    [NODE_THIS] = evaluate_read,
    [NODE_GLOBALS] = evaluate_read,
    [NODE_NAMED_VARIABLE] = evaluate_read,
    [NODE_ELEMENT] = evaluate_read,
    [NODE_PROPERTY] = evaluate_read,
    [NODE_STATIC_PROPERTY] = evaluate_read,
    [NODE_CONSTANT] = evaluate_constant,
    [NODE_CLASS_CONSTANT] = evaluate_class_constant,
    [NODE_CLASS_NAME] = evaluate_class_name,
    [NODE_ARRAY] = evaluate_array,
    [NODE_INTERPOLATION] = evaluate_interpolation,
    [NODE_COPY] = evaluate_copy,
    [NODE_ASSIGN] = evaluate_assignment,
    [NODE_BIND] = evaluate_bind,
    [NODE_COMPOUND_ASSIGN] = evaluate_compound_assignment,
    [NODE_COALESCE_ASSIGN] = evaluate_coalesce_assignment,
    [NODE_STEP] = evaluate_step,
    [NODE_BINARY] = evaluate_binary,
    [NODE_AND] = evaluate_logic,
    [NODE_OR] = evaluate_logic,
    [NODE_COALESCE] = evaluate_coalesce,
    [NODE_UNARY] = evaluate_unary,
    [NODE_CONDITIONAL] = evaluate_conditional,
    [NODE_INSTANCEOF] = evaluate_instanceof,
    [NODE_CLONE] = evaluate_clone,
    [NODE_ISSET] = evaluate_isset,
    [NODE_EMPTY] = evaluate_isset,
    [NODE_PRINT] = evaluate_print,
    [NODE_THROW] = evaluate_throw,
    [NODE_MATCH] = evaluate_match,
    [NODE_CALL] = evaluate_call,
    [NODE_METHOD_CALL] = evaluate_call,
    [NODE_STATIC_CALL] = evaluate_call,
    [NODE_NEW] = evaluate_new,
    [NODE_CLOSURE] = evaluate_closure,
};

bool evaluate(Frame *frame, Node *node) {
    frame->line = node->line;
    return !has_temporary(node) || evaluators[node->kind](frame, node);
}
