/* `=`, `=&`, `??=` and destructuring. */
#include "php/run/evaluate.h"

/* Where a result goes. NULL if nothing reads it: then it holds no count while destructors run. */
static zval *result_of(const Frame *frame, const Node *node) {
    ZVAL_NULL(temporary(frame, node));
    return node_has(node, IS_UNUSED) ? NULL : temporary(frame, node);
}

/* After `$a = &$b`, `$a[] = $b` puts an array inside itself. It is written before it is shared. */
static void store_copy(zval *slot, const zval *value, zval *result) {
    ZVAL_DEREF(slot);
    zval old = *slot;
    ZVAL_COPY(slot, value);
    if (result) {
        ZVAL_COPY(result, slot);
    }
    zval_ptr_dtor(&old);
}

static void assign_element(Frame *frame, Node *target, Node *source, zval *result) {
    Place container = fetch_place(frame, target->base, ACCESS_WRITE, FOR_ELEMENT);
    frame->line = target->line;
    zval *slot = container.slot;
    zval value;
    if (!slot) {
        return;
    }
    ZVAL_DEREF(slot);
    if (Z_TYPE_P(slot) == IS_STRING && target->offset) {
        assign_string_offset(frame, slot, target, source, result ? result : &value);
        return;
    }
    slot = fetch_assigned_element(frame, container, target->offset, source, FOR_ASSIGNMENT);
    if (slot && (source->kind == NODE_VARIABLE || Z_ISREF_P(operand(frame, source)))) {
        store_copy(slot, value_of(frame, source), result);
    } else if (slot) {
        take(frame, source, &value);
        store(slot, &value, result);
    }
}

/* The value waits in the target's temporary, where a conversion or an error leaves it in sight. */
static void assign_static_property(Frame *frame, Node *target, Node *source, zval *result) {
    zval *value = temporary(frame, target);
    Place place = fetch_place(frame, target, ACCESS_WRITE, FOR_ASSIGNMENT);
    if (!place.slot) {
        return;
    }
    take(frame, source, value);
    if (!place.typed || fit_property(place.typed, value, frame_is_strict(frame))) {
        store(place.slot, value, result);
    }
}

static void assign_member(Frame *frame, Node *target, Node *source, zval *result) {
    zval *value = temporary(frame, target);
    zval *container = fetch_object(frame, target, ACCESS_WRITE);
    if (container) {
        take(frame, source, value);
        zend_string *name = place_name(frame, target);
        assign_property(frame, container, name, value, result);
        zend_string_release(name);
    }
}

/* `target` is prepared, and `source` evaluated. `result` may be NULL. */
static bool assign(Frame *frame, Node *target, Node *source, zval *result) {
    if (target->kind == NODE_ELEMENT) {
        assign_element(frame, target, source, result);
    } else if (target->kind == NODE_PROPERTY) {
        assign_member(frame, target, source, result);
    } else if (target->kind == NODE_STATIC_PROPERTY) {
        assign_static_property(frame, target, source, result);
    } else {
        zval *slot = fetch_place(frame, target, ACCESS_WRITE, FOR_ASSIGNMENT).slot;
        zval value;
        if (slot) {
            take(frame, source, &value);
            store(slot, &value, result);
        }
    }
    release(frame, source);
    release(frame, target);
    release_place(frame, target);
    return is_running();
}

/* `target` is prepared. `reference` is taken, unless it fails. */
static bool bind(Frame *frame, Node *target, zval *reference, zval *result) {
    Place place = fetch_place(frame, target, ACCESS_WRITE, FOR_REFERENCE);
    if (!place.slot || !may_refer_to(place)) {
        return false;
    }
    zval shared = *reference;
    if (reference == result) {
        Z_ADDREF(shared);
    } else {
        ZVAL_UNDEF(reference);
    }
    rebind(place.slot, &shared);
    release(frame, target);
    release_place(frame, target);
    return is_running();
}

/* In `$a[$b] = &$b`, the target is found before the variable becomes a reference. */
static bool bind_to_variable(Frame *frame, Node *node) {
    Place place = fetch_place(frame, node->target, ACCESS_WRITE, FOR_REFERENCE);
    zval reference;
    if (!place.slot || !may_refer_to(place)) {
        return false;
    }
    share_reference(&reference, operand(frame, node->source));
    if (result_of(frame, node)) {
        ZVAL_COPY(temporary(frame, node), &reference);
    }
    if (place.slot == operand(frame, node->source)) { /* `$a = &$a` makes no possible root. */
        clear_temporary(&reference);
    } else {
        rebind(place.slot, &reference);
    }
    release(frame, node->target);
    release_place(frame, node->target);
    return is_running();
}

