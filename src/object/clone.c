/* `clone` is shallow: the copy shares each value, so an object inside is the same object. */
#include "object/hooks.h"
#include "object/property_table.h"
#include "value/guard.h"

#include <minizval/frame.h>

static void copy_slots(zend_object *copy, const zend_object *original) {
    for (int slot = 0; slot < original->ce->default_properties_count; slot++) {
        zval old = copy->properties_table[slot];
        ZVAL_COPY_VALUE(&copy->properties_table[slot], &original->properties_table[slot]);
        zval_add_ref(&copy->properties_table[slot]);
        zval_ptr_dtor(&old);
    }
}

/* Such a table holds values only, so copy-on-write can do the copying later. */
static bool can_share_table(const zend_object *copy, const zend_object *original) {
    return original->ce->default_properties_count == 0 && !original->ce->clone &&
           original->handlers == &std_object_handlers && !copy->properties;
}

static void copy_properties(zend_object *copy, const zend_object *original) {
    copy_slots(copy, original);
    HashTable *properties = original->properties;
    if (properties && can_share_table(copy, original)) {
        GC_TRY_ADDREF(properties);
        copy->properties = properties;
    } else if (properties && zend_hash_num_elements(properties) > 0) {
        mzv_share_dynamic_properties(mzv_writable_properties(copy), properties);
    }
}

static void call_clone_method(zend_object *copy, const zend_object *original) {
    if (original->ce->clone && !EG(exception)) {
        /* No count for `$this`: the caller's is one that the method cannot reach. */
        zend_execute_data frame = {.func = original->ce->clone, .mzv_called_scope = copy->ce};
        zval result;
        ZVAL_OBJ(&frame.This, copy);
        mzv_invoke(&frame, &result);
        zval_ptr_dtor(&result);
    }
}

void zend_objects_clone_members(zend_object *copy, zend_object *original) {
    copy_properties(copy, original);
    call_clone_method(copy, original);
}

/* A copy that was never finished is never destructed. */
static void abandon_copy(void *copy) {
    GC_ADD_FLAGS((zend_object *)copy, IS_OBJ_DESTRUCTOR_CALLED);
    mzv_release_abandoned(copy);
}

zend_object *zend_objects_clone_obj(zend_object *original) {
    zend_object *copy = zend_objects_new(MZV_LIVE(original)->ce);
    mzv_cleanup cleanup;
    mzv_cleanup_push(&cleanup, abandon_copy, copy);
    copy_properties(copy, original);
    mzv_cleanup_pop(&cleanup);
    call_clone_method(copy, original);
    return copy;
}
