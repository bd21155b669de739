/* The words that the terminal and DOT pictures share. Each result lives in `arena`. */
#ifndef MZV_TRACE_CAPTIONS_H
#define MZV_TRACE_CAPTIONS_H

#include "trace/model.h"

/* "refcount 1 → 2", or why the value is not counted. */
const char *mzv_caption_count(trace_arena *arena, const trace_value *value);

/* What else a reader must know of a box: its colour, holders that are not drawn... or NULL. */
const char *mzv_caption_remarks(trace_arena *arena, const trace_step *step,
                                const trace_value *value);

/* "packed · size 8 · used 2 · next index 2" */
const char *mzv_caption_table(trace_arena *arena, const trace_table *table);

/* "6 spare", or NULL if the table is full or has no buckets. */
const char *mzv_caption_spare(trace_arena *arena, const trace_table *table);

/* "IS_ARRAY (7) · refcounted · collectable" */
const char *mzv_caption_zval(trace_arena *arena, const trace_entry *entry);

/* "root buffer: @1 @2", or NULL if it is empty. */
const char *mzv_caption_roots(trace_arena *arena, const trace_heap *heap);

/* "and 3 more values", or NULL if `count` is 0. `noun` may be NULL. */
const char *mzv_caption_more(trace_arena *arena, size_t count, const char *noun);

#endif
