/* The state of this thread's recording, shared by recorder.c and marks.c. */
#ifndef MZV_TRACE_RECORDING_H
#define MZV_TRACE_RECORDING_H

#include "trace/c_source.h"
#include "trace/journal.h"

enum { MOST_OUTPUT = 16 * 1024 }; /* Bytes in one step. */

typedef struct {
    const char *name;
    uint64_t newest_before; /* The serial of the last variable named before the call. */
} open_call;

typedef struct {
    mzv_trace *trace;
    trace_arena *arena; /* The trace's. */
    trace_names names;
    size_t step_limit;
    unsigned detail;
    c_sources c_files;
    number_map listed_lines; /* From a mark's line in the C to where its PHP was last listed. */

    mzv_scene_callback describe; /* NULL for the named variables. */
    void *context;
    open_call *calls;
    size_t call_count;

    /* Since the last step. */
    trace_journal journal;
    const char *prediction;
    char output[MOST_OUTPUT];
    size_t output_length, more_output;

    /* Since the last mark outside a collection. */
    size_t first_unmarked; /* The first step that the collector may have added. */
    size_t runs;
    bool run_had_destructors, run_had_garbage; /* Of the latest. */

    mzv_output_handler output_before;
} trace_recording;

/* Borrowed until the recording stops; NULL if there is none. */
trace_recording *mzv_recording(void);

/* Adds the program's own step, with text that lives in the trace. At the limit, it stops. */
zend_result mzv_mark_step(trace_code code, const char *explanation);

/* Those of the lines `first` to `last` that the trace's source has. */
trace_code mzv_source_lines(const mzv_trace *trace, uint32_t first, uint32_t last);

#endif
