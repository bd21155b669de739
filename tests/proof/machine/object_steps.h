/* Steps on objects, closures, resources and the collector. */
#ifndef MACHINE_OBJECT_STEPS_H
#define MACHINE_OBJECT_STEPS_H

#include "values.h"

static bool has_properties(const zval *value) {
    return value && Z_TYPE_P(value) == IS_OBJECT &&
           instanceof_function(Z_OBJCE_P(value), zend_standard_class_def);
}

static const char *any_property(void) {
    static const char *const names[] = {"left", "right", "left", "right", "up", "down", "5"};
    return names[below(COUNT_OF(names))];
}

/* Where `object` can hold a value, borrowed; or NULL. */
static zval *any_place_in(zval *object) {
    if (!has_properties(object)) {
        bool is_box = object && Z_OBJCE_P(object) == machine.box_ce;
        return is_box ? &box_of(Z_OBJ_P(object))->content : NULL;
    }
    const char *text = any_property();
    zend_string *name = zend_string_init(text, strlen(text), false);
    zval *place = Z_OBJ_HT_P(object)->get_property_ptr_ptr(Z_OBJ_P(object), name, BP_VAR_W, NULL);
    zend_string_release(name);
    if (Z_ISUNDEF_P(place)) {
        ZVAL_NULL(place);
    }
    return place;
}

static void step_write_property(void) {
    zval value, *object = any_of_type(IS_OBJECT);
    if (has_properties(object)) {
        any_value(&value);
        add_property_zval(object, any_property(), &value);
        zval_ptr_dtor(&value);
    }
}

/* Unlike a write, this moves the value in, so the value does not become a possible root. */
static void step_move_into_object(void) {
    zval value;
    if (one_in(4)) {
        any_reference(&value);
    } else {
        any_value(&value);
    }
    zval *place = any_place_in(any_of_type(IS_OBJECT));
    if (place) {
        replace(place, &value);
    } else {
        zval_ptr_dtor(&value);
    }
}

static void step_read_property(void) {
    zval value, *place = any_place_in(any_of_type(IS_OBJECT));
    if (place) {
        ZVAL_COPY_DEREF(&value, place);
        assign_to_any_variable(&value);
    }
}

static void step_unset_property(void) {
    zval *object = any_of_type(IS_OBJECT);
    if (has_properties(object)) {
        const char *name = any_property();
        zend_unset_property(Z_OBJCE_P(object), Z_OBJ_P(object), name, strlen(name));
    }
}

static void step_build_property_table(void) {
    zval *object = any_of_type(IS_OBJECT);
    if (has_properties(object)) {
        observe_table(Z_OBJPROP_P(object), 0);
    }
}

static void step_clone(void) {
    zval copy, *object = any_of_type(IS_OBJECT);
    if (object && Z_OBJ_HT_P(object)->clone_obj) {
        ZVAL_OBJ(&copy, Z_OBJ_HT_P(object)->clone_obj(Z_OBJ_P(object)));
        assign_to_any_variable(&copy);
    }
}

/* Both engines can lose a cycle of arrays and references in a table that an object has shared. */
static void separate_if_it_could_cycle(zval *array) {
    bool could_cycle = false;
    zval *element;
    ZEND_HASH_FOREACH_VAL(Z_ARR_P(array), element) {
        could_cycle |= Z_ISREF_P(element) || Z_TYPE_P(element) == IS_ARRAY;
    }
    ZEND_HASH_FOREACH_END();
    if (could_cycle) {
        separated(array);
    }
}

static void step_cast(void) {
    zval value, *source = dereferenced(any_variable());
    if (Z_TYPE_P(source) == IS_ARRAY) {
        steadied(Z_ARR_P(source));
        ZVAL_COPY(&value, source);
        separate_if_it_could_cycle(&value);
        begin_fragile(); /* A collection in here would come before PHP picks the handle. */
        convert_to_object(&value);
        end_fragile();
    } else if (has_properties(source)) {
        ZVAL_COPY(&value, source);
        convert_to_array(&value);
        separate_if_it_could_cycle(&value);
    } else {
        return;
    }
    assign_to_any_variable(&value);
}

/* `closure` receives an owned closure whose `$this` is `node`. */
static void bind_closure(zval *closure, zval *node) {
    zend_class_entry *ce = machine.node_ce;
    zend_function *method = zend_hash_str_find_ptr(&ce->function_table, ZEND_STRL("__invoke"));
    zend_create_closure(closure, method, ce, ce, node);
}

static void step_make_closure(void) {
    zval closure, *object = any_of_type(IS_OBJECT);
    if (object && Z_OBJCE_P(object) == machine.node_ce) {
        bind_closure(&closure, object);
        assign_to_any_variable(&closure);
    }
}

static void keep_result(zval *result) {
    if (!Z_ISUNDEF_P(result)) {
        assign_to_any_variable(result);
    }
}

static void step_call(void) {
    zval callable, argument, result, *object = any_of_type(IS_OBJECT);
    if (!object || !zend_is_callable(object, 0, NULL)) {
        return;
    }
    ZVAL_COPY_VALUE(&callable, object);
    if (!machine.unruly) {
        Z_ADDREF(callable);
    }
    any_value(&argument);
    call_user_function(NULL, NULL, &callable, &result, 1, &argument);
    zval_ptr_dtor(&argument);
    if (!machine.unruly) {
        zval_ptr_dtor(&callable);
    }
    keep_result(&result);
}

/* Makes a weak reference to an object, or follows one. */
static void step_weak_reference(void) {
    zval name, result, *object = any_of_type(IS_OBJECT);
    if (!object) {
        return;
    }
    if (zend_string_equals_literal(Z_OBJCE_P(object)->name, "WeakReference")) {
        ZVAL_STRING(&name, "get");
        call_user_function(NULL, object, &name, &result, 0, NULL);
    } else {
        ZVAL_STRING(&name, "WeakReference::create");
        call_user_function(NULL, NULL, &name, &result, 1, object);
    }
    zval_ptr_dtor(&name);
    keep_result(&result);
}

static void step_make_partial(void) {
#ifndef CASE_ON_PHP
    zval argument, partial, *object = machine.unruly ? any_of_type(IS_OBJECT) : NULL;
    if (object && zend_is_callable(object, 0, NULL)) {
        any_value(&argument);
        mzv_cufp(&partial, object, below(2), &argument, NULL);
        zval_ptr_dtor(&argument);
        keep_result(&partial);
    }
#endif
}

static void step_resource(void) {
    zval value, *existing = any_of_type(IS_RESOURCE);
    if (existing && one_in(3)) {
        zend_list_close(Z_RES_P(existing));
        return;
    }
    void *serial = (void *)(uintptr_t)++machine.resources_made;
    ZVAL_RES(&value, zend_register_resource(serial, machine.resource_type));
    assign_to_any_variable(&value);
}

static void step_collect(void) { observe("collected", (uint64_t)gc_collect_cycles()); }

/* Enough dead cycles that a few of these steps fill the root buffer. */
static void step_litter(void) {
    for (uint32_t left = one_in(8) && !machine.script ? below(6000) : 0; left > 0; left--) {
        zval pair;
        object_init_ex(&pair, machine.pair_ce);
        ZVAL_COPY(&Z_OBJ(pair)->properties_table[0], &pair);
        zval_ptr_dtor(&pair);
    }
}

#endif
