/*
 * Who holds each count from outside the heap. The script sees only its variables, but arguments,
 * temporaries and the compiled script itself hold counts too, and debug_zval_dump() shows them.
 */
#include "php/run/evaluate.h"
#include "php/runtime.h"

#include <stdio.h>
#include <stdlib.h>

/* A value that C code keeps while the script runs. */
typedef struct Hold {
    const zval *value;
    const char *name;
    const Frame *frame; /* The innermost one when it began. */
    struct Hold *outer;
} Hold;

static MZV_THREAD_LOCAL Hold *holds;

void runtime_hold(const zval *value, const char *name) {
    Hold *hold = allocate_zeroed(sizeof *hold);
    *hold = (Hold){value, name, machine.frame, holds};
    holds = hold;
}

void runtime_let_go(void) {
    Hold *hold = holds;
    holds = hold->outer;
    free(hold);
}

void forget_holds(void) {
    while (holds) {
        runtime_let_go();
    }
}

const char *name_function(const zend_function *function, char name[NAME_SIZE]) {
    const Routine *routine = routine_of(function);
    const zend_class_entry *scope = function->common.scope;
    if (routine && (routine_is_closure(routine) || !routine->name)) {
        (void)snprintf(name, NAME_SIZE, "{%s}", routine->name ? "closure" : "constant expression");
    } else {
        (void)snprintf(name, NAME_SIZE, "%s%s%s", scope ? ZSTR_VAL(scope->name) : "",
                       scope ? "::" : "", ZSTR_VAL(function->common.function_name));
    }
    return name;
}

