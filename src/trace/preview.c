#include "trace/preview.h"

#include "array/layout.h"
#include "trace/contents.h"
#include "trace/printable.h"
#include "value/roots.h"

#include <math.h>

enum { MOST_SLOTS = 64 };

/* As var_export() has it: with a point, so that 1.0 is not taken for 1. */
static const char *preview_double(trace_arena *arena, double number) {
    if (!isfinite(number)) {
        return isnan(number) ? "NAN" : &"-INF"[number > 0];
    }
    char digits[32];
    zend_gcvt(number, MZV_SHORTEST_PRECISION, '.', 'E', digits);
    return mzv_arena_format(arena, "%s%s", digits, strchr(digits, '.') ? "" : ".0");
}

/* The name of an anonymous class goes on after a NUL. */
static const char *preview_object(trace_arena *arena, const zend_object *object) {
    const char *name = object->ce->name->val;
    return mzv_arena_format(arena, "%s #%u", mzv_printable_name(arena, name, strlen(name)),
                            object->handle);
}

static const char *preview_resource(trace_arena *arena, const zend_resource *resource) {
    const char *type = zend_rsrc_list_get_rsrc_type(resource);
    return mzv_arena_format(arena, "%s #" ZEND_LONG_FMT,
                            type ? mzv_printable_name(arena, type, strlen(type)) : "resource",
                            resource->handle);
}

static const char *preview_value(trace_arena *arena, const zend_refcounted *value) {
    switch (GC_TYPE(value)) {
    case IS_STRING:
        return mzv_printable_string(arena, ((const zend_string *)value)->val,
                                    ((const zend_string *)value)->len);
    case IS_ARRAY:
        return mzv_arena_format(arena, "array(%u)", ((const HashTable *)value)->nNumOfElements);
    case IS_OBJECT:
        return preview_object(arena, (const zend_object *)value);
    case IS_RESOURCE:
        return preview_resource(arena, (const zend_resource *)value);
    default:
        return "reference";
    }
}

const char *mzv_preview(trace_arena *arena, const zval *zv) {
    if (mzv_points_to_whole(zv)) {
        return preview_value(arena, pointee(zv));
    }
    if (pointee(zv)) {
        return mzv_arena_format(arena, "freed %s!", mzv_type_word(Z_TYPE_P(zv)));
    }
    if (Z_TYPE_P(zv) == IS_LONG) {
        return mzv_arena_format(arena, ZEND_LONG_FMT, zv->value.lval);
    }
    return Z_TYPE_P(zv) == IS_DOUBLE ? preview_double(arena, zv->value.dval)
                                     : mzv_type_word(Z_TYPE_P(zv));
}

static int64_t bucket_or_none(uint32_t index) {
    return index == HT_INVALID_IDX ? NO_BUCKET : (int64_t)index;
}

/* The slots lie just before the buckets. */
static const uint32_t *first_slot(const HashTable *table) {
    return (const uint32_t *)table->arData + (int32_t)table->nTableMask;
}

void mzv_describe_bucket(const HashTable *table, uint32_t index, trace_entry *entry) {
    const Bucket *bucket = &table->arData[index];
    entry->hash = bucket->h;
    entry->slot = (uint32_t)(mzv_chain_of(table, bucket->h, bucket->key) - first_slot(table));
    entry->next = bucket_or_none(Z_NEXT(bucket->val));
}

static void describe_table(trace_arena *arena, const HashTable *table, trace_table *shape) {
    *shape = (trace_table){.size = table->nTableSize,
                           .used = table->nNumUsed,
                           .count = table->nNumOfElements,
                           .next_index = table->nNextFreeElement};
    if (HT_FLAGS(table) & HASH_FLAG_UNINITIALIZED) {
        return;
    }
    shape->layout = is_packed(table) ? LAYOUT_PACKED : LAYOUT_HASH;
    uint32_t slot_count = -table->nTableMask;
    if (shape->layout == LAYOUT_HASH && slot_count <= MOST_SLOTS) {
        shape->slot_count = slot_count;
        shape->slots = mzv_arena_allocate(arena, slot_count, sizeof *shape->slots);
        for (uint32_t i = 0; i < slot_count; i++) {
            shape->slots[i] = bucket_or_none(first_slot(table)[i]);
        }
    }
}

static void describe_flags(trace_arena *arena, const zend_refcounted *value, trace_texts *flags) {
    uint8_t type = GC_TYPE(value);
    if (is_immutable(value)) {
        add_text(arena, flags, type == IS_STRING ? "interned" : "immutable");
    }
    if (type != IS_OBJECT && GC_FLAGS(value) & GC_PERSISTENT) {
        add_text(arena, flags, "persistent");
    }
    if (type == IS_OBJECT && GC_FLAGS(value) & IS_OBJ_DESTRUCTOR_CALLED &&
        ((const zend_object *)value)->ce->destructor) {
        add_text(arena, flags, "destructed");
    }
    if (type == IS_RESOURCE && ((const zend_resource *)value)->type < 0) {
        add_text(arena, flags, "closed");
    }
}

void mzv_describe_value(trace_arena *arena, const zend_refcounted *value, trace_value *box) {
    box->type = GC_TYPE(value);
    box->text = preview_value(arena, value);
    box->refcount = box->refcount_before = value->gc.refcount;
    box->is_counted = !is_immutable(value);
    box->colour = mzv_colour_of(value);
    describe_flags(arena, value, &box->flags);
    if (box->type == IS_STRING) {
        box->length = ((const zend_string *)value)->len;
    } else if (box->type == IS_ARRAY) {
        describe_table(arena, (const HashTable *)value, &box->table);
    }
}
