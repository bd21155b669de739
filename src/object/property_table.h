/*
 * An object's property table. It can have other owners, such as a clone or an array made by a
 * cast, and is then copied on write like any array.
 */
#ifndef MZV_OBJECT_PROPERTY_TABLE_H
#define MZV_OBJECT_PROPERTY_TABLE_H

#include <minizval/object.h>

/* The table, borrowed: built if need be, and separated if it is shared. */
HashTable *mzv_writable_properties(zend_object *object);

/* Makes `table` share each element of `properties` that is not a pointer to a slot. */
void mzv_share_dynamic_properties(HashTable *table, const HashTable *properties);

#endif
