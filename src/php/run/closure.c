/*
 * Closures and static variables. A function keeps its static variables in the script. A closure
 * keeps them in its own table, after what it captured, so each closure object has its own.
 */
#include "php/run/evaluate.h"

static void capture(Frame *frame, const Routine *routine, const Node *variable, HashTable *table) {
    zval *outer = operand(frame, variable->operand);
    zval value;
    if (node_has(variable, IS_BY_REFERENCE)) {
        share_reference(&value, outer);
    } else if (routine->kind == ROUTINE_ARROW && Z_ISUNDEF_P(outer)) {
        return;
    } else {
        frame->line = variable->line;
        take(frame, variable->operand, &value);
    }
    zend_hash_add_new(table, variable->name, &value);
}

static const zval *constant_initial_value(const Node *declaration) {
    const Node *source = declaration->source;
    return source && source->kind == NODE_LITERAL ? &source->value : borrowed_null();
}

bool evaluate_closure(Frame *frame, Node *node) {
    Routine *routine = node->routine;
    zval *closure = temporary(frame, node);
    zend_create_closure(closure, &routine->function, frame_scope(frame),
                        frame->data->mzv_called_scope, &frame->data->This);
    mzv_closure_set_source(Z_OBJ_P(closure), routine->script->file, routine->signature.line);
    if (routine->statics.count == 0) {
        return true;
    }
    HashTable *table = zend_new_array(routine->statics.count);
    mzv_closure_capture(Z_OBJ_P(closure), table);
    for (const Node *variable = routine->captures; variable; variable = variable->next) {
        capture(frame, routine, variable, table);
    }
    for (uint32_t i = 0; i < routine->statics.count; i++) {
        const NameEntry *entry = &routine->statics.entries[i];
        const StaticVariable *variable = entry->data;
        if (variable) {
            ZVAL_COPY(zend_hash_lookup(table, entry->name),
                      constant_initial_value(variable->declaration));
        }
    }
    return true;
}

const zend_function *closure_function(zend_object *closure) {
    zend_class_entry *called_scope = NULL;
    zend_function *function = zend_ce_closure->constructor; /* for one that `new` has just made */
    zend_object *this_object = NULL;
    closure->handlers->get_closure(closure, &called_scope, &function, &this_object, true);
    return function;
}

static zval *closure_variable(const Frame *frame, zend_string *name) {
    return zend_hash_find(mzv_closure_variables(ZEND_CLOSURE_OBJECT(frame->data->func)), name);
}

void bind_captures(Frame *frame) {
    for (const Node *variable = frame->routine->captures; variable; variable = variable->next) {
        zval *captured = closure_variable(frame, variable->name);
        if (node_has(variable, IS_BY_REFERENCE)) {
            share_reference(&frame->variables[variable->slot], captured);
        } else if (captured) {
            ZVAL_COPY(&frame->variables[variable->slot], captured);
        }
    }
}

/* The storage becomes a reference when it is first bound, and that marks it as initialized. */
bool bind_static(Frame *frame, Node *node) {
    zval *storage = routine_is_closure(frame->routine) ? closure_variable(frame, node->target->name)
                                                       : &node->storage->value;
    Node *source = node->source;
    zval value;
    if (Z_ISUNDEF_P(storage)) {
        ZVAL_COPY(storage, constant_initial_value(node));
    }
    if (!Z_ISREF_P(storage) && source && source->kind != NODE_LITERAL) {
        if (!evaluate(frame, source)) {
            return false;
        }
        if (!Z_ISREF_P(storage)) { /* A recursive call may have got there first. */
            take(frame, source, &value);
            store(storage, &value, NULL);
        }
        release(frame, source);
    }
    share_reference(&value, storage);
    rebind(operand(frame, node->target), &value);
    return is_running();
}

/* Dumping `f(...)`. It shows the static variables of f, which it does not own. */

static MZV_THREAD_LOCAL zend_object_handlers closure_handlers;
static MZV_THREAD_LOCAL const zend_object_handlers *library_handlers;

static void list_statics(const Routine *routine, zval *list) {
    array_init(list);
    for (uint32_t i = 0; i < routine->statics.count; i++) {
        const NameEntry *entry = &routine->statics.entries[i];
        const StaticVariable *variable = entry->data;
        zval value = Z_ISUNDEF(variable->value) ? *constant_initial_value(variable->declaration)
                                                : variable->value;
        zval_add_ref(&value);
        zend_hash_add_new(Z_ARR_P(list), entry->name, &value);
    }
}

static HashTable *describe_closure(zend_object *closure, int *is_temporary) {
    HashTable *described = library_handlers->get_debug_info(closure, is_temporary);
    const Routine *routine = routine_of(closure_function(closure));
    if (!routine || routine_is_closure(routine) || routine->statics.count == 0) {
        return described;
    }
    HashTable *shown = zend_new_array(0);
    zend_hash_lookup(shown, intern_text("function")); /* It stays first. */
    list_statics(routine, zend_hash_lookup(shown, intern_text("static")));
    zend_hash_copy(shown, described, zval_add_ref);
    zend_array_release(described);
    return shown;
}

void closures_start(void) {
    library_handlers = zend_ce_closure->default_object_handlers;
    closure_handlers = *library_handlers;
    closure_handlers.get_debug_info = describe_closure;
    zend_ce_closure->default_object_handlers = &closure_handlers;
}
