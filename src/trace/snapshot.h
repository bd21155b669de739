/* Copying the real heap into the model. */
#ifndef MZV_TRACE_SNAPSHOT_H
#define MZV_TRACE_SNAPSHOT_H

#include "debug/observer.h"
#include "trace/number_map.h"
#include "trace/scene.h"

/* The ids that a recording has given out: small numbers, to the values that it has drawn. */
typedef struct {
    number_map by_serial;
    number_map by_address;  /* For statics, which the registry of values does not know. */
    uint64_t newest_before; /* The serial of the last value made before the recording. */
    uint32_t last;
} trace_names;

/* The id of the value with this serial, or 0 if it has never been drawn. */
static inline uint32_t id_of_serial(const trace_names *names, uint64_t serial) {
    const uint32_t *id = mzv_map_find(&names->by_serial, serial);
    return id ? *id : 0;
}

/* The same for a value that is alive, static or not. */
static inline uint32_t id_of_value(const trace_names *names, const void *value) {
    uint64_t serial = mzv_value_serial(value);
    const uint32_t *id = mzv_map_find(&names->by_address, (uintptr_t)value);
    return serial || !id ? id_of_serial(names, serial) : *id;
}

/* The result, and what is added to `names`, live in `arena`. The scene's arena is for scratch. */
trace_heap mzv_take_snapshot(trace_arena *arena, trace_names *names, const mzv_scene *scene);

#endif
