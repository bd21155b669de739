/* One bug in a loop leaks many values, so causes that blame the same line share a report. */
#include "debug/leaks.h"

#include "debug/bookkeeping.h"
#include "debug/causes.h"
#include "debug/holders.h"
#include "debug/preview.h"
#include "debug/quarantine.h"
#include "debug/report.h"
#include "debug/scratch.h"
#include "debug/story.h"
#include "value/roots.h"

/* Reports are given in full until they have filled SCREEN_LINES, and then listed. */
enum { SCREEN_LINES = 24, LISTED_LIMIT = 12, GROUP_LIMIT = 256 };

typedef struct {
    mzv_cause first;
    mzv_place blamed;
    size_t causes, bytes;
} group;

typedef struct {
    mzv_graph graph;
    group groups[GROUP_LIMIT]; /* The last takes all that find no room. */
    size_t count;
    mzv_address_map places; /* Of the sites that are blamed: finding one is slow. */
} leaks;

static const mzv_place *blamed_place(leaks *self, const mzv_cause *cause) {
    static const mzv_place unknown;
    const mzv_history_entry *entry = cause->is_cycle ? NULL : mzv_likely_leak(cause->node->account);
    const mzv_site *site = entry ? entry->site : cause->node->account->born;
    if (!site) {
        return &unknown;
    }
    mzv_address_entry *known = mzv_scratch_entry(&self->places, site);
    if (!known->pointer) {
        known->pointer = mzv_scratch(1, sizeof(mzv_place));
        *(mzv_place *)known->pointer = mzv_place_of_site(site);
    }
    return known->pointer;
}

static bool belongs_to(const group *known, const mzv_cause *cause, const mzv_place *blamed) {
    return known->first.is_cycle == cause->is_cycle &&
           strcmp(known->blamed.text, blamed->text) == 0 &&
           (blamed->text[0] || known->first.node->account->type == cause->node->account->type);
}

static void add_to_group(leaks *self, const mzv_cause *cause) {
    const mzv_place *blamed = blamed_place(self, cause);
    size_t i = 0;
    while (i < self->count && i < GROUP_LIMIT - 1 && !belongs_to(&self->groups[i], cause, blamed)) {
        i++;
    }
    if (i == self->count) {
        self->groups[self->count++] = (group){.first = *cause, .blamed = *blamed};
    }
    self->groups[i].causes++;
    self->groups[i].bytes += cause->bytes;
}

static void write_extent(FILE *out, const group *self) {
    size_t held = self->first.held;
    if (held > 0) {
        fprintf(out, "  It keeps %zu other value%s alive.\n", held, mzv_plural(held));
    }
    if (self->causes > 1) {
        fprintf(out, "  %zu more leaked in the same way: %zu bytes in all.\n", self->causes - 1,
                self->bytes);
    }
    const mzv_site *bailout;
    if (mzv_predates_bailout(self->first.node->account, &bailout)) {
        mzv_place place = mzv_place_of_site(bailout);
        fprintf(out, "  A bailout%s%s may have skipped the code that would release it.\n",
                place.text[0] ? " at " : "", place.text);
    }
}

/* The freed object or block that the leaked count was still in, or NULL. A pointer that is left in
 * one shows that only if nothing was ever released. */
static const mzv_account *forgetful_owner(const mzv_account *account) {
    if (mzv_history_find(account, MZV_OVERWRITTEN)) {
        return NULL;
    }
    const mzv_history_entry *entry = mzv_likely_leak(account);
    const mzv_account *home = entry ? mzv_freed_block_around((void *)entry->lowest_zval) : NULL;
    if (home && home->state == MZV_FREED && !home->is_storage &&
        (home->type == IS_OBJECT || !home->value)) {
        return home;
    }
    bool is_untouched = !account->value || (entry && account->history->last_release == 0);
    return is_untouched ? mzv_freed_object_pointing_to(mzv_address_of(account)) : NULL;
}

static void write_end(FILE *out, const char *prefix, const mzv_account *freed, const char *suffix) {
    mzv_place place = mzv_place_of_site(freed->last);
    fprintf(out, "  %s ", prefix);
    mzv_write_account(out, freed);
    fprintf(out, ", which was freed%s%s", place.text[0] ? " at " : "", place.text);
    mzv_write_caller(out, &place);
    fprintf(out, "%s.\n", suffix);
}

