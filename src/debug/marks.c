#include "debug/marks.h"

#include "debug/bookkeeping.h"

enum { FEW_COPIES = 3 };

static bool was_stored_in(const row *self, const mzv_account *container) {
    return container && self->entry.action == MZV_STORED && container->born &&
           self->entry.container_born == container->born;
}

/* Whether the container that the row stored the value in has it still. */
static bool is_still_stored(const story *self, const row *stored) {
    for (size_t i = 0; self->graph && i < self->graph->edge_count; i++) {
        const mzv_edge *edge = &self->graph->edges[i];
        if (edge->to == self->account && was_stored_in(stored, mzv_owner_of(self->graph, edge))) {
            return true;
        }
    }
    return was_stored_in(stored, mzv_dying_container());
}

static const char *mark_for_open_count(const story *self, const row *each) {
    const mzv_history_entry *likely = mzv_likely_leak(self->account);
    if (each->entry.action == MZV_OVERWRITTEN) {
        return "without a release";
    }
    if (each->entry.action == MZV_GIVEN_BACK && self->account->value->gc.refcount == 0) {
        return each == self->rows + self->count - 1 ? "the last count, but nothing freed it" : NULL;
    }
    if (each->entry.open == 0) {
        return NULL;
    }
    if (each->entry.action != MZV_STORED) {
        return self->account->value ? "this count was never given back" : "never freed";
    }
    bool is_to_blame = likely->action == MZV_STORED && !is_still_stored(self, each);
    return is_to_blame ? "never released from there" : NULL;
}

static bool is_lasting_count(const row *each) {
    return each->entry.action == MZV_TAKEN && !each->paired;
}

static bool is_followed_by(const story *self, const row *each, mzv_action action) {
    return each + 1 < self->rows + self->count && each[1].entry.action == action;
}

/* The one copy of a new value may have been meant to hand its first count on. */
static const char *mark_for_only_copy(const story *self, const row *copy) {
    const row *stored = is_followed_by(self, copy, MZV_STORED) ? copy + 1 : copy - 1;
    if (stored->entry.action != MZV_STORED) {
        bool may_be_move = !copy->entry.is_bare && self->count <= 3;
        return may_be_move ? "or this should move it, not copy it" : NULL;
    }
    return same_place(&stored->place, &copy->place)
               ? "a count of its own, so the first is still yours"
               : "or this one is not needed: a store takes over the first";
}

static bool is_balanced_loop(const story *self, const row *taken) {
    return taken->entry.times > 1 && is_followed_by(self, taken, MZV_GIVEN_BACK) &&
           taken[1].entry.times == taken->entry.times;
}

static bool may_be_left_over(const story *self, const row *each) {
    return is_lasting_count(each) && !is_balanced_loop(self, each);
}

/* A creation's count is left over when any other count is, if releases do not show whose they are.
 * Of a few such counts each is marked, and of many the one that was matched last. */
static void mark_alternatives(story *self) {
    row *copy = NULL, *end = self->rows + self->count;
    size_t copies = 0;
    uint64_t latest_doubt = 1;
    for (row *each = self->rows; each < end; each++) {
        if (may_be_left_over(self, each)) {
            copy = each;
            copies++;
            latest_doubt =
                each->entry.doubted_at > latest_doubt ? each->entry.doubted_at : latest_doubt;
        }
    }
    for (row *each = self->rows; each < end; each++) {
        if (!each->mark && may_be_left_over(self, each) &&
            each->entry.doubted_at >= (copies <= FEW_COPIES ? 1 : latest_doubt)) {
            each->mark = "or else this one";
        }
    }
    if (copies == 1 && !copy->mark) {
        copy->mark = mark_for_only_copy(self, copy);
    }
}

static void mark_open_counts(story *self) {
    for (row *each = self->rows; each < self->rows + self->count; each++) {
        each->mark = mark_for_open_count(self, each);
    }
    if (self->rows[0].mark) {
        mark_alternatives(self);
    }
}

static void mark_last_release(story *self) {
    row *each = self->rows + self->count - 1;
    while (each > self->rows && each->entry.action != MZV_GIVEN_BACK) {
        each--;
    }
    each->mark = each > self->rows ? "the collector was not told" : NULL;
}

static void mark_owners(story *self) {
    for (row *each = self->rows + 1; each < self->rows + self->count; each++) {
        each->mark = each->entry.open > 0 ? "shared here" : NULL;
    }
}

/* ZVAL_COPY() takes a count for a zval of its own, and Z_ADDREF_P() for whatever comes next. */
static bool is_count_for(const row *taken, const row *each) {
    return is_lasting_count(taken) &&
           (each->entry.action == MZV_STORED ||
            (taken->entry.is_bare && strcmp(taken->place.callers, each->place.callers) == 0));
}

