/*
 * What has happened to one value. The same action at the same site is one entry with a tally, so
 * a loop adds nothing, and there are never more than 64 entries.
 *
 * Each count that is given back is matched to the entry that took it:
 *
 *   created                    open 0  <----+
 *   taken for &kept            open 0  <-+  |
 *   taken for &forgotten       open 1    |  |      what is left open is the likely leak
 *   given back through &kept   ----------+  |
 *   given back through &list   -------------+
 *
 * A count can move from zval to zval unannounced, so a match is evidence and not proof.
 * Reports use it only to choose what to mark and what to fold away.
 */
#ifndef MZV_DEBUG_HISTORY_H
#define MZV_DEBUG_HISTORY_H

#include "debug/ledger.h"

enum { MZV_HISTORY_LIMIT = 64 };

typedef enum {
    MZV_CREATED,
    MZV_TAKEN,
    MZV_STORED,
    MZV_GIVEN_BACK,
    MZV_INTERNED,
    /* A story leaves out these three where another row has the same line. */
    MZV_RESIZED,
    MZV_ASSIGNED,   /* A ZVAL_ macro put it in a zval. */
    MZV_OVERWRITTEN /* One put something else in a zval that seemed to own a count of it. */
} mzv_action;

/* A container, named in a way that outlives it. */
typedef struct {
    const mzv_site *born;
    uint8_t type; /* 0 for no container. */
    bool dying;
} mzv_container;

typedef struct {
    const mzv_site *site;
    const mzv_site *container_born;
    uintptr_t lowest_zval, highest_zval; /* The zvals that it was for; 0 if not known. */
    uint64_t times;
    uint32_t open; /* Counts that this entry took, and that nothing has moved or given back. */
    uint8_t action;
    uint8_t container_type;
    bool is_bare;       /* It took a count for no zval in particular, as GC_ADDREF() does. */
    bool is_key;        /* It stored a string as a key. */
    bool is_first_home; /* It put a new value in its first zval. */
    bool is_move;       /* It put the value in a zval, and no count had just been taken. */
    bool guessed; /* A release was matched to it, or it to a count, for want of a better one. */
    uint64_t doubted_at; /* The `last_release` matched to it with no zval to go by, or 0. */
} mzv_history_entry;

typedef struct mzv_history {
    uint64_t dropped_taken, dropped_given_back; /* The tallies of entries that had to go. */
    uint64_t last_release;                      /* Rises with each release in this thread. */
    uint32_t count;
    /* One action is often two events, so the second looks at the first. */
    uint8_t latest;          /* The entry that was tallied last. */
    uint8_t donor;           /* If that is a store: the entry whose count it took over. */
    const zval *latest_zval; /* What that was for, or NULL. */
    mzv_history_entry entries[];
} mzv_history;

size_t mzv_history_bytes(const mzv_history *history);

/* A copy, to be passed to free(); NULL of NULL. */
mzv_history *mzv_copy_history(const mzv_history *history);

/* The first entry of `account` with that action, or NULL. */
const mzv_history_entry *mzv_history_find(const mzv_account *account, mzv_action action);

/* The entry most likely to have taken a count that was never given back, or NULL. */
const mzv_history_entry *mzv_likely_leak(const mzv_account *account);

/* Whether the history has an open count that `zv`, which points to the value, may own. */
bool mzv_history_suggests_owner(const mzv_account *account, const zval *zv);

/* Begins a history, unless histories are off. The calls below do nothing to a value without one. */
void mzv_history_created(mzv_account *account);

/* For an action that changes no count. */
void mzv_history_note(mzv_account *account, mzv_action action, const mzv_site *site);

/* `zv` is the zval that the count is for, or NULL. */
void mzv_history_taken(mzv_account *account, const mzv_site *site, const zval *zv);

/* `zv` is the slot, or NULL for a key. */
void mzv_history_stored(mzv_account *account, const mzv_site *site, const zval *zv,
                        mzv_container into);

void mzv_history_assigned(mzv_account *account, const mzv_site *site, const zval *zv);

/* `busy` is the container that is being changed or destroyed, and so may be the giver. */
void mzv_history_given_back(mzv_account *account, const mzv_site *site, const zval *zv,
                            mzv_container busy);

#endif
