/**
 * @file
 * The recorder: mark the steps of a program, then watch its heap change, step by step.
 * Part of the debug library.
 *
 *     mzv_trace *trace = mzv_record_start("Sharing an array");
 *     mzv_name_variable("$a", &a);
 *
 *     array_init(&a);
 *     mzv_record_step("$a = [];", "The array has %u owner.", Z_REFCOUNT(a));
 *
 *     mzv_record_stop(NULL);
 *     mzv_trace_browse(trace);
 *     mzv_trace_free(trace);
 *
 * A step is marked *after* its code has run. It holds a snapshot of the heap, the events since
 * the step before, and what was printed. A run of the collector adds a step for each phase.
 *
 * - The `mzv_record_` functions work on this thread's recording, and do nothing without one.
 * - Text arguments are borrowed, and may hold any bytes: the recorder keeps a printable copy.
 * - A trace lives outside the engine's heap. It holds no count, adds nothing to
 *   zend_memory_usage(), and can still be viewed after mzv_shutdown().
 */
#ifndef MINIZVAL_RECORDER_H
#define MINIZVAL_RECORDER_H

#include <minizval/debug.h>
#include <minizval/minizval.h>

#include <stdio.h>

MZV_BEGIN_DECLARATIONS

/** The recorded steps of one program. */
typedef struct mzv_trace mzv_trace;

/** @name Recording
 * @{ */

/**
 * Starts recording the running engine, and ends the recording before it, if any. Until it stops,
 * what the engine prints goes into the steps instead of to the output callback.
 *
 * @return Owned: release it with mzv_trace_free(). It can be viewed while it still grows.
 */
MZV_API mzv_trace *mzv_record_start(const char *title);

/**
 * Marks a step: `mzv_record_step(php, format, ...)`.
 *
 * `php` is the statement that the C above the mark stands for, or NULL. The rest is an
 * explanation, as for printf(), or NULL. The C itself is read from the source file.
 *
 * @return FAILURE if nothing is being recorded, or the step limit has been reached.
 */
#define mzv_record_step(...) mzv_record_step_at(__FILE__, __LINE__, __VA_ARGS__)

/** What mzv_record_step() calls. With a NULL `file` the step shows no C. */
MZV_API zend_result mzv_record_step_at(const char *file, uint32_t line, const char *php,
                                       const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/** Opens a frame: the variables named from here on are drawn inside it. */
MZV_API void mzv_record_call(const char *function);

/** Closes the innermost frame, and forgets the variables that were named in it. */
MZV_API void mzv_record_return(void);

/** What a picture shows beyond values, arrows and counts. */
typedef enum {
    MZV_DETAIL_ZVALS = 1 << 0,   /**< Each variable's type tag, flags and value bits. */
    MZV_DETAIL_BUCKETS = 1 << 1, /**< Each array's slots, chains, tombstones and spare room. */
} mzv_detail;

/** Sets the mzv_detail flags of the steps that follow. At the start there are none. */
MZV_API void mzv_record_detail(unsigned flags);

/** Sets how many steps are kept; at the start, 1000. One step more ends the recording. */
MZV_API void mzv_record_limit(size_t steps);

/**
 * Ends the recording. mzv_shutdown() and mzv_trace_free() do so too.
 *
 * @param reason  Why the program was cut short, shown after the last step; NULL if it finished.
 */
MZV_API void mzv_record_stop(const char *reason);

/** @}
 * @name Teaching
 * Each `format` is as for printf().
 * @{ */

/** Sets the question that the trace opens with. */
MZV_API void mzv_record_question(const char *format, ...) __attribute__((format(printf, 1, 2)));

/** Asks the reader to predict something before the next step is shown. */
MZV_API void mzv_record_prediction(const char *format, ...) __attribute__((format(printf, 1, 2)));

/** Adds a point to remember to the closing summary. */
MZV_API void mzv_record_summary(const char *format, ...) __attribute__((format(printf, 1, 2)));

/** Adds to the summary where `topic` lives in libminizval and in php-src. Either may be NULL. */
MZV_API void mzv_record_reading(const char *topic, const char *in_minizval, const char *in_php);

/** @}
 * @name Recording an interpreter
 * An interpreter has a script to show, and knows its own frames and temporaries.
 * @{ */

/** Adds lines to the script. The first call gives its `name`. */
MZV_API void mzv_record_source(const char *name, const char *text, size_t length);

/**
 * Marks a step that ran the script's lines `first` to `last`, counted from 1; 0 for no line.
 *
 * @param explanation  May be NULL.
 * @return As mzv_record_step().
 */
MZV_API zend_result mzv_record_lines(uint32_t first, uint32_t last, const char *explanation);

/** The frames and holders of a snapshot that is being taken. */
typedef struct mzv_scene mzv_scene;

/**
 * Lists frames and holders with the `mzv_scene_` functions. It is called for every snapshot, also
 * in the middle of a collection, and must not change the heap. `scene` is borrowed for the call.
 */
typedef void (*mzv_scene_callback)(void *context, mzv_scene *scene);

/**
 * Has `describe` list every holder, in place of the named variables, the defaults of classes and
 * the pending exception. NULL goes back to those.
 */
MZV_API void mzv_record_scene(mzv_scene_callback describe, void *context);

/** Begins a frame, outermost first. `line` is the line that it is running, or 0. */
MZV_API void mzv_scene_frame(mzv_scene *scene, const char *name, uint32_t line);

/** Adds a variable to the last frame. `name` is shown as given, "$a"; `value` is borrowed. */
MZV_API void mzv_scene_variable(mzv_scene *scene, const char *name, size_t length,
                                const zval *value);

/**
 * Adds to the last frame a holder that the script cannot name, such as "literal, line 3".
 * It is drawn only if `value` holds a count. `value` is borrowed, and may be a copy on the stack.
 */
MZV_API void mzv_scene_holder(mzv_scene *scene, const char *name, const zval *value);

/** @}
 * @name Viewing
 * `trace` is borrowed, except by mzv_trace_free().
 * @{ */

/** The forms that a trace can be written in. */
typedef enum {
    MZV_VIEW_TEXT, /**< 80 columns. In colour on a terminal, unless NO_COLOR is set. */
    MZV_VIEW_HTML, /**< One page that needs no other file. */
    MZV_VIEW_DOT,  /**< One Graphviz graph for each step. */
    MZV_VIEW_JSON, /**< As docs/trace-format.md describes. */
} mzv_view;

/** The number of steps so far, the collector's included. */
MZV_API size_t mzv_trace_step_count(const mzv_trace *trace);

/** Writes the whole trace and flushes `out`. On FAILURE, `errno` says why. */
MZV_API zend_result mzv_trace_write(const mzv_trace *trace, mzv_view view, FILE *out);

/**
 * Writes one step, counted from 0, and flushes `out`. As text it is only the heap, what happened
 * and what was printed: what a prompt shows. On FAILURE, `errno` says why.
 */
MZV_API zend_result mzv_trace_write_step(const mzv_trace *trace, size_t index, mzv_view view,
                                         FILE *out);

/**
 * Lets the user step through the trace with the keyboard, until they quit. Unless stdin and
 * stdout are both a terminal, and TERM is not "dumb", it writes every step to stdout. On FAILURE,
 * `errno` says why.
 */
MZV_API zend_result mzv_trace_browse(const mzv_trace *trace);

/** Frees a trace. `trace` is taken, and may be NULL. */
MZV_API void mzv_trace_free(mzv_trace *trace);

/** @} */

MZV_END_DECLARATIONS

#endif
