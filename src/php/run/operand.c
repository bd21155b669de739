/* Reading results, giving them up, and the two ways to write a zval. */
#include "php/run/machine.h"

zval *operand(const Frame *frame, Node *node) {
    if (node->kind == NODE_LITERAL) {
        return &node->value;
    }
    return node->kind == NODE_VARIABLE ? &frame->variables[node->slot] : temporary(frame, node);
}

zval *value_of(const Frame *frame, Node *node) {
    zval *value = operand(frame, node);
    if (Z_ISUNDEF_P(value)) {
        warn_of_undefined(node->name, false);
        return borrowed_null();
    }
    ZVAL_DEREF(value);
    return value;
}

void take(const Frame *frame, Node *node, zval *to) {
    if (!has_temporary(node)) {
        ZVAL_COPY(to, value_of(frame, node));
        return;
    }
    zval *from = temporary(frame, node);
    if (Z_ISREF_P(from)) {
        ZVAL_COPY(to, Z_REFVAL_P(from));
        clear_temporary(from);
    } else {
        ZVAL_COPY_VALUE(to, from);
        ZVAL_UNDEF(from);
    }
}

void release(const Frame *frame, const Node *node) {
    if (node && has_temporary(node)) {
        clear_temporary(temporary(frame, node));
    }
}

void clear(zval *slot) {
    zval old = *slot;
    ZVAL_UNDEF(slot);
    zval_ptr_dtor(&old);
}

void clear_temporary(zval *slot) {
    zval old = *slot;
    ZVAL_UNDEF(slot);
    if (Z_REFCOUNTED(old)) {
        zval_ptr_dtor_nogc(&old);
    }
}

void release_temporaries(Frame *frame, uint32_t first) {
    for (uint32_t slot = first; slot < frame->routine->temporary_count; slot++) {
        clear_temporary(&frame->temporaries[slot]);
    }
}

void share_reference(zval *to, zval *slot) {
    if (Z_ISUNDEF_P(slot)) {
        ZVAL_NULL(slot);
    }
    ZVAL_MAKE_REF(slot);
    ZVAL_COPY(to, slot);
}

/* The old value goes last: its destructor may change anything, `slot` included. */
void store(zval *slot, zval *value, zval *result) {
    ZVAL_DEREF(slot);
    zval old = *slot;
    ZVAL_COPY_VALUE(slot, value);
    ZVAL_UNDEF(value);
    if (result) {
        ZVAL_COPY(result, slot);
    }
    if (Z_REFCOUNTED(old)) {
        zval_ptr_dtor(&old);
    }
}

void rebind(zval *slot, zval *reference) {
    zval old = *slot;
    ZVAL_COPY_VALUE(slot, reference);
    ZVAL_UNDEF(reference);
    zval_ptr_dtor(&old);
}
