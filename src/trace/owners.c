#include "trace/owners.h"

enum { MOST_NAMED = 6 };

/* "$a"; or "$a in f()" if a frame further out has an $a too. */
static const char *variable_name(trace_arena *arena, const trace_heap *heap,
                                 const trace_entry *variable) {
    bool has_namesake = false;
    for (const trace_frame *frame = heap->frames;; frame++) {
        for (size_t i = 0; i < frame->variables.count; i++) {
            if (&frame->variables.items[i] == variable) {
                return has_namesake
                           ? mzv_arena_format(arena, "%s in %s", variable->name, frame->name)
                           : variable->name;
            }
            has_namesake |= strcmp(frame->variables.items[i].name, variable->name) == 0;
        }
    }
}

const char *mzv_place_of(trace_arena *arena, const trace_heap *heap, const trace_entry *entry,
                         const trace_value *box) {
    if (!box) {
        return entry->role == ROLE_HIDDEN ? mzv_arena_format(arena, "(%s)", entry->name)
                                          : variable_name(arena, heap, entry);
    }
    if (box->type == IS_REFERENCE || entry->role == ROLE_HIDDEN) {
        return mzv_arena_format(arena, "%s @%u", mzv_type_word(box->type), box->id);
    }
    if (box->type == IS_ARRAY) {
        return mzv_arena_format(arena, "@%u[%s]", box->id, entry->name);
    }
    bool is_captured = entry->name[0] == '$';
    return mzv_arena_format(arena, is_captured ? "@%u's %s" : "@%u->%s", box->id, entry->name);
}

typedef struct {
    trace_arena *arena;
    const trace_heap *heap;
    const trace_value *value;
    trace_texts names;
} owner_search;

static void note_owner(void *context, const trace_entry *entry, const trace_value *box) {
    owner_search *search = context;
    const trace_value *value = search->value;
    bool is_new = entry->changed || (box && box->change == CHANGE_NEW);
    if (entry->target == value->id && (value->is_counted ? entry_holds_count(entry) : is_new)) {
        add_text(search->arena, &search->names,
                 mzv_place_of(search->arena, search->heap, entry, box));
    }
    if (box && entry->key_target == value->id) {
        add_text(search->arena, &search->names,
                 mzv_arena_format(search->arena, "a key of @%u", box->id));
    }
}

trace_texts mzv_owners_in(trace_arena *arena, const trace_heap *heap, const trace_value *value) {
    owner_search search = {.arena = arena, .heap = heap, .value = value};
    mzv_heap_each_entry(heap, note_owner, &search);
    return search.names;
}

/* The frames of a recursion have the same names, so a name in `other` cancels only one. */
trace_texts mzv_owners_only_in(trace_arena *arena, const trace_heap *heap, const trace_heap *other,
                               const trace_value *value) {
    trace_texts owners = mzv_owners_in(arena, heap, value);
    trace_texts others = mzv_owners_in(arena, other, value);
    trace_texts only = {0};
    for (size_t i = 0; i < owners.count; i++) {
        size_t match = 0;
        while (match < others.count && strcmp(owners.items[i], others.items[match]) != 0) {
            match++;
        }
        if (match < others.count) {
            others.items[match] = others.items[--others.count];
        } else {
            add_text(arena, &only, owners.items[i]);
        }
    }
    return only;
}

const char *mzv_listed(trace_arena *arena, const char *lead, trace_texts names) {
    size_t named = names.count > MOST_NAMED ? MOST_NAMED - 1 : names.count;
    const char *text = names.count ? lead : "";
    for (size_t i = 0; i < named; i++) {
        const char *joint = i + 1 == names.count ? " and " : ", ";
        text = mzv_arena_format(arena, "%s%s%s", text, i ? joint : "", names.items[i]);
    }
    return named < names.count
               ? mzv_arena_format(arena, "%s and %zu others", text, names.count - named)
               : text;
}
