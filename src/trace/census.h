/* Who holds what: the whole heap is counted before a part of it is chosen for the picture. */
#ifndef MZV_TRACE_CENSUS_H
#define MZV_TRACE_CENSUS_H

#include "trace/number_map.h"
#include "trace/scene.h"

typedef struct {
    zend_refcounted *value;
    uint64_t serial;
    uint32_t holders;
    bool is_reachable;
    uint32_t parts; /* The holders to which it is a key, a property table or captured variables. */
    uint32_t id;    /* Once it has a box in this snapshot. */
} census_record;

typedef struct {
    trace_arena *arena;
    number_map by_address;
    census_record **records; /* The reachable ones; then the rest, oldest first. */
    size_t count;
    bool is_complete; /* False if the heap is too large: then nothing is known to be garbage. */
    bool skims, has_skipped; /* Whether it may leave the tail of a long array unread, and has. */
} trace_census;

/* The result lives in the scene's arena. */
trace_census mzv_take_census(const mzv_scene *scene);

/* A container that is half released cannot be read, and a destructor can look at the heap then.
 * If `scene` lists every other holder, the counts left over are the container's: this adds them. */
void mzv_list_dying_holders(mzv_scene *scene);

/* The record of a whole value. One that the census did not meet gets an empty one. */
census_record *mzv_census_record(trace_census *census, const void *value);

/* Whether a value is drawn in place, with no box: a table in its only owner, or a mere key. */
static inline bool is_folded(const census_record *record) {
    uint32_t most = GC_TYPE(record->value) == IS_STRING ? record->parts : 1;
    return record->parts && record->holders <= most && record->value->gc.refcount <= most;
}

#endif
