/**
 * @file
 * Partial application: `cufp($fn, ...$args)`, short for "call_user_func_partial".
 *
 * It returns a `PartialFunc`, which calls `$fn` with `$args` and then the arguments of the call.
 * With `$_ = cufp_placeholder()`:
 *
 *     cufp('f', 1, 2)(3)             f(1, 2, 3)
 *     cufp('f', $_, 2)(1, 3)         f(1, 2, 3)       placeholders are filled from the left
 *     cufp('f', 1, c: 3)(2)          f(1, 2, c: 3)
 *     cufp('f', c: 3)(1, 2, c: 4)    f(1, 2, c: 4)    the call's name wins
 *     cufp(cufp('f', 1), 2)          cufp('f', 1, 2)
 *
 * A partial never changes. Its properties `fn` and `params` can be read, and it can be cloned and
 * compared. Call one as any other callable, with call_user_function(). Leaving a placeholder
 * unfilled is an `ArgumentCountError`. A call by position allocates nothing, up to 16
 * arguments in all.
 */
#ifndef MINIZVAL_PARTIAL_H
#define MINIZVAL_PARTIAL_H

#include <minizval/callable.h>

MZV_BEGIN_DECLARATIONS

/** `PartialFunc`, borrowed until shutdown. */
MZV_API extern MZV_THREAD_LOCAL zend_class_entry *mzv_ce_partial;

/**
 * `$result = cufp($callable, ...$arguments, ...$named)`.
 *
 * @param result     Receives an owned `PartialFunc`, or ::IS_UNDEF on failure.
 * @param callable   Shared. It is resolved once, here, with what the running code may see.
 * @param count      How many `arguments` there are.
 * @param arguments  Shared. A reference stays one, for a parameter by reference to write to.
 * @param named      NULL, or arguments under string keys. It is borrowed and its values are shared.
 * @return FAILURE, with a `TypeError`, if `callable` is not callable; or with a `ValueError`, if
 *         `named` has an integer key or a placeholder.
 */
MZV_API zend_result mzv_cufp(zval *result, zval *callable, uint32_t count, zval *arguments,
                             HashTable *named);

/** `$result = cufp_placeholder()`. `result` receives an owned object, good for many uses. */
MZV_API void mzv_cufp_placeholder(zval *result);

MZV_END_DECLARATIONS

#endif