PRINTF_LIKE(4)
static void show(const HolderVisitor *visitor, HolderKind kind, const zval *value,
                 const char *format, ...) {
    if (kind == HOLDER_VARIABLE ? Z_ISUNDEF_P(value) : !Z_REFCOUNTED_P(value)) {
        return;
    }
    char name[NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    visitor->holder(visitor->context, kind, name, value);
}

static void show_object(const HolderVisitor *visitor, HolderKind kind, zend_object *object,
                        const char *name) {
    zval value;
    ZVAL_OBJ(&value, object);
    show(visitor, kind, &value, "%s", name);
}

static void show_variables(const HolderVisitor *visitor, HashTable *table) {
    zend_string *name = NULL;
    zval *value = NULL;
    ZEND_HASH_FOREACH_STR_KEY_VAL_IND(table, name, value) {
        show(visitor, HOLDER_VARIABLE, value, "$%s", ZSTR_VAL(name));
    }
    ZEND_HASH_FOREACH_END();
    ZEND_HASH_FOREACH_STR_KEY(table, name) { /* `$$name = 1` shares the string in $name. */
        zval key;
        ZVAL_STR(&key, name);
        show(visitor, HOLDER_ENGINE, &key, "name of $%s", ZSTR_VAL(name));
    }
    ZEND_HASH_FOREACH_END();
}

static void show_arguments(const HolderVisitor *visitor, const zend_execute_data *data) {
    char name[NAME_SIZE];
    name_function(data->func, name);
    for (uint32_t number = 1; number <= ZEND_CALL_NUM_ARGS(data); number++) {
        show(visitor, HOLDER_ARGUMENT, ZEND_CALL_ARG(data, number), "argument %u of %s()", number,
             name);
    }
    if (data->extra_named_params) {
        zval named;
        ZVAL_ARR(&named, data->extra_named_params);
        show(visitor, HOLDER_ARGUMENT, &named, "named arguments of %s()", name);
    }
}

/* What the library holds while it makes a call of its own accord. It only borrows other objects. */
static void show_library_call(const HolderVisitor *visitor, const zend_execute_data *data) {
    const zend_function *function = data->func;
    const zend_class_entry *ce = Z_ISUNDEF(data->This) ? NULL : Z_OBJCE(data->This);
    show_arguments(visitor, data);
    if (function->common.fn_flags & ZEND_ACC_CLOSURE) {
        show_object(visitor, HOLDER_TEMPORARY, ZEND_CLOSURE_OBJECT(function), "running closure");
    } else if (ce && !data->mzv_arguments) {
        show(visitor, HOLDER_VARIABLE, &data->This, "$this");
        if (function == ce->destructor) {
            show(visitor, HOLDER_ENGINE, &data->This, "object being destructed");
        }
    }
}

static void show_call(const HolderVisitor *visitor, const Call *call, bool has_frame) {
    show_arguments(visitor, &call->data);
    show(visitor, HOLDER_TEMPORARY, &call->closure, "running closure");
    if (call->owns_this) {
        show(visitor, has_frame ? HOLDER_VARIABLE : HOLDER_ARGUMENT, &call->data.This,
             has_frame ? "$this" : "object of the call");
    }
}

/* A call's result mostly goes straight to a temporary of its caller, and is shown as that. */
static bool is_temporary_of(const Frame *frame, const zval *value) {
    return frame && (uintptr_t)value - (uintptr_t)frame->temporaries <
                        frame->routine->temporary_count * sizeof(zval);
}

static void show_temporaries(const HolderVisitor *visitor, const Frame *frame) {
    for (uint32_t slot = 0; slot < frame->routine->temporary_count; slot++) {
        const zval *value = &frame->temporaries[slot];
        if (Z_EXTRA_P(value)) {
            show(visitor, HOLDER_TEMPORARY, value, "foreach on line %u", Z_EXTRA_P(value));
        } else {
            show(visitor, HOLDER_TEMPORARY, value, "temporary on line %u", frame->line);
        }
    }
    if (!is_temporary_of(frame->outer, frame->result)) {
        show(visitor, HOLDER_TEMPORARY, frame->result, "return value");
    }
}

static void show_own_values(const HolderVisitor *visitor, const Frame *frame) {
    const Names *names = &frame->routine->variables;
    char name[NAME_SIZE];
    visitor->frame(visitor->context, name_function(frame->data->func, name), frame->line);
    if (frame->own_call) {
        show_call(visitor, frame->own_call, true);
    } else {
        show_library_call(visitor, frame->data);
    }
    for (uint32_t slot = 0; slot < names->count; slot++) {
        show(visitor, HOLDER_VARIABLE, &frame->variables[slot], "$%s",
             ZSTR_VAL(names->entries[slot].name));
    }
    if (frame->named_variables) {
        show_variables(visitor, frame->named_variables);
    }
}

/* `inner` is the frame that runs inside this one, or NULL. */
static void show_frame(const HolderVisitor *visitor, const Frame *frame, const Frame *inner) {
    if (frame->routine->kind != ROUTINE_MAIN) {
        show_own_values(visitor, frame);
    }
    show_temporaries(visitor, frame);
    for (const Call *call = frame->calls; call; call = call->outer) {
        if (call->data.func && call->data.mzv_data == call) { /* Otherwise it has a frame. */
            show_call(visitor, call, false);
        }
    }
    const zend_execute_data *data = inner ? inner->data->prev_execute_data : NULL;
    for (; data && !frame_of(data); data = data->prev_execute_data) {
        if (!data->mzv_data && frame->data->prev_execute_data != data) {
            show_library_call(visitor, data);
        }
    }
}

static void show_frames(const HolderVisitor *visitor) {
    const Frame **frames = allocate_zeroed((machine.depth + 1) * sizeof *frames);
    uint32_t count = machine.depth;
    for (const Frame *frame = machine.frame; frame; frame = frame->outer) {
        frames[--count] = frame;
    }
    bool is_main_running = frames[0] && frames[0]->routine->kind == ROUTINE_MAIN;
    visitor->frame(visitor->context, "{main}", is_main_running ? frames[0]->line : 0);
    show_variables(visitor, &machine.globals);
    for (uint32_t i = 0; frames[i]; i++) {
        show_frame(visitor, frames[i], frames[i + 1]);
    }
    free(frames);
}

static void show_script(const HolderVisitor *visitor, const Script *script) {
    for (const Routine *routine = script->routines_with_statics; routine; routine = routine->next) {
        for (uint32_t i = 0; i < routine->statics.count; i++) {
            const NameEntry *entry = &routine->statics.entries[i];
            show(visitor, HOLDER_STATIC, &((StaticVariable *)entry->data)->value, "%s%s::$%s",
                 routine->name ? ZSTR_VAL(routine->name) : "{main}", routine->name ? "()" : "",
                 ZSTR_VAL(entry->name));
        }
    }
    for (const Literal *literal = script->literals; literal; literal = literal->next) {
        show(visitor, HOLDER_LITERAL, &literal->node->value, "literal on line %u",
             literal->node->range.line);
    }
}

static void show_class(const HolderVisitor *visitor, const Class *class_) {
    const char *name = ZSTR_VAL(class_->name);
    for (uint32_t i = 0; i < class_->constants.count; i++) {
        const Node *node = class_->constants.entries[i].data;
        show(visitor, HOLDER_CONSTANT, &node->declared->value, "%s::%s", name,
             ZSTR_VAL(node->name));
    }
    for (uint32_t i = 0; i < class_->properties.count; i++) {
        const Node *node = class_->properties.entries[i].data;
        show(visitor, HOLDER_STATIC, &node->declared->value, "%s::$%s", name, ZSTR_VAL(node->name));
    }
    const zend_class_entry *ce = class_->entry;
    for (int slot = 0; slot < ce->default_properties_count; slot++) {
        show(visitor, HOLDER_DEFAULT, &ce->default_properties_table[slot], "default of %s::$%s",
             name, plain_property_name(ce->properties_info_table[slot]));
    }
}

static void show_engine(const HolderVisitor *visitor) {
    zend_string *name = NULL;
    const zval *value = NULL;
    ZEND_HASH_FOREACH_STR_KEY_VAL(&machine.constants, name, value) {
        show(visitor, HOLDER_CONSTANT, value, "%s", ZSTR_VAL(name));
    }
    ZEND_HASH_FOREACH_END();
    ZEND_HASH_FOREACH_VAL(&machine.shutdown_calls, value) {
        show(visitor, HOLDER_ENGINE, value, "shutdown function");
    }
    ZEND_HASH_FOREACH_END();
    for (const Hold *hold = holds; hold; hold = hold->outer) {
        if (!is_temporary_of(hold->frame, hold->value)) {
            show(visitor, HOLDER_ENGINE, hold->value, "%s", hold->name);
        }
    }
    if (EG(exception)) {
        show_object(visitor, HOLDER_ENGINE, EG(exception),
                    zend_is_unwind_exit(EG(exception)) ? "exit" : "exception in flight");
    }
}

void interpreter_visit_holders(const HolderVisitor *visitor) {
    show_frames(visitor);
    visitor->frame(visitor->context, NULL, 0);
    for (const Script *script = machine.scripts; script; script = script->next) {
        show_script(visitor, script);
    }
    const Class *class_ = NULL;
    ZEND_HASH_FOREACH_PTR(declared_classes(), class_) { show_class(visitor, class_); }
    ZEND_HASH_FOREACH_END();
    show_engine(visitor);
}
