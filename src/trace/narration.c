/*
 * The events say what happened and why. The two snapshots say who the owners were and are. Only
 * the net effect is told. Causes come before their consequences, which may be cut, and values with
 * one fate share a sentence.
 */
#include "trace/narration.h"

#include "trace/captions.h"
#include "trace/owners.h"
#include "trace/printable.h"

enum { MOST_SENTENCES = 8, MOST_BIRTHS = 4 };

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

static const char *name_of(story *tale, const trace_value *value) {
    return subject(tale, value->type, value->id);
}

static const char *held_by(story *tale, const trace_value *value) {
    return mzv_listed(&tale->scratch, ", held by ",
                      mzv_owners_in(&tale->scratch, tale->now, value));
}

/* All that happened to a value; nothing, if it has no entry in the journal. */
static const journal_fate *fate_of(const story *tale, const trace_value *value) {
    static const journal_fate uneventful;
    const journal_fate *fate = mzv_map_find(&tale->journal->by_serial, value->serial);
    return fate ? fate : &uneventful;
}

static void tell_each(story *tale, void (*tell)(story *tale, const trace_value *value)) {
    for (size_t i = 0; i < tale->now->value_count; i++) {
        tell(tale, &tale->now->values[i]);
    }
}

/* One sentence for all the values of `heap` that belong in it, ending in `of_one` or `of_many`. */
static void tell_group(story *tale, const trace_heap *heap,
                       bool (*belongs)(const story *tale, const trace_value *value),
                       const char *of_one, const char *of_many) {
    trace_texts ids = {0};
    const trace_value *last = NULL;
    for (size_t i = 0; i < heap->value_count; i++) {
        if (belongs(tale, &heap->values[i])) {
            last = &heap->values[i];
            add_text(&tale->scratch, &ids, mzv_arena_format(&tale->scratch, "@%u", last->id));
        }
    }
    if (ids.count > 1) {
        say(tale, "%s %s.", mzv_listed(&tale->scratch, "", ids), of_many);
    } else if (last) {
        say(tale, "%s %s.", name_of(tale, last), of_one);
    }
}

/* Beginnings */

static void tell_copy(story *tale, const journal_fate *fate) {
    const char *original =
        fate->original ? subject(tale, fate->type, fate->original)
                       : mzv_arena_format(&tale->scratch, "The %s", mzv_type_word(fate->type));
    const char *reason = fate->owners ? mzv_arena_format(&tale->scratch, "had %zu owner%s",
                                                         fate->owners, plural(fate->owners))
                                      : "can never be changed";
    const trace_value *copy = mzv_heap_value(tale->now, id_of_serial(tale->names, fate->serial));
    if (copy) {
        say(tale, "%s %s, so this write copied it. The copy is @%u%s.", original, reason, copy->id,
            held_by(tale, copy));
    } else {
        say(tale, "%s %s, so this write copied it.", original, reason);
    }
}

/* One statement can build a whole tree, which must not crowd out what else it did. */
static void tell_births(story *tale) {
    size_t births = 0;
    size_t references = 0;
    for (size_t i = 0; i < tale->now->value_count; i++) {
        const trace_value *value = &tale->now->values[i];
        bool is_news = value->is_counted && is_newborn(tale->journal, value->serial) &&
                       !fate_of(tale, value)->is_copy;
        if (is_news && ++births <= MOST_BIRTHS) {
            bool is_first_reference = value->type == IS_REFERENCE && references++ == 0;
            say(tale, "%s was created%s.%s", name_of(tale, value), held_by(tale, value),
                is_first_reference ? " The value moved inside it." : "");
        }
    }
    tale->unsaid += births > MOST_BIRTHS ? births - MOST_BIRTHS : 0;
}

/* Writes */

/* Only a WeakReference points to an object without a count. */
static bool lost_referent(const story *tale, const trace_value *value) {
    const trace_value *before = mzv_heap_value(tale->before, value->id);
    return before && before->entries.count == 1 && value->entries.count == 0 &&
           entry_type(before->entries.items) == IS_OBJECT &&
           !entry_holds_count(before->entries.items);
}