/* What was released in its place, perhaps. */
static const mzv_account *freed_content_of(const mzv_graph *graph, const mzv_node *node) {
    for (uint32_t i = node->first_edge; i < node->end_edge; i++) {
        if (graph->edges[i].kind < MZV_EDGE_HIDDEN && mzv_is_freed(graph->edges[i].to)) {
            return graph->edges[i].to;
        }
    }
    return NULL;
}

static const char *remedy_for_leak(const mzv_account *account) {
    const mzv_account *owner = forgetful_owner(account);
    if (owner) {
        return owner->value ? "A free_obj handler must release each value and block in the "
                              "object's C fields, and call zend_object_std_dtor()."
                            : "efree() releases nothing that is in the block. Call zval_ptr_dtor() "
                              "on each of its zvals first.";
    }
    if (!account->value) {
        return account->is_storage
                   ? "A table from zend_hash_init() needs zend_hash_destroy(), before its struct "
                     "is freed or goes out of scope."
                   : "Pair each emalloc(), ecalloc(), estrdup() and spprintf() with efree().";
    }
    if (account->value->gc.refcount == 0) {
        return "GC_DELREF() and Z_DELREF() free nothing, even at zero. Release with "
               "zval_ptr_dtor().";
    }
    const mzv_history_entry *entry = mzv_likely_leak(account);
    if (entry && entry->action == MZV_STORED) {
        return "A ZVAL_ macro overwrites a slot without releasing it. Release the old value, or "
               "replace it with zend_hash_update(). A HashTable of your own needs "
               "zend_hash_destroy().";
    }
    if (mzv_history_find(account, MZV_OVERWRITTEN)) {
        return "A ZVAL_ or RETURN_ macro overwrites a zval without releasing what was there. Call "
               "zval_ptr_dtor() on it first. To assign through a reference, ZVAL_DEREF() the "
               "pointer before that.";
    }
    return account->type == IS_STRING
               ? "Give back each count that you own, with zend_string_release() or "
                 "zval_ptr_dtor(). Keys and properties take counts of their own, so yours is "
                 "still to release."
               : "Give back each count that you own with zval_ptr_dtor(), before its zval is "
                 "overwritten or goes out of scope. To hand yours on, move it and do not copy: "
                 "ZVAL_COPY_VALUE(), RETURN_COPY_VALUE().";
}

static size_t report_unreleased(mzv_graph *graph, const group *self) {
    const mzv_account *account = self->first.node->account, *owner = forgetful_owner(account);
    const mzv_account *content = freed_content_of(graph, self->first.node);
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_LEAK, mzv_address_of(account));
    mzv_write_account(out, account);
    fputs(" was never freed", out);
    if (account->value) {
        fputs(": ", out);
        mzv_write_balance(out, self->first.node);
    }
    fputc('\n', out);
    mzv_write_holders(out, graph, account, "It is in");
    if (owner) {
        write_end(out, "It was in", owner, " without releasing it");
    }
    if (content) {
        write_end(out, "It still holds", content, "");
    }
    write_extent(out, self);
    mzv_write_story(out, account, MZV_MARK_OPEN_COUNTS, graph);
    return mzv_end_report(&report, remedy_for_leak(account));
}

/* Of the cycle that ends in `last`: the edge by which an object hides it, or NULL. */
static const mzv_edge *hiding_edge(const mzv_graph *graph, uint32_t last) {
    for (uint32_t i = last; i != MZV_NONE; i = graph->nodes[graph->edges[i].from].reached_by) {
        const mzv_edge *edge = &graph->edges[i];
        if (edge->kind == MZV_EDGE_HIDDEN && mzv_owner_of(graph, edge)->type == IS_OBJECT) {
            return edge;
        }
    }
    return NULL;
}

static uint64_t last_release_of(const mzv_account *account) {
    return account->history ? account->history->last_release : 0;
}

/* Of the same cycle: the member that lost an owner last. */
static const mzv_account *abandoned_member(const mzv_graph *graph, uint32_t last) {
    const mzv_account *latest = graph->edges[last].to;
    for (uint32_t i = last; i != MZV_NONE; i = graph->nodes[graph->edges[i].from].reached_by) {
        const mzv_account *member = graph->edges[i].to;
        latest = last_release_of(member) > last_release_of(latest) ? member : latest;
    }
    return latest;
}

