#include "trace/journal.h"

#include "debug/observer.h"
#include "trace/contents.h"
#include "value/roots.h"

/* For values that have not been drawn. Those that have are always followed. */
enum { MOST_FATES = 1000 };

/* The name of a kind in the trace format, or NULL for one that is not recorded. */
static const char *kind_word(mzv_event_kind kind) {
    static const char *const words[] = {[MZV_EVENT_CREATE] = "create",
                                        [MZV_EVENT_DESTROY] = "destroy",
                                        [MZV_EVENT_INTERN] = "intern",
                                        [MZV_EVENT_COUNT_UP] = "count_up",
                                        [MZV_EVENT_COUNT_DOWN] = "count_down",
                                        [MZV_EVENT_SEPARATE] = "separate",
                                        [MZV_EVENT_GROW] = "grow",
                                        [MZV_EVENT_REHASH] = "rehash",
                                        [MZV_EVENT_PACKED_TO_HASH] = "packed_to_hash",
                                        [MZV_EVENT_SCATTER] = "scatter",
                                        [MZV_EVENT_DESTRUCT] = "destruct",
                                        [MZV_EVENT_ROOT_BUFFERED] = "root_buffered",
                                        [MZV_EVENT_ROOT_REMOVED] = "root_removed",
                                        [MZV_EVENT_COLOUR] = "colour",
                                        [MZV_EVENT_TRIAL_DOWN] = "trial_down",
                                        [MZV_EVENT_TRIAL_UP] = "trial_up"};
    return kind < sizeof words / sizeof *words ? words[kind] : NULL;
}

/* NULL if the journal is full. */
static journal_fate *fate_of(trace_journal *journal, const trace_names *names,
                             const journal_note *note) {
    if (journal->fate_count >= MOST_FATES && !id_of_serial(names, note->serial)) {
        return mzv_map_find(&journal->by_serial, note->serial);
    }
    journal_fate *fate =
        mzv_map_lookup(&journal->by_serial, &journal->arena, note->serial, sizeof *fate);
    if (fate->serial == 0) {
        fate->serial = note->serial;
        fate->type = note->type;
        *ARENA_APPEND(&journal->arena, journal->fates, journal->fate_count) = fate;
    }
    return fate;
}

static void update_fate(journal_fate *fate, const trace_journal *journal, const trace_names *names,
                        const mzv_event *event) {
    switch (event->kind) {
    case MZV_EVENT_SEPARATE:
        fate->is_copy = true;
        fate->original = id_of_value(names, event->other);
        fate->owners = is_immutable(event->other) ? 0 : event->amount;
        break;
    case MZV_EVENT_GROW:
        fate->size_before = fate->size_before ? fate->size_before : event->amount;
        break;
    case MZV_EVENT_REHASH:
        fate->holes_dropped += event->amount;
        break;
    case MZV_EVENT_ROOT_BUFFERED:
        fate->buffered = true;
        fate->buffered_for_reference = journal->last_lowered.type == IS_REFERENCE;
        break;
    case MZV_EVENT_DESTROY:
        fate->destroyed = true;
        fate->collected = mzv_roots.collecting;
        break;
    default:
        fate->became_hash |= event->kind == MZV_EVENT_PACKED_TO_HASH;
        fate->scattered |= event->kind == MZV_EVENT_SCATTER;
        fate->interned |= event->kind == MZV_EVENT_INTERN;
    }
}

/* A value that has never been drawn is followed only if its fate could be told later. */
static bool decides_fate(const mzv_event *event, bool has_been_drawn) {
    switch (event->kind) {
    case MZV_EVENT_SEPARATE:
    case MZV_EVENT_GROW:
    case MZV_EVENT_REHASH:
    case MZV_EVENT_PACKED_TO_HASH:
    case MZV_EVENT_SCATTER:
    case MZV_EVENT_ROOT_BUFFERED:
        return true;
    case MZV_EVENT_DESTROY:
    case MZV_EVENT_INTERN:
        return has_been_drawn;
    default:
        return false;
    }
}

static void count_lives(trace_journal *journal, mzv_event_kind kind, uint64_t serial) {
    if (kind == MZV_EVENT_CREATE && journal->created++ == 0) {
        journal->first_created = serial;
    } else if (kind == MZV_EVENT_DESTROY) {
        journal->destroyed++;
        journal->temporaries += is_newborn(journal, serial);
    } else if (kind == MZV_EVENT_INTERN) {
        journal->interned += is_newborn(journal, serial);
    }
}

