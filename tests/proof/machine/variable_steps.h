/* Steps on whole variables, and on values of any type. */
#ifndef MACHINE_VARIABLE_STEPS_H
#define MACHINE_VARIABLE_STEPS_H

#include "object_steps.h"

static void assign_new(void (*make)(zval *value)) {
    zval value;
    make(&value);
    assign_to_any_variable(&value);
}

static void step_assign(void) { assign_new(any_value); }
static void step_new_array(void) { assign_new(new_array); }
static void step_new_object(void) { assign_new(new_object); }

static void step_bind(void) {
    zval reference;
    any_reference(&reference);
    replace(any_variable(), &reference);
}

static void step_unset(void) {
    zval null;
    ZVAL_NULL(&null);
    replace(any_variable(), &null);
}

static void step_append_text(void) {
    zval suffix, *text = any_of_type(IS_STRING);
    if (text && Z_STRLEN_P(text) < 200) {
        new_scalar(&suffix);
        concat_function(text, text, &suffix);
        zval_ptr_dtor(&suffix);
    }
}

static void wrap_in_array(zval *value) {
    zval array, sibling;
    array_init(&array);
    for (uint32_t i = 0, own = below(2); i < 2; i++) {
        if (i == own) {
            add_next_index_zval(&array, value);
        } else if (one_in(4)) {
            any_value(&sibling);
            add_next_index_zval(&array, &sibling);
        }
    }
    ZVAL_COPY_VALUE(value, &array);
}

static void wrap_in_object(zval *value) {
    zval object;
    new_object(&object);
    replace(any_place_in(&object), value);
    if (Z_OBJCE(object) == machine.node_ce && one_in(3)) {
        bind_closure(value, &object);
        Z_DELREF(object);
    } else {
        ZVAL_COPY_VALUE(value, &object);
    }
}

/* Buries a value deeper than release recurses, so that its end is run from the heap's stack. */
static void step_bury(void) {
    zval value;
    any_value(&value);
    for (uint32_t levels = below(160); levels > 0; levels--) {
        if (one_in(4)) {
            ZVAL_MAKE_REF(&value);
        }
        if (one_in(3)) {
            wrap_in_object(&value);
        } else {
            wrap_in_array(&value);
        }
    }
    assign_to_any_variable(&value);
}

/* Takes from `budget` for each value that a dump would visit; a cycle uses all of it. */
static bool fits_budget(zval *value, int *budget) {
    ZVAL_DEINDIRECT(value);
    ZVAL_DEREF(value);
    HashTable *table = Z_TYPE_P(value) == IS_ARRAY ? Z_ARR_P(value) : NULL;
    bool fits = --*budget > 0;
    if (has_properties(value)) {
        table = Z_OBJ_P(value)->properties;
        for (int slot = 0; !table && slot < Z_OBJCE_P(value)->default_properties_count; slot++) {
            fits = fits && fits_budget(&Z_OBJ_P(value)->properties_table[slot], budget);
        }
    } else if (Z_TYPE_P(value) == IS_OBJECT || Z_TYPE_P(value) == IS_RESOURCE) {
        return false; /* A resource's id differs between the engines, and may be inside. */
    }
    if (table) {
        ZEND_HASH_FOREACH_VAL(table, value) { fits = fits && fits_budget(value, budget); }
        ZEND_HASH_FOREACH_END();
    }
    return fits;
}

static zval *any_small_value(void) {
    int budget = 200;
    zval *value = dereferenced(any_variable());
    return fits_budget(value, &budget) ? value : NULL;
}

static void step_compare(void) {
    zval *left = any_small_value();
    zval *right = any_small_value();
    if (left && right) {
        observe("identical", zend_is_identical(left, right));
        observe("order", (uint64_t)zend_compare(left, right));
    }
}

static void step_print(void) {
    zval *value = any_small_value();
    if (value) {
        zend_string *text = zend_print_zval_r_to_str(value, 0);
        observe_text("printed", text);
        zend_string_release(text);
    }
}

static void step_unite(void) {
    zval sum, *left = any_of_type(IS_ARRAY);
    zval *right = any_of_type(IS_ARRAY);
    if (left && right) {
        steadied(Z_ARR_P(left));
        add_function(&sum, left, right);
        assign_to_any_variable(&sum);
    }
}

#endif