/* A count that is taken after a store is that store's, unless another follows to claim it. */
static bool has_own_count(const story *self, const row *each) {
    const row *before = each - 1, *after = each + 1, *end = self->rows + self->count;
    if (after < end && is_count_for(after, each)) {
        bool is_claimed = is_followed_by(self, after, MZV_STORED) &&
                          !(after + 2 < end && is_lasting_count(after + 2));
        if (!is_claimed || same_place(&after->place, &each->place)) {
            return true;
        }
    }
    return is_count_for(before, each) && before->entry.times >= each->entry.times;
}

/* Whether `release` ran inside a call that held the value for a while, and took no count there. */
static bool robs_caller(const story *self, const row *release) {
    bool is_inside_call = false;
    for (const row *each = self->rows; each < self->rows + self->count; each++) {
        if (each->entry.action <= MZV_TAKEN && !each->paired && release->place.callers[0] &&
            strcmp(each->place.callers, release->place.callers) == 0) {
            return false;
        }
        bool holds_for_a_while = each->paired || (each->freed && each->words);
        is_inside_call |=
            holds_for_a_while && mzv_is_called_from(&release->place, each->place.text);
    }
    return is_inside_call;
}

static bool was_freed_from_there(const story *self, const row *stored) {
    const row *end = &self->rows[self->count - 1];
    return end->freed && end->entry.container_born &&
           end->entry.container_born == stored->entry.container_born;
}

static bool took_over_a_count(const story *self, const row *each) {
    return each->entry.action == MZV_STORED && !each->entry.is_key && !has_own_count(self, each) &&
           !same_place(&each->place, &self->rows[0].place);
}

static const char *mark_for_lost_count(const story *self, const row *each) {
    if (each->freed) {
        return self->account->state == MZV_MOVED ? "the old address died here" : "it died here";
    }
    switch (each->entry.action) {
    case MZV_STORED:
        return took_over_a_count(self, each) &&
                       (is_still_stored(self, each) || was_freed_from_there(self, each))
                   ? "took over a count, and added none"
                   : NULL;
    case MZV_ASSIGNED:
        return each->entry.is_first_home || has_own_count(self, each) ? NULL : "no count was added";
    case MZV_GIVEN_BACK:
        return each->entry.guessed || robs_caller(self, each) ? "no count was taken for this"
                                                              : NULL;
    default:
        return NULL;
    }
}

/* Of two releases through one zval, either may be the one too many. */
static void mark_earlier_release(story *self, const row *release) {
    for (row *each = self->rows + (release - self->rows) - 1; each > self->rows; each--) {
        if (each->entry.action == MZV_GIVEN_BACK && each->entry.lowest_zval &&
            each->entry.lowest_zval == release->entry.lowest_zval) {
            each->mark = each->mark ? each->mark : "the same zval is released again below";
            return;
        }
    }
}

static const char *mark_for_first_holder(const story *self, const row *each) {
    if (each->entry.is_first_home) {
        return "no count was added";
    }
    return took_over_a_count(self, each) ? "took over a count, and added none" : NULL;
}

static const char *mark_for_plain_release(const story *self, const row *each) {
    (void)self;
    bool is_plain = each->entry.action == MZV_GIVEN_BACK && !each->entry.container_type &&
                    !each->entry.lowest_zval && !each->freed;
    return is_plain ? "this may be the one too many" : NULL;
}

/* Marks the latest row that `mark_for` has words for. Returns whether there is one. */
static bool mark_latest(story *self, const char *(*mark_for)(const story *, const row *)) {
    for (row *each = self->rows + self->count - 1; each > self->rows; each--) {
        const char *mark = mark_for(self, each);
        if (mark) {
            each->mark = mark;
            return true;
        }
    }
    return false;
}

/* A value's first zval, or a container that has let go since, may rightly have taken over a count,
 * and a release through no zval may rightly have had one. So they are the last suspects. */
static void mark_lost_counts(story *self) {
    bool is_explained = false;
    for (row *each = self->rows + 1; each < self->rows + self->count; each++) {
        each->mark = mark_for_lost_count(self, each);
        is_explained |= each->mark && !each->freed;
        if (each->mark && each->entry.action == MZV_GIVEN_BACK && each->entry.guessed) {
            mark_earlier_release(self, each);
        }
    }
    if (!is_explained && !mark_latest(self, mark_for_first_holder)) {
        mark_latest(self, mark_for_plain_release);
    }
}

void mzv_mark_rows(story *self, mzv_marking marking) {
    if (marking == MZV_MARK_OPEN_COUNTS) {
        mark_open_counts(self);
    } else if (marking == MZV_MARK_LAST_RELEASE) {
        mark_last_release(self);
    } else if (marking == MZV_MARK_OWNERS) {
        mark_owners(self);
    } else if (marking == MZV_MARK_LOST_COUNTS) {
        mark_lost_counts(self);
    }
}
