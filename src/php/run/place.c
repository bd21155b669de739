/* Variables, elements and properties: reading them, and finding the zval to write. */
#include "php/run/evaluate.h"
#include "php/runtime.h"

/* A name that is an object runs __toString(), which must not happen in the middle of a fetch. */
static bool prepare_name(Frame *frame, Node *node, Node *name) {
    if (!evaluate(frame, name)) {
        return false;
    }
    const zval *value = operand(frame, name);
    ZVAL_DEREF(value);
    if (Z_TYPE_P(value) == IS_OBJECT) {
        zend_string *text = zval_get_string(value);
        release(frame, name);
        ZVAL_STR(name_temporary(frame, node), text);
    }
    return is_running();
}

zend_string *place_name(const Frame *frame, const Node *node) {
    const zval *value = name_temporary(frame, node);
    if (Z_ISUNDEF_P(value)) {
        value = value_of(frame, node->kind == NODE_NAMED_VARIABLE ? node->operand : node->member);
    }
    return zval_get_string(value);
}

static bool prepare_variable_name(Frame *frame, Node *node) {
    if (!prepare_name(frame, node, node->operand)) {
        return false;
    }
    const zval *name = operand(frame, node->operand);
    bool is_global = node_has(node, IS_GLOBAL) || frame->routine->kind == ROUTINE_MAIN;
    ZVAL_DEREF(name);
    if (is_global && Z_TYPE_P(name) == IS_STRING && php_has_superglobal(Z_STR_P(name))) {
        runtime_refuse("the superglobal $%s is", Z_STRVAL_P(name));
    }
    return is_running();
}

/* A class that is named is looked up only when the property is fetched. */
static bool prepare_static_property(Frame *frame, Node *node) {
    if (node->base->kind != NODE_NAME) {
        ZVAL_PTR(class_temporary(frame, node), evaluate_class(frame, node->base, false));
    }
    return is_running() && prepare_name(frame, node, node->member);
}

static zend_class_entry *place_class(Frame *frame, const Node *node) {
    return node->base->kind == NODE_NAME ? evaluate_class(frame, node->base, false)
                                         : Z_PTR_P(class_temporary(frame, node));
}

bool prepare_place(Frame *frame, Node *node) {
    switch (node->kind) {
    case NODE_VARIABLE:
    case NODE_THIS:
    case NODE_GLOBALS:
        return true;
    case NODE_NAMED_VARIABLE:
        return prepare_variable_name(frame, node);
    case NODE_ELEMENT:
        return prepare_place(frame, node->base) && (!node->offset || evaluate(frame, node->offset));
    case NODE_PROPERTY:
        return prepare_place(frame, node->base) && prepare_name(frame, node, node->member);
    case NODE_STATIC_PROPERTY:
        return prepare_static_property(frame, node);
    default:
        return evaluate(frame, node);
    }
}

/* Those of the last step alone: the `[k]` or `->p`, and the value that it is taken of. */
static void release_operands(Frame *frame, const Node *node) {
    if (node_has_base(node)) {
        release(frame, node->offset);
        release(frame, node->base);
    } else if (node->kind == NODE_NAMED_VARIABLE) {
        release(frame, node->operand);
    } else if (node->kind == NODE_STATIC_PROPERTY) {
        release(frame, node->member);
        ZVAL_UNDEF(class_temporary(frame, node));
    }
    if (node_has_name(node)) {
        clear_temporary(name_temporary(frame, node));
    }
}

void release_place(Frame *frame, const Node *node) {
    if (node_has_base(node)) {
        release_place(frame, node->base);
    }
    release_operands(frame, node);
}

static zval *require_this(const Frame *frame) {
    if (!frame_this(frame)) {
        zend_throw_error(NULL, "Using $this when not in object context");
        return NULL;
    }
    return &frame->data->This;
}

static Frame *home_of(Frame *frame, const Node *variable) {
    return node_has(variable, IS_GLOBAL) ? NULL : frame;
}

