/* What the two engines must agree on: values, order, counts, table sizes and the collector. */
#ifndef MACHINE_OBSERVATION_H
#define MACHINE_OBSERVATION_H

#include "classes.h"

static void observe_value(zval *value, int depth);

static void observe_text(const char *what, zend_string *text) {
    uint64_t sum = ZSTR_LEN(text);
    for (size_t i = 0; i < ZSTR_LEN(text); i++) {
        sum = sum * 31 + (unsigned char)ZSTR_VAL(text)[i];
    }
    observe(what, sum);
}

static void observe_table(HashTable *table, int depth) {
    zend_ulong index;
    zend_string *key;
    zval *value;
    observe("packed", HT_IS_PACKED(table));
    observe("size", table->nTableSize);
    observe("used", table->nNumUsed);
    observe("elements", zend_hash_num_elements(table));
    observe("next index", (uint64_t)table->nNextFreeElement);
    if (depth == 0) {
        return;
    }
    int inner_depth = zend_hash_num_elements(table) > 16 ? 0 : depth - 1;
    ZEND_HASH_FOREACH_KEY_VAL(table, index, key, value) {
        observe(key ? "key hash" : "index", index);
        observe("key count", key ? zend_string_refcount(key) : 0);
        observe_value(value, inner_depth);
    }
    ZEND_HASH_FOREACH_END();
}

static void observe_object(zend_object *object, int depth) {
    observe("handle", object->handle);
    if (depth == 0) {
        return;
    }
    for (int slot = 0; slot < object->ce->default_properties_count; slot++) {
        observe_value(&object->properties_table[slot], depth - 1);
    }
    if (object->ce == machine.box_ce) {
        observe_value(&box_of(object)->content, depth - 1);
    }
    if (object->properties) {
        observe("property table count", GC_REFCOUNT(object->properties));
        observe_table(object->properties, depth);
    }
}

static void observe_value(zval *value, int depth) {
    observe("type", Z_TYPE_INFO_P(value));
    if (Z_REFCOUNTED_P(value)) {
        observe("count", Z_REFCOUNT_P(value));
        observe("buffered", GC_INFO(Z_COUNTED_P(value)) != 0);
    }
    switch (Z_TYPE_P(value)) {
    case IS_LONG:
    case IS_DOUBLE:
        observe("bits", (uint64_t)value->value.lval);
        break;
    case IS_STRING:
        observe_text("text", Z_STR_P(value));
        break;
    case IS_ARRAY:
        observe_table(Z_ARR_P(value), depth);
        break;
    case IS_OBJECT:
        observe_object(Z_OBJ_P(value), depth);
        break;
    case IS_REFERENCE:
        observe_value(Z_REFVAL_P(value), depth);
        break;
    default:
        break;
    }
}

static void observe_variables(int depth) {
    for (int i = 0; i < VARIABLES; i++) {
        observe_value(&machine.variables[i], depth);
    }
}

static void observe_collector(void) {
    zend_gc_status status;
    zend_gc_get_status(&status);
    observe("roots", status.num_roots);
    observe("runs", status.runs);
    observe("collected in all", status.collected);
    observe("threshold", status.threshold);
}

/* For mzv_set_diagnostic_handler(). Comparing an object with a number gives a notice. */
static inline void ignore_diagnostic(void *context, int level, const char *text, size_t length) {
    (void)context, (void)level, (void)text, (void)length;
}

static void catch_exceptions(void) {
    while (EG(exception)) {
        observe_text("caught", EG(exception)->ce->name);
        zend_clear_exception();
    }
}

#endif
