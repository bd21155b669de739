/**
 * @file
 * The root buffer: where the cycle collector starts looking.
 *
 * A cycle can become garbage only when one of its members loses an owner and lives on. Such a
 * value is remembered here as a *possible root*. The buffer owns no count, and a value that is
 * freed leaves it.
 */
#ifndef MINIZVAL_ROOT_BUFFER_H
#define MINIZVAL_ROOT_BUFFER_H

#include <minizval/zval.h>

MZV_BEGIN_DECLARATIONS

/**
 * Buffers an array or object that is not buffered yet. If the buffer is at its threshold, a
 * collection runs first, with any destructors.
 *
 * @param counted  Borrowed.
 */
MZV_API void gc_possible_root(zend_refcounted *counted);

/**
 * gc_possible_root() for any borrowed heap value. It skips what cannot be in a cycle or is
 * buffered already, and of a reference it buffers the array or object inside.
 */
MZV_API void gc_check_possible_root(zend_refcounted *counted);

/** Takes a borrowed value out of the buffer, if it is there. */
MZV_API void gc_remove_from_buffer(zend_refcounted *counted);

/** Sets whether a full buffer starts a collection. @return The setting that it replaces. */
MZV_API bool gc_enable(bool enable);

/** @return Whether a full buffer starts a collection. Roots are buffered either way. */
MZV_API bool gc_enabled(void);

/**
 * For tests: collects before every root is buffered, so that code which leaves a container
 * half-changed across a release fails at once.
 */
MZV_API void mzv_set_collector_stress(bool stress);

MZV_END_DECLARATIONS

#endif
