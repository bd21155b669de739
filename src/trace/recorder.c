/*
 * A recording listens to the engine and to its output. At each mark it turns what it has heard,
 * and a snapshot, into a step.
 *
 *   events --> journal ---+--> narration --+
 *   scene ---> snapshot --+----------------+--> step
 *   output, code, prediction --------------+
 */
#include "debug/observer.h"
#include "trace/census.h"
#include "trace/contents.h"
#include "trace/narration.h"
#include "trace/printable.h"
#include "trace/recording.h"
#include "value/roots.h"

#include <stdlib.h>

enum {
    USUAL_STEP_LIMIT = 1000,
    MOST_RUNS_SHOWN = 4, /* Collections between two marks. */
};

static MZV_THREAD_LOCAL trace_recording *current;

trace_recording *mzv_recording(void) { return current; }

/* Taking a step */

static void list_named_variables(mzv_scene *scene) {
    size_t count = 0;
    const mzv_named_variable *variables = mzv_named_variables(&count);
    size_t next = 0;
    for (size_t depth = 0; depth <= current->call_count; depth++) {
        mzv_scene_frame(scene, depth ? current->calls[depth - 1].name : "main", 0);
        uint64_t last =
            depth < current->call_count ? current->calls[depth].newest_before : UINT64_MAX;
        for (; next < count && variables[next].serial <= last; next++) {
            const char *name = variables[next].name;
            mzv_scene_variable(scene, name, strlen(name), variables[next].variable);
        }
    }
}

static void list_engine_value(void *scene, const zval *value) {
    bool is_thrown = pointee(value) == (zend_refcounted *)EG(exception);
    mzv_scene_holder(scene, is_thrown ? "exception in flight" : "class default", value);
}

static trace_heap look_at_heap(void) {
    trace_arena scratch = {0};
    mzv_scene scene = {.arena = &scratch};
    mzv_pause_checks();
    if (current->describe) {
        current->describe(current->context, &scene);
        mzv_list_dying_holders(&scene);
    } else {
        list_named_variables(&scene);
        mzv_each_engine_value(list_engine_value, &scene);
    }
    trace_heap heap = mzv_take_snapshot(current->arena, &current->names, &scene);
    mzv_resume_checks();
    mzv_arena_free(&scratch);
    return heap;
}

/* Moves what has been printed to the end of the step's output. */
static void take_output(trace_step *step) {
    if (current->output_length) {
        const char *text =
            mzv_printable_lines(current->arena, current->output, current->output_length);
        step->output =
            step->output ? mzv_arena_format(current->arena, "%s%s", step->output, text) : text;
    }
    step->more_output += current->more_output;
    current->output_length = current->more_output = 0;
}

/* Returns the step, still without code; or NULL if that ended the recording. */
static trace_step *add_step(const char *phase, const char *explanation) {
    static const trace_step nothing;
    mzv_trace *trace = current->trace;
    trace_arena *arena = current->arena;
    if (trace->step_count >= current->step_limit) {
        mzv_record_stop(mzv_arena_format(arena, "The recording reached its limit of %zu step%s.",
                                         current->step_limit, plural(current->step_limit)));
        return NULL;
    }
    trace_heap heap = look_at_heap();
    trace_step *step = ARENA_APPEND(arena, trace->steps, trace->step_count);
    const trace_step *before = trace->step_count > 1 ? step - 1 : &nothing;
    *step = (trace_step){.phase = phase,
                         .explanation = explanation,
                         .prediction = current->prediction,
                         .detail = current->detail,
                         .heap = heap};
    take_output(step);
    mzv_mark_changes(&step->heap, &before->heap);
    mzv_journal_report(&current->journal, &current->names, arena, &before->heap, step);
    mzv_narrate(arena, &current->journal, &current->names, before, step);
    mzv_journal_clear(&current->journal);
    current->prediction = NULL;
    return step;
}

trace_code mzv_source_lines(const mzv_trace *trace, uint32_t first, uint32_t last) {
    size_t count = trace->source.count;
    if (first == 0 || first > count) {
        return (trace_code){0};
    }
    last = last < first ? first : last;
    return (trace_code){.line = first, .last_line = last < count ? last : (uint32_t)count};
}

/* The collector's steps were part of the code of the next mark, unless their frame knew better. */
static void credit_collections(trace_code code) {
    mzv_trace *trace = current->trace;
    for (; current->first_unmarked < trace->step_count; current->first_unmarked++) {
        trace_step *step = &trace->steps[current->first_unmarked];
        if (step->phase && step->code.line == 0) {
            step->code = code;
        }
    }
    current->runs = 0;
}

zend_result mzv_mark_step(trace_code code, const char *explanation) {
    trace_step *step = add_step(NULL, explanation);
    if (!step) {
        return FAILURE;
    }
    step->code = code;
    if (!mzv_roots.collecting) { /* If it is, this mark is a destructor's. */
        credit_collections(code);
    }
    return SUCCESS;
}

