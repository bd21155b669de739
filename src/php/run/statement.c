/* Statements. A simple statement is one step, and so is each test of a compound one. */
#include "php/run/evaluate.h"
#include "php/runtime.h"

bool begin_step(Frame *frame, const Node *node) {
    frame->line = node->range.line;
    if (machine.hooks.before_statement) {
        machine.hooks.before_statement(machine.hooks.context, &node->range);
    }
    if (machine.is_interrupted) {
        machine.is_abandoned = !machine.scripts->is_snippet;
        machine.end = RUN_PAST_LIMIT;
        halt();
    }
    return !machine.is_interrupted;
}

void end_step(const Node *node) {
    if (machine.hooks.after_statement && !machine.is_halted) {
        machine.hooks.after_statement(machine.hooks.context, &node->range);
    }
}

static bool discard(Frame *frame, Node *node) {
    if (evaluate(frame, node)) {
        release(frame, node);
    }
    return is_running();
}

static bool bind_global(Frame *frame, Node *variable) {
    zval reference;
    if (!prepare_place(frame, variable)) {
        return false;
    }
    zend_string *name =
        variable->kind == NODE_VARIABLE ? variable->name : place_name(frame, variable);
    share_reference(&reference, make_variable(NULL, name));
    zend_string_release(name);
    zval *slot = fetch_place(frame, variable, ACCESS_WRITE, FOR_REFERENCE).slot;
    if (slot) {
        rebind(slot, &reference);
    }
    clear(&reference);
    release_place(frame, variable);
    return is_running();
}

static void define_constant(Frame *frame, Node *node) {
    if (evaluate(frame, node->source)) {
        runtime_define_constant(node->name, value_of(frame, node->source));
        release(frame, node->source);
    }
}

static void each_item(Frame *frame, const Node *node, bool (*run)(Frame *frame, Node *item)) {
    for (Node *item = node->items; item && run(frame, item);) {
        item = item->next;
    }
}

static Flow run_simple(Frame *frame, Node *node) {
    switch (node->kind) {
    case NODE_EXPRESSION:
        discard(frame, node->operand);
        break;
    case NODE_SEQUENCE:
        each_item(frame, node, discard);
        break;
    case NODE_ECHO:
        each_item(frame, node, echo);
        break;
    case NODE_GLOBAL:
        each_item(frame, node, bind_global);
        break;
    case NODE_UNSET:
        each_item(frame, node, unset_place);
        break;
    case NODE_STATIC:
        bind_static(frame, node);
        break;
    case NODE_CONST:
        define_constant(frame, node);
        break;
    case NODE_RETURN:
        evaluate_return(frame, node);
        return FLOW_RETURN;
    default:
        frame->levels = node->operand ? (uint32_t)Z_LVAL(node->operand->value) : 1;
        return node->kind == NODE_BREAK ? FLOW_BREAK : FLOW_CONTINUE;
    }
    return FLOW_ON;
}

static Flow execute_simple(Frame *frame, Node *node) {
    if (!begin_step(frame, node)) {
        return FLOW_THROW;
    }
    Flow flow = run_simple(frame, node);
    end_step(node);
    return flow_unless_thrown(flow);
}

static Flow execute_block(Frame *frame, const Node *node) {
    Flow flow = FLOW_ON;
    for (Node *statement = node->items; statement && flow == FLOW_ON; statement = statement->next) {
        flow = execute(frame, statement);
    }
    return flow;
}

/* One step, shown as `head`: the last of the expressions from `first` on decides. */
static bool test(Frame *frame, const Node *head, Node *first) {
    if (!begin_step(frame, head)) {
        return false;
    }
    while (first && first->next && discard(frame, first)) {
        first = first->next;
    }
    bool truth = is_running() && (!first || is_true(frame, first));
    end_step(head);
    return truth;
}

static Flow execute_if(Frame *frame, const Node *node) {
    for (Node *branch = node->items; branch && is_running(); branch = branch->next) {
        if (!branch->condition || test(frame, branch, branch->condition)) {
            return execute(frame, branch->body);
        }
    }
    return flow_unless_thrown(FLOW_ON);
}

/* Counts one loop or switch as left. @return Whether the jump ends there. */
static bool arrives(Frame *frame, Flow flow) {
    return (flow == FLOW_BREAK || flow == FLOW_CONTINUE) && --frame->levels == 0;
}

bool run_loop_body(Frame *frame, Node *body, Flow *flow) {
    *flow = execute(frame, body);
    bool goes_on = *flow == FLOW_ON;
    if (arrives(frame, *flow)) {
        goes_on = *flow == FLOW_CONTINUE;
        *flow = FLOW_ON;
    }
    return goes_on;
}

static Flow execute_loop(Frame *frame, Node *node) {
    const Node *condition = node->condition;
    Flow flow = FLOW_ON;
    for (bool skips_test = node_has(node, IS_POSTFIX);; skips_test = false) {
        bool goes_on = skips_test || (condition ? test(frame, condition, condition->items)
                                                : test(frame, node, NULL));
        if (!goes_on || !run_loop_body(frame, node->body, &flow) ||
            (node->steps && execute(frame, node->steps) != FLOW_ON)) {
            return flow_unless_thrown(flow);
        }
    }
}

/* For `switch (true)` or `(false)` PHP tests each case as a condition, which warns of NAN. */
static bool matches_case(const Frame *frame, Node *subject, Node *condition) {
    zval *wanted = value_of(frame, subject);
    zval *value = value_of(frame, condition);
    if (subject->kind == NODE_LITERAL &&
        (Z_TYPE_P(wanted) == IS_TRUE || Z_TYPE_P(wanted) == IS_FALSE)) {
        return zend_is_true(value) == zend_is_true(wanted);
    }
    return zend_compare(wanted, value) == 0;
}

static Node *find_case(Frame *frame, Node *node) {
    Node *fallback = NULL;
    for (Node *branch = node->items; branch && is_running(); branch = branch->next) {
        if (!branch->condition) {
            fallback = branch;
        } else if (evaluate(frame, branch->condition)) {
            bool is_equal = matches_case(frame, node->operand, branch->condition);
            release(frame, branch->condition);
            if (is_equal) {
                return branch;
            }
        }
    }
    return fallback;
}

static Flow execute_switch(Frame *frame, Node *node) {
    if (!begin_step(frame, node)) {
        return FLOW_THROW;
    }
    Node *branch = evaluate(frame, node->operand) ? find_case(frame, node) : NULL;
    end_step(node);
    Flow flow = flow_unless_thrown(FLOW_ON);
    for (; branch && flow == FLOW_ON; branch = branch->next) {
        flow = execute(frame, branch->body);
    }
    if (flow != FLOW_THROW) {
        release(frame, node->operand);
    }
    return flow_unless_thrown(arrives(frame, flow) ? FLOW_ON : flow);
}

Flow execute(Frame *frame, Node *node) {
    switch (node->kind) {
    case NODE_BLOCK:
        return execute_block(frame, node);
    case NODE_IF:
        return execute_if(frame, node);
    case NODE_LOOP:
        return execute_loop(frame, node);
    case NODE_FOREACH:
        return execute_foreach(frame, node);
    case NODE_SWITCH:
        return execute_switch(frame, node);
    case NODE_TRY:
        return execute_try(frame, node);
    case NODE_CLASS:
    case NODE_FUNCTION:
        return node_has(node, IS_DECLARED) || declare_late(frame, node) ? FLOW_ON : FLOW_THROW;
    case NODE_DECLARE:
        return FLOW_ON;
    default:
        return execute_simple(frame, node);
    }
}