static Place fetch_static(Frame *frame, const Node *node, Access access) {
    zend_class_entry *ce = place_class(frame, node);
    if (!ce) {
        return (Place){0};
    }
    zend_string *name = place_name(frame, node);
    Place place = fetch_static_property(frame, ce, name, access);
    zend_string_release(name);
    return place;
}

/* Reading */

static void read_named_variable(Frame *frame, const Node *node, Access access, zval *result) {
    zend_string *name = place_name(frame, node);
    const zval *variable = frame_this(frame) && zend_string_equals_literal(name, "this")
                               ? &frame->data->This
                               : find_variable(home_of(frame, node), name);
    if (variable && !Z_ISUNDEF_P(variable)) {
        ZVAL_COPY_DEREF(result, variable);
    } else if (access == ACCESS_READ) {
        warn_of_undefined(name, node_has(node, IS_GLOBAL));
    }
    zend_string_release(name);
}

/* The value that `node` takes an element or property of, borrowed. `$this->` takes no count. */
static zval *read_base(Frame *frame, const Node *node, Access access) {
    Node *base = node->base;
    if (base->kind == NODE_THIS) {
        return require_this(frame);
    }
    if (!read_place(frame, base, access)) {
        return NULL;
    }
    frame->line = node->line;
    return access == ACCESS_TEST && Z_ISUNDEF_P(operand(frame, base)) ? borrowed_null()
                                                                      : value_of(frame, base);
}

static void read_member(Frame *frame, const Node *node, Access access, zval *result) {
    if (!node->offset) {
        zend_throw_error(NULL, "Cannot use [] for reading");
        return;
    }
    zval *container = read_base(frame, node, access);
    if (!container) {
        return;
    }
    if (node->kind == NODE_PROPERTY) {
        zend_string *name = place_name(frame, node);
        read_property(container, name, access, result);
        zend_string_release(name);
    } else if (Z_TYPE_P(container) == IS_OBJECT && node_has(node, IS_IN_CONSTANT)) {
        zend_throw_error(NULL, "Cannot use [] on objects in constant expression");
    } else {
        read_element(container, value_of(frame, node->offset), access, result);
    }
    if (!node_has(node,
                  IS_READ_TWICE)) { /* In `f()[0][1]`, f()'s result goes before [1] is read. */
        release_operands(frame, node);
    } else if (node_is_place(node->base)) {
        release(frame, node->base);
    }
}

static void copy_if_found(zval *result, const zval *value) {
    if (value && !Z_ISUNDEF_P(value)) {
        ZVAL_COPY_DEREF(result, value);
    }
}

bool read_place(Frame *frame, Node *node, Access access) {
    if (!node_is_place(node) || node->kind == NODE_VARIABLE) {
        return true;
    }
    zval *result = temporary(frame, node);
    frame->line = node->line;
    ZVAL_NULL(result);
    switch (node->kind) {
    case NODE_THIS:
        copy_if_found(result, require_this(frame));
        break;
    case NODE_GLOBALS:
        copy_globals(result);
        break;
    case NODE_NAMED_VARIABLE:
        read_named_variable(frame, node, access, result);
        break;
    case NODE_STATIC_PROPERTY:
        copy_if_found(result, fetch_static(frame, node, access).slot);
        break;
    default:
        read_member(frame, node, access, result);
    }
    return is_running();
}

bool evaluate_place(Frame *frame, Node *node, Access access) {
    if (prepare_place(frame, node)) {
        read_place(frame, node, access);
        release_place(frame, node);
    }
    return is_running();
}

zval *evaluate_quietly(Frame *frame, Node *node) {
    if (!evaluate_place(frame, node, ACCESS_TEST)) {
        return NULL;
    }
    zval *value = operand(frame, node);
    return Z_ISUNDEF_P(value) ? borrowed_null() : value_of(frame, node);
}

