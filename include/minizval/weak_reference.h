/**
 * @file
 * `WeakReference`: a pointer to an object that owns no count of it, and is cleared when it dies.
 * It shows, without changing anything, whether an object is still alive.
 */
#ifndef MINIZVAL_WEAK_REFERENCE_H
#define MINIZVAL_WEAK_REFERENCE_H

#include <minizval/object.h>

MZV_BEGIN_DECLARATIONS

/** `WeakReference`, borrowed until shutdown. */
MZV_API extern MZV_THREAD_LOCAL zend_class_entry *zend_ce_weakref;

/**
 * `$result = WeakReference::create($referent)`. An object has at most one at a time.
 *
 * @param result    Receives an owned object.
 * @param referent  Borrowed.
 */
MZV_API void mzv_weak_reference_create(zval *result, zend_object *referent);

/** @return The object that `weak_reference` points to, borrowed; NULL once that has been freed. */
MZV_API zend_object *mzv_weak_reference_get(const zend_object *weak_reference);

MZV_END_DECLARATIONS

#endif
