/*
 * What objects need from, and offer to, the layers above them.
 */
#ifndef MZV_OBJECT_HOOKS_H
#define MZV_OBJECT_HOOKS_H

#include "value/kinds.h"

#include <minizval/object.h>

extern const mzv_kind mzv_object_kind, mzv_resource_kind;

/* The standard handlers compare objects and test for empty(), which are operators. */
void mzv_set_standard_compare(int (*compare)(zval *left, zval *right));
void mzv_set_truth_test(bool (*is_true)(const zval *value));

/* `notify` is called before an object flagged IS_OBJ_WEAKLY_REFERENCED is freed. */
void mzv_set_weak_notifier(void (*notify)(zend_object *object));

/* True, after throwing an Error, if the C stack is too near its end to recurse further. */
bool mzv_stack_is_exhausted(void);

/* Whether mzv_invoke() would refuse a call from here. It throws nothing. */
bool mzv_calls_are_exhausted(void);

/* Runs a handler as one more level of calls. At the limit it throws, unless something has. */
void mzv_run_as_call(void (*handler)(zend_object *), zend_object *object);

/* Calls a method with no arguments. `result` receives an owned value, or IS_UNDEF. */
void mzv_call_method(zend_object *object, zend_function *method, zval *result);

/* An owned name for the innermost call, as messages give it: "main" if there is none. */
zend_string *mzv_running_function_name(void);

/* The interned, lowercase form of a name, as tables of functions and classes are keyed. */
zend_string *mzv_lowercase_key(const zend_string *name);

/* Gives the objects of `ce` one more slot, with no initial value, and sets the offset of `info`. */
void mzv_add_slot(zend_class_entry *ce, zend_property_info *info);

/* Visits each count that a class owns: the initial values of its properties. */
void mzv_each_class_value(mzv_visitor visit, void *context);

/* The engine calls these in the order of src/engine/lifecycle.c. */
void mzv_frames_startup(void);
void mzv_functions_startup(void);
void mzv_functions_shutdown(void);
void mzv_classes_startup(void);
void mzv_release_class_values(void);
void mzv_classes_shutdown(void);
void mzv_object_store_shutdown(void);
void mzv_resources_startup(void);
void mzv_close_all_resources(void);
void mzv_resources_shutdown(void);

#endif