static bool test_member(Frame *frame, Node *node, bool wants_truth) {
    zval *container = prepare_place(frame, node) ? read_base(frame, node, ACCESS_TEST) : NULL;
    bool answer = false;
    if (!container) {
        return false;
    }
    if (node->kind == NODE_PROPERTY) {
        zend_string *name = place_name(frame, node);
        answer = has_property(container, name, wants_truth);
        zend_string_release(name);
    } else {
        answer = has_element(container, value_of(frame, node->offset), wants_truth);
    }
    release_place(frame, node);
    return answer;
}

static bool test_named_variable(Frame *frame, Node *node, bool wants_truth) {
    if (!prepare_place(frame, node)) {
        return false;
    }
    zend_string *name = place_name(frame, node);
    const zval *variable = find_variable(home_of(frame, node), name);
    bool answer = variable && !Z_ISUNDEF_P(variable) && passes_test(variable, wants_truth);
    zend_string_release(name);
    release_place(frame, node);
    return answer;
}

static bool test_place(Frame *frame, Node *node, bool wants_truth) {
    if (node_has_base(node)) {
        return test_member(frame, node, wants_truth);
    }
    if (node->kind == NODE_THIS || node->kind == NODE_GLOBALS) {
        return node->kind == NODE_GLOBALS || frame_this(frame);
    }
    if (node->kind == NODE_NAMED_VARIABLE) {
        return test_named_variable(frame, node, wants_truth);
    }
    const zval *value = evaluate_quietly(frame, node);
    bool answer = value && passes_test(value, wants_truth);
    release(frame, node);
    return answer;
}

bool evaluate_isset(Frame *frame, Node *node) {
    bool is_empty = node->kind == NODE_EMPTY;
    ZVAL_BOOL(temporary(frame, node), test_place(frame, node->operand, is_empty) != is_empty);
    return is_running();
}

/* Writing */

static zval *fetch_variable(const Frame *frame, Node *variable, Access access) {
    zval *slot = operand(frame, variable);
    if (Z_ISUNDEF_P(slot) && access != ACCESS_WRITE) {
        warn_of_undefined(variable->name, false);
    }
    return slot;
}

static zval *fetch_named_variable(Frame *frame, const Node *node, Access access) {
    zend_string *name = place_name(frame, node);
    zval *slot = NULL;
    if (zend_string_equals_literal(name, "this")) {
        zend_throw_error(NULL,
                         access == ACCESS_UNSET ? "Cannot unset $this" : "Cannot re-assign $this");
    } else {
        slot = find_variable(home_of(frame, node), name);
        if ((!slot || Z_ISUNDEF_P(slot)) && access == ACCESS_UPDATE) {
            warn_of_undefined(name, node_has(node, IS_GLOBAL));
        }
        if (!slot || Z_ISUNDEF_P(slot)) {
            slot = access == ACCESS_UNSET ? borrowed_null()
                                          : make_variable(home_of(frame, node), name);
            ZVAL_NULL(slot);
        }
    }
    zend_string_release(name);
    return slot;
}

zval *fetch_object(Frame *frame, const Node *property, Access access) {
    zval *container = property->base->kind == NODE_THIS
                          ? require_this(frame)
                          : fetch_place(frame, property->base, access, FOR_PROPERTY).slot;
    frame->line = property->line;
    if (container) {
        ZVAL_DEREF(container);
    }
    return container;
}

static Place fetch_member(Frame *frame, Node *node, Access access, Purpose purpose) {
    frame->line = node->line;
    if (node->kind == NODE_ELEMENT) {
        Place container = fetch_place(frame, node->base, access, FOR_ELEMENT);
        frame->line = node->line;
        return (Place){
            container.slot ? fetch_element(frame, container, node->offset, access, purpose) : NULL,
            NULL};
    }
    zval *container = fetch_object(frame, node, access);
    if (!container) {
        return (Place){0};
    }
    zend_string *name = place_name(frame, node);
    Place place = fetch_property(container, name, access, purpose, temporary(frame, node));
    zend_string_release(name);
    return place;
}

