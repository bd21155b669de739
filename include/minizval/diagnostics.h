/**
 * @file
 * Warnings, fatal errors, and throwing an `Error`.
 *
 * Throwing does not unwind the C stack. It sets `EG(exception)` and returns, and each caller
 * checks that, cleans up and returns in turn. Formats are those of php_printf().
 */
#ifndef MINIZVAL_DIAGNOSTICS_H
#define MINIZVAL_DIAGNOSTICS_H

#include <minizval/basics.h>

MZV_BEGIN_DECLARATIONS

/** The state of the running program. Reach it through EG(). */
typedef struct {
    zend_object *exception; ///< The pending exception, owned by the engine, or NULL.
    zend_execute_data *current_execute_data; ///< The innermost call, or NULL.
    const zend_class_entry *fake_scope; ///< If set, the class whose private members are visible.
} zend_executor_globals;

/** This thread's state. */
MZV_API extern MZV_THREAD_LOCAL zend_executor_globals executor_globals;

/** A field of ::zend_executor_globals, such as `EG(exception)`. What it points to is borrowed. */
#define EG(field) (executor_globals.field)

/** @name The built-in exception classes
 *  @{ */
/** A class of this thread's engine, borrowed until shutdown. */
MZV_API extern MZV_THREAD_LOCAL zend_class_entry *zend_ce_exception, *zend_ce_error,
    *zend_ce_type_error, *zend_ce_value_error, *zend_ce_argument_count_error,
    *zend_ce_arithmetic_error, *zend_ce_division_by_zero_error;
/** @} */

#define E_ERROR 1         ///< Fatal: zend_error() bails out.
#define E_WARNING 2       ///< Probably a mistake.
#define E_NOTICE 8        ///< Possibly a mistake.
#define E_DEPRECATED 8192 ///< Works, but a later PHP will refuse it.

/** A destination for diagnostics. */
typedef struct {
    /** Receives an `E_` level and a borrowed message that ends in NUL. NULL means stderr. */
    void (*report)(void *context, int level, const char *message, size_t length);
    void *context; ///< Passed to `report`; borrowed while the handler is set.
} mzv_diagnostic_handler;

/** Redirects this engine's diagnostics until shutdown. @return The handler that it replaces. */
MZV_API mzv_diagnostic_handler mzv_set_diagnostic_handler(mzv_diagnostic_handler handler);

/** Reports a diagnostic. At the level ::E_ERROR it then bails out. */
MZV_API void zend_error(int level, const char *format, ...);

/** Reports a diagnostic and bails out, whatever its level. */
MZV_API void zend_error_noreturn(int level, const char *format, ...) __attribute__((noreturn));

/** Throws a `ce`, or an `Error` if that is NULL. A pending exception becomes its `previous`. */
MZV_API void zend_throw_error(zend_class_entry *ce, const char *format, ...);

/** Throws a `TypeError`. */
MZV_API void zend_type_error(const char *format, ...);

/** Throws a `ValueError`. */
MZV_API void zend_value_error(const char *format, ...);

/** Throws an `ArgumentCountError`. */
MZV_API void zend_argument_count_error(const char *format, ...);

MZV_END_DECLARATIONS

#endif