static bool was_written(const trace_value *value, const trace_value *before) {
    for (size_t i = 0; i < value->entries.count; i++) {
        if (value->entries.items[i].changed) {
            return true;
        }
    }
    return strcmp(value->text, before->text) != 0 || value->length != before->length ||
           value->entries.count < before->entries.count;
}

static void tell_write(story *tale, const trace_value *value) {
    const trace_value *before = mzv_heap_value(tale->before, value->id);
    if (!before || !value->is_counted || !was_written(value, before) ||
        lost_referent(tale, value)) {
        return;
    }
    const char *name = name_of(tale, value);
    const char *deed = value->type == IS_RESOURCE ? "was closed" : "was changed in place";
    bool is_handle = value->type != IS_ARRAY && value->type != IS_STRING;
    if (is_handle && value->refcount > 1) {
        say(tale, "%s %s, and each of its %u owners sees that.", name, deed, value->refcount);
    } else if (!is_handle && before->refcount == 1) {
        say(tale, "%s had one owner, so it %s.", name, deed);
    } else {
        say(tale, "%s %s.", name, deed);
    }
}

static void tell_storage(story *tale, const trace_value *value) {
    const journal_fate *fate = fate_of(tale, value);
    const char *name = name_of(tale, value);
    if (fate->became_hash) {
        say(tale, "%s could not keep its keys as positions, so it changed from packed to a hash.",
            name);
    }
    if (fate->size_before) {
        say(tale, "%s ran out of room, so it grew from size %zu to %u.", name, fate->size_before,
            value->table.size);
    }
    if (fate->holes_dropped) {
        say(tale, "%s closed up its buckets, dropping %zu %s%s.", name, fate->holes_dropped,
            fate->became_hash ? "hole" : "tombstone", plural(fate->holes_dropped));
    }
    if (fate->scattered) {
        say(tale, "%s met too many colliding keys, so a secret picks its slots from here on.",
            name);
    }
    if (fate->interned) {
        say(tale, "%s was interned: the engine keeps it, and stops counting its owners.", name);
    }
}

/* Ends */

static void tell_destructors(story *tale) {
    const trace_ids *order = &tale->journal->destructed;
    trace_texts ids = {0};
    for (size_t i = 0; i < order->count; i++) {
        add_text(&tale->scratch, &ids, mzv_arena_format(&tale->scratch, "@%u", order->items[i]));
    }
    if (ids.count > 1) {
        say(tale, "%s had their destructors called, in that order.",
            mzv_listed(&tale->scratch, "", ids));
    } else if (ids.count && mzv_heap_value(tale->now, order->items[0]) &&
               tale->journal->destructed_for_no_owner) {
        say(tale, "Object %s lost its last owner, so its destructor was called.", ids.items[0]);
    } else if (ids.count) {
        say(tale, "Object %s had its destructor called.", ids.items[0]);
    }
}

static bool was_released(const story *tale, const trace_value *value) {
    return fate_of(tale, value)->destroyed && !fate_of(tale, value)->collected;
}

static bool was_collected(const story *tale, const trace_value *value) {
    return fate_of(tale, value)->collected;
}

static void tell_ends(story *tale) {
    tell_destructors(tale);
    tell_group(tale, tale->before, was_released, "lost its last owner, so it was freed",
               "lost their last owners, so they were freed");
    tell_group(tale, tale->before, was_collected, "was freed by the collector",
               "were freed by the collector");
    tell_group(tale, tale->now, lost_referent, "was no owner, and is left pointing to nothing",
               "were no owners, and are left pointing to nothing");
}

/* Owners */

