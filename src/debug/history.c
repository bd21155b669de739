#include "debug/history.h"

#include "debug/scratch.h"

/* How well an open count suits a release. */
typedef enum {
    NO_MATCH,
    ANY_STORED,
    ANY_HELD,
    LIKELY,
    SAME_RANGE,
    SAME_CONTAINER,
    SAME_ZVAL
} match;

enum { NO_DONOR = MZV_HISTORY_LIMIT };

static MZV_THREAD_LOCAL uint64_t releases;

static size_t bytes_for(uint32_t count) {
    return sizeof(mzv_history) + count * sizeof(mzv_history_entry);
}

size_t mzv_history_bytes(const mzv_history *history) {
    return history ? bytes_for(history->count) : 0;
}

mzv_history *mzv_copy_history(const mzv_history *history) {
    size_t bytes = mzv_history_bytes(history);
    return history ? memcpy(mzv_scratch(1, bytes), history, bytes) : NULL;
}

const mzv_history_entry *mzv_history_find(const mzv_account *account, mzv_action action) {
    for (uint32_t i = 0; account->history && i < account->history->count; i++) {
        if (account->history->entries[i].action == action) {
            return &account->history->entries[i];
        }
    }
    return NULL;
}

const mzv_history_entry *mzv_likely_leak(const mzv_account *account) {
    const mzv_history_entry *stored = NULL;
    for (uint32_t i = account->history ? account->history->count : 0; i-- > 0;) {
        const mzv_history_entry *entry = &account->history->entries[i];
        if (entry->open > 0 && entry->action != MZV_STORED) {
            return entry;
        }
        stored = entry->open > 0 ? entry : stored;
    }
    return stored;
}

static int importance(const mzv_history_entry *entry) {
    if (entry->open > 0) {
        return 2;
    }
    return entry->guessed || entry->is_move || entry->action == MZV_STORED ||
           entry->action == MZV_OVERWRITTEN;
}

/* Drops the oldest of the least telling entries. The creation and the latest few stay. */
static void make_room(mzv_history *history) {
    mzv_history_entry *dropped = &history->entries[1], *end = history->entries + history->count;
    for (mzv_history_entry *entry = dropped; entry < end - MZV_HISTORY_LIMIT / 8; entry++) {
        dropped = importance(entry) < importance(dropped) ? entry : dropped;
    }
    history->dropped_taken += dropped->action == MZV_TAKEN ? dropped->times : 0;
    history->dropped_given_back += dropped->action == MZV_GIVEN_BACK ? dropped->times : 0;
    memmove(dropped, dropped + 1, (size_t)(end - dropped - 1) * sizeof *dropped);
    history->count--;
}

static mzv_history_entry *tally(mzv_account *account, mzv_action action, const mzv_site *site,
                                mzv_container container) {
    mzv_history *history = account->history;
    history->latest_zval = NULL;
    for (uint32_t i = history->count; i-- > 0;) {
        mzv_history_entry *entry = &history->entries[i];
        if (entry->site == site && entry->action == action &&
            entry->container_born == container.born) {
            entry->times++;
            history->latest = (uint8_t)i;
            return entry;
        }
    }
    if (history->count == MZV_HISTORY_LIMIT) {
        make_room(history);
    } else {
        history = account->history = mzv_scratch_resize(history, bytes_for(history->count + 1));
    }
    history->entries[history->count] = (mzv_history_entry){.site = site,
                                                           .container_born = container.born,
                                                           .times = 1,
                                                           .action = action,
                                                           .container_type = container.type};
    history->latest = (uint8_t)history->count++;
    return &history->entries[history->latest];
}

static void open_count(mzv_history_entry *entry, const zval *zv) {
    uintptr_t address = (uintptr_t)zv;
    if (entry->open == 0 || entry->highest_zval == 0) {
        entry->lowest_zval = entry->highest_zval = address;
    } else if (zv) {
        entry->lowest_zval = address < entry->lowest_zval ? address : entry->lowest_zval;
        entry->highest_zval = address > entry->highest_zval ? address : entry->highest_zval;
    }
    entry->open++;
}

void mzv_history_created(mzv_account *account) {
    if (account->born) {
        account->history = mzv_scratch(1, bytes_for(1));
        account->history->count = 1;
        account->history->entries[0] = (mzv_history_entry){
            .site = account->born, .times = 1, .open = 1, .action = MZV_CREATED};
    }
}

void mzv_history_note(mzv_account *account, mzv_action action, const mzv_site *site) {
    if (account->history) {
        tally(account, action, site, (mzv_container){0});
    }
}

static bool has_just(const mzv_history *history, mzv_action action, const zval *zv) {
    return history->entries[history->latest].action == action && history->latest_zval == zv;
}

/* It was the first half of a ZVAL_COPY(), and so did not take the creation's count after all. */
static void take_back_assignment(mzv_history *history) {
    mzv_history_entry *creation = history->entries;
    if (creation->lowest_zval == (uintptr_t)history->latest_zval) {
        creation->lowest_zval = creation->highest_zval = 0;
    }
    if (--history->entries[history->latest].times == 0) {
        history->count--;
    }
}