bool evaluate_bind(Frame *frame, Node *node) {
    Node *source = node->source;
    zval *reference = temporary(frame, node);
    if (!prepare_place(frame, node->target)) {
        return false;
    }
    if (source->kind == NODE_VARIABLE) {
        return bind_to_variable(frame, node);
    }
    if (!(node_is_place(source) ? evaluate_reference(frame, source, reference, true)
                                : evaluate(frame, source))) {
        return false;
    }
    frame->line = node->line;
    if (!node_is_place(source)) {
        if (!Z_ISREF_P(operand(frame, source))) {
            zend_error(E_NOTICE, "Only variables should be assigned by reference");
            return assign(frame, node->target, source, result_of(frame, node));
        }
        rebind(reference, temporary(frame, source));
    }
    return bind(frame, node->target, reference, node_has(node, IS_UNUSED) ? NULL : reference);
}

/* Destructuring */

static void read_item(zval *source, zval *key, zval *result) {
    ZVAL_DEREF(source);
    ZVAL_NULL(result);
    if (Z_TYPE_P(source) == IS_ARRAY || Z_TYPE_P(source) == IS_OBJECT) {
        read_element(source, key, ACCESS_READ, result);
    } else if (Z_TYPE_P(source) > IS_NULL) {
        zend_error(E_WARNING, "Cannot use %s as array", zend_zval_type_name(source));
    }
}

static void fetch_item(Frame *frame, zval *source, Node *key, Node *item) {
    zval *result = temporary(frame, item);
    bool is_by_reference = node_has(item, IS_BY_REFERENCE);
    if (is_by_reference && Z_ISREF_P(source)) {
        zval *element =
            fetch_element(frame, (Place){source, NULL}, key, ACCESS_WRITE, FOR_REFERENCE);
        if (element) {
            share_reference(result, element);
        }
        return;
    }
    if (is_by_reference) {
        zend_error(E_NOTICE, "Attempting to set reference to non referenceable value");
    }
    read_item(source, value_of(frame, key), result);
    if (is_by_reference) {
        ZVAL_MAKE_REF(result);
    }
}

static bool destructure(Frame *frame, const Node *list, zval *source) {
    Node position = {.kind = NODE_LITERAL};
    ZVAL_LONG(&position.value, 0);
    for (Node *item = list->items; item; item = item->next, Z_LVAL(position.value)++) {
        if (!item->operand) {
            continue;
        }
        if (item->key && !evaluate(frame, item->key)) {
            return false;
        }
        frame->line = item->line;
        fetch_item(frame, source, item->key ? item->key : &position, item);
        release(frame, item->key);
        if (!is_running() || !assign_item(frame, item)) {
            return false;
        }
    }
    return true;
}

bool assign_item(Frame *frame, Node *item) {
    Node *target = item->operand;
    if (target->kind == NODE_ARRAY) {
        if (destructure(frame, target, temporary(frame, item))) {
            release(frame, item);
        }
        return is_running();
    }
    if (!prepare_place(frame, target)) {
        return false;
    }
    return node_has(item, IS_BY_REFERENCE) ? bind(frame, target, temporary(frame, item), NULL)
                                           : assign(frame, target, item, NULL);
}

static bool evaluate_destructuring(Frame *frame, Node *node) {
    zval *source = temporary(frame, node);
    if (!node_has(node, IS_BY_REFERENCE)) {
        evaluate_into(frame, node->source, source);
    } else if (node_is_referable(node->source)) {
        evaluate_reference(frame, node->source, source, false);
    } else if (evaluate(frame, node->source)) {
        rebind(source, temporary(frame, node->source));
    }
    return is_running() && destructure(frame, node->target, source);
}

bool evaluate_assignment(Frame *frame, Node *node) {
    if (node->target->kind == NODE_ARRAY) {
        return evaluate_destructuring(frame, node);
    }
    if (!prepare_place(frame, node->target) || !evaluate(frame, node->source)) {
        return false;
    }
    frame->line = node->line;
    return assign(frame, node->target, node->source, result_of(frame, node));
}

bool evaluate_coalesce_assignment(Frame *frame, Node *node) {
    Node *target = node->target;
    if (!prepare_place(frame, target) || !read_place(frame, target, ACCESS_TEST)) {
        return false;
    }
    if (passes_test(operand(frame, target), false)) {
        take(frame, target, temporary(frame, node));
        release_place(frame, target);
        return is_running();
    }
    release(frame, target);
    if (!evaluate(frame, node->source)) {
        return false;
    }
    frame->line = node->line;
    return assign(frame, target, node->source, temporary(frame, node));
}
