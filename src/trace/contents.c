#include "trace/contents.h"

#include "debug/observer.h"
#include "trace/arena.h"

#include <sys/mman.h>
#include <unistd.h>

static bool is_mapped(const void *address) {
    size_t into_page = (uintptr_t)address % (size_t)sysconf(_SC_PAGESIZE);
    unsigned char is_resident = 0;
    return mincore((char *)address - into_page, 1, (void *)&is_resident) == 0;
}

/* The debug layer knows no persistent value. Nor does it know one that was freed long ago, whose
 * pages may have gone back to the system. */
static bool is_persistent(const zend_refcounted *value) {
    return value && !mzv_value_is_freed(value) && is_mapped(value) && GC_TYPE(value) != IS_OBJECT &&
           GC_FLAGS(value) & GC_PERSISTENT;
}

bool mzv_is_whole(const void *value) {
    return mzv_value_serial(value) ? !mzv_value_is_dying(value) : is_persistent(value);
}

/* What is not counted lasts as long as the engine, and may be a static that was never announced. */
bool mzv_points_to_whole(const zval *zv) {
    return pointee(zv) && (!Z_REFCOUNTED_P(zv) ||
                           (mzv_is_whole(pointee(zv)) && GC_TYPE(pointee(zv)) == Z_TYPE_P(zv)));
}

typedef struct {
    const zend_object *object;
    bool *slot_was_listed; /* NULL if the slots are reached through the property table. */
    mzv_visitor visit;
    void *context;
} field_filter;

/* A get_gc handler lists properties too, in place or as copies. */
static void visit_unless_property(void *context, const zval *child) {
    field_filter *filter = context;
    const zend_object *object = filter->object;
    if (pointee(child) == (zend_refcounted *)object->properties) {
        return;
    }
    for (int i = 0; filter->slot_was_listed && i < object->ce->default_properties_count; i++) {
        if (!filter->slot_was_listed[i] && pointee(OBJ_PROP_NUM(object, i)) == pointee(child)) {
            filter->slot_was_listed[i] = true;
            return;
        }
    }
    filter->visit(filter->context, child);
}

void mzv_each_field(zend_object *object, mzv_visitor visit, void *context) {
    if (object->handlers->get_gc == std_object_handlers.get_gc) {
        return;
    }
    /* Many handlers end in zend_std_get_properties(), which would build the property table. */
    HashTable stand_in = zend_empty_array;
    mzv_init_header(&stand_in.gc, IS_ARRAY);
    HashTable *properties = object->properties;
    object->properties = properties ? properties : &stand_in;

    trace_arena scratch = {0};
    field_filter filter = {.object = object, .visit = visit, .context = context};
    if (mzv_kind_of((zend_refcounted *)object)->children((zend_refcounted *)object).table !=
        object->properties) {
        filter.slot_was_listed =
            mzv_arena_allocate(&scratch, (size_t)object->ce->default_properties_count, 1);
    }
    mzv_each_child((zend_refcounted *)object, visit_unless_property, &filter);
    mzv_arena_free(&scratch);

    object->properties = properties;
    if (!(HT_FLAGS(&stand_in) & HASH_FLAG_UNINITIALIZED)) {
        zend_hash_destroy(&stand_in);
    }
}