void mzv_history_taken(mzv_account *account, const mzv_site *site, const zval *zv) {
    mzv_history *history = account->history;
    if (!history) {
        return;
    }
    /* A bulk copy stores first and counts after, so that store took over nobody's count. */
    bool is_for_store = zv && has_just(history, MZV_STORED, zv) && history->donor != NO_DONOR;
    if (is_for_store) {
        history->entries[history->donor].open++;
    } else if (has_just(history, MZV_ASSIGNED, zv)) {
        take_back_assignment(history);
    }
    mzv_history_entry *entry = tally(account, MZV_TAKEN, site, (mzv_container){0});
    if (!is_for_store) {
        open_count(entry, zv);
    }
    entry->is_bare = !zv;
    account->history->latest_zval = zv;
}

static bool can_donate(const mzv_history_entry *entry) {
    return entry->open > 0 && entry->action != MZV_STORED;
}

/* A container takes over the count that was taken last. */
void mzv_history_stored(mzv_account *account, const mzv_site *site, const zval *zv,
                        mzv_container into) {
    if (!account->history) {
        return;
    }
    const mzv_site *latest_site = account->history->entries[account->history->latest].site;
    mzv_history_entry *stored = tally(account, MZV_STORED, site, into);
    open_count(stored, zv);
    stored->is_key = !zv;

    mzv_history *history = account->history;
    history->latest_zval = zv;
    history->donor = NO_DONOR;
    for (uint32_t i = history->count; i-- > 0;) {
        const mzv_history_entry *entry = &history->entries[i];
        if (can_donate(entry) && (history->donor == NO_DONOR || entry->site == latest_site)) {
            history->donor = (uint8_t)i;
        }
    }
    if (history->donor != NO_DONOR) {
        history->entries[history->donor].open--;
    }
}

/* ZVAL_STRING(), ZVAL_OBJ_COPY() and the like get a count first, then show which zval it is for. */
void mzv_history_assigned(mzv_account *account, const mzv_site *site, const zval *zv) {
    mzv_history *history = account->history;
    if (!history) {
        return;
    }
    bool is_first_home = has_just(history, MZV_CREATED, NULL) ||
                         (has_just(history, MZV_RESIZED, NULL) && can_donate(history->entries) &&
                          history->entries->highest_zval == 0);
    bool has_count = is_first_home || has_just(history, MZV_TAKEN, NULL);
    if (has_count) {
        mzv_history_entry *taker = &history->entries[is_first_home ? 0 : history->latest];
        taker->open--;
        open_count(taker, zv);
    }
    mzv_history_entry *entry = tally(account, MZV_ASSIGNED, site, (mzv_container){0});
    entry->is_first_home = is_first_home;
    entry->is_move = !has_count;
    account->history->latest_zval = zv;
}

static bool is_in_range(const mzv_history_entry *entry, uintptr_t zv) {
    return zv && entry->lowest_zval <= zv && zv <= entry->highest_zval;
}

bool mzv_history_suggests_owner(const mzv_account *account, const zval *zv) {
    bool has_stray_count = false, was_released = false;
    for (uint32_t i = 0; account->history && i < account->history->count; i++) {
        const mzv_history_entry *entry = &account->history->entries[i];
        bool is_for_zv = is_in_range(entry, (uintptr_t)zv);
        if (entry->open > 0 && is_for_zv) {
            return true;
        }
        has_stray_count |= entry->open > 0 && entry->highest_zval == 0;
        was_released |= is_for_zv;
    }
    return has_stray_count && !was_released;
}

static match match_of(const mzv_history_entry *entry, uintptr_t zv, mzv_container busy) {
    bool in_range = is_in_range(entry, zv);
    if (entry->open == 0) {
        return NO_MATCH;
    }
    if (in_range && (zv == entry->lowest_zval || zv == entry->highest_zval)) {
        return SAME_ZVAL;
    }
    if (entry->action == MZV_STORED) {
        return busy.type && entry->container_born == busy.born ? SAME_CONTAINER : ANY_STORED;
    }
    if (in_range) {
        return SAME_RANGE;
    }
    /* A new value often moves unannounced, so an unknown zval is likely where it went. */
    bool is_likely = entry->action == MZV_CREATED || (!zv && entry->highest_zval == 0);
    return is_likely ? LIKELY : ANY_HELD;
}

void mzv_history_given_back(mzv_account *account, const mzv_site *site, const zval *zv,
                            mzv_container busy) {
    if (!account->history) {
        return;
    }
    mzv_history_entry *taker = NULL;
    match best = NO_MATCH;
    for (uint32_t i = account->history->count; i-- > 0 && best < SAME_ZVAL;) {
        match found = match_of(&account->history->entries[i], (uintptr_t)zv, busy);
        if (found > best) {
            best = found;
            taker = &account->history->entries[i];
        }
    }
    mzv_container giver = {0};
    bool guessed = best < LIKELY;
    if (taker) {
        taker->open--;
        taker->guessed |= guessed;
        taker->doubted_at = zv || busy.dying ? 0 : releases + 1;
        if (taker->action == MZV_STORED && busy.dying && taker->container_born == busy.born) {
            giver = busy;
        }
    }
    mzv_history_entry *release = tally(account, MZV_GIVEN_BACK, site, giver);
    account->history->last_release = ++releases;
    release->guessed |= guessed;
    release->lowest_zval = release->highest_zval = (uintptr_t)zv;
}
