/* `match`. */
#include "php/run/evaluate.h"

static bool has_conditions(const Node *match) {
    const Node *first = match->items;
    return first && (first->items || first->next);
}

/* PHP looks such conditions up in a table, and so reads the subject only once. */
static bool has_only_keys(const Node *match) {
    for (const Node *arm = match->items; arm; arm = arm->next) {
        for (const Node *each = arm->items; each; each = each->next) {
            if (!node_is_string(each) &&
                (each->kind != NODE_LITERAL || Z_TYPE(each->value) != IS_LONG)) {
                return false;
            }
        }
    }
    return true;
}

static bool arm_matches(Frame *frame, Node *subject, const Node *arm) {
    bool matches = false;
    for (Node *each = arm->items; each && !matches && evaluate(frame, each); each = each->next) {
        const zval *value = value_of(frame, subject);
        matches = zend_is_identical(value, value_of(frame, each));
        release(frame, each);
        matches = matches || !is_running();
    }
    return matches || !is_running();
}

static void throw_unhandled_match(const zval *subject) {
    enum { STRING_BYTES_SHOWN = 15 };
    smart_str text = {0};
    if (Z_TYPE_P(subject) <= IS_STRING) { /* Of a reference, PHP gives only the type. */
        smart_str_append_scalar(&text, Z_ISUNDEF_P(subject) ? borrowed_null() : subject,
                                STRING_BYTES_SHOWN);
    } else {
        smart_str_append_printf(&text, "of type %s", zend_zval_type_name(subject));
    }
    zend_throw_error(unhandled_match_error(), "Unhandled match case %S", text.s);
    smart_str_free(&text);
}

bool evaluate_match(Frame *frame, Node *node) {
    const Node *chosen = NULL;
    if (!evaluate(frame, node->operand)) {
        return false;
    }
    Node null = {.kind = NODE_LITERAL, .value = *borrowed_null()};
    Node *subject = node->operand;
    if (Z_ISUNDEF_P(operand(frame, subject)) && has_conditions(node) && has_only_keys(node)) {
        value_of(frame, subject);
        subject = &null;
    }
    for (const Node *arm = node->items; arm; arm = arm->next) {
        chosen = arm->items ? chosen : arm;
        if (arm_matches(frame, subject, arm)) {
            chosen = arm;
            break;
        }
    }
    if (!chosen) {
        frame->line = has_only_keys(node) ? node->range.line : frame->line;
        throw_unhandled_match(operand(frame, subject));
    } else if (is_running() && evaluate_into(frame, chosen->body, temporary(frame, node))) {
        release(frame, node->operand);
    }
    return is_running();
}
