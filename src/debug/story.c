#include "debug/story.h"

#include "debug/marks.h"
#include "debug/preview.h"
#include "debug/report.h"
#include "debug/scratch.h"

enum { SHORT_HISTORY = 8, ROW_LIMIT = 10, MARK_LIMIT = 4, ROW_WIDTH = 94 };

static row *find_row(story *self, const mzv_place *place, const mzv_history_entry *like) {
    for (row *known = self->rows; known < self->rows + self->count; known++) {
        if (known->entry.action == like->action && same_place(&known->place, place) &&
            known->entry.container_born == like->container_born) {
            return known;
        }
    }
    return NULL;
}

/* Stacks that differ only inside the library, or far out, are one line to the reader. */
static void add_entry(story *self, const mzv_history_entry *entry) {
    mzv_place place = mzv_place_of_site(entry->site);
    row *known = find_row(self, &place, entry);
    if (known) {
        known->entry.times += entry->times;
        known->entry.open += entry->open;
        known->entry.guessed |= entry->guessed;
        if (entry->doubted_at > known->entry.doubted_at) {
            known->entry.doubted_at = entry->doubted_at;
        }
    } else {
        self->rows[self->count++] = (row){.entry = *entry, .place = place};
    }
}

static void remove_row(story *self, row *unwanted) {
    self->count--;
    memmove(unwanted, unwanted + 1, (size_t)(self->rows + self->count - unwanted) * sizeof(row));
}

static bool shares_line_with_another(const story *self, const row *each) {
    for (const row *other = self->rows; other < self->rows + self->count; other++) {
        if (other != each && other->entry.action < MZV_RESIZED &&
            (same_place(&other->place, &each->place) ||
             mzv_is_called_from(&other->place, each->place.text))) {
            return true;
        }
    }
    return false;
}

/* Most assignments are just the second half of a copy or a creation on the same line. Resizing and
 * overwriting can explain only a leak. */
static void drop_asides(story *self, mzv_marking marking) {
    for (size_t i = self->count; i-- > 0;) {
        row *each = &self->rows[i];
        bool is_beside_point =
            each->entry.action != MZV_ASSIGNED && marking != MZV_MARK_OPEN_COUNTS;
        if (each->entry.action >= MZV_RESIZED &&
            (is_beside_point || shares_line_with_another(self, each))) {
            remove_row(self, each);
        }
    }
}

/* A call that holds its argument for a while takes a count and gives it back. */
static void join_pairs(story *self) {
    for (size_t i = self->count; i-- > 0;) {
        row *taken = &self->rows[i];
        row *given = find_row(self, &taken->place, &(mzv_history_entry){.action = MZV_GIVEN_BACK});
        if (taken->entry.action != MZV_TAKEN || taken->paired || !given) {
            continue;
        }
        if (given->entry.times == taken->entry.times) {
            taken->paired = true;
            self->rows[0].entry.open += taken->entry.open; /* Its release was matched amiss. */
            taken->entry.open = 0;
            remove_row(self, given);
        } else if (given->entry.times > taken->entry.times) {
            given->entry.times -= taken->entry.times;
            given->entry.guessed = false;
            remove_row(self, taken);
        }
    }
}

static void add_end(story *self) {
    mzv_place place = mzv_place_of_site(self->account->last);
    row *last = &self->rows[self->count - 1];
    if (last->entry.action != MZV_GIVEN_BACK || !same_place(&last->place, &place)) {
        last = &self->rows[self->count++];
        *last = (row){.entry = {.action = MZV_GIVEN_BACK, .times = 1},
                      .place = place,
                      .words = self->account->state == MZV_MOVED ? "moved" : "freed"};
    }
    last->freed = true;
}

static void gather(story *self, mzv_marking marking) {
    const mzv_account *account = self->account;
    for (uint32_t i = 0; account->history && i < account->history->count; i++) {
        add_entry(self, &account->history->entries[i]);
    }
    if (self->count == 0) {
        add_entry(self, &(mzv_history_entry){.site = account->born, .times = 1, .open = 1});
        self->rows[0].words = account->value ? NULL : "allocated";
    }
    if (!account->value && account->state == MZV_ALIVE && account->last) {
        add_entry(self,
                  &(mzv_history_entry){.site = account->last, .times = 1, .action = MZV_RESIZED});
    }
    drop_asides(self, marking);
    join_pairs(self);
    if (account->state != MZV_ALIVE) {
        add_end(self);
    }
}

static bool differs_only_in_caller(const row *left, const row *right) {
    return !left->freed && !right->freed && !left->mark && !right->mark &&
           left->paired == right->paired && left->entry.action == right->entry.action &&
           strcmp(left->place.text, right->place.text) == 0;
}

/* In a long history a helper's line is one row, wherever it was called from. */
static void merge_callers(story *self) {
    for (size_t i = self->count; i-- > 1;) {
        row *later = &self->rows[i], *earlier = self->rows;
        while (earlier < later && !differs_only_in_caller(earlier, later)) {
            earlier++;
        }
        if (earlier < later) {
            earlier->entry.times += later->entry.times;
            earlier->entry.open += later->entry.open;
            earlier->place.callers[0] = '\0';
            if (earlier->entry.container_born != later->entry.container_born) {
                earlier->entry.container_born = NULL;
            }
            remove_row(self, later);
        }
    }
}

