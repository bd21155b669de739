/* The life of an object: made, destructed and freed. */
#include "object/hooks.h"
#include "object/loan.h"
#include "object/store.h"

#include "base/hooks.h"
#include "value/release.h"

#include <minizval/frame.h>
#include <minizval/memory.h>
#include <minizval/standard_handlers.h>

static MZV_THREAD_LOCAL void (*notify_weak_references)(zend_object *object);

void mzv_set_weak_notifier(void (*notify)(zend_object *object)) { notify_weak_references = notify; }

/* The struct already counts one slot, which a class with no properties does not need. */
static size_t size_with_slots(size_t size, const zend_class_entry *ce) {
    return size - sizeof(zval) + (size_t)ce->default_properties_count * sizeof(zval);
}

void *zend_object_alloc(size_t size, const zend_class_entry *ce) {
    size_t slots = (size_t)ce->default_properties_count;
    return ecalloc(1, zend_safe_address_guarded(slots, sizeof(zval), size - sizeof(zval)));
}

void zend_object_std_init(zend_object *object, zend_class_entry *ce) {
    mzv_init_header(&object->gc, IS_OBJECT);
    object->extra_flags = 0;
    object->ce = ce;
    object->handlers = ce->default_object_handlers;
    object->properties = NULL;
    mzv_store_add(object);
    MZV_EVENT(CREATE, object, NULL, IS_OBJECT);
}

void object_properties_init(zend_object *object, zend_class_entry *ce) {
    const zval *initial = ce->default_properties_table;
    for (int slot = 0, count = ce->default_properties_count; slot < count; slot++) {
        object->properties_table[slot] = initial[slot];
        Z_TRY_ADDREF(initial[slot]);
    }
}

zend_object *zend_objects_new(zend_class_entry *ce) {
    zend_object *object = zend_object_alloc(sizeof *object, ce);
    zend_object_std_init(object, ce);
    return object;
}

static zend_object *create_plain_object(zend_class_entry *ce) {
    zend_object *object = emalloc(size_with_slots(sizeof *object, ce));
    zend_object_std_init(object, ce);
    object_properties_init(object, ce);
    return object;
}

zend_result object_init_ex(zval *zv, zend_class_entry *ce) {
    ZVAL_OBJ(zv, ce->create_object ? ce->create_object(ce) : create_plain_object(ce));
    return SUCCESS;
}

void zend_object_release(zend_object *object) { mzv_release((zend_refcounted *)object); }

/* Each count leaves the object before it is released: a destructor below may still look here. */
void zend_object_std_dtor(zend_object *object) {
    HashTable *properties = object->properties;
    if (properties) {
        object->properties = NULL;
        zend_array_release(properties);
    }
    zval *slot = object->properties_table;
    for (zval *end = slot + object->ce->default_properties_count; slot < end; slot++) {
        if (Z_REFCOUNTED_P(slot)) {
            zend_refcounted *value = Z_COUNTED_P(slot);
            MZV_EVENT(USE, value, slot, 0);
            ZVAL_UNDEF(slot);
            mzv_release(value);
        }
    }
}

/* Whether the running code may destruct an object of `ce`. If not, it throws. */
static bool may_destruct(const zend_class_entry *ce) {
    const zend_internal_function *destructor = &ce->destructor->common;
    if (EXPECTED(destructor->fn_flags & ZEND_ACC_PUBLIC)) {
        return true;
    }
    const zend_class_entry *scope = zend_get_executed_scope();
    bool is_private = destructor->fn_flags & ZEND_ACC_PRIVATE;
    const zend_function *root = destructor->prototype ? destructor->prototype : ce->destructor;
    if (is_private ? scope == destructor->scope : zend_check_protected(root->common.scope, scope)) {
        return true;
    }
    zend_throw_error(NULL, "Call to %s %s::__destruct() from %s%s",
                     is_private ? "private" : "protected", ZSTR_VAL(ce->name),
                     scope ? "scope " : "global scope", scope ? ZSTR_VAL(scope->name) : "");
    return false;
}

void zend_objects_destroy_object(zend_object *object) {
    zend_object *pending = EG(exception);
    /* At the depth limit one Error is enough, however many objects below it are dying. */
    if (!object->ce->destructor || (pending && mzv_calls_are_exhausted()) ||
        !may_destruct(object->ce)) {
        return;
    }
    zval result;
    EG(exception) = NULL;
    mzv_call_method(object, object->ce->destructor, &result);
    zval_ptr_dtor(&result);
    if (pending) {
        mzv_resume_exception(pending);
    }
}

