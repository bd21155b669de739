/*
 * A picture has room for only so many boxes. They go first to what the variables point to,
 * innermost frame first, and then outward, breadth first. Some room is kept for garbage.
 *
 * An entry that points to a value asks for its box. A new box joins a queue and is filled later,
 * so cycles and depth need no care.
 */
#include "trace/snapshot.h"

#include "debug/observer.h"
#include "trace/census.h"
#include "trace/contents.h"
#include "trace/preview.h"
#include "trace/printable.h"
#include "value/roots.h"

#include <stdlib.h>

enum {
    MOST_BOXES = 40,
    BOXES_FOR_GARBAGE = 12,
    MOST_FRAMES = 8,
    MOST_ENTRIES = 32,  /* In one box or frame. */
    ENTRY_BUDGET = 200, /* Once a picture has so many, */
    FEWEST_ENTRIES = 4, /* each further box gets only this. */
};

typedef struct {
    trace_arena *arena;
    trace_names *names;
    trace_census census;
    census_record *boxes[MOST_BOXES];
    trace_value values[MOST_BOXES];
    size_t box_count, box_limit, filled_count;
    size_t entry_count;
} snapshot;

/* Boxes */

static uint32_t stable_id(snapshot *shot, const census_record *record) {
    trace_names *names = shot->names;
    uint32_t *id =
        record->serial
            ? mzv_map_lookup(&names->by_serial, shot->arena, record->serial, sizeof *id)
            : mzv_map_lookup(&names->by_address, shot->arena, (uintptr_t)record->value, sizeof *id);
    if (*id == 0) {
        *id = ++names->last;
    }
    return *id;
}

/* The id of the value's box, or 0 if there is no room for one. */
static uint32_t box_for(snapshot *shot, const void *value) {
    census_record *record = mzv_census_record(&shot->census, value);
    if (record->id == 0 && shot->box_count < shot->box_limit) {
        record->id = stable_id(shot, record);
        shot->boxes[shot->box_count++] = record;
    }
    return record->id;
}

/* Of a key, a property table or a closure's variables. Without a census, its count has to do. */
static bool is_drawn_in_owner(snapshot *shot, const void *part) {
    const zend_refcounted *value = part;
    if (!mzv_is_whole(part) || is_immutable(value)) {
        return true;
    }
    return shot->census.is_complete ? is_folded(mzv_census_record(&shot->census, part))
                                    : value->gc.refcount <= 1;
}

/* Entries */

/* A list that is being filled. */
typedef struct {
    snapshot *shot;
    trace_entries *entries;
    size_t limit;
} entry_list;

static entry_list begin_entries(snapshot *shot, trace_entries *entries) {
    size_t limit = shot->entry_count < ENTRY_BUDGET ? MOST_ENTRIES : FEWEST_ENTRIES;
    return (entry_list){.shot = shot, .entries = entries, .limit = limit};
}

/* Returns the entry, still nameless; or NULL if it was only counted. */
static trace_entry *add_entry(entry_list *list, const zval *zv, trace_role role) {
    snapshot *shot = list->shot;
    if (list->entries->count == list->limit) {
        list->entries->more++;
        return NULL;
    }
    shot->entry_count++;
    trace_entry *entry = ARENA_APPEND(shot->arena, list->entries->items, list->entries->count);
    *entry = (trace_entry){.name = "",
                           .text = mzv_preview(shot->arena, zv),
                           .role = role,
                           .type_info = Z_TYPE_INFO_P(zv),
                           .dangling = pointee(zv) && !mzv_points_to_whole(zv)};
    if (entry_has_bits(entry)) {
        memcpy(&entry->bits, &zv->value, sizeof entry->bits);
    } else if (pointee(zv) && !entry->dangling) {
        /* A box for every literal string in a container would crowd out all else. */
        bool is_interned = Z_TYPE_P(zv) == IS_STRING && !Z_REFCOUNTED_P(zv);
        entry->target = is_interned ? mzv_census_record(&shot->census, pointee(zv))->id
                                    : box_for(shot, pointee(zv));
    }
    return entry;
}

