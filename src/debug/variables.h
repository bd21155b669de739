/*
 * The C variables that the program has named. debug.h and observer.h declare the rest.
 */
#ifndef MZV_DEBUG_VARIABLES_H
#define MZV_DEBUG_VARIABLES_H

void mzv_variables_shutdown(void);

#endif
