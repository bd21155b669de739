/*
 * How a plain PHP object behaves. Each access first asks what the name means to the running code:
 * a slot, a dynamic property, or something that it may not see.
 */
#include <minizval/standard_handlers.h>

#include "object/hooks.h"
#include "object/property_table.h"
#include "value/release.h"

#include <minizval/diagnostics.h>

static MZV_THREAD_LOCAL struct {
    int (*compare)(zval *left, zval *right);
    bool (*is_true)(const zval *value);
    zval null; /* What a missing property reads as. */
} standard;

void mzv_set_standard_compare(int (*compare)(zval *, zval *)) { standard.compare = compare; }
void mzv_set_truth_test(bool (*is_true)(const zval *value)) { standard.is_true = is_true; }

static zval *borrowed_null(void) {
    ZVAL_NULL(&standard.null);
    return &standard.null;
}

/* Returns whether the object outlived the diagnostic handler. */
static bool complain_of_static(zend_object *object, const zend_string *name) {
    GC_ADDREF(object);
    zend_error(E_NOTICE, "Accessing static property %s::$%s as non static",
               ZSTR_VAL(object->ce->name), ZSTR_VAL(name));
    bool is_alive = GC_REFCOUNT(object) > 1;
    mzv_release_unbuffered((zend_refcounted *)object);
    return is_alive;
}

/* The declaration whose slot `name` means: NULL if it is dynamic, or ZEND_WRONG_PROPERTY_INFO. */
static const zend_property_info *resolve(zend_object *object, zend_string *name, bool silent) {
    const zend_property_info *info = zend_get_property_info(MZV_LIVE(object)->ce, name, silent);
    bool is_static = info && info != ZEND_WRONG_PROPERTY_INFO && info->flags & ZEND_ACC_STATIC;
    if (is_static && !silent && !complain_of_static(object, name)) {
        return ZEND_WRONG_PROPERTY_INFO;
    }
    return is_static ? NULL : info;
}

/* The property's zval, or NULL if it has no value. */
static zval *find(zend_object *object, const zend_property_info *info, zend_string *name) {
    if (info) {
        zval *slot = OBJ_PROP(object, info->offset);
        return Z_ISUNDEF_P(slot) ? NULL : slot;
    }
    return object->properties ? zend_hash_find(object->properties, name) : NULL;
}

static void complain_of_missing(const zend_object *object, const zend_property_info *info,
                                const zend_string *name) {
    if (info && info->mzv_type_name) {
        zend_throw_error(NULL, "Typed property %s::$%s must not be accessed before initialization",
                         ZSTR_VAL(info->ce->name), ZSTR_VAL(name));
    } else {
        zend_error(E_WARNING, "Undefined property: %s::$%s", ZSTR_VAL(object->ce->name),
                   ZSTR_VAL(name));
    }
}

zval *zend_std_read_property(zend_object *object, zend_string *name, int type, void **cache_slot,
                             zval *scratch) {
    (void)cache_slot, (void)scratch;
    const zend_property_info *info = resolve(object, name, type == BP_VAR_IS);
    if (info == ZEND_WRONG_PROPERTY_INFO) {
        return borrowed_null();
    }
    zval *value = find(object, info, name);
    if (!value && type != BP_VAR_IS) {
        complain_of_missing(object, info, name);
    }
    return value ? value : borrowed_null();
}

/* Says what PHP says before a property is created, and returns whether to go on. A diagnostic
 * handler can run anything, so the object is held meanwhile. */
static bool may_create(zend_object *object, const zend_property_info *info, zend_string *name,
                       bool was_read) {
    const zend_class_entry *ce = object->ce;
    bool allowed = info || !(ce->ce_flags & ZEND_ACC_NO_DYNAMIC_PROPERTIES);
    bool deprecated = allowed && !info && !(ce->ce_flags & ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES);
    if (deprecated || (allowed && was_read)) {
        GC_ADDREF(object);
        if (deprecated) {
            zend_error(E_DEPRECATED, "Creation of dynamic property %s::$%s is deprecated",
                       ZSTR_VAL(ce->name), ZSTR_VAL(name));
        }
        if (was_read) {
            complain_of_missing(object, info, name);
        }
        allowed = GC_REFCOUNT(object) > 1;
        mzv_release_unbuffered((zend_refcounted *)object);
    }
    if (!allowed) {
        zend_throw_error(NULL, "Cannot create dynamic property %s::$%s", ZSTR_VAL(ce->name),
                         ZSTR_VAL(name));
    }
    return allowed && !(was_read && info && info->mzv_type_name);
}

zval *zend_std_get_property_ptr_ptr(zend_object *object, zend_string *name, int type,
                                    void **cache_slot) {
    (void)cache_slot;
    const zend_property_info *info = resolve(object, name, false);
    bool reads = type == BP_VAR_R || type == BP_VAR_RW;
    if (info == ZEND_WRONG_PROPERTY_INFO ||
        (!find(object, info, name) && !may_create(object, info, name, reads))) {
        return NULL;
    }
    if (!info) {
        return zend_hash_lookup(mzv_writable_properties(object), name);
    }
    zval *slot = OBJ_PROP(object, info->offset);
    if (Z_ISUNDEF_P(slot)) {
        ZVAL_NULL(slot);
    }
    return slot;
}

