/*
 * What the files of this folder offer each other.
 */
#ifndef MZV_CALL_PARTS_H
#define MZV_CALL_PARTS_H

#include <minizval/callable.h>

void mzv_exceptions_startup(void);
void mzv_closures_startup(void);
void mzv_weak_references_startup(void);
void mzv_weak_references_shutdown(void);
void mzv_partials_startup(void);

/* The slots of every exception, in the order in which they are declared. */
typedef enum {
    MZV_EXCEPTION_MESSAGE,
    MZV_EXCEPTION_STRING,
    MZV_EXCEPTION_CODE,
    MZV_EXCEPTION_FILE,
    MZV_EXCEPTION_LINE,
    MZV_EXCEPTION_TRACE,
    MZV_EXCEPTION_PREVIOUS
} mzv_exception_field;

/* The value of a slot, borrowed. A subclass may have unset it, or given it any type. */
zval *mzv_exception_get(zend_object *exception, mzv_exception_field field);

/* Stores `value`, which is taken. */
void mzv_exception_set(zend_object *exception, mzv_exception_field field, zval *value);

/* The next link of the chain, borrowed; or NULL. */
zend_object *mzv_exception_previous(zend_object *exception);

/* The methods of Exception and Error. */
extern const zend_function_entry mzv_exception_methods[];

/* What getTraceAsString() and __toString() return, owned. */
zend_string *mzv_exception_trace_text(zend_object *exception);
zend_string *mzv_exception_text(zend_object *exception);

/*
 * Finishes a frame whose arguments by position were copied just as they were given: fits each to
 * its parameter, adds the named ones and fills the gaps. The frame has mzv_argument_room() slots.
 * Returns false if it threw. Either way the frame owns what it counts.
 */
bool mzv_bind_arguments(zend_execute_data *frame, HashTable *named);

/* How many slots a call can fill. */
static inline size_t mzv_argument_room(const zend_function *function, uint32_t count,
                                       const HashTable *named) {
    if (!named) {
        return count;
    }
    size_t given = (size_t)count + zend_hash_num_elements(named);
    return given > function->common.num_args ? given : function->common.num_args;
}

/* An owned " ($name)" for the parameter with this number, or "" if it has none of its own. */
zend_string *mzv_parameter_label(const zend_function *function, uint32_t number);

#endif
