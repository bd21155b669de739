/*
 * What the compiler and the evaluator share: the functions, classes and constants that exist, the
 * rules of types, and the operators. Nothing here runs any of the script.
 *
 * A declaration that PHP would refuse rejects its script: see script_reject().
 */
#ifndef MINIZVAL_PHP_PROGRAM_PROGRAM_H
#define MINIZVAL_PHP_PROGRAM_PROGRAM_H

#include "php/syntax/script.h"

/* functions.c */
/** The routine behind a function of the script; NULL for a built-in one. */
Routine *routine_of(const zend_function *function);
void declare_function(Routine *routine);
/** The ZEND_ACC_ flags for Modifiers. */
uint32_t access_flags(uint32_t modifiers);
/** "public", "protected" or "private", for ZEND_ACC_ flags. */
const char *visibility_name(uint32_t flags);

/* classes.c */
/** The script's declaration of `ce`; NULL for a built-in class. */
Class *class_of(const zend_class_entry *ce);
/** Whether PHP would declare this top-level class before running the script. */
bool can_declare_early(const Node *node);
/** Registers the class. Its parent must exist. */
void declare_class(const Node *node);
/** The constant that `ce`, which may be NULL, has or inherits; or NULL. */
Member *find_class_constant(const zend_class_entry *ce, zend_string *name);
Type property_type(const zend_property_info *info);
/** The classes that scripts have declared, each a Class pointer, oldest first. */
HashTable *declared_classes(void);
uint32_t next_anonymous_class_number(void);
/** Stands for the interface `Throwable`. No class descends from it. */
zend_class_entry *throwable_interface(void);
zend_class_entry *unhandled_match_error(void);
/** instanceof_function() that knows `Throwable`. */
bool is_subtype(const zend_class_entry *ce, const zend_class_entry *ancestor);
void classes_start(void);
/** Releases their constants, static properties and defaults. */
void classes_stop(void);

/* inheritance.c */
/** Rejects the class if it does not fit `parent`. */
void check_inheritance(const Node *node, zend_class_entry *parent);
/** Whether that check would need a class that does not exist yet. */
bool inheritance_needs_missing_class(const Node *node, zend_class_entry *parent);

/* signature.c */
/** The declaration of a method of `class_name`, as an error quotes it. */
const char *signature_text(Script *script, const char *class_name, const Routine *method);

/* constants.c */
#define E_ALL 30719
/** Stores the value of a constant that PHP defines, if the subset has it. It is not refcounted. */
bool find_builtin_constant(const zend_string *name, zval *value);
/** Whether `name` is true, false or null, in any case. */
bool is_special_constant(const zend_string *name);

/* left_out.c: what PHP has and the subset lacks */
bool php_has_constant(const zend_string *name);
bool php_has_superglobal(const zend_string *name);
bool php_has_class(const zend_string *name);
/** Refuses the script if `name` is such a class. */
void refuse_missing_class(Script *script, uint32_t line, zend_string *name);
/** Registers a stand-in, which calls `refuse`, for each such function and method. */
void register_placeholders(zif_handler refuse);
bool is_placeholder(const zend_function *function);
/** "the function strrev() is" */
const char *describe_placeholder(Script *script, const zend_function *function);

/* types.c */
/** The TypeBits of a built-in type, or 0. */
uint32_t builtin_type(const zend_string *name);
/** The type as PHP prints it, interned. `static` becomes `called_scope` unless that is NULL. */
zend_string *type_text(const Type *type, const zend_class_entry *called_scope);
/** Where a value is checked against a type. */
typedef struct {
    const zend_class_entry *scope;
    const zend_class_entry *called_scope;
    bool is_strict;
} TypeContext;
/** Whether `value`, which is no reference, fits `type` as it is. */
bool type_admits(const Type *type, zval *value, const TypeContext *context);
/** The same, after converting `value` in place if PHP would. */
bool type_coerces(const Type *type, zval *value, const TypeContext *context);

/* operators.c */
/** Applies an operator, under the contract of arithmetic.h. A unary one ignores `right`. */
void operate(Operation operation, zval *result, zval *left, zval *right);
/** `[...$source]`. The elements are shared. Throws if the indexes run out. */
void spread_into_array(HashTable *target, HashTable *source);
/** Appends `value`, which is taken, or throws and releases it. @return The element, or NULL. */
zval *append_element(HashTable *target, zval *value);

#endif
