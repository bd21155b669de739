/**
 * @file
 * Reading and writing properties. Unlike an array, an object **shares** the value that it is
 * given: release your own as usual.
 *
 * `scope` is the class whose private and protected properties are visible. With NULL it is the
 * class whose method is running.
 */
#ifndef MINIZVAL_PROPERTIES_H
#define MINIZVAL_PROPERTIES_H

#include <minizval/object.h>

MZV_BEGIN_DECLARATIONS

/**
 * `$object->name`. A missing property reads as null, with a warning unless `silent`.
 *
 * @return A borrowed value; or `scratch`, filled by a custom handler with one that you own.
 */
MZV_API zval *zend_read_property(zend_class_entry *scope, zend_object *object, const char *name,
                                 size_t length, bool silent, zval *scratch);

/** `$object->name = $value`. The value is shared. */
MZV_API void zend_update_property(const zend_class_entry *scope, zend_object *object,
                                  const char *name, size_t length, zval *value);

/** @name Setting a property from a C value
 *  @{ */
/** As zend_update_property(). Text is copied, and a zend_string is shared. */
MZV_API void zend_update_property_null(const zend_class_entry *scope, zend_object *object,
                                       const char *name, size_t length);
MZV_API void zend_update_property_bool(const zend_class_entry *scope, zend_object *object,
                                       const char *name, size_t length, zend_long value);
MZV_API void zend_update_property_long(const zend_class_entry *scope, zend_object *object,
                                       const char *name, size_t length, zend_long value);
MZV_API void zend_update_property_double(const zend_class_entry *scope, zend_object *object,
                                         const char *name, size_t length, double value);
MZV_API void zend_update_property_str(const zend_class_entry *scope, zend_object *object,
                                      const char *name, size_t length, zend_string *value);
MZV_API void zend_update_property_string(const zend_class_entry *scope, zend_object *object,
                                         const char *name, size_t length, const char *value);
/** @} */

/** `unset($object->name)`, which releases its value. */
MZV_API void zend_unset_property(const zend_class_entry *scope, zend_object *object,
                                 const char *name, size_t length);

/** @name Setting a property of the object in a zval
 *  @{ */
/** `$object->name = $value`. Text is copied, and a zval is shared. */
MZV_API void add_property_null(zval *object, const char *name);
MZV_API void add_property_bool(zval *object, const char *name, bool value);
MZV_API void add_property_long(zval *object, const char *name, zend_long value);
MZV_API void add_property_double(zval *object, const char *name, double value);
MZV_API void add_property_string(zval *object, const char *name, const char *value);
MZV_API void add_property_zval(zval *object, const char *name, zval *value);
MZV_API void add_property_zval_ex(zval *object, const char *name, size_t length, zval *value);
/** @} */

MZV_END_DECLARATIONS

#endif
