/*
 * The events say what happened and why. The two snapshots say who the owners were and are. Only
 * the net effect is told, and the most telling comes first, since the rest may be cut.
 */
#include "trace/narration.h"

#include "trace/captions.h"
#include "trace/printable.h"

enum { MOST_SENTENCES = 8, MOST_NAMED = 3 };

typedef struct {
    trace_arena *arena; /* For the sentences. */
    trace_arena scratch;
    const trace_journal *journal;
    const trace_names *names;
    const trace_heap *before, *now;
    trace_texts *sentences;
    size_t unsaid;
} story;

__attribute__((format(printf, 2, 3))) static void say(story *tale, const char *format, ...) {
    if (tale->sentences->count == MOST_SENTENCES) {
        tale->unsaid++;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    add_text(tale->arena, tale->sentences, mzv_arena_vformat(tale->arena, format, arguments));
    va_end(arguments);
}

/* "Array @1", to begin a sentence. */
static const char *subject(story *tale, uint8_t type, uint32_t id) {
    char *text = mzv_arena_format(&tale->scratch, "%s @%u", mzv_type_word(type), id);
    text[0] = (char)(text[0] - 'a' + 'A');
    return text;
}

/* Owners, by name */

typedef struct {
    trace_arena *arena;
    uint32_t id;
    trace_texts names;
} owner_search;

static const char *place_of(trace_arena *arena, const trace_entry *entry, const trace_value *box) {
    if (!box) {
        return entry->role == ROLE_HIDDEN ? mzv_arena_format(arena, "(%s)", entry->name)
                                          : entry->name;
    }
    if (box->type == IS_REFERENCE || entry->role == ROLE_HIDDEN) {
        return mzv_arena_format(arena, "%s @%u", mzv_type_word(box->type), box->id);
    }
    return mzv_arena_format(arena, box->type == IS_ARRAY ? "@%u[%s]" : "@%u->%s", box->id,
                            entry->name);
}

static void note_owner(const trace_entry *entry, const trace_value *box, void *context) {
    owner_search *search = context;
    if (entry->target == search->id) {
        add_text(search->arena, &search->names, place_of(search->arena, entry, box));
    }
    if (entry->key_target == search->id) {
        add_text(search->arena, &search->names,
                 mzv_arena_format(search->arena, "a key of @%u", box->id));
    }
}

static trace_texts owners_in(story *tale, const trace_heap *heap, uint32_t id) {
    owner_search search = {.arena = &tale->scratch, .id = id};
    mzv_heap_each_entry(heap, note_owner, &search);
    return search.names;
}

/* The owners that value `id` has in `heap` and not in `other`. */
static trace_texts owners_only_in(story *tale, const trace_heap *heap, const trace_heap *other,
                                  uint32_t id) {
    trace_texts owners = owners_in(tale, heap, id);
    trace_texts others = owners_in(tale, other, id);
    trace_texts only = {0};
    for (size_t i = 0; i < owners.count; i++) {
        size_t match = 0;
        while (match < others.count && strcmp(owners.items[i], others.items[match]) != 0) {
            match++;
        }
        if (match < others.count) {
            others.items[match] = others.items[--others.count];
        } else {
            add_text(&tale->scratch, &only, owners.items[i]);
        }
    }
    return only;
}

/* "$a, $b and $c" after `lead`; or "" if there are none. */
static const char *listed(story *tale, const char *lead, trace_texts names) {
    const char *text = names.count ? lead : "";
    for (size_t i = 0; i < names.count && i < MOST_NAMED; i++) {
        const char *joint = i + 1 == names.count ? " and " : ", ";
        text = mzv_arena_format(&tale->scratch, "%s%s%s", text, i ? joint : "", names.items[i]);
    }
    if (names.count > MOST_NAMED) {
        text = mzv_arena_format(&tale->scratch, "%s and others", text);
    }
    return text;
}

/* From the events */

static void tell_copy(story *tale, const journal_fate *copy) {
    const char *type = mzv_type_word(copy->type);
    uint32_t original_id = id_of_serial(tale->names, copy->original);
    uint32_t id = id_of_serial(tale->names, copy->serial);
    const char *original = original_id ? subject(tale, copy->type, original_id)
                                       : mzv_arena_format(&tale->scratch, "The %s", type);
    const char *reason = copy->owners ? mzv_arena_format(&tale->scratch, "had %zu owner%s",
                                                         copy->owners, plural(copy->owners))
                                      : "can never be changed";
    if (id == 0) {
        say(tale, "%s %s, so this write copied it.", original, reason);
    } else {
        say(tale, "%s %s, so this write copied it. The copy is @%u%s.", original, reason, id,
            listed(tale, ", held by ", owners_in(tale, tale->now, id)));
    }
}

static void tell_table(story *tale, const journal_fate *fate, const trace_value *array) {
    const char *name = subject(tale, IS_ARRAY, array->id);
    if (fate->became_hash) {
        say(tale, "%s could not keep its keys as positions, so it changed from packed to a hash.",
            name);
    }
    if (fate->size_before) {
        say(tale, "%s ran out of room, so it grew from size %zu to %u.", name, fate->size_before,
            array->table.size);
    }
    if (fate->holes_dropped) {
        say(tale, "%s closed up its buckets, dropping %zu tombstone%s.", name, fate->holes_dropped,
            plural(fate->holes_dropped));
    }
    if (fate->scattered) {
        say(tale, "%s met too many colliding keys, so a secret picks its slots from here on.",
            name);
    }
}

static void tell_end(story *tale, const journal_fate *fate, uint32_t id) {
    const char *name = subject(tale, fate->type, id);
    if (fate->destructed) {
        say(tale, "%s had its destructor called.", name);
    }
    if (fate->destroyed && fate->collected) {
        say(tale, "%s was garbage, and the collector freed it.", name);
    } else if (fate->destroyed) {
        say(tale, "%s lost its last owner, so it was freed.", name);
    }
}

static void tell_fate(story *tale, const journal_fate *fate) {
    uint32_t id = id_of_serial(tale->names, fate->serial);
    const trace_value *value = mzv_heap_value(tale->now, id);
    if (id) {
        tell_end(tale, fate, id);
    }
    if (value && value->type == IS_ARRAY) {
        tell_table(tale, fate, value);
    }
    if (value && fate->interned) {
        say(tale, "String @%u was interned: the engine keeps it, and stops counting its owners.",
            id);
    }
    if (value && fate->buffered && value->colour) {
        say(tale, "%s lost an owner and lived, so it went into the root buffer: %s.",
            subject(tale, value->type, id),
            value->unreachable ? "only the collector can free it" : "it might be in a dead cycle");
    }
}

/* From the snapshots */

static void tell_birth(story *tale, const trace_value *value) {
    const char *name = subject(tale, value->type, value->id);
    const char *owners = listed(tale, ", held by ", owners_in(tale, tale->now, value->id));
    if (value->type == IS_REFERENCE) {
        say(tale, "%s was created%s. The value moved inside it.", name, owners);
    } else {
        say(tale, "%s was created%s.", name, owners);
    }
}

static void tell_owners(story *tale, const trace_value *value) {
    const char *name = subject(tale, value->type, value->id);
    const char *count = mzv_caption_count(&tale->scratch, value);
    trace_texts gained = owners_only_in(tale, tale->now, tale->before, value->id);
    trace_texts lost = owners_only_in(tale, tale->before, tale->now, value->id);
    if (value->refcount > value->refcount_before) {
        say(tale, "%s is shared%s, not copied: %s.", name, listed(tale, " with ", gained), count);
    } else if (value->refcount < value->refcount_before) {
        say(tale, "%s was let go%s: %s.", name, listed(tale, " by ", lost), count);
    } else if (gained.count && lost.count) {
        say(tale, "%s passed%s%s, so its refcount stays %u.", name, listed(tale, " from ", lost),
            listed(tale, " to ", gained), value->refcount);
    }
}

static bool has_changed_entry(const trace_value *value) {
    for (size_t i = 0; i < value->entries.count; i++) {
        if (value->entries.items[i].changed) {
            return true;
        }
    }
    return false;
}

static void tell_write(story *tale, const trace_value *value, const trace_value *before) {
    if (!has_changed_entry(value) && strcmp(value->text, before->text) == 0) {
        return;
    }
    const char *name = subject(tale, value->type, value->id);
    bool is_handle = value->type != IS_ARRAY && value->type != IS_STRING;
    if (is_handle && value->refcount > 1) {
        say(tale, "%s was changed in place, and all of its %u owners see that.", name,
            value->refcount);
    } else if (!is_handle && before->refcount == 1) {
        say(tale, "%s had one owner, so it was changed in place.", name);
    } else {
        say(tale, "%s was changed in place.", name);
    }
}

static void tell_value(story *tale, const trace_value *value, bool counts_compare) {
    const trace_journal *journal = tale->journal;
    const trace_value *before = mzv_heap_value(tale->before, value->id);
    const journal_fate *fate = mzv_map_find(&journal->by_serial, value->serial);
    if (!value->is_counted) {
        trace_texts gained = owners_only_in(tale, tale->now, tale->before, value->id);
        if (gained.count) {
            say(tale, "%s is %s, so pointing to it%s takes no count.",
                subject(tale, value->type, value->id), mzv_caption_count(&tale->scratch, value),
                listed(tale, " from ", gained));
        }
    } else if (before) {
        tell_write(tale, value, before);
        if (counts_compare) {
            tell_owners(tale, value);
        }
    } else if (journal->first_created && value->serial >= journal->first_created &&
               !(fate && fate->is_copy)) {
        tell_birth(tale, value);
    }
}

static void tell_variable(const trace_entry *entry, const trace_value *box, void *context) {
    story *tale = context;
    if (entry->changed && entry->dangling) {
        say(tale, "%s points to a value that has been freed.",
            place_of(&tale->scratch, entry, box));
    } else if (entry->changed && !box && entry_type(entry) >= IS_NULL &&
               entry_type(entry) <= IS_DOUBLE) {
        say(tale, "%s holds %s in its own zval, which needs no allocation and no count.",
            entry->name, entry->text);
    }
}

static void tell_statement(story *tale, bool counts_compare) {
    const trace_journal *journal = tale->journal;
    for (size_t i = 0; i < journal->fate_count; i++) {
        if (journal->fates[i]->is_copy) {
            tell_copy(tale, journal->fates[i]);
        }
    }
    for (size_t i = 0; i < tale->now->value_count; i++) {
        tell_value(tale, &tale->now->values[i], counts_compare);
    }
    for (size_t i = 0; i < journal->fate_count; i++) {
        tell_fate(tale, journal->fates[i]);
    }
    mzv_heap_each_entry(tale->now, tell_variable, tale);
    if (journal->unseen_runs) {
        say(tale, "The collector ran %zu more time%s.", journal->unseen_runs,
            plural(journal->unseen_runs));
    }
}

/* The collector's trial */

static void tell_trial(story *tale, const trace_value *value) {
    const trace_value *before = mzv_heap_value(tale->before, value->id);
    const char *name = subject(tale, value->type, value->id);
    const char *colour = value->colour ? value->colour : "black";
    if (strcmp(colour, "grey") == 0) {
        say(tale, "%s turned grey: %s.", name, mzv_caption_count(&tale->scratch, value));
    } else if (strcmp(colour, "white") == 0) {
        say(tale, "%s has no owner outside the suspects, so it is white: garbage.", name);
    } else if (before && before->colour && !value->colour) {
        say(tale, "%s is held from outside, directly or not, so it is black and stays: %s.", name,
            mzv_caption_count(&tale->scratch, value));
    }
}

static bool is_trial(const trace_step *step) {
    return step->phase && (!strcmp(step->phase, "mark") || !strcmp(step->phase, "scan"));
}

void mzv_narrate(trace_arena *arena, const trace_journal *journal, const trace_names *names,
                 const trace_step *before, trace_step *step) {
    story tale = {.arena = arena,
                  .journal = journal,
                  .names = names,
                  .before = &before->heap,
                  .now = &step->heap,
                  .sentences = &step->narration};
    if (is_trial(step)) {
        for (size_t i = 0; i < step->heap.value_count; i++) {
            tell_trial(&tale, &step->heap.values[i]);
        }
    } else {
        tell_statement(&tale, !is_trial(before));
    }
    if (tale.unsaid) {
        add_text(
            arena, &step->narration,
            mzv_arena_format(arena, "And %zu more change%s.", tale.unsaid, plural(tale.unsaid)));
    }
    mzv_arena_free(&tale.scratch);
}