Place fetch_place(Frame *frame, Node *node, Access access, Purpose purpose) {
    Place place = {0};
    switch (node->kind) {
    case NODE_VARIABLE:
        place.slot = fetch_variable(frame, node, access);
        break;
    case NODE_THIS:
    case NODE_GLOBALS:
        release(frame, node);
        place.slot = read_place(frame, node, ACCESS_READ) ? temporary(frame, node) : NULL;
        break;
    case NODE_NAMED_VARIABLE:
        place.slot = fetch_named_variable(frame, node, access);
        break;
    case NODE_ELEMENT:
    case NODE_PROPERTY:
        return fetch_member(frame, node, access, purpose);
    case NODE_STATIC_PROPERTY:
        return fetch_static(frame, node, access);
    default:
        if (node_is_call(node) || node->kind == NODE_NEW || node->kind == NODE_BIND) {
            place.slot = temporary(frame, node);
        } else {
            zend_throw_error(NULL, "Cannot use temporary expression in write context");
        }
    }
    return place;
}

bool may_refer_to(Place place) {
    if (place.typed) {
        runtime_refuse("a reference to a typed property is");
    }
    return !place.typed;
}

bool evaluate_reference(Frame *frame, Node *node, zval *to, bool gets_name) {
    if (!prepare_place(frame, node)) {
        return false;
    }
    Place place = fetch_place(frame, node, ACCESS_WRITE, FOR_REFERENCE);
    if (!place.slot || ((gets_name || Z_ISUNDEF_P(place.slot)) && !may_refer_to(place))) {
        return false;
    }
    zval reference;
    share_reference(&reference, place.slot);
    if (has_temporary(node)) { /* The operands' destructors find the reference in the frame. */
        rebind(temporary(frame, node), &reference);
        release_place(frame, node);
        if (!is_running()) {
            return false;
        }
        reference = *temporary(frame, node);
        ZVAL_UNDEF(temporary(frame, node));
    }
    ZVAL_COPY_VALUE(to, &reference);
    return true;
}

static void unset_named_variable(Frame *frame, const Node *node) {
    zend_string *name = place_name(frame, node);
    unset_variable(home_of(frame, node), name);
    zend_string_release(name);
}

static void unset_offset(Frame *frame, const Node *node) {
    zval *container = fetch_place(frame, node->base, ACCESS_UNSET, FOR_ELEMENT).slot;
    if (container) {
        unset_element(container, value_of(frame, node->offset));
    }
}

static void unset_property(Frame *frame, const Node *node) {
    zval *container = node->base->kind == NODE_VARIABLE ? operand(frame, node->base)
                                                        : fetch_object(frame, node, ACCESS_UNSET);
    if (!container) {
        return;
    }
    ZVAL_DEREF(container);
    zend_string *name = place_name(frame, node);
    if (Z_TYPE_P(container) == IS_OBJECT) {
        Z_OBJ_HT_P(container)->unset_property(Z_OBJ_P(container), name, NULL);
    }
    zend_string_release(name);
}

static void refuse_to_unset_static(Frame *frame, const Node *node) {
    const zend_class_entry *ce = place_class(frame, node);
    if (ce) {
        zend_string *name = place_name(frame, node);
        zend_throw_error(NULL, "Attempt to unset static property %s::$%s", ZSTR_VAL(ce->name),
                         ZSTR_VAL(name));
        zend_string_release(name);
    }
}

bool unset_place(Frame *frame, Node *node) {
    if (!prepare_place(frame, node)) {
        return false;
    }
    frame->line = node->line;
    switch (node->kind) {
    case NODE_VARIABLE:
        clear(operand(frame, node));
        break;
    case NODE_NAMED_VARIABLE:
        unset_named_variable(frame, node);
        break;
    case NODE_ELEMENT:
        unset_offset(frame, node);
        break;
    case NODE_PROPERTY:
        unset_property(frame, node);
        break;
    default:
        refuse_to_unset_static(frame, node);
    }
    release_place(frame, node);
    return is_running();
}
