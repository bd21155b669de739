/* The object store: every live object, by handle. */
#ifndef MZV_OBJECT_STORE_H
#define MZV_OBJECT_STORE_H

#include <minizval/object.h>

/* Gives `object` a handle. If that bails out, the object is not in the store. */
void mzv_store_add(zend_object *object);

void mzv_store_remove(const zend_object *object);

/* Runs `dtor_obj` unless it has run, holding a count meanwhile. It frees nothing. */
void mzv_destruct(zend_refcounted *object);

#endif
