/* What the engine needs from the collector. */
#ifndef MZV_GC_HOOKS_H
#define MZV_GC_HOOKS_H

#include <minizval/collector.h>

void mzv_collector_shutdown(void);
void mzv_child_buffer_shutdown(void);

#endif
