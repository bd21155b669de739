/* Saying in plain words what a step did to memory. */
#ifndef MZV_TRACE_NARRATION_H
#define MZV_TRACE_NARRATION_H

#include "trace/journal.h"

/* Fills in the narration of `step`, in `arena`, from `journal` and the step `before`. */
void mzv_narrate(trace_arena *arena, const trace_journal *journal, const trace_names *names,
                 const trace_step *before, trace_step *step);

#endif
