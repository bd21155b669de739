#include "trace/census.h"

#include "debug/observer.h"
#include "trace/contents.h"
#include "value/roots.h"

/* Every step pays for a census. */
enum {
    MOST_COUNTED_VALUES = 20000, /* Past this many live values it is given up. */
    SKIMMED_ELEMENTS = 1024,     /* Of a long array, a first try reads only so many. */
};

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

static void count_part(trace_census *census, const void *part) {
    if (mzv_is_whole(part) && !is_immutable(part)) {
        census_record *record = mzv_census_record(census, part);
        record->holders++;
        record->parts++;
    }
}

/* A long array that begins with no counts probably has none: see has_found_every_count(). */
static void count_elements(trace_census *census, const HashTable *table) {
    bool has_counts = false;
    for (uint32_t i = 0; i < table->nNumUsed; i++) {
        if (i == SKIMMED_ELEMENTS && census->skims && !has_counts) {
            census->has_skipped = true;
            return;
        }
        const zval *element = element_at(table, i);
        const zend_string *key = key_at(table, i);
        if (key) {
            count_part(census, key);
        }
        count_holder(census, element);
        has_counts = has_counts || Z_REFCOUNTED_P(element) || (key && !ZSTR_IS_INTERNED(key));
    }
}

static void count_properties(trace_census *census, zend_object *object) {
    for (int i = 0; i < object->ce->default_properties_count; i++) {
        count_holder(census, OBJ_PROP_NUM(object, i));
    }
    if (object->properties) {
        count_part(census, object->properties);
    }
    mzv_each_field(object, count_holder, census);
    census_record *captured = mzv_map_find(&census->by_address, (uintptr_t)captured_by(object));
    if (captured) {
        captured->parts++;
    }
}

/* The collector's walk is not enough: it has no use for keys, and credits slots to the table. */
static void count_children(trace_census *census, zend_refcounted *value) {
    if (GC_TYPE(value) == IS_ARRAY) {
        count_elements(census, (HashTable *)value);
    } else if (GC_TYPE(value) == IS_OBJECT) {
        count_properties(census, (zend_object *)value);
    } else {
        mzv_each_child(value, count_holder, census);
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

static void count_all(trace_census *census, const mzv_scene *scene) {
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

/* If every count has been found, the elements that were skipped own none. */
static bool has_found_every_count(const trace_census *census) {
    for (size_t i = 0; i < census->count; i++) {
        if (census->records[i]->holders != census->records[i]->value->gc.refcount) {
            return false;
        }
    }
    return true;
}

trace_census mzv_take_census(const mzv_scene *scene) {
    if (mzv_live_value_count() > MOST_COUNTED_VALUES) {
        return (trace_census){.arena = scene->arena};
    }
    /* The collector's trial counts prove nothing. */
    trace_census census = {
        .arena = scene->arena, .is_complete = true, .skims = !mzv_roots.collecting};
    count_all(&census, scene);
    if (census.has_skipped && !has_found_every_count(&census)) {
        census = (trace_census){.arena = scene->arena, .is_complete = true};
        count_all(&census, scene);
    }
    return census;
}

static void note_if_dying(void *is_any_dying, zend_refcounted *value) {
    *(bool *)is_any_dying |= mzv_value_is_dying(value);
}

void mzv_list_dying_holders(mzv_scene *scene) {
    enum { MOST_PER_VALUE = 1000 };
    bool is_any_dying = false;
    if (mzv_live_value_count() <= MOST_COUNTED_VALUES) {
        mzv_each_live_value(note_if_dying, &is_any_dying);
    }
    trace_census census = is_any_dying ? mzv_take_census(scene) : (trace_census){0};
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
