/* Naming what points to a value, for a sentence. Each result lives in `arena`. */
#ifndef MZV_TRACE_OWNERS_H
#define MZV_TRACE_OWNERS_H

#include "trace/model.h"

/* "$a", "@1[0]" or "@2->next". `box` is the value of `heap` that has `entry`; NULL for a frame. */
const char *mzv_place_of(trace_arena *arena, const trace_heap *heap, const trace_entry *entry,
                         const trace_value *box);

/* The places in `heap` that own a count of `value`. If it has none, those that newly point to it.
 */
trace_texts mzv_owners_in(trace_arena *arena, const trace_heap *heap, const trace_value *value);

/* Those of them that are not in `other` too. */
trace_texts mzv_owners_only_in(trace_arena *arena, const trace_heap *heap, const trace_heap *other,
                               const trace_value *value);

/* "$a, $b and $c" after `lead`; or "" if there are no names. A long list is cut. */
const char *mzv_listed(trace_arena *arena, const char *lead, trace_texts names);

#endif
