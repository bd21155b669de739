/* Checks the whole heap on request: each table against its invariants, and each count against its
 * holders. */
#include "debug/checks.h"
#include "debug/faults.h"
#include "debug/holders.h"
#include "debug/monitor.h"
#include "debug/preview.h"
#include "debug/report.h"
#include "debug/story.h"
#include "debug/tables.h"
#include "value/roots.h"

#include <minizval/bailout.h>

static bool audit_table(const mzv_account *account) {
    const char *flaw = mzv_flaw_in_table((const HashTable *)account->value);
    if (!flaw) {
        return true;
    }
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_BROKEN_TABLE, account->value);
    fputs("in ", out);
    mzv_write_account(out, account);
    fprintf(out, ", %s", flaw);
    mzv_write_here(out);
    mzv_write_story(out, account, MZV_MARK_NOTHING, NULL);
    mzv_end_report(&report, "Change a table only through the zend_hash_ functions, and never "
                            "change a string that is a key. Fill an element with a ZVAL_ macro: "
                            "assigning a whole zval with = overwrites the link of its chain.");
    return false;
}

static bool audit_count(const mzv_graph *graph, const mzv_node *node, bool all_named) {
    const mzv_account *account = node->account;
    bool too_few = account->value->gc.refcount < node->holders;
    if (!too_few && !(all_named && mzv_counts_without_holder(node) > 0)) {
        return true;
    }
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_WRONG_COUNT, account->value);
    mzv_write_account(out, account);
    fputs(" has ", out);
    mzv_write_balance(out, node);
    mzv_write_here(out);
    mzv_write_holders(out, graph, account, "It is in");
    mzv_write_story(out, account, too_few ? MZV_MARK_LOST_COUNTS : MZV_MARK_OPEN_COUNTS, graph);
    mzv_end_report(&report, too_few ? "Each holder needs a count of its own, or the value will be "
                                      "freed while it is held. Copy with ZVAL_COPY(), or call "
                                      "Z_TRY_ADDREF_P() as you store it."
                                    : "Release the count that nothing holds. If a C variable does "
                                      "hold it, name that with mzv_name_variable().");
    return false;
}

static size_t audit_graph(const mzv_graph *graph, bool all_named) {
    size_t faults = 0;
    for (const mzv_node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        if (node->account->value && node->account->state == MZV_ALIVE) {
            faults += node->account->type == IS_ARRAY && !audit_table(node->account);
            faults += !audit_count(graph, node, all_named);
        }
    }
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const mzv_edge *edge = &graph->edges[i];
        if (edge->kind < MZV_EDGE_HIDDEN && mzv_is_freed(edge->to) && !edge->to->reported) {
            faults++;
            mzv_report_dead_value(edge->to, MZV_DEED_HOLD);
        }
    }
    return faults;
}

size_t mzv_audit(bool all_named) {
    if (!mzv_ledger_is_open() || mzv_roots.collecting || mzv_is_notifying()) {
        return 0;
    }
    size_t faults = mzv_check_guarded_values();
    mzv_graph graph = mzv_build_graph(true);
    mzv_cleanup cleanup;
    mzv_cleanup_push(&cleanup, mzv_free_graph, &graph);
    faults += audit_graph(&graph, all_named);
    mzv_cleanup_pop(&cleanup);
    mzv_free_graph(&graph);
    return faults;
}
