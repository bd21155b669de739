#include "trace/census.h"

#include "debug/observer.h"
#include "trace/contents.h"

/* Every step pays for a census, so past this many live values it is given up. */
enum { MOST_COUNTED_VALUES = 20000 };

census_record *mzv_census_record(trace_census *census, const void *value) {
    census_record *record =
        mzv_map_lookup(&census->by_address, census->arena, (uintptr_t)value, sizeof *record);
    if (!record->value) {
        record->value = (zend_refcounted *)value;
        record->serial = mzv_value_serial(value);
        *ARENA_APPEND(census->arena, census->records, census->count) = record;
    }
    return record;
}

static void count_holder(void *census, const zval *zv) {
    if (Z_REFCOUNTED_P(zv) && mzv_points_to_whole(zv)) {
        mzv_census_record(census, pointee(zv))->holders++;
    }
}

static void mark_part(trace_census *census, const void *part) {
    census_record *record = mzv_map_find(&census->by_address, (uintptr_t)part);
    if (record) {
        record->parts++;
    }
}

static void count_children(trace_census *census, zend_refcounted *value) {
    mzv_each_count(value, count_holder, census);
    if (GC_TYPE(value) == IS_OBJECT) {
        mark_part(census, ((zend_object *)value)->properties);
        mark_part(census, captured_by((zend_object *)value));
    } else if (GC_TYPE(value) == IS_ARRAY && !is_packed((HashTable *)value)) {
        for (uint32_t i = 0; i < ((HashTable *)value)->nNumUsed; i++) {
            mark_part(census, key_at((HashTable *)value, i));
        }
    }
}

static void enrol(void *census, zend_refcounted *value) {
    if (mzv_is_whole(value) && !is_immutable(value)) {
        mzv_census_record(census, value);
    }
}

static void count_the_rest(trace_census *census) {
    size_t first = census->count;
    mzv_each_live_value(enrol, census);
    for (size_t i = first; i < census->count; i++) {
        count_children(census, census->records[i]->value);
    }
}

void mzv_take_census(trace_census *census, const mzv_scene *scene) {
    census->is_complete = mzv_live_value_count() <= MOST_COUNTED_VALUES;
    if (!census->is_complete) {
        return;
    }
    for (size_t i = 0; i < scene->frame_count; i++) {
        for (size_t j = 0; j < scene->frames[i].holder_count; j++) {
            count_holder(census, &scene->frames[i].holders[j].value);
        }
    }
    /* The list is its own queue, so depth costs no stack. */
    for (size_t i = 0; i < census->count; i++) {
        census->records[i]->is_reachable = true;
        count_children(census, census->records[i]->value);
    }
    count_the_rest(census);
}

static void note_if_dying(void *is_any_dying, zend_refcounted *value) {
    *(bool *)is_any_dying |= mzv_value_is_dying(value);
}

void mzv_list_dying_holders(mzv_scene *scene) {
    enum { MOST_PER_VALUE = 1000 };
    bool is_any_dying = false;
    trace_census census = {.arena = scene->arena};
    if (mzv_live_value_count() <= MOST_COUNTED_VALUES) {
        mzv_each_live_value(note_if_dying, &is_any_dying);
    }
    if (is_any_dying) {
        mzv_take_census(&census, scene);
    }
    for (size_t i = 0; i < census.count; i++) {
        zend_refcounted *value = census.records[i]->value;
        zval holder = {.value.counted = value,
                       .u1.v = {.type = GC_TYPE(value), .type_flags = IS_TYPE_REFCOUNTED}};
        uint32_t holders = census.records[i]->holders;
        for (uint32_t n = holders; n < GC_REFCOUNT(value) && n < holders + MOST_PER_VALUE; n++) {
            mzv_scene_holder(scene, "value being freed", &holder);
        }
    }
}