static void write_cycle(FILE *out, const mzv_graph *graph, const group *self, uint32_t last,
                        const char *trouble) {
    mzv_write_account(out, self->first.node->account);
    fprintf(out, " is in a cycle that %s\n  The cycle: (it)", trouble);
    mzv_write_path(out, graph, last);
    fputs(" is itself.\n", out);
    write_extent(out, self);
}

static const char *explain_hidden_cycle(FILE *out, const mzv_graph *graph, const mzv_edge *hiding) {
    const mzv_account *object = mzv_owner_of(graph, hiding);
    fputs("  No get_gc lists the C field of ", out);
    mzv_write_account(out, object);
    mzv_write_origin(out, object->born, true);
    fputs(".\n  That field holds ", out);
    mzv_write_account(out, hiding->to);
    fputs(".\n", out);
    mzv_write_story(out, hiding->to, MZV_MARK_OPEN_COUNTS, graph);
    return "Give that class a get_gc handler that lists each value in its C fields. If the field "
           "only borrows, then the marked count is an ordinary leak.";
}

static const char *explain_open_cycle(FILE *out, const mzv_graph *graph, uint32_t last) {
    const mzv_account *member = abandoned_member(graph, last);
    if (member != graph->edges[last].to) {
        fputs("  The last of it to lose an owner was ", out);
        mzv_write_account(out, member);
        fputs(".\n", out);
    }
    mzv_write_story(out, member, MZV_MARK_LAST_RELEASE, graph);
    return member->value ? "zval_ptr_dtor() and OBJ_RELEASE() tell the collector where to look. "
                           "zval_ptr_dtor_nogc(), zend_array_release() and GC_DELREF() do not, so "
                           "use them only on what cannot be in a cycle."
                         : remedy_for_leak(member);
}

static size_t report_cycle(mzv_graph *graph, const group *self) {
    const mzv_account *account = self->first.node->account;
    uint32_t last = mzv_search_for_cycle(graph, self->first.node);
    const mzv_edge *hiding = hiding_edge(graph, last);
    const char *trouble = account->value ? "the collector never looked at" : "was never freed";
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_LEAK, mzv_address_of(account));
    write_cycle(out, graph, self, last, hiding ? "the collector cannot see" : trouble);
    const char *remedy =
        hiding ? explain_hidden_cycle(out, graph, hiding) : explain_open_cycle(out, graph, last);
    mzv_undo_search(graph, 0);
    return mzv_end_report(&report, remedy);
}

static void report_the_rest(const leaks *self, size_t first) {
    size_t causes = 0, unlisted = 0;
    for (size_t i = first; i < self->count; i++) {
        causes += self->groups[i].causes;
        unlisted += i >= first + LISTED_LIMIT ? self->groups[i].causes : 0;
    }
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_LEAK, NULL);
    fprintf(out, "%zu more, from other lines\n", causes);
    for (size_t i = first; i < self->count && i < first + LISTED_LIMIT; i++) {
        const group *each = &self->groups[i];
        fprintf(out, "  > %s%s", each->blamed.text, each->blamed.text[0] ? "  " : "");
        mzv_write_account(out, each->first.node->account);
        fprintf(out, each->causes > 1 ? ", and %zu more\n" : "\n", each->causes - 1);
    }
    if (unlisted > 0) {
        fprintf(out, "    (not shown: %zu)\n", unlisted);
    }
    mzv_end_report(&report, "Mend the leaks above and run again, to see these in full.");
}

static void gather(leaks *self) {
    size_t count;
    mzv_cause *causes = mzv_find_causes(&self->graph, &count);
    for (size_t i = 0; i < count; i++) {
        add_to_group(self, &causes[i]);
    }
    free(causes);
    for (size_t i = 0; i < self->places.capacity; i++) {
        free(self->places.entries[i].address ? self->places.entries[i].pointer : NULL);
    }
    mzv_address_map_free(&self->places);
}

void mzv_report_leaks(void) {
    leaks *self = mzv_scratch(1, sizeof *self);
    self->graph = mzv_build_graph(!mzv_roots.collecting);
    gather(self);
    size_t told = 0;
    for (size_t lines = 0; told < self->count && lines < SCREEN_LINES; told++) {
        const group *each = &self->groups[told];
        lines += (each->first.is_cycle ? report_cycle : report_unreleased)(&self->graph, each);
    }
    if (told < self->count) {
        report_the_rest(self, told);
    }
    mzv_free_graph(&self->graph);
    free(self);
}
