#include "debug/graph.h"

#include "array/layout.h"
#include "base/usage.h"
#include "debug/elements.h"
#include "debug/observer.h"
#include "debug/poison.h"
#include "debug/scratch.h"
#include "debug/tables.h"
#include "object/hooks.h"

#include <minizval/reference.h>
#include <minizval/resource.h>

typedef struct {
    mzv_graph graph;
    mzv_account **by_address;
    uint32_t *last_holder; /* For each node, one more than the latest node with a certain edge. */
    uint32_t from;
    bool ask_objects;
} builder;

mzv_node *mzv_node_of(const mzv_graph *graph, const mzv_account *account) {
    bool is_known = account && account->node < graph->node_count &&
                    graph->nodes[account->node].account == account;
    return is_known ? &graph->nodes[account->node] : NULL;
}

static int compare_blocks(const void *left, const void *right) {
    uintptr_t first = (uintptr_t)(*(mzv_account *const *)left)->block;
    uintptr_t second = (uintptr_t)(*(mzv_account *const *)right)->block;
    return (first > second) - (first < second);
}

static mzv_account *block_around(const builder *self, const void *address) {
    size_t low = 0, high = self->graph.node_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((uintptr_t)self->by_address[middle]->block <= (uintptr_t)address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 && mzv_lies_in(self->by_address[low - 1], address) ? self->by_address[low - 1]
                                                                      : NULL;
}

static void add_edge(builder *self, mzv_edge edge) {
    if (!edge.to || edge.to->interned) {
        return;
    }
    mzv_graph *graph = &self->graph;
    mzv_node *target = mzv_node_of(graph, edge.to);
    if (target && edge.kind >= MZV_EDGE_HIDDEN) {
        target->hidden_holders++;
    } else if (target) {
        target->holders++;
        target->roots += self->from == MZV_NONE;
        self->last_holder[edge.to->node] = self->from + 1;
    }
    edge.from = self->from;
    graph->edges = mzv_scratch_extend(graph->edges, graph->edge_count, sizeof edge);
    graph->edges[graph->edge_count++] = edge;
}

static void add_zval(builder *self, const zval *zv, mzv_edge edge) {
    edge.to = Z_REFCOUNTED_P(zv) && mzv_target_of(zv) ? mzv_account_at(zv->value.counted) : NULL;
    add_edge(self, edge);
}

/* A weak reference points to its object and is known to own nothing. */
static bool is_weak(const builder *self, const mzv_account *target) {
    const mzv_account *holder = self->graph.nodes[self->from].account;
    return holder->type == IS_OBJECT && target->type == IS_OBJECT &&
           zend_string_equals_literal(((zend_object *)holder->value)->ce->name, "WeakReference");
}

static void add_pointer(builder *self, const void *pointer) {
    mzv_account *target = mzv_account_at(pointer);
    if (!target) {
        target = block_around(self, pointer);
        target = target && (!target->value || target->type == IS_OBJECT) ? target : NULL;
    }
    const mzv_node *node = mzv_node_of(&self->graph, target);
    bool is_known = node && (self->last_holder[target->node] == self->from + 1 || node->is_storage);
    bool is_interior = target && target->node == self->from && pointer != target->value;
    if (target && !is_known && !(node && is_interior) && !is_weak(self, target)) {
        add_edge(self, (mzv_edge){.kind = MZV_EDGE_HIDDEN, .to = target});
    }
}

static void add_words(builder *self, const mzv_account *account) {
    for (size_t offset = 0; offset + sizeof(void *) <= account->size; offset += sizeof(void *)) {
        const void *word;
        memcpy(&word, (const char *)account->block + offset, sizeof word);
        mzv_unpoison(&word, sizeof word);
        if (word) {
            add_pointer(self, word);
        }
    }
}

/* A table with no destructor releases nothing, so it owns its keys alone. */
static void add_table(builder *self, const HashTable *table) {
    if (mzv_flaw_in_shape(table) || !mzv_has_storage(table)) {
        return;
    }
    add_edge(self,
             (mzv_edge){.kind = MZV_EDGE_STORAGE, .to = mzv_account_at(mzv_storage_of(table))});
    for (uint32_t position = 0; position < table->nNumUsed; position++) {
        mzv_element element = mzv_element_of(table, position);
        mzv_edge edge = {.kind = table->pDestructor ? MZV_EDGE_ELEMENT : MZV_EDGE_HIDDEN,
                         .name = element.key,
                         .index = element.index};
        add_zval(self, element.value, edge);
        add_edge(self, (mzv_edge){.kind = MZV_EDGE_KEY, .to = mzv_account_at(element.key)});
        if (Z_TYPE_P(element.value) == IS_PTR) {
            add_pointer(self, element.value->value.ptr);
        }
    }
}

static void add_child(builder *self, const zend_object *object, const zval *child) {
    size_t slot = ((uintptr_t)child - (uintptr_t)object->properties_table) / sizeof *child;
    mzv_edge edge = {.kind = MZV_EDGE_GET_GC};
    if (slot < (size_t)object->ce->default_properties_count) {
        edge.kind = MZV_EDGE_PROPERTY;
        edge.name = object->ce->properties_info_table[slot]->name;
    }
    add_zval(self, child, edge);
}

/* The slots that a property table points to belong to the object, not to the table. */
static void add_property_table(builder *self, const zend_object *object, const HashTable *table) {
    mzv_account *account = mzv_account_at(table);
    mzv_node *node = account && account->value ? mzv_node_of(&self->graph, account) : NULL;
    if (account && (account->value || mzv_is_freed(account))) {
        add_edge(self, (mzv_edge){.kind = MZV_EDGE_PROPERTY_TABLE, .to = account});
    } else {
        add_table(self, table);
    }
    if (node) {
        node->object = self->from;
    }
    bool may_lead_to_slots = node && self->ask_objects && !mzv_flaw_in_shape(table);
    for (uint32_t position = 0; may_lead_to_slots && position < table->nNumUsed; position++) {
        const zval *element = mzv_element_of(table, position).value;
        if (Z_TYPE_P(element) == IS_INDIRECT) {
            add_child(self, object, element->value.zv);
        }
    }
}

static void add_object(builder *self, const mzv_account *account) {
    zend_object *object = (zend_object *)account->value;
    mzv_children children = {object->properties_table,
                             (uint32_t)object->ce->default_properties_count, sizeof(zval),
                             object->properties};
    children = self->ask_objects ? mzv_object_kind.children(account->value) : children;
    for (uint32_t i = 0; i < children.count; i++) {
        const zval *child = &children.first[i];
        add_child(self, object, Z_TYPE_P(child) == IS_INDIRECT ? child->value.zv : child);
    }
    if (children.table) {
        add_property_table(self, object, children.table);
    }
    add_words(self, account);
}

static void add_edges_of(builder *self, const mzv_node *node) {
    const mzv_account *account = node->account;
    if (account->type == IS_ARRAY) {
        add_table(self, (const HashTable *)account->value);
    } else if (account->type == IS_OBJECT) {
        add_object(self, account);
    } else if (account->type == IS_REFERENCE) {
        add_zval(self, &((zend_reference *)account->value)->val, (mzv_edge){.kind = MZV_EDGE_BOX});
    } else if (account->type == IS_RESOURCE) {
        add_pointer(self, ((const zend_resource *)account->value)->ptr);
    } else if (!account->value && !node->is_storage) {
        add_words(self, account);
    }
}

static void add_engine_value(void *self, const zval *zv) {
    add_zval(self, zv, (mzv_edge){.kind = MZV_EDGE_ENGINE});
}

/* A variable that lies in a container is one of that container's edges already. */
static void add_roots(builder *self) {
    size_t count;
    const mzv_named_variable *named = mzv_named_variables(&count);
    self->from = MZV_NONE;
    for (size_t i = 0; i < count; i++) {
        const mzv_node *home = mzv_node_of(&self->graph, block_around(self, named[i].variable));
        bool is_counted = home && (home->is_storage || home->account->value);
        uint32_t before = self->graph.edge_count;
        add_zval(self, named[i].variable,
                 (mzv_edge){.kind = MZV_EDGE_VARIABLE, .variable = named[i].name});
        mzv_node *target = before < self->graph.edge_count
                               ? mzv_node_of(&self->graph, self->graph.edges[before].to)
                               : NULL;
        if (target && is_counted) {
            target->holders--;
            target->roots--;
        }
    }
    mzv_each_engine_value(add_engine_value, self);
}

static void add_nodes(builder *self, const mzv_accounts *list) {
    for (mzv_account *account = list->oldest; account; account = account->newer) {
        if (!account->interned) {
            account->node = self->graph.node_count++;
            self->graph.nodes[account->node] = (mzv_node){.account = account, .object = MZV_NONE};
            self->by_address[account->node] = account;
        }
    }
}

static void note_storage(builder *self) {
    for (const mzv_account *account = mzv_values.oldest; account; account = account->newer) {
        const HashTable *table = (const HashTable *)account->value;
        mzv_node *storage = account->type == IS_ARRAY
                                ? mzv_node_of(&self->graph, mzv_account_at(mzv_storage_of(table)))
                                : NULL;
        if (storage) {
            storage->is_storage = true;
        }
    }
}

/* A get_gc may build a table the first time, and that table must become a node too. */
static void warm_up(void *unused, zend_object *object) {
    (void)unused;
    mzv_object_kind.children((zend_refcounted *)object);
}

mzv_graph mzv_build_graph(bool ask_objects) {
    mzv_pause_checks();
    mzv_usage.exemptions++;
    if (ask_objects) {
        mzv_each_object(warm_up, NULL);
    }
    size_t room = mzv_values.count + mzv_plain_blocks.count;
    builder self = {.graph = {.nodes = mzv_scratch(room, sizeof(mzv_node)),
                              .queue = mzv_scratch(room, sizeof(uint32_t))},
                    .by_address = mzv_scratch(room, sizeof(mzv_account *)),
                    .last_holder = mzv_scratch(room, sizeof(uint32_t)),
                    .ask_objects = ask_objects};
    add_nodes(&self, &mzv_values);
    add_nodes(&self, &mzv_plain_blocks);
    qsort(self.by_address, self.graph.node_count, sizeof *self.by_address, compare_blocks);
    note_storage(&self);
    add_roots(&self);
    for (self.from = 0; self.from < self.graph.node_count; self.from++) {
        mzv_node *node = &self.graph.nodes[self.from];
        node->first_edge = self.graph.edge_count;
        if (!mzv_is_freed(node->account)) {
            add_edges_of(&self, node);
        }
        node->end_edge = self.graph.edge_count;
    }
    free(self.by_address);
    free(self.last_holder);
    mzv_usage.exemptions--;
    mzv_resume_checks();
    return self.graph;
}

void mzv_free_graph(void *graph) {
    mzv_graph *self = graph;
    free(self->nodes);
    free(self->edges);
    free(self->queue);
}

const mzv_account *mzv_owner_of(const mzv_graph *graph, const mzv_edge *edge) {
    if (edge->from == MZV_NONE) {
        return NULL;
    }
    const mzv_node *node = &graph->nodes[edge->from];
    return node->object == MZV_NONE ? node->account : graph->nodes[node->object].account;
}

uint32_t mzv_counts_without_holder(const mzv_node *node) {
    uint32_t count = node->account->value ? node->account->value->gc.refcount : 1;
    uint32_t explained = node->holders + node->hidden_holders;
    return count > explained ? count - explained : 0;
}

void mzv_start_from(mzv_graph *graph, mzv_node *node, uint32_t by_edge) {
    if (node && !node->reached) {
        node->reached = true;
        node->reached_by = by_edge;
        graph->queue[graph->reached_count++] = (uint32_t)(node - graph->nodes);
    }
}

void mzv_search_from(mzv_graph *graph, uint32_t first) {
    for (uint32_t next = first; next < graph->reached_count; next++) {
        const mzv_node *node = &graph->nodes[graph->queue[next]];
        for (uint32_t edge = node->first_edge; edge < node->end_edge; edge++) {
            mzv_start_from(graph, mzv_node_of(graph, graph->edges[edge].to), edge);
        }
    }
}

void mzv_undo_search(mzv_graph *graph, uint32_t first) {
    while (graph->reached_count > first) {
        graph->nodes[graph->queue[--graph->reached_count]].reached = false;
    }
}
