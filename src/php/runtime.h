/*
 * What a built-in function may ask of the interpreter. "The caller" is the innermost function of
 * the script, or its top level.
 *
 * A built-in is an ordinary PHP_FUNCTION. Its arginfo gives the names for named arguments and says
 * which parameters are references. It warns with zend_error() and throws with zend_throw_error();
 * the interpreter adds the file, the line and the stack trace.
 */
#ifndef MINIZVAL_PHP_RUNTIME_H
#define MINIZVAL_PHP_RUNTIME_H

#include <minizval/minizval.h>

/** Registers every built-in function except exit() and die(). Defined in builtins/. */
void builtins_register(void);

/** Stores the value of a constant that a built-in takes, such as SORT_STRING, if `name` is one. */
bool builtins_find_flag(const zend_string *name, zval *value);

/** The caller's variable, borrowed and perhaps a reference; NULL if unset. Knows "this". */
zval *runtime_find_variable(zend_string *name);

/** Whether the caller has a slot for the variable, set or not. */
bool runtime_mentions_variable(zend_string *name);

/** The caller's variable, made null if it was unset. Borrowed. `name` must not be "this". */
zval *runtime_make_variable(zend_string *name);

/** Whether the caller is a function and not the top level. */
bool runtime_in_function(void);

/** How many positional arguments the caller was given. */
uint32_t runtime_argument_count(void);

/** The present value of one of them, from 0. Borrowed; may be a reference or undefined. */
zval *runtime_argument(uint32_t position);

/** Throws "Cannot call compact() dynamically" unless the script named the running built-in. */
bool runtime_forbid_dynamic_call(void);

/** Whether PHP compiles this call of the running built-in to an instruction of its own. */
bool runtime_is_inlined_call(void);

/** Whether the script reads the result of the running built-in. */
bool runtime_is_result_used(void);

/**
 * Reports `*value`, which may be undefined, as a hidden holder until runtime_let_go(). No count
 * changes. Both pointers are borrowed until then. Holds nest.
 */
void runtime_hold(const zval *value, const char *name);
void runtime_let_go(void);

/** The class whose private members the caller sees, or NULL. */
zend_class_entry *runtime_scope(void);

/**
 * Whether the caller sees the property that has `key` in the property table of `object`.
 * `is_declared` is whether the table's entry is IS_INDIRECT.
 */
bool runtime_sees_property(zend_object *object, zend_string *key, bool is_declared);

/** Defines a constant. Both are shared. Gives PHP's warning and false if it exists. */
bool runtime_define_constant(zend_string *name, zval *value);

/** Has `callable`, resolved as `target`, called at the end. It and the arguments are shared. */
void runtime_register_shutdown(zval *callable, const zend_fcall_info_cache *target, zval *arguments,
                               uint32_t count);

/** The mask of the diagnostics that are shown. */
zend_long runtime_error_reporting(void);
void runtime_set_error_reporting(zend_long mask);

/** gc_collect_cycles(), after which the temporaries in use are possible roots, as in PHP. */
zend_long runtime_collect_cycles(void);

/**
 * Stops the script because it left the subset: `runtime_refuse("the flag %s is", name)` reports
 * "the flag X is not supported". Return afterwards, as after throwing.
 */
void runtime_refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
