/* Stack traces. A trace shares each argument, so an exception keeps them alive. */
#include "php/run/machine.h"

static void add_entry(zval *entry, const char *key, zval *value) {
    zend_hash_add_new(Z_ARR_P(entry), intern_text(key), value);
}

static void add_text(zval *entry, const char *key, zend_string *text) {
    zval value;
    ZVAL_STR_COPY(&value, text);
    add_entry(entry, key, &value);
}

static void list_arguments(const zend_execute_data *data, zval *list) {
    uint32_t count = ZEND_CALL_NUM_ARGS(data);
    ZVAL_EMPTY_ARRAY(list);
    if (count > 0 || data->extra_named_params) {
        array_init_size(list, count);
    }
    for (uint32_t position = 0; position < count; position++) {
        zval *argument = argument_of(data, position);
        ZVAL_DEREF(argument);
        Z_TRY_ADDREF_P(argument);
        add_next_index_zval(list, Z_ISUNDEF_P(argument) ? borrowed_null() : argument);
    }
    if (data->extra_named_params) {
        zend_hash_copy(Z_ARR_P(list), data->extra_named_params, zval_add_ref);
    }
}

static void add_callee(zval *entry, const zend_execute_data *data) {
    const zend_internal_function *function = &data->func->common;
    zval arguments;
    if (!function->function_name) {
        add_text(entry, "function", intern_text("[constant expression]"));
        return;
    }
    add_text(entry, "function", function->function_name);
    if (function->scope) {
        add_text(entry, "class", function->scope->name);
        add_text(entry, "type", intern_text(Z_ISUNDEF(data->This) ? "::" : "->"));
    }
    list_arguments(data, &arguments);
    add_entry(entry, "args", &arguments);
}

static bool is_traced(const zend_execute_data *data, zend_long line) {
    const Frame *frame = frame_of(data);
    if (frame && frame->routine->kind == ROUTINE_INITIALIZER) {
        /* One entry stands for them all, and only if it has another line to tell of. */
        return frame->outer->routine->kind != ROUTINE_INITIALIZER && frame->outer->line != line;
    }
    const Call *call = frame ? frame->own_call : data->mzv_data;
    return !call || !call->is_untraced;
}

static bool is_go_between(const zend_execute_data *data) {
    const Call *call = frame_of(data) ? NULL : data->mzv_data;
    return data->func == zend_ce_closure->mzv_invoke_method || (call && call->is_untraced);
}

/* NULL if a built-in function made the call. Closure::__invoke() and inlined ones do not count. */
static const Frame *find_caller(const zend_execute_data *data) {
    const zend_execute_data *caller = data->prev_execute_data;
    return frame_of(caller && is_go_between(caller) ? caller->prev_execute_data : caller);
}

static void add_call(HashTable *trace, const zend_execute_data *data) {
    const Frame *caller = find_caller(data);
    zval entry, line;
    array_init(&entry);
    if (caller) {
        add_text(&entry, "file", caller->routine->script->file);
        ZVAL_LONG(&line, caller->line);
        add_entry(&entry, "line", &line);
    }
    add_callee(&entry, data);
    zend_hash_next_index_insert(trace, &entry);
}

mzv_origin locate(void) {
    const Frame *frame = current_frame();
    const char *file = frame ? ZSTR_VAL(frame->routine->script->file) : "[no active file]";
    /* In PHP each exception has a copy of the file's name. */
    mzv_origin origin = {.file = zend_string_init(file, strlen(file), false),
                         .line = frame ? frame->line : 0,
                         .trace = zend_new_array(0)};
    for (zend_execute_data *data = EG(current_execute_data); data; data = data->prev_execute_data) {
        if (is_traced(data, origin.line)) {
            add_call(origin.trace, data);
        }
    }
    return origin;
}
