/*
 * What the engine has announced since the last step. A step may span millions of events, so the
 * journal keeps only the first of them, and sums up those that are worth a sentence.
 */
#ifndef MZV_TRACE_JOURNAL_H
#define MZV_TRACE_JOURNAL_H

#include "trace/snapshot.h"

enum { MOST_EVENTS = 100 };

typedef struct {
    mzv_event_kind kind;
    uint64_t serial;
    uint8_t type;
    size_t amount; /* The event's own, or the refcount before a change of count. */
} journal_note;

/* All that happened to one value. */
typedef struct {
    uint64_t serial;
    uint8_t type;
    uint32_t original; /* If it is a copy made for a write: the id of the original, */
    size_t owners;     /* and how many shared it; 0 if it was immutable. */
    size_t size_before, holes_dropped;
    bool is_copy, became_hash, scattered, interned, destroyed, collected;
    bool buffered, buffered_for_reference; /* The second if the owner lost was its reference's. */
} journal_fate;

/* All zeroes is an empty journal. */
typedef struct {
    trace_arena arena;
    journal_note notes[MOST_EVENTS];
    size_t note_count, more_notes;
    number_map by_serial;
    journal_fate **fates; /* In the order of their first event. */
    size_t fate_count;
    trace_ids destructed; /* Those that have been drawn, in order. */
    bool
        destructed_for_no_owner; /* The last of them was not for the collector, nor for shutdown. */
    journal_note last_lowered;   /* The latest loss of a count. */
    uint64_t first_created;      /* A serial. */
    size_t created, destroyed, temporaries; /* A temporary is counted in all three. */
    size_t interned;                        /* Of those created: the engine's own from then on. */
    size_t unseen_runs;                     /* Collections that got no steps of their own. */
} trace_journal;

/* Whether the value with this serial was created since the last step. */
static inline bool is_newborn(const trace_journal *journal, uint64_t serial) {
    return journal->created && serial >= journal->first_created;
}

void mzv_journal_add(trace_journal *journal, const trace_names *names, const mzv_event *event);

/* Fills in the events of `step`, what it freed, and what it wrote to a copy; in `arena`. */
void mzv_journal_report(const trace_journal *journal, const trace_names *names, trace_arena *arena,
                        const trace_heap *before, trace_step *step);

void mzv_journal_clear(trace_journal *journal);

#endif