static const char *property_name(trace_arena *arena, const zend_string *key) {
    const char *class_name = NULL;
    const char *name = NULL;
    size_t length = 0;
    zend_unmangle_property_name_ex(key, &class_name, &name, &length);
    return mzv_printable_name(arena, name, length);
}

static void name_by_key(snapshot *shot, trace_entry *entry, const HashTable *table, uint32_t index,
                        bool is_property) {
    const zend_string *key = key_at(table, index);
    if (!key) {
        zend_long number = is_packed(table) ? index : (zend_long)table->arData[index].h;
        entry->name = mzv_arena_format(shot->arena, ZEND_LONG_FMT, number);
        return;
    }
    entry->name = is_property ? property_name(shot->arena, key)
                              : mzv_printable_string(shot->arena, key->val, key->len);
    entry->key_target = is_drawn_in_owner(shot, key) ? 0 : box_for(shot, key);
}

static void add_elements(entry_list *list, const HashTable *table) {
    uint32_t elements = 0;
    for (uint32_t i = 0; i < table->nNumUsed && i < list->limit; i++) {
        const zval *element = element_at(table, i);
        if (Z_ISUNDEF_P(element)) {
            add_entry(list, element, ROLE_TOMBSTONE)->text =
                is_packed(table) ? "hole" : "tombstone";
            continue;
        }
        trace_entry *entry = add_entry(list, element, ROLE_PLAIN);
        name_by_key(list->shot, entry, table, i, false);
        if (!is_packed(table)) {
            mzv_describe_bucket(table, i, entry);
        }
        elements++;
    }
    list->entries->more = table->nNumOfElements - elements;
}

static void add_hidden(entry_list *list, const char *name, const zval *zv) {
    trace_entry *entry = add_entry(list, zv, ROLE_HIDDEN);
    if (entry) {
        entry->name = name;
    }
}

/* The elements of a table that is drawn inside its object. `sigil` goes before each name. */
static void add_members(entry_list *list, const HashTable *table, const char *sigil) {
    for (uint32_t i = 0; mzv_is_whole(table) && i < table->nNumUsed; i++) {
        const zval *member = element_at(table, i);
        bool is_here = !Z_ISUNDEF_P(member) && Z_TYPE_P(member) != IS_INDIRECT;
        trace_entry *entry = is_here ? add_entry(list, member, ROLE_PLAIN) : NULL;
        if (entry) {
            name_by_key(list->shot, entry, table, i, true);
            entry->name = mzv_arena_format(list->shot->arena, "%s%s", sigil, entry->name);
        }
    }
}

static void add_field(void *list, const zval *field) { add_hidden(list, "C field", field); }

static void add_closure_field(void *context, const zval *field) {
    entry_list *list = context;
    if (Z_TYPE_P(field) == IS_OBJECT) {
        add_hidden(list, "$this", field);
    } else if (is_drawn_in_owner(list->shot, pointee(field))) {
        add_members(list, (const HashTable *)pointee(field), "$");
    } else {
        add_hidden(list, "variables", field);
    }
}

typedef struct {
    entry_list *list;
    const zval *callable;
} partial_fields;

static void add_bound_arguments(void *context, const zval *field) {
    partial_fields *fields = context;
    if (pointee(field) != pointee(fields->callable) && mzv_points_to_whole(field)) {
        add_hidden(fields->list, is_packed(Z_ARR_P(field)) ? "positional" : "named", field);
    }
}

/* get_gc gives no names, and passes over the name of a function, which holds no count. */
static void add_partial_fields(entry_list *list, zend_object *partial) {
    zend_string *name = zend_string_init(ZEND_STRL("fn"), true); /* Not from the engine's heap. */
    zval unused;
    partial_fields fields = {
        list, partial->handlers->read_property(partial, name, BP_VAR_R, NULL, &unused)};
    zend_string_release(name);
    add_hidden(list, "fn", fields.callable);
    mzv_each_field(partial, add_bound_arguments, &fields);
}

