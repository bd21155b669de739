/*
 * `foreach`. The loop's temporary holds what it walks, and that explains its behaviour:
 *
 *   by value       a count of the array    a write copies it, so the loop sees no change
 *   by reference   a reference to it       the loop sees every change, through an iterator
 *   an object      a count of the object   the same, for the properties that are visible
 */
#include "php/run/evaluate.h"

typedef struct {
    Frame *frame;
    Node *node;
    zval *subject;
    bool is_by_reference;
    bool has_iterator;
    uint32_t iterator;
    HashPosition position;
} Loop;

/* A clone or a cast can share an object's table. */
static HashTable *own_properties(zend_object *object) {
    HashTable *table = object->handlers->get_properties(object);
    if (table == object->properties && GC_REFCOUNT(table) > 1) {
        table = object->properties = mzv_trade_for_copy(table);
    }
    return table;
}

static bool is_iterable(const zval *value) {
    if (Z_TYPE_P(value) != IS_ARRAY && Z_TYPE_P(value) != IS_OBJECT) {
        zend_error(E_WARNING, "foreach() argument must be of type array|object, %s given",
                   zend_zval_value_name(value));
        return false;
    }
    return true;
}

static bool hold_subject(const Loop *loop) {
    Frame *frame = loop->frame;
    Node *source = loop->node->operand;
    if (source->kind == NODE_VARIABLE && !is_iterable(value_of(frame, source))) {
        return false;
    }
    if (node_has(loop->node, IS_BY_REFERENCE)) {
        return evaluate_reference(frame, source, loop->subject, false);
    }
    if (!evaluate(frame, source)) {
        return false;
    }
    if (loop->is_by_reference && node_is_call(source)) {
        rebind(loop->subject, temporary(frame, source));
    } else {
        take(frame, source, loop->subject);
    }
    if (loop->is_by_reference) {
        ZVAL_MAKE_REF(loop->subject);
    }
    return true;
}

static zval *subject_value(const Loop *loop) {
    zval *value = loop->subject;
    ZVAL_DEREF(value);
    return value;
}

static bool start(Loop *loop) {
    if (!hold_subject(loop)) {
        return false;
    }
    loop->frame->line = loop->node->line;
    if (!is_iterable(subject_value(loop))) {
        return false;
    }
    zval *value = subject_value(loop);
    if (Z_TYPE_P(value) == IS_OBJECT) {
        loop->iterator = zend_hash_iterator_add(own_properties(Z_OBJ_P(value)), 0);
    } else if (loop->is_by_reference) {
        SEPARATE_ARRAY(value);
        loop->iterator = zend_hash_iterator_add(Z_ARR_P(value), 0);
    }
    loop->has_iterator = Z_TYPE_P(value) == IS_OBJECT || loop->is_by_reference;
    return true;
}

/* The table to walk now, with the loop's position in it; NULL if the subject is none any more. */
static HashTable *resume(Loop *loop) {
    zval *value = subject_value(loop);
    if (!is_iterable(value)) {
        return NULL;
    }
    if (Z_TYPE_P(value) == IS_OBJECT) {
        loop->position = zend_hash_iterator_pos(loop->iterator, Z_OBJPROP_P(value));
    } else if (loop->has_iterator) {
        loop->position = zend_hash_iterator_pos_ex(loop->iterator, value);
    }
    HashTable *table = HASH_OF(value);
    if (loop->is_by_reference && GC_REFCOUNT(table) > 1) {
        HT_ALLOW_COW_VIOLATION(table); /* PHP does not separate a table that the body has shared. */
    }
    return table;
}

