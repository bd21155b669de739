/*
 * Tells ASan and valgrind which held-back blocks are freed as far as the program is concerned.
 * Where neither is watching, these do nothing.
 */
#ifndef MZV_DEBUG_POISON_H
#define MZV_DEBUG_POISON_H

#include <stddef.h>

/* Makes any access to the bytes an error. */
void mzv_poison(const void *start, size_t size);

/* Makes the bytes readable, whether or not they were ever written. */
void mzv_unpoison(const void *start, size_t size);

#endif