static void add_referent(entry_list *list, zend_object *referent) {
    if (mzv_is_whole(referent)) {
        add_hidden(list, "weakly", &(zval){.value.obj = referent, .u1.type_info = IS_OBJECT});
    }
}

/* What an object keeps outside its properties. */
static void add_fields(entry_list *list, zend_object *object) {
    if (object->ce == mzv_ce_partial) {
        add_partial_fields(list, object);
    } else if (object->ce == zend_ce_weakref) {
        add_referent(list, mzv_weak_reference_get(object));
    } else {
        mzv_each_field(object, object->ce == zend_ce_closure ? add_closure_field : add_field, list);
    }
}

static void add_dynamic_properties(entry_list *list, HashTable *table) {
    if (is_drawn_in_owner(list->shot, table)) {
        add_members(list, table, "");
    } else {
        add_hidden(list, "properties", &(zval){.value.arr = table, .u1.type_info = IS_ARRAY_EX});
    }
}

static void add_properties(entry_list *list, zend_object *object) {
    for (int i = 0; i < object->ce->default_properties_count; i++) {
        trace_entry *entry = add_entry(list, OBJ_PROP_NUM(object, i), ROLE_PLAIN);
        if (entry) {
            entry->name =
                property_name(list->shot->arena, object->ce->properties_info_table[i]->name);
        }
    }
    if (object->properties) {
        add_dynamic_properties(list, object->properties);
    }
    add_fields(list, object);
}

static void fill_boxes(snapshot *shot) {
    for (; shot->filled_count < shot->box_count; shot->filled_count++) {
        const census_record *record = shot->boxes[shot->filled_count];
        trace_value *box = &shot->values[shot->filled_count];
        mzv_describe_value(shot->arena, record->value, box);
        box->id = record->id;
        box->serial = record->serial;
        box->holders = record->holders;
        box->unreachable = shot->census.is_complete && box->is_counted && !record->is_reachable;

        entry_list list = begin_entries(shot, &box->entries);
        if (box->type == IS_ARRAY) {
            add_elements(&list, (HashTable *)record->value);
        } else if (box->type == IS_OBJECT) {
            add_properties(&list, (zend_object *)record->value);
        } else if (box->type == IS_REFERENCE) {
            add_entry(&list, &((zend_reference *)record->value)->val, ROLE_PLAIN);
        }
    }
}

/* Frames */

static void add_holders(entry_list *list, const scene_frame *frame, trace_role role) {
    for (size_t i = 0; i < frame->holder_count; i++) {
        const scene_holder *holder = &frame->holders[i];
        trace_entry *entry = holder->role == role ? add_entry(list, &holder->value, role) : NULL;
        if (entry) {
            entry->name = mzv_printable_name(list->shot->arena, holder->name, holder->length);
        }
        if (entry && mzv_points_to_whole(&holder->value)) {
            entry->target = box_for(list->shot, pointee(&holder->value));
        }
    }
}

/* Of a deep stack, the outermost frame is kept, and the innermost ones. */
static void add_frames(snapshot *shot, const mzv_scene *scene, trace_heap *heap) {
    heap->frame_count = scene->frame_count < MOST_FRAMES ? scene->frame_count : MOST_FRAMES;
    heap->more_frames = scene->frame_count - heap->frame_count;
    heap->frames = mzv_arena_allocate(shot->arena, heap->frame_count, sizeof *heap->frames);
    for (size_t i = heap->frame_count; i-- > 0;) {
        const scene_frame *source = &scene->frames[i == 0 ? 0 : i + heap->more_frames];
        trace_frame *frame = &heap->frames[i];
        frame->name = mzv_printable_name(shot->arena, source->name, strlen(source->name));
        frame->line = source->line;
        entry_list list = {.shot = shot, .entries = &frame->variables, .limit = MOST_ENTRIES};
        add_holders(&list, source, ROLE_PLAIN);
        add_holders(&list, source, ROLE_HIDDEN);
    }
}

