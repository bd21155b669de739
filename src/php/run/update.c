/* `+=` and its kin, `++` and `--`. They change the value in place wherever they can. */
#include "php/run/evaluate.h"
#include "php/runtime.h"

/* The value to change, which is never undefined or a reference. */
static Place value_in(Place place) {
    if (place.slot) {
        ZVAL_DEREF(place.slot);
        if (Z_ISUNDEF_P(place.slot)) {
            ZVAL_NULL(place.slot);
        }
    }
    return place;
}

static Place fetch_target(Frame *frame, const Node *node, Access access) {
    Node *target = node->target;
    if (target->kind != NODE_ELEMENT || access == ACCESS_WRITE) {
        return value_in(fetch_place(frame, target, access, FOR_COMPOUND_ASSIGNMENT));
    }
    frame->line = target->line;
    Place place = fetch_place(frame, target->base, access, FOR_ELEMENT);
    frame->line = target->line;
    if (place.slot) {
        place = (Place){.slot = fetch_assigned_element(frame, place, target->offset, node->source,
                                                       FOR_COMPOUND_ASSIGNMENT)};
    }
    return value_in(place);
}

static bool finish(Frame *frame, const Node *node) {
    release(frame, node->target);
    release_place(frame, node->target);
    return is_running();
}

static bool appends(const Node *target) {
    for (; node_has_base(target); target = target->base) {
        if (!target->offset) {
            return true;
        }
    }
    return false;
}

/*
 * __toString() could move or free the place. So both sides become strings first, in the node's
 * temporary, and the place is fetched again. `place` has no slot if it was not fetched yet.
 */
static void concatenate_objects(Frame *frame, Node *node, Place place, const zval *right) {
    zval *text = temporary(frame, node);
    zval suffix;
    ZVAL_COPY(&suffix, right);
    runtime_hold(&suffix, "operand of .=");
    if (place.slot && Z_TYPE_P(place.slot) != IS_STRING) {
        ZVAL_COPY(text, place.slot);
        convert_to_string(text);
    }
    if (is_running()) {
        convert_to_string(&suffix);
    }
    Access access = place.slot ? ACCESS_WRITE : ACCESS_UPDATE; /* Only the first fetch warns. */
    bool has_failed = !is_running();
    if (!has_failed || !place.slot) { /* PHP has made the element by the time a conversion fails. */
        place = fetch_target(frame, node, access);
    }
    place.slot = has_failed ? NULL : place.slot;
    if (place.slot && Z_ISUNDEF_P(text) && Z_TYPE_P(place.slot) == IS_STRING) {
        concat_function(place.slot, place.slot, &suffix);
        ZVAL_COPY(text, place.slot);
    } else if (place.slot) {
        zval joined;
        concat_function(&joined, Z_ISUNDEF_P(text) ? borrowed_null() : text, &suffix);
        clear(text);
        if (!place.typed || fit_property(place.typed, &joined, frame_is_strict(frame))) {
            store(place.slot, &joined, text);
        }
        clear(&joined);
    }
    runtime_let_go();
    clear_temporary(&suffix);
}

/* When the operator throws, PHP still coerces the missing result for a numeric property. */
static void zero_after_failure(const Frame *frame, Place place) {
    uint32_t admits = property_type(place.typed).admits;
    zval zero;
    ZVAL_LONG(&zero, 0);
    if (!(admits & TYPE_INT)) {
        convert_to_double(&zero);
    }
    if ((admits & (TYPE_INT | TYPE_FLOAT)) && !frame_is_strict(frame)) {
        store(place.slot, &zero, NULL);
    }
}

static void apply(Frame *frame, Node *node, Place place, zval *right) {
    zval *result = temporary(frame, node);
    bool keeps_type = node->operation == OP_CONCAT && Z_TYPE_P(place.slot) == IS_STRING;
    if (place.typed && !keeps_type) {
        zval value;
        operate(node->operation, &value, place.slot, right);
        if (!is_running()) {
            zero_after_failure(frame, place);
        } else if (fit_property(place.typed, &value, frame_is_strict(frame))) {
            store(place.slot, &value, result);
        }
        clear(&value);
        return;
    }
    operate(node->operation, place.slot, place.slot, right);
    ZVAL_NULL(result);
    if (!node_has(node, IS_UNUSED)) {
        ZVAL_COPY(result, place.slot);
    }
}

static bool is_object(const zval *value) {
    ZVAL_DEREF(value);
    return Z_TYPE_P(value) == IS_OBJECT;
}

bool evaluate_compound_assignment(Frame *frame, Node *node) {
    Node *target = node->target;
    if (!prepare_place(frame, target) || !evaluate(frame, node->source)) {
        return false;
    }
    frame->line = node->line;
    bool is_concatenation = node->operation == OP_CONCAT;
    if (is_concatenation && is_object(operand(frame, node->source)) && appends(target)) {
        concatenate_objects(frame, node, (Place){0}, value_of(frame, node->source));
    } else {
        /* Which undefined side PHP warns of first. */
        bool is_source_first = target->kind == NODE_VARIABLE || target->kind == NODE_PROPERTY;
        bool has_warned = is_source_first && value_of(frame, node->source) == &machine.null;
        Place place = fetch_target(frame, node, ACCESS_UPDATE);
        if (!place.slot) {
            return false;
        }
        zval *right = has_warned ? borrowed_null() : value_of(frame, node->source);
        if (is_concatenation && (is_object(place.slot) || is_object(right))) {
            concatenate_objects(frame, node, place, right);
        } else {
            apply(frame, node, place, right);
        }
    }
    release(frame, node->source);
    return finish(frame, node);
}

static void step(const Node *node, zval *value) {
    (node->operation == OP_ADD ? increment_function : decrement_function)(value);
}

static void step_typed(const Frame *frame, const Node *node, Place place) {
    bool is_up = node->operation == OP_ADD;
    zval value;
    ZVAL_COPY(&value, place.slot);
    step(node, &value);
    if (Z_TYPE_P(place.slot) == IS_LONG && Z_TYPE(value) == IS_DOUBLE &&
        !(property_type(place.typed).admits & TYPE_FLOAT)) {
        zend_type_error("Cannot %s property %s::$%s of type %S past its %s value",
                        is_up ? "increment" : "decrement", ZSTR_VAL(place.typed->ce->name),
                        plain_property_name(place.typed), place.typed->mzv_type_name,
                        is_up ? "maximal" : "minimal");
    }
    if (is_running() && fit_property(place.typed, &value, frame_is_strict(frame))) {
        store(place.slot, &value, NULL);
    }
    clear_temporary(&value);
}

bool evaluate_step(Frame *frame, Node *node) {
    zval *result = temporary(frame, node);
    if (!prepare_place(frame, node->target)) {
        return false;
    }
    frame->line = node->line;
    Place place = value_in(fetch_place(frame, node->target, ACCESS_UPDATE, FOR_STEP));
    if (!place.slot) {
        return false;
    }
    bool gives_old_value = node_has(node, IS_POSTFIX) && !node_has(node, IS_UNUSED);
    if (gives_old_value) {
        ZVAL_COPY(result, place.slot);
    }
    if (place.typed) {
        step_typed(frame, node, place);
    } else {
        step(node, place.slot);
    }
    if (!gives_old_value) {
        ZVAL_COPY(result, place.slot);
    }
    return finish(frame, node);
}
