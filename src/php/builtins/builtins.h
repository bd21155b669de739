/*
 * The built-in functions, one topic to a file. Each is an ordinary PHP_FUNCTION, and each file ends
 * with its parameter names and the list of what it defines.
 *
 * Whether a result is shared or copied, packed or a hash, is part of its behaviour here, because
 * debug_zval_dump() and the pictures show it.
 */
#ifndef MINIZVAL_PHP_BUILTINS_H
#define MINIZVAL_PHP_BUILTINS_H

#include "php/builtins/flags.h"
#include "php/runtime.h"

extern const zend_function_entry array_callback_functions[];
extern const zend_function_entry array_changing_functions[];
extern const zend_function_entry array_making_functions[];
extern const zend_function_entry array_pointer_functions[];
extern const zend_function_entry array_reading_functions[];
extern const zend_function_entry call_functions[];
extern const zend_function_entry dump_functions[];
extern const zend_function_entry export_functions[];
extern const zend_function_entry json_functions[];
extern const zend_function_entry memory_functions[];
extern const zend_function_entry printf_functions[];
extern const zend_function_entry range_functions[];
extern const zend_function_entry round_functions[];
extern const zend_function_entry setting_functions[];
extern const zend_function_entry sort_functions[];
extern const zend_function_entry string_functions[];
extern const zend_function_entry type_functions[];
extern const zend_function_entry variable_functions[];
extern const zend_function_entry xdebug_functions[];

/** A callable argument, as Z_PARAM_FUNC() fills it in. */
typedef struct {
    zend_fcall_info info;
    zend_fcall_info_cache cache;
} Callback;

/**
 * Calls back with borrowed arguments.
 *
 * @param result  Receives an owned value, a reference if the callback returns by reference.
 * @return false, with `result` undefined, if an exception is pending.
 */
bool callback_call(Callback *callback, zval *arguments, uint32_t count, zval *result);

/** @return The name of the running built-in, for a message. */
const char *running_function_name(void);

/** An element that a loop has reached. Key and value are borrowed. */
typedef struct {
    zend_ulong index;
    zend_string *key; /**< NULL for an integer key. */
    zval *value;
} Element;

/** A loop that sets the Element `element`. Close it with ZEND_HASH_FOREACH_END(). */
#define FOREACH_ELEMENT(table, element)                                                            \
    ZEND_HASH_FOREACH_KEY_VAL_IND(table, (element).index, (element).key, (element).value)

/** @return The element at a position below `nNumUsed`. Its value is undefined if it is a hole. */
Element element_at(const HashTable *table, HashPosition position);

/** Stores the key of `element` in `key`, borrowed. */
void element_key(const Element *element, zval *key);

/**
 * Adds `element` to `table`, which must not have its key. The value is taken.
 *
 * @param keep_index  Whether an integer key is kept; otherwise the value is appended.
 * @return The stored zval, borrowed.
 */
zval *move_element(HashTable *table, const Element *element, bool keep_index);

/** move_element() that shares the value. A reference with no other holder becomes a plain value. */
void copy_element(HashTable *table, const Element *element, bool keep_index);

/** Stores in `array` a new array for `size` elements, packed if `model` is and a hash otherwise. */
void init_array_like(zval *array, uint32_t size, const HashTable *model);

/** @return Whether arguments number `first` and on are arrays. If not, it throws a TypeError. */
bool all_are_arrays(const zval *arguments, uint32_t count, uint32_t first);

/** Z_PARAM_ARRAY() for a first parameter that may be a reference. It does not separate. */
#define PARAM_ARRAY_UNSEPARATED(array)                                                             \
    Z_PARAM_ZVAL(array)                                                                            \
    ZVAL_DEREF(array);                                                                             \
    if (!all_are_arrays(array, 1, 1)) {                                                            \
        RETURN_THROWS();                                                                           \
    }

/** Z_PARAM_LONG() for a parameter of a wider `type`, as messages spell it. False if it throws. */
bool coerce_to_long(zval *argument, uint32_t number, const char *type, zend_long *result);

/** zval_get_string(). While a __toString() runs, pictures show `waiting`, which may be NULL. */
zend_string *string_after(zend_string *waiting, const zval *value);

/** Throws the Error of an array whose next index is taken. */
void throw_next_index_taken(void);

/** The `length` elements from `offset` on, as array_slice() and array_splice() read them. */
typedef struct {
    zend_long offset;
    zend_long length;
} Span;

/** @return The part of `span` that lies among `count` elements. Negatives count from the end. */
Span clamp_span(Span span, uint32_t count);

/** @return The table of an array or object, borrowed, after separating it for a write. */
HashTable *table_for_writing(zval *container);

/** `$variable = $value`, through a reference if it is one. The value is taken. */
void assign_to_variable(zval *variable, zval *value);

typedef enum {
    ENTERED,        /**< Call leave_container() afterwards. */
    ALREADY_INSIDE, /**< It contains itself. */
    TOO_DEEP        /**< An Error has been thrown. */
} Entrance;

/** Marks an array or object as being walked, so that a recursive walk ends. `depth` starts at 0. */
Entrance enter_container(const zval *container, uint32_t depth);
void leave_container(const zval *container);

#endif