/* The rows that are kept longest when a history is folded have the highest rank. */
static int rank_of(const story *self, const row *each) {
    size_t index = (size_t)(each - self->rows);
    if (each->mark || index == 0) {
        return 4;
    }
    if (each->paired) {
        return 0;
    }
    if (each->entry.open > 0 || each->entry.guessed) {
        return 3;
    }
    bool is_at_an_end = each->entry.times == 1 && (index <= 2 || index + 2 >= self->count);
    bool may_dangle = each->entry.action == MZV_STORED && self->account->state != MZV_ALIVE;
    return may_dangle || is_at_an_end ? 2 : 1;
}

/* Around the marks, a long history shows only what may explain them. */
static void choose_rows(story *self) {
    size_t room = ROW_LIMIT;
    if (self->count > SHORT_HISTORY) {
        merge_callers(self);
    }
    int lowest = self->count <= SHORT_HISTORY ? 0 : 2;
    self->rows[self->count - 1].shown = self->rows[self->count - 1].freed;
    for (int rank = 4; rank >= lowest; rank--) {
        for (row *each = self->rows; each < self->rows + self->count && room > 0; each++) {
            if (rank_of(self, each) == rank) {
                each->shown = true;
                room--;
            }
        }
    }
}

static void write_container(FILE *out, const row *self) {
    const char *preposition = self->entry.action == MZV_STORED ? "in" : "by";
    mzv_place born = mzv_place_of_site(self->entry.container_born);
    if (self->entry.container_type == IS_PTR) {
        fprintf(out, " %s a HashTable", preposition);
    } else if (self->entry.container_type) {
        const char *noun = mzv_type_noun(self->entry.container_type);
        fprintf(out, " %s %s %s", preposition, born.text[0] ? "the" : mzv_article_of(noun), noun);
    }
    if (born.path && self->place.path && strcmp(born.path, self->place.path) == 0) {
        fprintf(out, " from line %d", born.line);
    } else if (born.text[0]) {
        fprintf(out, " from %s", born.text);
    }
}

static void write_action(FILE *out, const row *self) {
    static const char *const words[] = {
        [MZV_CREATED] = "created",        [MZV_TAKEN] = "count taken",
        [MZV_STORED] = "stored",          [MZV_GIVEN_BACK] = "count given back",
        [MZV_INTERNED] = "interned",      [MZV_RESIZED] = "resized",
        [MZV_ASSIGNED] = "put in a zval", [MZV_OVERWRITTEN] = "its zval overwritten"};
    fputs(self->words ? self->words : words[self->entry.action], out);
    fputs(self->entry.is_key ? " as a key" : "", out);
    fputs(self->paired ? " and given back" : "", out);
    write_container(out, self);
    if (self->entry.times > 1) {
        fprintf(out, ", %" PRIu64 " times", self->entry.times);
    }
    fputs(self->freed && !self->words ? "; freed" : "", out);
    mzv_write_caller(out, &self->place);
}

static const char *place_text(const row *self) {
    return self->place.text[0] ? self->place.text : "(unknown)";
}

/* A mark that does not fit on its row goes under it. */
static void write_row(FILE *out, const row *self, int width, bool with_source) {
    long start = ftell(out);
    fprintf(out, "  %c %-*s  ", self->mark ? '>' : ' ', width, place_text(self));
    write_action(out, self);
    if (self->mark) {
        bool fits = (size_t)(ftell(out) - start) + strlen(self->mark) < ROW_WIDTH;
        fprintf(out, "%s%*s<-- %s", fits ? "" : "\n", fits ? 2 : width + 6, "", self->mark);
    }
    fputc('\n', out);
    if (with_source) {
        mzv_write_source(out, &self->place, width + 6);
    }
}

static void write_folded(FILE *out, const story *self) {
    const mzv_history *history = self->account->history;
    uint64_t taken = history ? history->dropped_taken : 0;
    uint64_t given = history ? history->dropped_given_back : 0;
    for (const row *each = self->rows; each < self->rows + self->count; each++) {
        uint64_t times = each->shown ? 0 : each->entry.times;
        taken += each->entry.action == MZV_TAKEN ? times : 0;
        given += each->entry.action == MZV_GIVEN_BACK || each->paired ? times : 0;
    }
    if (taken + given > 0) {
        fprintf(out, "    (not shown: %" PRIu64 " count%s taken and %" PRIu64 " given back)\n",
                taken, mzv_plural(taken), given);
    }
}

static void write_rows(FILE *out, const story *self) {
    int width = 0, marks = 0;
    for (const row *each = self->rows; each < self->rows + self->count; each++) {
        int length = each->shown ? (int)strlen(place_text(each)) : 0;
        width = length > width ? length : width;
    }
    fputs("  History:\n", out);
    for (const row *each = self->rows; each < self->rows + self->count; each++) {
        if (each->shown) {
            write_row(out, each, width, each->mark && marks++ < MARK_LIMIT);
        }
    }
    write_folded(out, self);
}

void mzv_write_story(FILE *out, const mzv_account *account, mzv_marking marking,
                     const mzv_graph *graph) {
    if (!account || !account->born) {
        return;
    }
    story *self = mzv_scratch(1, sizeof *self);
    self->account = account;
    self->graph = graph;
    gather(self, marking);
    mzv_mark_rows(self, marking);
    choose_rows(self);
    write_rows(out, self);
    free(self);
}
