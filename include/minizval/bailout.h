/**
 * @file
 * Unwinding the C stack after a fatal error, such as running out of memory.
 *
 *     zend_try {
 *         ...work that may bail out...
 *     } zend_catch {
 *         ...runs only after a bailout...
 *     } zend_end_try();
 *
 * This is `longjmp`, not a PHP exception. Never leave the first block by `return`, `break` or
 * `goto`, and make a local variable `volatile` if that block changes it and later code reads it.
 * Values that only the abandoned C frames held stay allocated until shutdown.
 */
#ifndef MINIZVAL_BAILOUT_H
#define MINIZVAL_BAILOUT_H

#include <minizval/basics.h>

#include <setjmp.h>

MZV_BEGIN_DECLARATIONS

/** Work to do if a bailout abandons the C frame that holds this record. */
typedef struct mzv_cleanup {
    void (*run)(void *context); ///< Must not bail out itself.
    void *context;              ///< Passed to `run`.
    struct mzv_cleanup *outer;  ///< The engine's own.
} mzv_cleanup;

/** Arms `cleanup`, which is borrowed until mzv_cleanup_pop(). */
MZV_API void mzv_cleanup_push(mzv_cleanup *cleanup, void (*run)(void *context), void *context);

/** Disarms the innermost cleanup without running it. */
MZV_API void mzv_cleanup_pop(mzv_cleanup *cleanup);

/** Jumps to the nearest `zend_try`. With none, it says so and exits with status 255. */
MZV_API void zend_bailout(void) __attribute__((noreturn));

/** @cond */
typedef struct mzv_try {
    jmp_buf landing;
    struct mzv_try *outer;
    mzv_cleanup *cleanups;
    uintptr_t saved[16];
} mzv_try;

MZV_API void mzv_try_enter(mzv_try *attempt);
MZV_API void mzv_try_leave(mzv_try *attempt);
/** @endcond */

// clang-format off
/** Opens a block that a bailout can end early. */
#define zend_try { mzv_try mzv_attempt; mzv_try_enter(&mzv_attempt); if (setjmp(mzv_attempt.landing) == 0) {

/** Opens the optional block that runs after a bailout. */
#define zend_catch } else {

/** Closes `zend_try`. */
#define zend_end_try() } mzv_try_leave(&mzv_attempt); } (void)0
// clang-format on

MZV_END_DECLARATIONS

#endif
