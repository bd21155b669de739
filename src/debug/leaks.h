/*
 * What is left at shutdown, sorted into causes and what those merely hold.
 */
#ifndef MZV_DEBUG_LEAKS_H
#define MZV_DEBUG_LEAKS_H

void mzv_report_leaks(void);

#endif
