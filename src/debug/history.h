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
    uint64_t
        doubted_at; /* The `last_release` that it was matched to with no zval to go by, or 0. */
    uint32_t open;  /* Counts that this entry took, and that nothing has moved or given back. */
    uint8_t action;
    uint8_t container_type;
    bool is_bare;       /* It took a count for no zval in particular, as GC_ADDREF() does. */
    bool is_first_home; /* It put a new value in its first zval. */
    bool guessed; /* A release was matched to it, or it to a count, for want of a better one. */
} mzv_history_entry;

typedef struct mzv_history {
    uint64_t dropped_taken, dropped_given_back; /* The tallies of entries that had to go. */
    uint64_t last_release;                      /* Rises with each release in this thread. */
    uint32_t count;
    uint32_t unplaced; /* One more than the entry that has just taken a count for no zval, or 0. */
    mzv_history_entry entries[];
} mzv_history;

size_t mzv_history_bytes(const mzv_history *history);

/* A copy, to be passed to free(); NULL of NULL. */
mzv_history *mzv_copy_history(const mzv_history *history);

/* Each of these but the first does nothing to a value that was created with histories off. */
void mzv_history_created(mzv_account *account);
void mzv_history_interned(mzv_account *account, const mzv_site *site);

/* `zv` is the zval that the count is for, or NULL. */
void mzv_history_taken(mzv_account *account, const mzv_site *site, const zval *zv);
void mzv_history_stored(mzv_account *account, const mzv_site *site, const zval *zv,
                        mzv_container into);

void mzv_history_assigned(mzv_account *account, const mzv_site *site, const zval *zv);

/* Whether the history has an open count that `zv`, which points to the value, may own. */
bool mzv_history_suggests_owner(const mzv_account *account, const zval *zv);
void mzv_history_overwritten(mzv_account *account, const mzv_site *site);

/* `busy` is the container that is being changed or destroyed, and so may be the giver. */
void mzv_history_given_back(mzv_account *account, const mzv_site *site, const zval *zv,
                            mzv_container busy);

#endif
