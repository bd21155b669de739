/**
 * @file
 * Closures: a function that is a value.
 *
 *     [ Closure | a copy of the function | $this | variables ]
 *                                            |         '---> { "total" => ..., "count" => &... }
 *                                            '---> the object that it was made in
 *
 * A closure owns its `$this` and the variables that it captured. That is how one ends up in a
 * cycle: `$this->callback = function () {};` is already one.
 */
#ifndef MINIZVAL_CLOSURE_H
#define MINIZVAL_CLOSURE_H

#include <minizval/object.h>

MZV_BEGIN_DECLARATIONS

/** `Closure`, borrowed until shutdown. */
MZV_API extern MZV_THREAD_LOCAL zend_class_entry *zend_ce_closure;

/**
 * Stores a new closure in `result`, which owns it.
 *
 * @param result        Overwritten.
 * @param function      Copied. Its name is shared, and its `arg_info` must outlive the closure.
 * @param scope         The class whose private members it sees, or NULL.
 * @param called_scope  What `static` means in it, or NULL.
 * @param this_object   Its `$this`, shared; or NULL. A static function ignores it.
 */
MZV_API void zend_create_closure(zval *result, zend_function *function, zend_class_entry *scope,
                                 zend_class_entry *called_scope, zval *this_object);

/** zend_create_closure() for `name(...)`. Two of these are equal if they would make the same call.
 */
MZV_API void zend_create_fake_closure(zval *result, zend_function *function,
                                      zend_class_entry *scope, zend_class_entry *called_scope,
                                      zval *this_object);

/** @return The closure, borrowed, that holds a function flagged ::ZEND_ACC_CLOSURE. */
MZV_API zend_object *mzv_closure_of(const zend_function *function);
#define ZEND_CLOSURE_OBJECT(function) mzv_closure_of(function) ///< See mzv_closure_of().

/**
 * Gives a closure its variables, which dumps show as `static`. A clone gets a copy of the table,
 * unless the closure is fake: then they share it.
 *
 * @param closure    Borrowed. It has no variables yet.
 * @param variables  Taken. It must not be immutable.
 */
MZV_API void mzv_closure_capture(zend_object *closure, HashTable *variables);

/** @return The variables of `closure`, borrowed; or NULL. A handler finds its own closure with
 *  `ZEND_CLOSURE_OBJECT(EX(func))`. */
MZV_API HashTable *mzv_closure_variables(const zend_object *closure);

/** Says where `closure` was written, for dumps. `file` is shared. */
MZV_API void mzv_closure_set_source(zend_object *closure, zend_string *file, uint32_t line);

MZV_END_DECLARATIONS

#endif