static void tell_owners(story *tale, const trace_value *value) {
    trace_arena *scratch = &tale->scratch;
    const char *name = name_of(tale, value);
    const char *count = mzv_caption_count(scratch, value);
    if (!value->is_counted) {
        const char *from = mzv_listed(scratch, " from ", mzv_owners_in(scratch, tale->now, value));
        if (*from) {
            say(tale, "%s is %s, so pointing to it%s takes no count.", name, count, from);
        }
        return;
    }
    trace_texts gained = mzv_owners_only_in(scratch, tale->now, tale->before, value);
    trace_texts lost = mzv_owners_only_in(scratch, tale->before, tale->now, value);
    if (gained.count && lost.count && mzv_heap_value(tale->before, value->id)) {
        say(tale, "%s passed%s%s: %s%s.", name, mzv_listed(scratch, " from ", lost),
            mzv_listed(scratch, " to ", gained),
            value->refcount == value->refcount_before ? "still " : "", count);
    } else if (value->refcount > value->refcount_before) {
        say(tale, "%s is shared%s, not copied: %s.", name, mzv_listed(scratch, " with ", gained),
            count);
    } else if (value->refcount < value->refcount_before) {
        say(tale, "%s was let go%s: %s.", name, mzv_listed(scratch, " by ", lost), count);
    }
}

/* It may have been in the root buffer since it lost an earlier owner. */
static bool became_dead_root(const story *tale, const trace_value *value) {
    const trace_value *before = mzv_heap_value(tale->before, value->id);
    return value->unreachable && value->colour == MZV_COLOUR_PURPLE &&
           !(before && before->unreachable);
}

static bool became_live_root(const story *tale, const trace_value *value) {
    return fate_of(tale, value)->buffered && value->colour == MZV_COLOUR_PURPLE &&
           !value->unreachable;
}

static bool is_root_for_reference(const story *tale, const trace_value *value) {
    return became_live_root(tale, value) && fate_of(tale, value)->buffered_for_reference;
}

/* Whether an owner that the step before had is gone, and not just one that came and went. */
static bool lost_old_owner(const story *tale, const trace_value *value) {
    trace_arena scratch = {0};
    size_t lost = mzv_owners_only_in(&scratch, tale->before, tale->now, value).count;
    mzv_arena_free(&scratch);
    return lost || value->refcount < value->refcount_before;
}

static bool is_root_for_old_owner(const story *tale, const trace_value *value) {
    return became_live_root(tale, value) && !is_root_for_reference(tale, value) &&
           lost_old_owner(tale, value);
}

static bool is_root_for_brief_owner(const story *tale, const trace_value *value) {
    return became_live_root(tale, value) && !is_root_for_reference(tale, value) &&
           !lost_old_owner(tale, value);
}

#define SO_A_SUSPECT ", so it went into the root buffer as a suspect"
#define SO_SUSPECTS ", so they went into the root buffer as suspects"

static void tell_roots(story *tale) {
    tell_group(tale, tale->now, became_dead_root,
               "is out of reach but still has a count, so it waits in the root buffer for the "
               "collector",
               "are out of reach but still have counts, so they wait in the root buffer for the "
               "collector");
    tell_group(tale, tale->now, is_root_for_old_owner, "lost an owner and lived" SO_A_SUSPECT,
               "each lost an owner and lived" SO_SUSPECTS);
    tell_group(tale, tale->now, is_root_for_brief_owner, "outlived a temporary owner" SO_A_SUSPECT,
               "each outlived a temporary owner" SO_SUSPECTS);
    tell_group(tale, tale->now, is_root_for_reference,
               "is inside a reference that lost an owner" SO_A_SUSPECT,
               "are inside references that lost an owner" SO_SUSPECTS);
}

/* Variables */

typedef struct {
    story *tale;
    trace_texts scalars; /* The variables that were given one. */
    const char *last_scalar;
} variable_survey;

static void survey_entry(void *context, const trace_entry *entry, const trace_value *box) {
    variable_survey *survey = context;
    trace_arena *scratch = &survey->tale->scratch;
    if (entry->changed && entry->dangling) {
        say(survey->tale, "%s points to a value that has been freed.",
            mzv_place_of(scratch, survey->tale->now, entry, box));
    } else if (entry->changed && !box && entry_type(entry) >= IS_NULL &&
               entry_type(entry) <= IS_DOUBLE) {
        add_text(scratch, &survey->scalars, entry->name);
        survey->last_scalar = entry->text;
    }
}