/* Garbage */

/* What is older than the recording and has never been seen is the program's setting, such as the
 * default of a property. */
static bool is_stray(const snapshot *shot, const census_record *record) {
    const zend_refcounted *value = record->value;
    if (!shot->census.is_complete || record->is_reachable || is_immutable(value) ||
        is_folded(record)) {
        return false;
    }
    return record->serial > shot->names->newest_before || mzv_is_buffered(value) ||
           id_of_serial(shot->names, record->serial);
}

static size_t count_strays(const snapshot *shot) {
    size_t strays = 0;
    for (size_t i = 0; i < shot->census.count; i++) {
        strays += is_stray(shot, shot->census.records[i]);
    }
    return strays;
}

static void add_strays(snapshot *shot) {
    for (size_t i = 0; i < shot->census.count; i++) {
        if (is_stray(shot, shot->census.records[i])) {
            box_for(shot, shot->census.records[i]->value);
            fill_boxes(shot);
        }
    }
}

/* The whole */

static size_t count_left_out(const snapshot *shot) {
    if (!shot->census.is_complete) {
        return mzv_live_value_count() - shot->box_count;
    }
    size_t count = 0;
    for (size_t i = 0; i < shot->census.count; i++) {
        const census_record *record = shot->census.records[i];
        count += record->id == 0 &&
                 ((record->is_reachable && !is_folded(record)) || is_stray(shot, record));
    }
    return count;
}

static int by_id(const void *left, const void *right) {
    uint32_t a = ((const trace_value *)left)->id;
    uint32_t b = ((const trace_value *)right)->id;
    return (a > b) - (a < b);
}

/* Without a census, the only holders known are the drawn ones. */
static void count_drawn_holders(void *context, const trace_entry *entry, const trace_value *owner) {
    (void)owner;
    trace_heap *heap = context;
    for (size_t i = 0; i < heap->value_count; i++) {
        heap->values[i].holders += arrows_from(entry, heap->values[i].id);
    }
}

static void add_roots(snapshot *shot, trace_heap *heap) {
    for (uint32_t i = MZV_FIRST_ROOT; i < mzv_roots.end; i++) {
        if (mzv_root_state_at(i) == MZV_ROOT_VACANT) {
            continue;
        }
        const census_record *record =
            mzv_map_find(&shot->census.by_address, (uintptr_t)mzv_root_at(i));
        if (record && record->id) {
            *ARENA_APPEND(shot->arena, heap->roots.items, heap->roots.count) = record->id;
        } else {
            heap->more_roots++;
        }
    }
}

trace_heap mzv_take_snapshot(trace_arena *arena, trace_names *names, const mzv_scene *scene) {
    snapshot shot = {.arena = arena, .names = names, .census = mzv_take_census(scene)};
    trace_heap heap = {.memory = zend_memory_usage(false)};

    size_t strays = count_strays(&shot);
    shot.box_limit = MOST_BOXES - (strays < BOXES_FOR_GARBAGE ? strays : BOXES_FOR_GARBAGE);
    add_frames(&shot, scene, &heap);
    fill_boxes(&shot);
    shot.box_limit = MOST_BOXES;
    add_strays(&shot);

    qsort(shot.values, shot.box_count, sizeof *shot.values, by_id);
    heap.values = mzv_arena_allocate(arena, shot.box_count, sizeof *heap.values);
    memcpy(heap.values, shot.values, shot.box_count * sizeof *heap.values);
    heap.value_count = shot.box_count;
    heap.more_values = count_left_out(&shot);
    if (!shot.census.is_complete) {
        mzv_heap_each_entry(&heap, count_drawn_holders, &heap);
    }
    add_roots(&shot, &heap);
    return heap;
}