static bool awaits_destructor(const zend_refcounted *value) {
    const zend_object *object = (const zend_object *)value;
    void (*destructor)(zend_object *) = object->handlers->dtor_obj;
    return (destructor != zend_objects_destroy_object || object->ce->destructor) && destructor &&
           !(GC_FLAGS(object) & IS_OBJ_DESTRUCTOR_CALLED);
}

static void run_destructor(zend_object *object) {
    if (object->handlers->dtor_obj == zend_objects_destroy_object) {
        zend_objects_destroy_object(object);
    } else {
        mzv_run_as_call(object->handlers->dtor_obj, object);
    }
}

void mzv_destruct(zend_refcounted *object) {
    if (awaits_destructor(object)) {
        size_t mode = mzv_pause_deferring();
        GC_ADD_FLAGS(object, IS_OBJ_DESTRUCTOR_CALLED);
        MZV_EVENT(DESTRUCT, object, NULL, 0);
        GC_ADDREF(object);
        run_destructor((zend_object *)object);
        GC_DELREF(object);
        mzv_resume_deferring(mode);
    }
}

/* It keeps a count through `free_obj`, so that nothing which that runs can end it a second time. */
static void release_contents(zend_object *object) {
    GC_ADD_FLAGS(object, IS_OBJ_DESTRUCTOR_CALLED | IS_OBJ_FREE_CALLED);
    object->gc.refcount++;
    if (GC_FLAGS(object) & IS_OBJ_WEAKLY_REFERENCED) {
        notify_weak_references(object);
    }
    object->handlers->free_obj(object);
}

static void *give_up_handle(zend_object *object) {
    mzv_store_remove(object);
    return (char *)object - object->handlers->offset;
}

static void free_object(zend_refcounted *object) {
    gc_remove_from_buffer(object);
    efree(give_up_handle((zend_object *)object));
}

static void destroy_object(zend_refcounted *object) {
    if (mzv_hand_to_borrower((zend_object *)object)) {
        return;
    }
    mzv_destruct(object);
    if (GC_REFCOUNT(object) > 0) {
        return; /* Its destructor stored it somewhere. */
    }
    MZV_EVENT(DESTROY, object, NULL, 0);
    release_contents((zend_object *)object);
    /* After its children, even if they are deferred: that decides which handle is reused first. */
    if (!mzv_defer(free_object, object)) {
        free_object(object);
    }
}

static void *empty_object(zend_refcounted *object) {
    release_contents((zend_object *)object);
    return give_up_handle((zend_object *)object);
}

static MZV_OUT_OF_LINE mzv_children ask_get_gc(zend_object *object) {
    if (GC_FLAGS(object) & IS_OBJ_FREE_CALLED) {
        return mzv_no_children((zend_refcounted *)object);
    }
    zval *first = NULL;
    int count = 0;
    HashTable *table = object->handlers->get_gc(object, &first, &count);
    bool counted = table && !(GC_FLAGS(table) & GC_IMMUTABLE);
    return (mzv_children){first, (uint32_t)count, sizeof(zval), counted ? table : NULL};
}

/* Most objects hold their slots and nothing else. */
static bool is_plain(const zend_object *object) {
    return object->handlers == &std_object_handlers && !object->properties &&
           !(GC_FLAGS(object) & IS_OBJ_FREE_CALLED);
}

static mzv_children object_children(zend_refcounted *value) {
    zend_object *object = (zend_object *)value;
    if (!is_plain(object)) {
        return ask_get_gc(object);
    }
    uint32_t slots = (uint32_t)object->ce->default_properties_count;
    return (mzv_children){object->properties_table, slots, sizeof(zval), NULL};
}

/* Garbage that a call has on loan is spared like garbage with a destructor, with all it reaches. */
static bool is_unfinished(const zend_refcounted *object) {
    return ((const zend_object *)object)->extra_flags == MZV_LENT || awaits_destructor(object);
}

static void finish_garbage(zend_refcounted *object) {
    if (!mzv_hand_to_borrower((zend_object *)object)) {
        mzv_destruct(object);
    }
}

const mzv_kind mzv_object_kind = {.destroy = destroy_object,
                                  .children = object_children,
                                  .awaits_destructor = is_unfinished,
                                  .destruct = finish_garbage,
                                  .empty = empty_object};