/* Listening */

static void add_collector_step(const char *phase, const char *explanation) {
    trace_step *step = current->runs <= MOST_RUNS_SHOWN ? add_step(phase, explanation) : NULL;
    if (step) {
        const trace_heap *heap = &step->heap;
        uint32_t line = heap->frame_count ? heap->frames[heap->frame_count - 1].line : 0;
        step->code = mzv_source_lines(current->trace, line, line);
    }
}

static const char *outcome_of_run(void) {
    if (current->run_had_destructors) {
        return "The run is over. It called destructors, which may bring values back to life, so "
               "all that they could reach is left for another run.";
    }
    return current->run_had_garbage ? "The white values are freed, and the run is over."
                                    : "The run is over. It found no garbage.";
}

/* An event announces the phase that begins, so the heap shows the work of the one before. */
static void hear_phase(mzv_phase entering) {
    switch (entering) {
    case MZV_PHASE_MARK:
        current->run_had_destructors = current->run_had_garbage = false;
        current->journal.unseen_runs += ++current->runs > MOST_RUNS_SHOWN;
        add_collector_step("roots", "The collector starts from the root buffer: the purple values, "
                                    "which each lost an owner and lived.");
        break;
    case MZV_PHASE_SCAN:
        add_collector_step("mark", "All that the roots reach turns grey, and each pointer between "
                                   "these suspects is subtracted from its target's refcount.");
        break;
    case MZV_PHASE_COLLECT:
        add_collector_step("scan", "A suspect with a count left is in use: it turns black with all "
                                   "that it reaches, and their counts come back. The rest turn "
                                   "white.");
        break;
    case MZV_PHASE_DESTRUCT:
        current->run_had_destructors = true;
        break;
    case MZV_PHASE_FREE:
        current->run_had_garbage = true;
        break;
    case MZV_PHASE_DONE:
        add_collector_step("free", outcome_of_run());
        break;
    }
}

static void hear_event(const mzv_event *event) {
    if (event->kind == MZV_EVENT_PHASE) {
        hear_phase((mzv_phase)event->amount);
    } else {
        mzv_journal_add(&current->journal, &current->names, event);
    }
}

/* A program that took this handler over may hand it back after the recording has stopped. */
static void hear_output(void *context, const char *bytes, size_t length) {
    (void)context;
    if (!current) {
        fwrite(bytes, 1, length, stdout);
        return;
    }
    size_t room = MOST_OUTPUT - current->output_length;
    size_t taken = length < room ? length : room;
    memcpy(current->output + current->output_length, bytes, taken);
    current->output_length += taken;
    current->more_output += length - taken;
}

static void hear_shutdown(void) { mzv_record_stop(NULL); }

/* Starting and stopping */

/* Values are visited oldest first. */
static void note_serial(void *newest, zend_refcounted *value) {
    *(uint64_t *)newest = mzv_value_serial(value);
}

mzv_trace *mzv_record_start(const char *title) {
    static const mzv_observer observer = {hear_event, hear_shutdown};
    mzv_record_stop(NULL);
    mzv_trace *trace = mzv_trace_require(calloc(1, sizeof *trace));
    trace->title = title && *title ? mzv_printable_prose(&trace->arena, title) : "minizval";

    current = mzv_trace_require(calloc(1, sizeof *current));
    current->trace = trace;
    current->arena = &trace->arena;
    current->step_limit = USUAL_STEP_LIMIT;
    current->output_before = mzv_set_output_handler((mzv_output_handler){.write = hear_output});
    mzv_each_live_value(note_serial, &current->names.newest_before);
    mzv_set_observer(&observer);
    return trace;
}

/* What was printed after the last step is added to that step. With no step, it is passed on. */
static void settle_output(void) {
    mzv_output_handler handler = mzv_set_output_handler(current->output_before);
    mzv_trace *trace = current->trace;
    if (trace->step_count) {
        take_output(&trace->steps[trace->step_count - 1]);
    } else if (current->output_length) {
        PHPWRITE(current->output, current->output_length);
    }
    if (handler.write != hear_output) {
        mzv_set_output_handler(handler); /* The program has set its own since. */
    }
}

void mzv_record_stop(const char *reason) {
    if (!current) {
        return;
    }
    current->trace->stopped = mzv_printable_prose(current->arena, reason);
    mzv_set_observer(NULL);
    settle_output();
    mzv_journal_clear(&current->journal);
    free(current);
    current = NULL;
}

void mzv_trace_free(mzv_trace *trace) {
    if (current && current->trace == trace) {
        mzv_record_stop(NULL);
    }
    if (trace) {
        mzv_arena_free(&trace->arena);
        free(trace);
    }
}
