/*
 * The WeakReference class.
 *
 *     [ WeakReference | referent ] - - - -> [ object #7, flagged IS_OBJ_WEAKLY_REFERENCED ]
 *              ^
 *              '- - - -  watchers[7]
 *
 * Neither dashed pointer owns a count. Whichever object is freed first cuts both.
 */
#include "call/parts.h"
#include "object/hooks.h"

#include <minizval/array_builders.h>
#include <minizval/parameters.h>
#include <minizval/pointer_table.h>
#include <minizval/weak_reference.h>

typedef struct {
    zend_object *referent; /* Or NULL. */
    zend_object object;
} weak_reference;

MZV_THREAD_LOCAL zend_class_entry *zend_ce_weakref;
static MZV_THREAD_LOCAL zend_object_handlers weak_handlers;
static MZV_THREAD_LOCAL HashTable watchers; /* A referent's handle to its weak_reference. */

static weak_reference *weak_from(const zend_object *object) {
    return (weak_reference *)((const char *)MZV_LIVE(object) - XtOffsetOf(weak_reference, object));
}

static void cut(zend_object *referent) {
    weak_reference *watcher = zend_hash_index_find_ptr(&watchers, referent->handle);
    if (watcher) {
        watcher->referent = NULL;
        zend_hash_index_del(&watchers, referent->handle);
    }
    GC_DEL_FLAGS(referent, IS_OBJ_WEAKLY_REFERENCED);
}

static zend_object *create_weak_reference(zend_class_entry *ce) {
    weak_reference *self = zend_object_alloc(sizeof *self, ce);
    zend_object_std_init(&self->object, ce);
    object_properties_init(&self->object, ce);
    return &self->object;
}

static void free_weak_reference(zend_object *object) {
    if (weak_from(object)->referent) {
        cut(weak_from(object)->referent);
    }
    zend_object_std_dtor(object);
}

void mzv_weak_reference_create(zval *result, zend_object *referent) {
    weak_reference *watcher = zend_hash_index_find_ptr(&watchers, referent->handle);
    if (watcher) {
        ZVAL_OBJ_COPY(result, &watcher->object);
        return;
    }
    watcher = weak_from(create_weak_reference(zend_ce_weakref));
    if (!(GC_FLAGS(referent) & IS_OBJ_FREE_CALLED)) {
        zend_hash_index_add_ptr(&watchers, referent->handle, watcher);
        watcher->referent = referent;
        GC_ADD_FLAGS(referent, IS_OBJ_WEAKLY_REFERENCED);
    }
    ZVAL_OBJ(result, &watcher->object);
}

zend_object *mzv_weak_reference_get(const zend_object *object) {
    return weak_from(object)->referent;
}

static void share_referent(zval *result, const zend_object *object) {
    if (weak_from(object)->referent) {
        ZVAL_OBJ_COPY(result, weak_from(object)->referent);
    } else {
        ZVAL_NULL(result);
    }
}

static HashTable *describe_weak_reference(zend_object *object, int *is_temporary) {
    zval shown, referent;
    array_init(&shown);
    share_referent(&referent, object);
    add_assoc_zval(&shown, "object", &referent);
    *is_temporary = true;
    return Z_ARR(shown);
}

static PHP_METHOD(WeakReference, __construct) {
    zend_throw_error(NULL, "Direct instantiation of WeakReference is not allowed, "
                           "use WeakReference::create instead");
}

static PHP_METHOD(WeakReference, create) {
    zend_object *referent;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_OBJ(referent)
    ZEND_PARSE_PARAMETERS_END();
    mzv_weak_reference_create(return_value, referent);
}

static PHP_METHOD(WeakReference, get) {
    ZEND_PARSE_PARAMETERS_NONE();
    share_referent(return_value, Z_OBJ_P(ZEND_THIS));
}

ZEND_BEGIN_ARG_INFO_EX(no_parameters, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(one_object, 0, 0, 1)
    ZEND_ARG_INFO(0, object)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry methods[] = {
    PHP_ME(WeakReference, __construct, no_parameters, ZEND_ACC_PUBLIC)
    PHP_ME(WeakReference, create, one_object, ZEND_ACC_PUBLIC | ZEND_ACC_STATIC)
    PHP_ME(WeakReference, get, no_parameters, ZEND_ACC_PUBLIC)
    PHP_FE_END
};
// clang-format on

void mzv_weak_references_startup(void) {
    zend_hash_init(&watchers, 0, NULL, NULL, true);
    mzv_set_weak_notifier(cut);

    weak_handlers = std_object_handlers;
    weak_handlers.offset = XtOffsetOf(weak_reference, object);
    weak_handlers.free_obj = free_weak_reference;
    weak_handlers.clone_obj = NULL;
    weak_handlers.get_debug_info = describe_weak_reference;

    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "WeakReference", methods);
    zend_ce_weakref = zend_register_internal_class(&description);
    zend_ce_weakref->ce_flags |= ZEND_ACC_FINAL | ZEND_ACC_NO_DYNAMIC_PROPERTIES;
    zend_ce_weakref->create_object = create_weak_reference;
    zend_ce_weakref->default_object_handlers = &weak_handlers;
}

void mzv_weak_references_shutdown(void) { zend_hash_destroy(&watchers); }
