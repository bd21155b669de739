/* Looking things up in a snapshot, and comparing it with the one before. */
#include "trace/model.h"

void mzv_split_lines(trace_arena *arena, trace_texts *lines, char *text) {
    while (*text) {
        add_text(arena, lines, text);
        text += strcspn(text, "\n");
        if (*text) {
            *text++ = '\0';
        }
    }
}

const char *mzv_type_word(uint8_t type) {
    static const char *const words[] = {[IS_UNDEF] = "undef",
                                        [IS_NULL] = "null",
                                        [IS_FALSE] = "false",
                                        [IS_TRUE] = "true",
                                        [IS_LONG] = "long",
                                        [IS_DOUBLE] = "double",
                                        [IS_STRING] = "string",
                                        [IS_ARRAY] = "array",
                                        [IS_OBJECT] = "object",
                                        [IS_RESOURCE] = "resource",
                                        [IS_REFERENCE] = "reference",
                                        [IS_INDIRECT] = "indirect",
                                        [IS_PTR] = "ptr"};
    return type < sizeof words / sizeof *words && words[type] ? words[type] : "undef";
}

const char *mzv_colour_word(mzv_colour colour) {
    static const char *const words[] = {[MZV_COLOUR_BLACK] = "black",
                                        [MZV_COLOUR_WHITE] = "white",
                                        [MZV_COLOUR_GREY] = "grey",
                                        [MZV_COLOUR_PURPLE] = "purple"};
    return words[colour];
}

const trace_value *mzv_heap_value(const trace_heap *heap, uint32_t id) {
    for (size_t i = 0; i < heap->value_count; i++) {
        if (heap->values[i].id == id) {
            return &heap->values[i];
        }
    }
    return NULL;
}

void mzv_heap_each_entry(const trace_heap *heap, trace_entry_visitor visit, void *context) {
    for (size_t i = 0; i < heap->frame_count; i++) {
        const trace_entries *variables = &heap->frames[i].variables;
        for (size_t j = 0; j < variables->count; j++) {
            visit(context, &variables->items[j], NULL);
        }
    }
    for (size_t i = 0; i < heap->value_count; i++) {
        const trace_value *value = &heap->values[i];
        for (size_t j = 0; j < value->entries.count; j++) {
            visit(context, &value->entries.items[j], value);
        }
    }
}

static bool same_text(const char *a, const char *b) { return a && b ? !strcmp(a, b) : a == b; }

/* A pointer is the same if it leads to the same box, whatever happened in there. */
static bool same_entry(const trace_entry *a, const trace_entry *b) {
    bool same_value = a->target && b->target ? a->target == b->target : same_text(a->text, b->text);
    return same_value && a->type_info == b->type_info && a->role == b->role &&
           a->dangling == b->dangling && same_text(a->name, b->name);
}

/* An element may move when its table compacts; a tombstone is known only by its place. */
static bool was_there(const trace_entry *entry, size_t index, const trace_entries *before) {
    if (entry->role == ROLE_TOMBSTONE) {
        return index < before->count && before->items[index].role == ROLE_TOMBSTONE;
    }
    bool had_name = false;
    for (size_t i = 0; i < before->count; i++) {
        if (same_entry(entry, &before->items[i])) {
            return true;
        }
        had_name = had_name || same_text(entry->name, before->items[i].name);
    }
    return !had_name && entry_type(entry) == IS_UNDEF; /* It has never been set. */
}

/* Returns whether anything differs, their order included. */
static bool mark_entries(trace_entries *entries, const trace_entries *before) {
    bool differ = entries->count != before->count || entries->more != before->more;
    for (size_t i = 0; i < entries->count; i++) {
        trace_entry *entry = &entries->items[i];
        entry->changed = !was_there(entry, i, before);
        differ = differ || !same_entry(entry, &before->items[i]);
    }
    return differ;
}

static void mark_value(trace_value *value, const trace_value *before) {
    if (!before) {
        value->change = CHANGE_NEW;
        return;
    }
    value->refcount_before = before->refcount;
    bool differs = mark_entries(&value->entries, &before->entries) ||
                   value->refcount != before->refcount || value->length != before->length ||
                   !same_text(value->text, before->text) || value->colour != before->colour ||
                   value->table.layout != before->table.layout ||
                   value->table.size != before->table.size;
    value->change = differs ? CHANGE_CHANGED : CHANGE_NONE;
}

void mzv_mark_changes(trace_heap *heap, const trace_heap *before) {
    static const trace_entries none;
    for (size_t i = 0; i < heap->frame_count; i++) {
        trace_frame *frame = &heap->frames[i];
        bool is_old = i < before->frame_count && same_text(frame->name, before->frames[i].name);
        mark_entries(&frame->variables, is_old ? &before->frames[i].variables : &none);
    }
    for (size_t i = 0; i < heap->value_count; i++) {
        mark_value(&heap->values[i], mzv_heap_value(before, heap->values[i].id));
    }
}

void mzv_mark_copy(trace_heap *heap, uint32_t copy, const trace_heap *before, uint32_t original) {
    const trace_value *source = mzv_heap_value(before, original);
    for (size_t i = 0; source && i < heap->value_count; i++) {
        if (heap->values[i].id == copy) {
            mark_entries(&heap->values[i].entries, &source->entries);
        }
    }
}
