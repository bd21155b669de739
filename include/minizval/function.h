/**
 * @file
 * Writing a function in C, and registering it.
 *
 *     static PHP_FUNCTION(answer) { RETURN_LONG(42); }
 *
 *     ZEND_BEGIN_ARG_INFO_EX(answer_arginfo, 0, 0, 0)
 *     ZEND_END_ARG_INFO()
 *
 *     static const zend_function_entry functions[] = {PHP_FE(answer, answer_arginfo) PHP_FE_END};
 *
 * A function borrows its arguments and `$this`. Its caller owns what it stores in `return_value`.
 */
#ifndef MINIZVAL_FUNCTION_H
#define MINIZVAL_FUNCTION_H

#include <minizval/array.h>
#include <minizval/reference.h>

MZV_BEGIN_DECLARATIONS

/** The parameters of every function written in C. */
#define INTERNAL_FUNCTION_PARAMETERS                                                               \
    zend_execute_data *execute_data __attribute__((unused)),                                       \
        zval *return_value __attribute__((unused))

/** Hands both on to another such function. */
#define INTERNAL_FUNCTION_PARAM_PASSTHRU execute_data, return_value

/** The C code of a function. `return_value` arrives as null. */
typedef void (*zif_handler)(zend_execute_data *execute_data, zval *return_value);

#define ZEND_FN(name) zif_##name ///< The C name of a function.
#define ZEND_MN(name) zim_##name ///< The C name of a method, given as `Class_method`.
/** Begins a handler with the C name `name`. */
#define ZEND_NAMED_FUNCTION(name) void name(INTERNAL_FUNCTION_PARAMETERS)
/** Begins the handler of a function. */
#define PHP_FUNCTION(name) ZEND_NAMED_FUNCTION(zif_##name)
/** Begins the handler of a method. */
#define PHP_METHOD(class_name, name) ZEND_NAMED_FUNCTION(zim_##class_name##_##name)

#define ZEND_ACC_PUBLIC 0x1               ///< Visible everywhere.
#define ZEND_ACC_PROTECTED 0x2            ///< Visible to the class's relatives.
#define ZEND_ACC_PRIVATE 0x4              ///< Visible to the class alone.
#define ZEND_ACC_PPP_MASK 0x7             ///< The three together.
#define ZEND_ACC_STATIC 0x10              ///< Has no `$this`.
#define ZEND_ACC_FINAL 0x20               ///< Cannot be overridden or extended.
#define ZEND_ACC_RETURN_REFERENCE 0x1000  ///< Returns by reference.
#define ZEND_ACC_VARIADIC 0x4000          ///< Its last parameter is `...$rest`.
#define ZEND_ACC_CLOSURE 0x400000         ///< Lives inside a Closure object.
#define ZEND_ACC_FAKE_CLOSURE 0x800000    ///< That closure was made by `name(...)`.
#define ZEND_ACC_STRICT_TYPES 0x80000000U ///< The calls that it makes do not coerce arguments.

#define ZEND_SEND_BY_VAL 0     ///< The parameter gets a value.
#define ZEND_SEND_BY_REF 1     ///< It gets a reference.
#define ZEND_SEND_PREFER_REF 2 ///< It gets a reference if the argument can be one.

/** One parameter. The first entry of a list describes the function as a whole instead. */
typedef struct _zend_internal_arg_info {
    const char *name;          ///< Without the `$`.
    const char *default_value; ///< As PHP source, for a call that skips it by name; or NULL.
    uint8_t mzv_send_mode;     ///< A `ZEND_SEND_` constant. First entry: how it returns.
    bool mzv_is_variadic;      ///< Whether it is `...$rest`.
    int32_t mzv_required;      ///< First entry: how many are required, or -1 for all.
} zend_internal_arg_info;

#define ZEND_ARG_SEND_MODE(info) ((info)->mzv_send_mode)     ///< Its `ZEND_SEND_` constant.
#define ZEND_ARG_IS_VARIADIC(info) ((info)->mzv_is_variadic) ///< Whether it is `...$rest`.

