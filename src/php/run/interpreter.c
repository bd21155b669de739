/* Starting the interpreter, running a source, and ending the script as PHP does. */
#include "php/compile/compiler.h"
#include "php/run/evaluate.h"
#include "php/runtime.h"
#include "php/syntax/parser.h"

#include <minizval/debug.h>

#include <stdlib.h>

MZV_THREAD_LOCAL Machine machine;

static PHP_FUNCTION(left_out) {
    runtime_refuse("%s", describe_placeholder(machine.scripts, EX(func)));
}

void interpreter_start(const InterpreterHooks *hooks) {
    machine = (Machine){.hooks = hooks ? *hooks : (InterpreterHooks){0}, .error_reporting = E_ALL};
    zend_hash_init(&machine.globals, 0, NULL, ZVAL_PTR_DTOR, false);
    zend_hash_init(&machine.constants, 0, NULL, ZVAL_PTR_DTOR, false);
    zend_hash_init(&machine.shutdown_calls, 0, NULL, ZVAL_PTR_DTOR, false);
    zend_hash_init(&machine.shutdown_targets, 0, NULL, NULL, false);
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){report_diagnostic, NULL});
    mzv_set_exception_locator(locate);
    mzv_set_call_depth_limit(INTERPRETER_MAX_CALL_DEPTH * 4); /* It counts built-ins too. */
    zend_set_memory_limit(INTERPRETER_MEMORY_LIMIT);
    classes_start();
    closures_start();
    builtins_register();
    register_exit();
    register_placeholders(ZEND_FN(left_out));
}

static bool compile(Script *script, const InterpreterSource *source) {
    machine.compiling = script;
    if (setjmp(script->on_rejection) != 0) {
        machine.compiling = NULL;
        report_rejection(script);
        return false;
    }
    parse_script(script, source);
    compile_script(script, run_routine);
    machine.compiling = NULL;
    return true;
}

static void release_statics(const Routine *routine) {
    for (uint32_t i = 0; i < routine->statics.count; i++) {
        clear(&((StaticVariable *)routine->statics.entries[i].data)->value);
    }
}

static void run_source(const void *source) {
    Script *script = script_new(source, machine.scripts ? machine.scripts->number + 1 : 0);
    script->next = machine.scripts;
    machine.scripts = script;
    if (!compile(script, source)) {
        return;
    }
    Call call = {.data = {.func = &script->main->function, .mzv_data = &call}, .is_untraced = true};
    zval result;
    define_command_line(script);
    mzv_invoke(&call.data, &result);
    settle_exception();
    release_statics(script->main);
    settle_exception();
    script_release_literals(script, true);
}

static void report_unless_leak(void *context, const mzv_fault *fault) {
    (void)context;
    if (fault->kind != MZV_FAULT_LEAK) {
        (void)fputs(fault->report, stderr);
        abort();
    }
}

/* After a bailout the frames are gone, and nothing that they held can be released any more. */
static void forget_frames(void) {
    zval *variable = NULL;
    ZEND_HASH_FOREACH_VAL(&machine.globals, variable) {
        if (Z_TYPE_P(variable) == IS_INDIRECT) {
            ZVAL_NULL(variable);
        }
    }
    ZEND_HASH_FOREACH_END();
    forget_holds();
    mzv_set_fault_handler((mzv_fault_handler){report_unless_leak, NULL});
    mzv_skip_all_destructors();
    machine.frame = NULL;
    machine.compiling = NULL;
    machine.depth = 0;
    machine.is_abandoned = true;
}

static void run_guarded(void (*work)(const void *argument), const void *argument) {
    machine.is_halted = machine.is_abandoned;
    machine.is_interrupted = false;
    zend_try { work(argument); }
    zend_catch { forget_frames(); }
    zend_end_try();
}

RunEnd interpreter_run(const InterpreterSource *source) {
    machine.end = RUN_COMPLETED;
    run_guarded(run_source, source);
    return machine.end;
}

void interpreter_interrupt(void) { machine.is_interrupted = true; }

/* An exception or `exit` in one of them cancels the rest. */
static void call_shutdown_functions(void) {
    machine.is_calling_shutdown_functions = true;
    for (zend_ulong i = 0; i < zend_hash_num_elements(&machine.shutdown_calls); i++) {
        HashTable *call = Z_ARR_P(zend_hash_index_find(&machine.shutdown_calls, i));
        zval result;
        zend_call_known_fcc(zend_hash_index_find_ptr(&machine.shutdown_targets, i), &result,
                            call->nNumUsed - 1, &call->arPacked[1], NULL);
        clear(&result);
    }
    settle_exception();
    machine.is_calling_shutdown_functions = false;
}

/* From the last variable to the first, and again for as long as that frees any. */
static void release_sole_owners(void) {
    HashTable *globals = &machine.globals;
    for (uint32_t count = 0; count != zend_hash_num_elements(globals);) {
        count = zend_hash_num_elements(globals);
        for (uint32_t position = globals->nNumUsed; position-- > 0;) {
            Bucket *variable = position < globals->nNumUsed ? &globals->arData[position] : NULL;
            if (variable && Z_TYPE(variable->val) == IS_OBJECT && Z_REFCOUNT(variable->val) == 1) {
                zend_hash_del(globals, variable->key);
            }
        }
    }
}

static void end_script(const void *unused) {
    (void)unused;
    call_shutdown_functions();
    release_sole_owners();
    mzv_call_all_destructors();
    settle_exception();
}

int interpreter_finish(void) {
    if (!machine.is_abandoned) {
        run_guarded(end_script, NULL);
    }
    return machine.exit_status;
}

/* PHP drops temporaries without the root buffer, so it can miss a cycle. Shutdown must not. */
static void make_root(void *context, zend_refcounted *value) {
    (void)context;
    if (GC_REFCOUNT(value) > 0) { /* If not, a bailout left it half released. */
        gc_check_possible_root(value);
    }
}

void interpreter_stop(void) {
    machine.is_halted = true;
    zend_set_memory_limit(SIZE_MAX);
    mzv_skip_all_destructors();
    gc_enable(false);
    zend_hash_destroy(&machine.globals);
    zend_hash_destroy(&machine.constants);
    zend_hash_destroy(&machine.shutdown_calls);
    zend_hash_destroy(&machine.shutdown_targets);
    classes_stop();
    for (const Script *script = machine.scripts; script; script = script->next) {
        for (const Routine *each = script->routines_with_statics; each; each = each->next) {
            release_statics(each);
        }
    }
    mzv_each_live_value(make_root, NULL);
    gc_collect_cycles();
    while (machine.scripts) {
        Script *script = machine.scripts;
        machine.scripts = script->next;
        script_destroy(script);
    }
    mzv_set_exception_locator(NULL);
}
