/**
 * @file
 * Calling a PHP value. These are callable:
 *
 *     "strlen"    "Stack::create"    ["Stack", "create"]    [$stack, "push"]    $closure
 *
 * and so is any object with `__invoke`. A call has two steps. *Resolving* finds the function and
 * its `$this`, and fills a ::zend_fcall_info_cache that can be used again. *Calling* builds a frame
 * with a count of each argument, runs the function, and releases the frame.
 *
 * A call that fails still returns SUCCESS: test `EG(exception)`. While one is pending, calls are
 * skipped.
 */
#ifndef MINIZVAL_CALLABLE_H
#define MINIZVAL_CALLABLE_H

#include <minizval/frame.h>
#include <minizval/object.h>

MZV_BEGIN_DECLARATIONS

/** What to call, and with what. It owns nothing. */
typedef struct _zend_fcall_info {
    size_t size;          ///< `sizeof` this struct once it is filled in, and otherwise 0.
    zval function_name;   ///< The callable.
    zval *retval;         ///< Receives an owned result, or ::IS_UNDEF if the call threw.
    zval *params;         ///< The arguments by position. The call shares them.
    zend_object *object;  ///< The object whose method `function_name` names, or NULL.
    uint32_t param_count; ///< How many `params` there are.
    /** More arguments, or NULL. A string key names a parameter; an integer key means "the next". */
    HashTable *named_params;
} zend_fcall_info;

/** A resolved callable. It owns nothing, and lasts as long as the callable does. */
typedef struct _zend_fcall_info_cache {
    zend_function *function_handler; ///< The function, or NULL if nothing is resolved.
    zend_class_entry *calling_scope; ///< The class in which the method was looked up, or NULL.
    zend_class_entry *called_scope;  ///< What `static` means in it, or NULL.
    zend_object *object;             ///< Its `$this`, or NULL.
    zend_object *closure;            ///< The callable itself, if that is an object.
} zend_fcall_info_cache;

/** A ::zend_fcall_info that names nothing. */
MZV_API extern const zend_fcall_info empty_fcall_info;
/** A ::zend_fcall_info_cache that names nothing. */
MZV_API extern const zend_fcall_info_cache empty_fcall_info_cache;

/** Whether a ::zend_fcall_info names a callable. */
#define ZEND_FCI_INITIALIZED(call) ((call).size != 0)

/** Asks only whether a value has the shape of a callable. Nothing is looked up. */
#define IS_CALLABLE_CHECK_SYNTAX_ONLY 1

/** A call with no more arguments than this keeps them on the C stack, and allocates nothing. */
#define MZV_ARGUMENTS_ON_STACK 64

/** A flag for a function that passes its arguments on: the calls in this header hand it a
 *  reference as a reference, although its parameters are by value. */
#define MZV_ACC_KEEPS_REFERENCES 0x40000000U

/** @name Resolving. What is visible depends on the class whose method is running.
 *  @{ */

/**
 * `is_callable($callable)`, with the reason.
 *
 * @param callable  Borrowed.
 * @param object    If not NULL, a string names a method of this borrowed object.
 * @param flags     0 or ::IS_CALLABLE_CHECK_SYNTAX_ONLY.
 * @param name      If not NULL, receives an owned name such as "Stack::push", whatever the answer.
 * @param cache     If not NULL, receives what was found.
 * @param error     If not NULL, receives NULL, or an owned reason to efree().
 */
MZV_API bool zend_is_callable_ex(zval *callable, zend_object *object, uint32_t flags,
                                 zend_string **name, zend_fcall_info_cache *cache, char **error);

/** `is_callable($callable)`. It is borrowed. `name`, if not NULL, receives an owned string. */
MZV_API bool zend_is_callable(zval *callable, uint32_t flags, zend_string **name);

/**
 * zend_is_callable_ex() that also fills in `call`, with no arguments and no `retval` yet.
 * `call` and `cache` borrow `callable`: keep it until the last call.
 */
MZV_API zend_result zend_fcall_info_init(zval *callable, uint32_t flags, zend_fcall_info *call,
                                         zend_fcall_info_cache *cache, zend_string **name,
                                         char **error);

/** @} */

/** @name Calling
 *  The callable and `$this` are borrowed, and survive the call even if it drops their last owner.
 *  The arguments are shared. A parameter by value gets the value inside a reference; a parameter by
 *  reference warns if its argument is not one.
 *  @{ */

/**
 * Makes a call, and stores an owned result in `call->retval`.
 *
 * @param call   Borrowed.
 * @param cache  Borrowed. If it is NULL or empty, the callable is resolved first, and an `Error`
 *               is thrown if that fails. An empty one is filled in.
 * @return SUCCESS, always.
 */
MZV_API zend_result zend_call_function(zend_fcall_info *call, zend_fcall_info_cache *cache);

/** Calls `function` on `object`, which may be NULL. `result` receives an owned value; with NULL
 *  the value is released. */
MZV_API void zend_call_known_function(zend_function *function, zend_object *object,
                                      zend_class_entry *called_scope, zval *result, uint32_t count,
                                      zval *arguments, HashTable *named);

/** zend_call_known_function() for a method of `object`. `result` is as there. */
static inline void zend_call_known_instance_method(zend_function *method, zend_object *object,
                                                   zval *result, uint32_t count, zval *arguments) {
    zend_call_known_function(method, object, object->ce, result, count, arguments, NULL);
}

/** zend_call_known_function() on what `cache` holds. `result` receives an owned value. */
static inline void zend_call_known_fcc(const zend_fcall_info_cache *cache, zval *result,
                                       uint32_t count, zval *arguments, HashTable *named) {
    zend_call_known_function(cache->function_handler, cache->object, cache->called_scope, result,
                             count, arguments, named);
}

/**
 * Resolves and calls in one step. `result` receives an owned value, or ::IS_UNDEF if it threw.
 * `unused` is NULL. So is `object`, unless `callable` is the name of one of its methods.
 */
MZV_API zend_result call_user_function_named(HashTable *unused, zval *object, zval *callable,
                                             zval *result, uint32_t count, zval *arguments,
                                             HashTable *named);

/** call_user_function_named() with no named arguments. `result` receives an owned value. */
#define call_user_function(unused, object, callable, result, count, arguments)                     \
    call_user_function_named(unused, object, callable, result, count, arguments, NULL)

/** @} */

/** @name For an interpreter that builds its own frames
 *  @{ */

/** @return How `function` takes the argument with this number, from 1: a `ZEND_SEND_` constant. */
static inline uint8_t mzv_send_mode(const zend_function *function, uint32_t number) {
    uint32_t declared = function->common.num_args;
    if (number <= declared) {
        return ZEND_ARG_SEND_MODE(&function->common.arg_info[number - 1]);
    }
    if (function->common.fn_flags & ZEND_ACC_VARIADIC) {
        return ZEND_ARG_SEND_MODE(&function->common.arg_info[declared]);
    }
    return ZEND_SEND_BY_VAL;
}

/** @return The number, from 1, of the parameter called `name`; or 0. A variadic one has none. */
MZV_API uint32_t mzv_parameter_number(const zend_function *function, const zend_string *name);

/**
 * Gives each ::IS_UNDEF argument of a ::ZEND_INTERNAL_FUNCTION its default, which `frame` then
 * owns. A default can be null, a bool, a number, `[]`, or a quoted string with no escapes.
 *
 * @return FAILURE, with an `ArgumentCountError`, if one has no default.
 */
MZV_API zend_result zend_handle_undef_args(zend_execute_data *frame);

/** @} */

MZV_END_DECLARATIONS

#endif