void mzv_journal_add(trace_journal *journal, const trace_names *names, const mzv_event *event) {
    uint64_t serial = kind_word(event->kind) ? mzv_value_serial(event->subject) : 0;
    if (serial == 0) {
        return;
    }
    const zend_refcounted *value = event->subject;
    bool is_count = event->kind == MZV_EVENT_COUNT_UP || event->kind == MZV_EVENT_COUNT_DOWN;
    journal_note note = {event->kind, serial, GC_TYPE(value),
                         is_count ? value->gc.refcount : event->amount};
    if (journal->note_count < MOST_EVENTS) {
        journal->notes[journal->note_count++] = note;
    } else {
        journal->more_notes++;
    }

    count_lives(journal, event->kind, serial);
    uint32_t id = id_of_serial(names, serial);
    journal_fate *fate = decides_fate(event, id != 0) ? fate_of(journal, names, &note) : NULL;
    if (fate) {
        update_fate(fate, journal, names, event);
    } else if (event->kind == MZV_EVENT_COUNT_DOWN) {
        journal->last_lowered = note;
    } else if (event->kind == MZV_EVENT_DESTRUCT && id) {
        *ARENA_APPEND(&journal->arena, journal->destructed.items, journal->destructed.count) = id;
        journal->destructed_for_no_owner =
            journal->last_lowered.serial == serial && journal->last_lowered.amount == 1;
    }
}

static const char *what_happened(trace_arena *arena, const journal_note *note) {
    static const char *const plain[] = {[MZV_EVENT_CREATE] = "created",
                                        [MZV_EVENT_DESTROY] = "destroyed",
                                        [MZV_EVENT_INTERN] = "interned",
                                        [MZV_EVENT_SEPARATE] = "is a copy, made for a write",
                                        [MZV_EVENT_PACKED_TO_HASH] = "changed from packed to hash",
                                        [MZV_EVENT_SCATTER] = "picks its slots by a secret",
                                        [MZV_EVENT_DESTRUCT] = "destructor called",
                                        [MZV_EVENT_ROOT_BUFFERED] = "entered the root buffer",
                                        [MZV_EVENT_ROOT_REMOVED] = "left the root buffer",
                                        [MZV_EVENT_TRIAL_DOWN] = "one owner subtracted on trial",
                                        [MZV_EVENT_TRIAL_UP] = "one owner given back"};
    size_t amount = note->amount;
    switch (note->kind) {
    case MZV_EVENT_COUNT_UP:
        return mzv_arena_format(arena, "refcount %zu → %zu", amount, amount + 1);
    case MZV_EVENT_COUNT_DOWN:
        return mzv_arena_format(arena, "refcount %zu → %lld", amount, (long long)amount - 1);
    case MZV_EVENT_GROW:
        return mzv_arena_format(arena, "grew from size %zu", amount);
    case MZV_EVENT_REHASH:
        return mzv_arena_format(arena, "chains rebuilt, tombstones dropped: %zu", amount);
    case MZV_EVENT_COLOUR:
        return mzv_arena_format(arena, "turned %s", mzv_colour_word((mzv_colour)amount));
    default:
        return plain[note->kind];
    }
}

void mzv_journal_report(const trace_journal *journal, const trace_names *names, trace_arena *arena,
                        const trace_heap *before, trace_step *step) {
    step->event_count = journal->note_count;
    step->more_events = journal->more_notes;
    step->events = mzv_arena_allocate(arena, step->event_count, sizeof *step->events);
    for (size_t i = 0; i < journal->note_count; i++) {
        const journal_note *note = &journal->notes[i];
        uint32_t id = id_of_serial(names, note->serial);
        const char *type = mzv_type_word(note->type);
        const char *what = what_happened(arena, note);
        step->events[i] =
            (trace_event){.kind = kind_word(note->kind),
                          .value = id,
                          .text = id ? mzv_arena_format(arena, "%s @%u: %s", type, id, what)
                                     : mzv_arena_format(arena, "%s: %s", type, what)};
    }
    for (size_t i = 0; i < journal->fate_count; i++) {
        uint32_t id = id_of_serial(names, journal->fates[i]->serial);
        mzv_mark_copy(&step->heap, id, before, journal->fates[i]->original);
        if (journal->fates[i]->destroyed && mzv_heap_value(before, id)) {
            *ARENA_APPEND(arena, step->freed.items, step->freed.count) = id;
        }
    }
}

void mzv_journal_clear(trace_journal *journal) {
    mzv_arena_free(&journal->arena);
    *journal = (trace_journal){0};
}
