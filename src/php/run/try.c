/* `try`, `catch` and `finally`. An `exit` passes through all of them. */
#include "php/run/evaluate.h"

static bool is_exiting(void) { return EG(exception) && zend_is_unwind_exit(EG(exception)); }

/* Releases what the abandoned statements held. Destructors may replace the exception. */
static Flow unwind_to(Frame *frame, const Node *node, Flow flow) {
    if (flow == FLOW_THROW) {
        release_temporaries(frame, node->slot + 1);
        clear_temporary(frame->result);
    }
    return flow;
}

static bool catches(Frame *frame, const Node *clause) {
    for (Node *name = clause->items; name; name = name->next) {
        const zend_class_entry *ce = evaluate_class(frame, name, true);
        if (ce && is_subtype(EG(exception)->ce, ce)) {
            return true;
        }
    }
    return false;
}

static Flow execute_catch(Frame *frame, const Node *clause) {
    if (!begin_step(frame, clause)) {
        return FLOW_THROW;
    }
    zval exception;
    ZVAL_OBJ(&exception, EG(exception));
    EG(exception) = NULL;
    if (clause->target) {
        store(operand(frame, clause->target), &exception, NULL);
    }
    clear(&exception);
    end_step(clause);
    return is_running() ? execute(frame, clause->body) : FLOW_THROW;
}

/* The exception or result that was on its way waits in the temporary. */
static Flow execute_finally(Frame *frame, const Node *node, Flow flow) {
    zval *waiting = temporary(frame, node);
    uint32_t levels = frame->levels;
    if (flow == FLOW_THROW) {
        ZVAL_OBJ(waiting, EG(exception));
        EG(exception) = NULL;
    } else if (flow == FLOW_RETURN) {
        rebind(waiting, frame->result);
    }
    Flow own_flow = unwind_to(frame, node, execute(frame, node->otherwise));
    if (own_flow == FLOW_RETURN || (own_flow == FLOW_THROW && flow != FLOW_THROW)) {
        clear(waiting);
        return flow_unless_thrown(own_flow);
    }
    if (flow == FLOW_RETURN) {
        rebind(frame->result, waiting);
        if (Z_ISREF_P(frame->result) && !check_result(frame)) { /* The block may have changed it. */
            return FLOW_THROW;
        }
    } else if (flow == FLOW_THROW) {
        zend_object *earlier = Z_OBJ_P(waiting);
        ZVAL_UNDEF(waiting);
        if (EG(exception)) {
            zend_exception_set_previous(EG(exception), earlier);
        } else {
            EG(exception) = earlier;
        }
    }
    frame->levels = levels;
    return flow;
}

Flow execute_try(Frame *frame, Node *node) {
    Flow flow = unwind_to(frame, node, execute(frame, node->body));
    const Node *clause = flow == FLOW_THROW && !is_exiting() ? node->items : NULL;
    while (clause && !catches(frame, clause)) {
        clause = clause->next;
    }
    if (clause) {
        flow = unwind_to(frame, node, execute_catch(frame, clause));
    }
    return node->otherwise && !is_exiting() ? execute_finally(frame, node, flow) : flow;
}
