/**
 * @file
 * Interned strings: one copy of a text for the life of the engine.
 *
 * Copying or releasing one does nothing, and two of them are equal only if their addresses are.
 * They belong to the engine, and are no leaks.
 */
#ifndef MINIZVAL_INTERNING_H
#define MINIZVAL_INTERNING_H

#include <minizval/string.h>

MZV_BEGIN_DECLARATIONS

/** @return The interned string with the text of `string`, borrowed until shutdown. It is taken. */
MZV_API zend_string *zend_new_interned_string(zend_string *string);

/**
 * @return The interned string with these borrowed bytes, itself borrowed until shutdown. If it is
 *         new and `permanent`, it lies outside the usage figures and the memory limit.
 */
MZV_API zend_string *zend_string_init_interned(const char *bytes, size_t length, bool permanent);

MZV_END_DECLARATIONS

#endif