zval *zend_std_write_property(zend_object *object, zend_string *name, zval *value,
                              void **cache_slot) {
    zval incoming, old; /* `value` may lie in the property table, which is about to grow. */
    ZVAL_COPY_VALUE(&incoming, value);
    zval *target = zend_std_get_property_ptr_ptr(object, name, BP_VAR_W, cache_slot);
    if (!target) {
        return borrowed_null();
    }
    const void *holder = object;
    value = &incoming;
    if (Z_ISREF_P(target)) {
        holder = Z_REF_P(target);
        target = Z_REFVAL_P(target);
        ZVAL_DEREF(value); /* A box never holds another box. */
    }
    ZVAL_COPY_VALUE(&old, target);
    ZVAL_COPY(target, value);
    MZV_EVENT(STORE, holder, target, 0);
    zval_ptr_dtor(&old);
    return target;
}

int zend_std_has_property(zend_object *object, zend_string *name, int check, void **cache_slot) {
    (void)cache_slot;
    const zend_property_info *info = resolve(object, name, true);
    zval *value = info == ZEND_WRONG_PROPERTY_INFO ? NULL : find(object, info, name);
    if (!value || check == ZEND_PROPERTY_EXISTS) {
        return value != NULL;
    }
    ZVAL_DEREF(value);
    return check == ZEND_PROPERTY_NOT_EMPTY ? standard.is_true(value) : Z_TYPE_P(value) != IS_NULL;
}

void zend_std_unset_property(zend_object *object, zend_string *name, void **cache_slot) {
    (void)cache_slot;
    const zend_property_info *info = resolve(object, name, false);
    if (!info && object->properties) {
        zend_hash_del(mzv_writable_properties(object), name);
    } else if (info && info != ZEND_WRONG_PROPERTY_INFO) {
        zval *slot = OBJ_PROP(object, info->offset), old = *slot;
        ZVAL_UNDEF(slot);
        zval_ptr_dtor(&old);
    }
}

HashTable *zend_std_get_gc(zend_object *object, zval **table, int *count) {
    bool has_own_table = object->handlers->get_properties != zend_std_get_properties;
    HashTable *properties =
        has_own_table ? object->handlers->get_properties(object) : object->properties;
    *table = object->properties_table;
    *count = properties ? 0 : object->ce->default_properties_count;
    return properties;
}

static HashTable *get_debug_info(zend_object *object, int *is_temporary) {
    *is_temporary = 0;
    return object->handlers->get_properties(object);
}

static zend_result cast_to_string(zend_object *object, zval *result) {
    const zend_class_entry *ce = object->ce;
    zval text;
    if (!ce->__tostring || EG(exception)) {
        return FAILURE;
    }
    mzv_call_method(object, ce->__tostring, &text);
    if (Z_ISREF(text)) {
        zend_unwrap_reference(&text);
    }
    if (Z_TYPE(text) == IS_STRING) {
        ZVAL_COPY_VALUE(result, &text);
        return SUCCESS;
    }
    zval_ptr_dtor(&text);
    if (!EG(exception)) {
        zend_throw_error(NULL, "Method %s::__toString() must return a string value",
                         ZSTR_VAL(ce->name));
    }
    return FAILURE;
}

static zend_result cast_object(zend_object *object, zval *result, int type) {
    if (type == _IS_BOOL) {
        ZVAL_TRUE(result);
        return SUCCESS;
    }
    return type == IS_STRING ? cast_to_string(object, result) : FAILURE;
}

static zend_result get_closure(zend_object *object, zend_class_entry **called_scope,
                               zend_function **function, zend_object **this_object,
                               bool check_only) {
    (void)check_only;
    zend_function *invoke = object->ce->mzv_invoke_method;
    if (!invoke) {
        return FAILURE;
    }
    *called_scope = object->ce;
    *function = invoke;
    if (this_object) {
        *this_object = invoke->common.fn_flags & ZEND_ACC_STATIC ? NULL : object;
    }
    return SUCCESS;
}

static int compare(zval *left, zval *right) { return standard.compare(left, right); }

const zend_object_handlers std_object_handlers = {
    .free_obj = zend_object_std_dtor,
    .dtor_obj = zend_objects_destroy_object,
    .clone_obj = zend_objects_clone_obj,
    .read_property = zend_std_read_property,
    .write_property = zend_std_write_property,
    .get_property_ptr_ptr = zend_std_get_property_ptr_ptr,
    .has_property = zend_std_has_property,
    .unset_property = zend_std_unset_property,
    .get_properties = zend_std_get_properties,
    .cast_object = cast_object,
    .get_debug_info = get_debug_info,
    .get_closure = get_closure,
    .get_gc = zend_std_get_gc,
    .compare = compare,
};