// clang-format off
/** Opens a list of parameters called `name`. `unused` is always 0. */
#define ZEND_BEGIN_ARG_INFO_EX(name, unused, returns_reference, required)                          \
    static const zend_internal_arg_info name[] = {{NULL, NULL, returns_reference, false, required},
/** A parameter. */
#define ZEND_ARG_INFO(by_reference, name) {#name, NULL, by_reference, false, 0},
/** A parameter whose default is the PHP source in the C string `source`. */
#define ZEND_ARG_INFO_WITH_DEFAULT_VALUE(by_reference, name, source) {#name, source, by_reference, false, 0},
/** A last parameter that gathers the remaining arguments. */
#define ZEND_ARG_VARIADIC_INFO(by_reference, name) {#name, NULL, by_reference, true, 0},
/** Closes the list. */
#define ZEND_END_ARG_INFO() };
// clang-format on

/** One line of a list of functions or methods to register. */
typedef struct _zend_function_entry {
    const char *fname;                      ///< Its name. NULL ends the list.
    zif_handler handler;                    ///< Its code.
    const zend_internal_arg_info *arg_info; ///< Its parameters, borrowed until shutdown.
    uint32_t num_args;                      ///< Their number.
    uint32_t flags;                         ///< `ZEND_ACC_` flags.
} zend_function_entry;

/** Lists `handler` under `name`. */
#define ZEND_FENTRY(name, handler, arg_info, flags)                                                \
    {#name, handler, arg_info, (uint32_t)(sizeof(arg_info) / sizeof *(arg_info)-1), flags},
/** Lists a function. */
#define PHP_FE(name, arg_info) ZEND_FENTRY(name, zif_##name, arg_info, 0)
/** Lists a method. */
#define PHP_ME(class_name, name, arg_info, flags)                                                  \
    ZEND_FENTRY(name, zim_##class_name##_##name, arg_info, flags)
/** Ends the list. */
#define PHP_FE_END                                                                                 \
    { NULL, NULL, NULL, 0, 0 }

/** Written in C. The engine checks and completes its arguments. */
#define ZEND_INTERNAL_FUNCTION 1
/** Written in PHP. Its handler is an interpreter's, which fills in skipped arguments itself. */
#define ZEND_USER_FUNCTION 2

/** A function or method. */
typedef struct _zend_internal_function {
    uint8_t type;                           ///< ::ZEND_INTERNAL_FUNCTION or ::ZEND_USER_FUNCTION.
    uint32_t fn_flags;                      ///< `ZEND_ACC_` flags.
    zend_string *function_name;             ///< As it was declared.
    zend_class_entry *scope;                ///< The class that declared it, or NULL.
    zend_function *prototype;               ///< The topmost method that it overrides, or NULL.
    uint32_t num_args;                      ///< Its parameters, without a variadic one.
    uint32_t required_num_args;             ///< How many of them are required.
    const zend_internal_arg_info *arg_info; ///< The first of them, or NULL.
    zif_handler handler;                    ///< Its code.
    void *reserved[2];                      ///< For whoever wrote the handler.
} zend_internal_function;

/** PHP has a second layout, for compiled code. Here every function has a handler. */
union _zend_function {
    uint8_t type;                             ///< The first field of the others.
    zend_internal_function common;            ///< For code that handles any function.
    zend_internal_function internal_function; ///< For code that makes one.
};

#define MODULE_PERSISTENT 1 ///< The last argument of zend_register_functions().

/**
 * Registers functions, or the methods of a class, until shutdown. Names ignore case.
 *
 * @param scope      The class of the methods, or NULL.
 * @param functions  Borrowed. It ends with ::PHP_FE_END.
 * @param table      NULL for the global table, or for that of `scope`.
 * @param type       ::MODULE_PERSISTENT.
 * @return FAILURE, with a warning and nothing registered, if a name is taken.
 */
MZV_API zend_result zend_register_functions(zend_class_entry *scope,
                                            const zend_function_entry *functions, HashTable *table,
                                            int type);

/**
 * Registers one function that was built at run time, or with a `scope` one method, which may
 * override an inherited one.
 *
 * @param scope     The class, or NULL.
 * @param function  Copied, and its name interned. Its `arg_info` is borrowed until shutdown.
 * @return The engine's copy, borrowed until shutdown; NULL if the name is taken.
 */
MZV_API zend_function *mzv_register_function(zend_class_entry *scope,
                                             const zend_function *function);

/** @return The global function with this name in any case, borrowed until shutdown; or NULL. */
MZV_API zend_function *mzv_find_function(const char *name, size_t length);

/** @name Setting the result
 *  @{ */
/** The `ZVAL_` macro of the same name, on `return_value`. A string, array or object is taken,
 *  except by the forms that copy. */
#define RETVAL_NULL() ZVAL_NULL(return_value)
#define RETVAL_TRUE ZVAL_TRUE(return_value)
#define RETVAL_FALSE ZVAL_FALSE(return_value)
#define RETVAL_BOOL(truth) ZVAL_BOOL(return_value, truth)
#define RETVAL_LONG(number) ZVAL_LONG(return_value, number)
#define RETVAL_DOUBLE(number) ZVAL_DOUBLE(return_value, number)
#define RETVAL_STR(string) ZVAL_STR(return_value, string)
#define RETVAL_NEW_STR(string) ZVAL_NEW_STR(return_value, string)
#define RETVAL_INTERNED_STR(string) ZVAL_INTERNED_STR(return_value, string)
#define RETVAL_STR_COPY(string) ZVAL_STR_COPY(return_value, string)
#define RETVAL_STRING(text) ZVAL_STRING(return_value, text)
#define RETVAL_STRINGL(bytes, length) ZVAL_STRINGL(return_value, bytes, length)
#define RETVAL_EMPTY_STRING() ZVAL_EMPTY_STRING(return_value)
#define RETVAL_ARR(array) ZVAL_ARR(return_value, array)
#define RETVAL_EMPTY_ARRAY() ZVAL_EMPTY_ARRAY(return_value)
#define RETVAL_OBJ(object) ZVAL_OBJ(return_value, object)
#define RETVAL_OBJ_COPY(object) ZVAL_OBJ_COPY(return_value, object)
#define RETVAL_RES(resource) ZVAL_RES(return_value, resource)
#define RETVAL_COPY(zv) ZVAL_COPY(return_value, zv)
#define RETVAL_COPY_DEREF(zv) ZVAL_COPY_DEREF(return_value, zv)
#define RETVAL_COPY_VALUE(zv) ZVAL_COPY_VALUE(return_value, zv)
/** @} */

/**
 * Stores the value of `from` in `to`, looking through a reference. It is shared if `copy` is set
 * and `release` is not, and otherwise taken.
 */
static inline void mzv_copy_or_move(zval *to, zval *from, bool copy, bool release) {
    if (Z_ISREF_P(from)) {
        ZVAL_COPY_DEREF(to, from);
        if (release || !copy) {
            zval_ptr_dtor(from);
        }
    } else if (copy && !release) {
        ZVAL_COPY(to, from);
    } else {
        ZVAL_COPY_VALUE(to, from);
    }
}
#define ZVAL_ZVAL(to, from, copy, release)                                                         \
    mzv_copy_or_move(to, from, copy, release) ///< See mzv_copy_or_move().

/** ZVAL_ZVAL() on `return_value`, with the same ownership. */
#define RETVAL_ZVAL(zv, copy, release) ZVAL_ZVAL(return_value, zv, copy, release)

/** @cond */
#define MZV_RETURN_AFTER(statement)                                                                \
    do {                                                                                           \
        statement;                                                                                 \
        return;                                                                                    \
    } while (0)
/** @endcond */

/** @name Setting the result and returning
 *  @{ */
/** The `RETVAL_` macro of the same name, with the same ownership, and then `return`. */
#define RETURN_NULL() MZV_RETURN_AFTER(RETVAL_NULL())
#define RETURN_TRUE MZV_RETURN_AFTER(RETVAL_TRUE)
#define RETURN_FALSE MZV_RETURN_AFTER(RETVAL_FALSE)
#define RETURN_BOOL(truth) MZV_RETURN_AFTER(RETVAL_BOOL(truth))
#define RETURN_LONG(number) MZV_RETURN_AFTER(RETVAL_LONG(number))
#define RETURN_DOUBLE(number) MZV_RETURN_AFTER(RETVAL_DOUBLE(number))
#define RETURN_STR(string) MZV_RETURN_AFTER(RETVAL_STR(string))
#define RETURN_NEW_STR(string) MZV_RETURN_AFTER(RETVAL_NEW_STR(string))
#define RETURN_INTERNED_STR(string) MZV_RETURN_AFTER(RETVAL_INTERNED_STR(string))
#define RETURN_STR_COPY(string) MZV_RETURN_AFTER(RETVAL_STR_COPY(string))
#define RETURN_STRING(text) MZV_RETURN_AFTER(RETVAL_STRING(text))
#define RETURN_STRINGL(bytes, length) MZV_RETURN_AFTER(RETVAL_STRINGL(bytes, length))
#define RETURN_EMPTY_STRING() MZV_RETURN_AFTER(RETVAL_EMPTY_STRING())
#define RETURN_ARR(array) MZV_RETURN_AFTER(RETVAL_ARR(array))
#define RETURN_EMPTY_ARRAY() MZV_RETURN_AFTER(RETVAL_EMPTY_ARRAY())
#define RETURN_OBJ(object) MZV_RETURN_AFTER(RETVAL_OBJ(object))
#define RETURN_OBJ_COPY(object) MZV_RETURN_AFTER(RETVAL_OBJ_COPY(object))
#define RETURN_RES(resource) MZV_RETURN_AFTER(RETVAL_RES(resource))
#define RETURN_COPY(zv) MZV_RETURN_AFTER(RETVAL_COPY(zv))
#define RETURN_COPY_DEREF(zv) MZV_RETURN_AFTER(RETVAL_COPY_DEREF(zv))
#define RETURN_COPY_VALUE(zv) MZV_RETURN_AFTER(RETVAL_COPY_VALUE(zv))
#define RETURN_ZVAL(zv, copy, release) MZV_RETURN_AFTER(RETVAL_ZVAL(zv, copy, release))
/** @} */

/** Returns with no result, because an exception is pending. */
#define RETURN_THROWS() return

MZV_END_DECLARATIONS

#endif
