/**
 * @file
 * Exceptions. An exception is an ordinary object, and throwing one stores it in `EG(exception)`.
 * Whoever deals with it clears it. A throw while one is pending loses neither:
 *
 *     EG(exception) ---> [ second | previous ] ---> [ first | previous: null ]
 *
 * `Exception` and `Error` both declare `message`, `string`, `code`, `file`, `line`, `trace` and
 * `previous`, and have PHP's constructor, getters and `__toString`. diagnostics.h names the
 * classes.
 */
#ifndef MINIZVAL_EXCEPTION_H
#define MINIZVAL_EXCEPTION_H

#include <minizval/diagnostics.h>
#include <minizval/object.h>

MZV_BEGIN_DECLARATIONS

/** @return Whether `ce` descends from `Exception` or `Error`: PHP's `instanceof Throwable`. */
MZV_API bool mzv_is_throwable(const zend_class_entry *ce);

/**
 * `throw new $ce($message, $code)`, without calling a constructor.
 *
 * @param ce       A throwable class, or NULL for `Exception`.
 * @param message  Copied. It may be NULL.
 * @param code     What `getCode()` returns.
 * @return The exception, borrowed while it is pending.
 */
MZV_API zend_object *zend_throw_exception(zend_class_entry *ce, const char *message,
                                          zend_long code);

/** zend_throw_exception() with a message in the format of php_printf(). */
MZV_API zend_object *zend_throw_exception_ex(zend_class_entry *ce, zend_long code,
                                             const char *format, ...);

/** `throw $exception`. The object is taken. If it is not throwable, an `Error` is thrown. */
MZV_API void zend_throw_exception_object(zval *exception);

/** Catches the pending exception, if there is one, and releases it. */
MZV_API void zend_clear_exception(void);

/**
 * Puts `previous` at the end of the chain of `exception`.
 *
 * @param exception  Borrowed.
 * @param previous   Taken. It is released instead if the chain would become a ring.
 */
MZV_API void zend_exception_set_previous(zend_object *exception, zend_object *previous);

/** Throws what `exit` throws: an object that is not throwable, and that no later throw replaces. */
MZV_API void zend_throw_unwind_exit(void);

/** @return Whether `exception`, which is borrowed, was thrown by zend_throw_unwind_exit(). */
MZV_API bool zend_is_unwind_exit(const zend_object *exception);

/** Where an exception was made. */
typedef struct {
    zend_string *file; ///< The script.
    zend_long line;    ///< The line in it.
    zend_array *trace; ///< The calls in progress, as `debug_backtrace()` lists them.
} mzv_origin;

/**
 * Lets an interpreter say where each new exception comes from, until shutdown. Without that, the
 * file is "", the line 0 and the trace empty.
 *
 * @param locate  Returns an origin whose file and trace are taken. Either may be NULL.
 */
MZV_API void mzv_set_exception_locator(mzv_origin (*locate)(void));

/** @return An owned string, as `getTraceAsString()` formats `trace`, which is borrowed. */
MZV_API zend_string *zend_trace_to_string(HashTable *trace, bool include_main);

MZV_END_DECLARATIONS

#endif
