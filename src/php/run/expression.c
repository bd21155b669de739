/* Expressions that are neither places, assignments nor calls. */
#include "php/run/evaluate.h"
#include "php/runtime.h"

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
    } else {
        zend_throw_error(NULL, "Undefined constant \"%s\"", ZSTR_VAL(name));
    }
    return value != NULL;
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

/* `$s . $empty` shares $s. But PHP never asks whether a literal is empty, so `$s . ''` copies it.
 */
static bool is_copied(const Node *beside, const zval *value) {
    return node_is_string(beside) && Z_STRLEN(beside->value) == 0 && Z_TYPE_P(value) == IS_STRING &&
           Z_STRLEN_P(value) > 0;
}

static int operand_rank(const Node *node) {
    if (!has_temporary(node)) {
        return node->kind == NODE_LITERAL ? 0 : 3;
    }
    bool may_be_reference = (node_is_call(node) && !node_has(node, IS_INLINED) &&
                             !node_has(node, IS_FRAMELESS) && !node_has(node, IS_FIRST_CLASS)) ||
                            node->kind == NODE_NEW || node->kind == NODE_BIND;
    return may_be_reference ? 2 : 1;
}

/* Where the order makes no difference to the result, PHP puts a variable before a call, that before
 * any other result, and a literal last. Its warnings and errors show it. */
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

static bool evaluate_binary(Frame *frame, Node *node) {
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
static bool evaluate_interpolation(Frame *frame, Node *node) {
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

static bool evaluate_match(Frame *frame, Node *node) {
    const Node *chosen = NULL;
    if (!evaluate(frame, node->operand)) {
        return false;
    }
    Node null = {.kind = NODE_LITERAL, .value = *borrowed_null()};
    Node *subject = node->operand;
    if (Z_ISUNDEF_P(operand(frame, subject)) && node->items && has_only_keys(node)) {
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
