/* Searches the graph from each kind of owner in turn, until one leads to the value. */
#include "debug/elements.h"
#include "debug/holders.h"
#include "debug/monitor.h"
#include "debug/observer.h"
#include "debug/preview.h"
#include "debug/story.h"
#include "value/roots.h"

static bool is_reached_from_roots(mzv_graph *graph, const mzv_node *node, mzv_edge_kind kind) {
    uint32_t first = graph->reached_count;
    for (uint32_t i = 0; i < graph->edge_count && graph->edges[i].from == MZV_NONE; i++) {
        if (graph->edges[i].kind == kind) {
            mzv_start_from(graph, mzv_node_of(graph, graph->edges[i].to), i);
        }
    }
    mzv_search_from(graph, first);
    return node->reached;
}

static bool is_reached_from_c(mzv_graph *graph, const mzv_node *node) {
    uint32_t first = graph->reached_count;
    for (mzv_node *each = graph->nodes; each < graph->nodes + graph->node_count; each++) {
        if (mzv_counts_without_holder(each) > 0) {
            mzv_start_from(graph, each, MZV_NONE);
        }
    }
    mzv_search_from(graph, first);
    return node->reached;
}

/* The collector takes a count that it cannot see for an owner outside the cycle. */
static bool is_reached_from_hidden_field(mzv_graph *graph, const mzv_node *node) {
    uint32_t first = graph->reached_count;
    for (mzv_node *each = graph->nodes; each < graph->nodes + graph->node_count; each++) {
        const mzv_account *account = each->account;
        if (account->value && account->type != IS_STRING &&
            account->value->gc.refcount > each->holders) {
            mzv_start_from(graph, each, MZV_NONE);
        }
    }
    mzv_search_from(graph, first);
    return node->reached;
}

static void write_unnamed_owner(FILE *out, const mzv_graph *graph, const mzv_node *node) {
    const mzv_node *first;
    mzv_start_of_path(graph, node, &first);
    fputs("  No named variable leads to it. C code owns ", out);
    if (first == node) {
        fputs("it, or has leaked it.\n", out);
    } else {
        mzv_write_account(out, first->account);
        fputs(", or has leaked that.\n  Path: (that)", out);
        mzv_write_path(out, graph, node->reached_by);
        fputc('\n', out);
    }
    mzv_write_story(out, first->account, MZV_MARK_NOTHING, graph);
}

static void write_reason(FILE *out, mzv_graph *graph, const mzv_node *node) {
    if (is_reached_from_roots(graph, node, MZV_EDGE_VARIABLE)) {
        const mzv_node *first;
        const char *name = mzv_start_of_path(graph, node, &first)->variable;
        fputs("  Path: ", out);
        mzv_write_printable(out, name, strlen(name), SIZE_MAX);
        mzv_write_path(out, graph, node->reached_by);
        fputc('\n', out);
    } else if (is_reached_from_roots(graph, node, MZV_EDGE_ENGINE)) {
        fputs("  No named variable leads to it. A property's default or the pending exception "
              "does.\n",
              out);
    } else if (is_reached_from_c(graph, node)) {
        write_unnamed_owner(out, graph, node);
    } else if (is_reached_from_hidden_field(graph, node)) {
        fputs("  Only a cycle keeps it alive, and a C field that no get_gc lists hides that from "
              "the collector.\n",
              out);
    } else {
        fputs("  Only a cycle keeps it alive. It is garbage, for gc_collect_cycles() to free.\n",
              out);
    }
}

static void explain(FILE *out, const mzv_account *account) {
    mzv_graph graph = mzv_build_graph(true);
    const mzv_node *node = mzv_node_of(&graph, account);
    fputs(" has ", out);
    mzv_write_balance(out, node);
    fputs(".\n", out);
    mzv_write_holders(out, &graph, account, "It is in");
    write_reason(out, &graph, node);
    mzv_free_graph(&graph);
}

void mzv_why_alive(const zval *zv, FILE *out) {
    mzv_pause_checks();
    ZVAL_DEINDIRECT(zv);
    const mzv_account *account = mzv_account_at(mzv_target_of(zv));
    fputs("minizval: ", out);
    mzv_write_zval(out, zv);
    if (!mzv_target_of(zv)) {
        fputs(" is not on the heap: it lies in the zval itself.\n", out);
    } else if (account && account->state != MZV_ALIVE) {
        fputs(" is not alive: it has lost its last owner.\n", out);
        mzv_write_story(out, account, MZV_MARK_NOTHING, NULL);
    } else if (!Z_REFCOUNTED_P(zv) || (account && account->interned)) {
        fputs(" is not counted: it belongs to the engine.\n", out);
    } else if (!account) {
        fputs(" is persistent or foreign, so its holders are not known.\n", out);
    } else if (mzv_roots.collecting || mzv_is_notifying()) {
        fputs(" cannot be traced in the middle of a collection or an event.\n", out);
    } else {
        explain(out, account);
    }
    mzv_resume_checks();
}
