/*
 * From a code address to source lines, through libbacktrace. Debug information is read at the
 * first question, so a program with no fault never pays for it.
 */
#ifndef MZV_DEBUG_SYMBOLS_H
#define MZV_DEBUG_SYMBOLS_H

#include <minizval/basics.h>

/* The strings last for ever, and `function` may be NULL. Returning true ends the visit. */
typedef bool (*mzv_line_visitor)(void *context, const char *path, int line, const char *function);

/* Visits the line at `address`, then the line of each call that it was inlined into. It may visit
 * nothing. */
void mzv_each_line_at(uintptr_t address, mzv_line_visitor visit, void *context);

#endif