/* The value at `position`; no slot if there is none, or if it is a hidden property. */
static Place element_at(const Loop *loop, const HashTable *table, HashPosition position) {
    const zval *subject = subject_value(loop);
    zval *slot = HT_IS_PACKED(table) ? &table->arPacked[position] : &table->arData[position].val;
    bool is_declared = Z_TYPE_P(slot) == IS_INDIRECT;
    ZVAL_DEINDIRECT(slot);
    if (Z_ISUNDEF_P(slot)) {
        return (Place){0};
    }
    if (Z_TYPE_P(subject) == IS_ARRAY || HT_IS_PACKED(table) || !table->arData[position].key) {
        return (Place){slot, NULL};
    }
    zend_object *object = Z_OBJ_P(subject);
    if (zend_check_property_access(object, table->arData[position].key, !is_declared) != SUCCESS) {
        return (Place){0};
    }
    const zend_property_info *info =
        is_declared ? zend_get_property_info_for_slot(object, slot) : NULL;
    return (Place){slot, info && info->mzv_type_name ? info : NULL};
}

static void fetch_key(const Loop *loop, const HashTable *table, HashPosition position) {
    zval *key = temporary(loop->frame, loop->node->key);
    zend_hash_get_current_key_zval_ex(table, key, &position);
    if (Z_TYPE_P(subject_value(loop)) == IS_OBJECT && Z_TYPE_P(key) == IS_STRING &&
        Z_STRVAL_P(key)[0] == '\0') {
        const char *class_name = NULL;
        const char *name = NULL;
        size_t length = 0;
        zval plain;
        zend_unmangle_property_name_ex(Z_STR_P(key), &class_name, &name, &length);
        ZVAL_STRINGL(&plain, name, length);
        store(key, &plain, NULL);
    }
}

/* Assigns the next element to the loop's variables. False at the end too. */
static bool advance(Loop *loop) {
    Frame *frame = loop->frame;
    Node *node = loop->node;
    const HashTable *table = resume(loop);
    Place element = {0};
    while (table && !element.slot && loop->position < table->nNumUsed) {
        element = element_at(loop, table, loop->position++);
    }
    if (!element.slot || (loop->is_by_reference && !may_refer_to(element))) {
        return false;
    }
    if (loop->has_iterator) {
        mzv_hash_iterator_seek(loop->iterator, loop->position);
    }
    if (node->key) {
        fetch_key(loop, table, loop->position - 1);
    }
    if (loop->is_by_reference) {
        share_reference(temporary(frame, node->element), element.slot);
    } else if (node->element->operand->kind == NODE_VARIABLE) {
        ZVAL_COPY_DEREF(temporary(frame, node->element), element.slot);
    } else { /* On the way to any other target, PHP holds the reference itself. */
        ZVAL_COPY(temporary(frame, node->element), element.slot);
    }
    return assign_item(frame, node->element) && (!node->key || assign_item(frame, node->key));
}

/* After an exception, whoever stops it releases the subject. */
static void finish(Loop *loop) {
    if (loop->has_iterator) {
        zend_hash_iterator_del(loop->iterator);
        loop->has_iterator = false;
    }
    Z_EXTRA_P(loop->subject) = 0;
    if (is_running()) {
        release(loop->frame, loop->node);
    }
}

static bool step(Loop *loop, bool is_first) {
    if (!begin_step(loop->frame, loop->node)) {
        return false;
    }
    loop->frame->line = loop->node->line;
    bool has_element = (!is_first || start(loop)) && advance(loop);
    if (!has_element && is_running()) {
        finish(loop); /* So that this step shows it, and not the next statement. */
    }
    end_step(loop->node);
    return has_element;
}

Flow execute_foreach(Frame *frame, Node *node) {
    Loop loop = {.frame = frame,
                 .node = node,
                 .subject = temporary(frame, node),
                 .is_by_reference = node_has(node->element, IS_BY_REFERENCE)};
    Flow flow = FLOW_ON;
    Z_EXTRA_P(loop.subject) = node->range.line; /* so that a picture can name the holder */
    for (bool is_first = true; step(&loop, is_first) && run_loop_body(frame, node->body, &flow);) {
        is_first = false;
    }
    finish(&loop);
    return flow_unless_thrown(flow);
}
