/* A value in a few words, and the layout of a table. Each result lives in `arena`. */
#ifndef MZV_TRACE_PREVIEW_H
#define MZV_TRACE_PREVIEW_H

#include "trace/model.h"

/* `42`, `"abc"`, `array(2)`, `Point #1`. It may point to a freed value. */
const char *mzv_preview(trace_arena *arena, const zval *zv);

/* Fills in all of a box that does not depend on other boxes. */
void mzv_describe_value(trace_arena *arena, const zend_refcounted *value, trace_value *box);

/* Fills in where an element of a hash is chained. */
void mzv_describe_bucket(const HashTable *table, uint32_t index, trace_entry *entry);

#endif
