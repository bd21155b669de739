/**
 * @file
 * A call in progress. Frames live on the C stack, each linked to its caller's.
 *
 * Most code calls through callable.h, which builds the frame. An interpreter may build its own and
 * hand it to mzv_invoke().
 */
#ifndef MINIZVAL_FRAME_H
#define MINIZVAL_FRAME_H

#include <minizval/diagnostics.h>
#include <minizval/function.h>

MZV_BEGIN_DECLARATIONS

/** A frame. Whoever builds it owns what it holds, and releases that after the call. */
struct _zend_execute_data {
    zend_function *func;                  ///< What is running.
    zval This;                            ///< `$this` or ::IS_UNDEF. Its `u2` counts the arguments.
    zend_execute_data *prev_execute_data; ///< The caller's frame, set by mzv_invoke().
    zend_array *extra_named_params;       ///< Named arguments for a variadic parameter, or NULL.
    /** The arguments, by position. A ::ZEND_USER_FUNCTION may find ::IS_UNDEF where a call by name
     *  skipped one, and may move one out if it leaves ::IS_UNDEF behind. */
    zval *mzv_arguments;
    zend_class_entry *mzv_called_scope; ///< What `static` means, or NULL.
    void *mzv_data;                     ///< For the handler. mzv_invoke() does not touch it.
};

/** A field of the frame, inside a handler. */
#define EX(field) (execute_data->field)
/** How many arguments a frame has by position. Assignable. */
#define ZEND_CALL_NUM_ARGS(frame) ((frame)->This.u2.num_args)
/** The argument with this number, from 1. Borrowed. */
#define ZEND_CALL_ARG(frame, number) ((frame)->mzv_arguments + (number)-1)
/** Inside a handler: how many arguments it got, leaving out extra named ones. */
#define ZEND_NUM_ARGS() ZEND_CALL_NUM_ARGS(execute_data)
/** Inside a method that is not static: the zval of `$this`, borrowed. */
#define ZEND_THIS (&execute_data->This)
/** Inside any handler: the zval of `$this`, borrowed; NULL if there is none. */
#define getThis() (Z_TYPE_P(ZEND_THIS) == IS_OBJECT ? ZEND_THIS : NULL)

/** How deep calls may nest in a new engine. Destructors count as calls. */
#define MZV_CALL_DEPTH_LIMIT 10000

/** Changes how deep calls may nest. The size of the thread's C stack limits them too. */
MZV_API void mzv_set_call_depth_limit(uint32_t limit);

/**
 * Runs the handler of `frame->func` as the innermost call. Past the depth limit, or near the end
 * of the C stack, it throws an `Error` instead.
 *
 * @param frame         Borrowed, with all that it holds.
 * @param return_value  Receives an owned result. It is ::IS_UNDEF if an exception is pending.
 */
MZV_API void mzv_invoke(zend_execute_data *frame, zval *return_value);

/** @return The class whose code is running, borrowed; or NULL. */
MZV_API zend_class_entry *zend_get_executed_scope(void);

/** @return An owned string such as "strlen" or "Stack::push", as messages name `function`. */
MZV_API zend_string *get_function_or_method_name(const zend_function *function);

MZV_END_DECLARATIONS

#endif