static void tell_variables(story *tale) {
    variable_survey survey = {.tale = tale};
    mzv_heap_each_entry(tale->now, survey_entry, &survey);
    const char *names = mzv_listed(&tale->scratch, "", survey.scalars);
    if (survey.scalars.count == 1) {
        say(tale, "%s holds %s in its own zval: no allocation, no count.", names,
            survey.last_scalar);
    } else if (survey.scalars.count) {
        say(tale, "%s hold their values in their own zvals: no allocation, no count.", names);
    }
}

/* For a step that would otherwise have no words. */
static void tell_totals(story *tale, bool follows_collection) {
    const trace_journal *journal = tale->journal;
    size_t created = journal->created - journal->temporaries - journal->interned;
    size_t freed = journal->destroyed - journal->temporaries;
    if (created || freed) {
        say(tale, "Outside the picture, %zu value%s created and %zu freed.", created,
            created == 1 ? " was" : "s were", freed);
    } else if (journal->temporaries) {
        say(tale, "%zu temporary value%s came and went.", journal->temporaries,
            plural(journal->temporaries));
    } else if (follows_collection) {
        say(tale, "The program goes on after the collection.");
    } else {
        say(tale, "No value was created or freed.");
    }
}

/* After a trial the counts of the step before are not the real ones, and do not compare. */
static void tell_statement(story *tale, bool follows_trial) {
    const trace_journal *journal = tale->journal;
    for (size_t i = 0; i < journal->fate_count; i++) {
        if (journal->fates[i]->is_copy) {
            tell_copy(tale, journal->fates[i]);
        }
    }
    tell_births(tale);
    tell_each(tale, tell_write);
    tell_each(tale, tell_storage);
    tell_ends(tale);
    if (!follows_trial) {
        tell_each(tale, tell_owners);
    }
    tell_roots(tale);
    tell_variables(tale);
    if (journal->unseen_runs) {
        say(tale, "The collector ran %zu more time%s.", journal->unseen_runs,
            plural(journal->unseen_runs));
    }
}

/* The collector's trial */

static bool is_grey_and_unheld(const story *tale, const trace_value *value) {
    (void)tale;
    return value->colour == MZV_COLOUR_GREY && value->refcount == 0;
}

static bool is_grey_and_held(const story *tale, const trace_value *value) {
    (void)tale;
    return value->colour == MZV_COLOUR_GREY && value->refcount > 0;
}

static bool is_white(const story *tale, const trace_value *value) {
    (void)tale;
    return value->colour == MZV_COLOUR_WHITE;
}

static bool was_acquitted(const story *tale, const trace_value *value) {
    const trace_value *before = mzv_heap_value(tale->before, value->id);
    return value->colour == MZV_COLOUR_BLACK && before && before->colour == MZV_COLOUR_GREY;
}

static void tell_trial(story *tale) {
    tell_group(tale, tale->now, is_grey_and_unheld, "fell to refcount 0: only suspects hold it",
               "fell to refcount 0: only suspects hold them");
    tell_group(tale, tale->now, is_grey_and_held, "has a count left: something outside holds it",
               "have a count left: something outside holds them");
    tell_group(tale, tale->now, was_acquitted, "can be reached from outside, so it stays",
               "can be reached from outside, so they stay");
    tell_group(tale, tale->now, is_white, "cannot be reached from outside, so it is garbage",
               "cannot be reached from outside, so they are garbage");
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
        tell_trial(&tale);
    } else {
        tell_statement(&tale, is_trial(before));
    }
    if (step->narration.count == 0 && !step->explanation) {
        tell_totals(&tale, before->phase != NULL);
    }
    if (tale.unsaid) {
        add_text(
            arena, &step->narration,
            mzv_arena_format(arena, "And %zu more change%s.", tale.unsaid, plural(tale.unsaid)));
    }
    mzv_arena_free(&tale.scratch);
}
