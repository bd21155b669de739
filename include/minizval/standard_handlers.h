/**
 * @file
 * The members of ::std_object_handlers by name, for a custom handler to fall back on, and the
 * rules of visibility that they apply. ::zend_object_handlers says who owns what.
 */
#ifndef MINIZVAL_STANDARD_HANDLERS_H
#define MINIZVAL_STANDARD_HANDLERS_H

#include <minizval/object.h>

MZV_BEGIN_DECLARATIONS

/** @return The property's value, borrowed; a borrowed null if it is missing or hidden. */
MZV_API zval *zend_std_read_property(zend_object *object, zend_string *name, int type,
                                     void **cache_slot, zval *scratch);

/**
 * Shares `value`, then releases the old one. A property that is a reference is written through; any
 * other becomes one if `value` is.
 *
 * @return The stored value, borrowed.
 */
MZV_API zval *zend_std_write_property(zend_object *object, zend_string *name, zval *value,
                                      void **cache_slot);

/** @return The property's zval, borrowed, and created as null if need be; NULL after throwing. */
MZV_API zval *zend_std_get_property_ptr_ptr(zend_object *object, zend_string *name, int type,
                                            void **cache_slot);

/** @return The answer to the `ZEND_PROPERTY_` question `check`. */
MZV_API int zend_std_has_property(zend_object *object, zend_string *name, int check,
                                  void **cache_slot);

/** Empties a slot or removes a dynamic property, and releases its value. */
MZV_API void zend_std_unset_property(zend_object *object, zend_string *name, void **cache_slot);

/** @return The property table, borrowed, and built if need be. It may have other owners. */
MZV_API HashTable *zend_std_get_properties(zend_object *object);

/** Reports the property table if there is one, and otherwise the slots. All are borrowed. */
MZV_API HashTable *zend_std_get_gc(zend_object *object, zval **table, int *count);

/** What zend_get_property_info() returns for a property that the running code may not see. */
#define ZEND_WRONG_PROPERTY_INFO ((zend_property_info *)UINTPTR_MAX)

/**
 * @return The declaration that `name` means to the running code, borrowed; NULL if the property
 *         is dynamic; ::ZEND_WRONG_PROPERTY_INFO if it is hidden, after throwing unless `silent`.
 */
MZV_API zend_property_info *zend_get_property_info(const zend_class_entry *ce, zend_string *name,
                                                   int silent);

/** @return The declaration of one of the slots of `object`, borrowed. */
MZV_API zend_property_info *zend_get_property_info_for_slot(const zend_object *object,
                                                            const zval *slot);

/** @return SUCCESS if the running code may see the entry `key` of the object's property table. */
MZV_API zend_result zend_check_property_access(const zend_object *object, zend_string *key,
                                               bool is_dynamic);

MZV_END_DECLARATIONS

#endif
