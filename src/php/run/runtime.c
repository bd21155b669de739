/* What the built-in functions ask of the interpreter. */
#include "php/runtime.h"

#include "php/run/machine.h"

#include <stdio.h>

zval *runtime_find_variable(zend_string *name) {
    Frame *frame = current_frame();
    zval *variable = frame && zend_string_equals_literal(name, "this") ? &frame->data->This
                                                                       : find_variable(frame, name);
    return variable && !Z_ISUNDEF_P(variable) ? variable : NULL;
}

bool runtime_mentions_variable(zend_string *name) { return find_variable(current_frame(), name); }

zval *runtime_make_variable(zend_string *name) {
    zval *variable = make_variable(current_frame(), name);
    if (Z_ISUNDEF_P(variable)) {
        ZVAL_NULL(variable);
    }
    return variable;
}

bool runtime_in_function(void) {
    const Frame *frame = current_frame();
    return frame && frame->routine->kind != ROUTINE_MAIN;
}

uint32_t runtime_argument_count(void) { return ZEND_CALL_NUM_ARGS(current_frame()->data); }

zval *runtime_argument(uint32_t position) { return argument_of(current_frame()->data, position); }

bool runtime_is_inlined_call(void) {
    const Call *call = EG(current_execute_data)->mzv_data;
    return call && call->is_inlined;
}

bool runtime_is_result_used(void) {
    const Call *call = EG(current_execute_data)->mzv_data;
    return !call || !call->is_unused;
}

static bool is_dynamic_call(void) {
    const Call *call = EG(current_execute_data)->mzv_data;
    return !call || call->is_dynamic;
}

bool runtime_forbid_dynamic_call(void) {
    if (is_dynamic_call()) {
        zend_throw_error(NULL, "Cannot call %S() dynamically",
                         EG(current_execute_data)->func->common.function_name);
    }
    return is_running();
}

zend_class_entry *runtime_scope(void) { return zend_get_executed_scope(); }

bool runtime_sees_property(zend_object *object, zend_string *key, bool is_declared) {
    return zend_check_property_access(object, key, !is_declared) == SUCCESS;
}

bool runtime_define_constant(zend_string *name, zval *value) {
    zval builtin;
    if (find_builtin_constant(name, &builtin) || php_has_constant(name) ||
        zend_string_equals_literal(name, "__COMPILER_HALT_OFFSET__") ||
        zend_hash_exists(&machine.constants, name)) {
        zend_error(E_WARNING, "Constant %s already defined, this will be an error in PHP 9",
                   ZSTR_VAL(name));
        return false;
    }
    zend_string *key = zend_string_init_interned(ZSTR_VAL(name), ZSTR_LEN(name), false);
    ZVAL_COPY(zend_hash_lookup(&machine.constants, key), value);
    return true;
}

void runtime_register_shutdown(zval *callable, const zend_fcall_info_cache *target, zval *arguments,
                               uint32_t count) {
    zval call;
    array_init_size(&call, count + 1);
    for (uint32_t i = 0; i <= count; i++) {
        ZVAL_COPY(zend_hash_index_lookup(Z_ARR(call), i), i == 0 ? callable : &arguments[i - 1]);
    }
    zend_fcall_info_cache *kept = script_allocate(machine.scripts, sizeof *kept);
    *kept = *target;
    zend_hash_index_update_ptr(&machine.shutdown_targets, machine.shutdown_calls.nNumUsed, kept);
    zend_hash_next_index_insert(&machine.shutdown_calls, &call);
}

zend_long runtime_error_reporting(void) { return machine.error_reporting; }

void runtime_set_error_reporting(zend_long mask) { machine.error_reporting = mask; }

static void each_temporary(void (*visit)(zend_refcounted *value)) {
    for (const Frame *frame = machine.frame; frame; frame = frame->outer) {
        for (uint32_t slot = 0; slot < frame->routine->temporary_count; slot++) {
            if (Z_COLLECTABLE(frame->temporaries[slot])) {
                visit(Z_COUNTED(frame->temporaries[slot]));
            }
        }
    }
}

/* A temporary is released without the root buffer, so it has to be in there already. */
zend_long runtime_collect_cycles(void) {
    zend_long count = gc_collect_cycles();
    each_temporary(gc_check_possible_root);
    return count;
}

void runtime_refuse(const char *format, ...) {
    char subject[NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(subject, sizeof subject, format, arguments);
    va_end(arguments);
    stop_script(RUN_UNSUPPORTED, "%s not supported", subject);
}
