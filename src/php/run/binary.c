/* Operators with two operands, and "...$a...", which is a concatenation. */
#include "php/run/evaluate.h"

/* `$s . $empty` shares $s. PHP never asks whether a literal is empty, so `$s . ''` copies it. */
static bool is_copied(const Node *beside, const zval *value) {
    return node_is_string(beside) && Z_STRLEN(beside->value) == 0 && Z_TYPE_P(value) == IS_STRING &&
           Z_STRLEN_P(value) > 0;
}

typedef enum { RANK_LITERAL, RANK_RESULT, RANK_CALL, RANK_VARIABLE } Rank;

static Rank operand_rank(const Node *node) {
    if (!has_temporary(node)) {
        return node->kind == NODE_LITERAL ? RANK_LITERAL : RANK_VARIABLE;
    }
    return node_may_give_reference(node) ? RANK_CALL : RANK_RESULT;
}

/* Where the order makes no difference, PHP puts the higher rank first. Its warnings show it. */
static bool is_swapped(Operation operation, const Node *left, const Node *right) {
    bool commutes = operation == OP_MULTIPLY ||
                    (operation >= OP_BITWISE_AND && operation <= OP_BITWISE_XOR) ||
                    (operation >= OP_XOR && operation <= OP_NOT_EQUAL);
    return commutes && operand_rank(left) < operand_rank(right);
}

static bool apply_binary(Frame *frame, Node *node, Operation operation, Node *left, Node *right) {
    if (!evaluate(frame, left) || !evaluate(frame, right)) {
        return false;
    }
    frame->line = node->line;
    if (is_swapped(operation, left, right)) {
        Node *later = left;
        left = right;
        right = later;
    }
    bool is_mirrored = operation == OP_GREATER || operation == OP_GREATER_OR_EQUAL;
    Node *first = is_mirrored ? right : left;
    Node *second = is_mirrored ? left : right;
    zval *first_value = value_of(frame, first);
    zval *second_value = value_of(frame, second);
    zval *result = temporary(frame, node);
    bool copies =
        operation == OP_CONCAT && (is_copied(left, second_value) || is_copied(right, first_value));
    operate(operation, result, is_mirrored ? second_value : first_value,
            is_mirrored ? first_value : second_value);
    if (copies) {
        SEPARATE_STRING(result);
    }
    release(frame, first);
    release(frame, second);
    return is_running();
}

bool evaluate_binary(Frame *frame, Node *node) {
    return apply_binary(frame, node, node->operation, node->left, node->right);
}

static zend_string *join_parts(Frame *frame, Node *first) {
    size_t length = 0;
    for (Node *part = first; part; part = part->next) {
        length += Z_STRLEN_P(value_of(frame, part));
    }
    zend_string *text = zend_string_alloc(length, false);
    char *end = ZSTR_VAL(text);
    for (Node *part = first; part; part = part->next) {
        const zend_string *piece = Z_STR_P(value_of(frame, part));
        memcpy(end, ZSTR_VAL(piece), ZSTR_LEN(piece));
        end += ZSTR_LEN(piece);
        release(frame, part);
    }
    *end = '\0';
    return text;
}

/* One part is a cast and two are a concatenation, either of which may share a string. */
bool evaluate_interpolation(Frame *frame, Node *node) {
    Node *first = node->items;
    if (!first->next) {
        return evaluate_into(frame, first, temporary(frame, node));
    }
    if (!first->next->next) {
        return apply_binary(frame, node, OP_CONCAT, first, first->next);
    }
    for (Node *part = first; part; part = part->next) {
        if (!evaluate(frame, part)) {
            return false;
        }
    }
    ZVAL_STR(temporary(frame, node), join_parts(frame, first));
    return true;
}
