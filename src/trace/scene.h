/* Where a snapshot starts: the frames, and the variables and hidden holders in each. */
#ifndef MZV_TRACE_SCENE_H
#define MZV_TRACE_SCENE_H

#include "trace/model.h"

typedef struct {
    const char *name; /* Raw bytes. */
    size_t length;
    trace_role role;
    zval value;
} scene_holder;

typedef struct {
    const char *name;
    uint32_t line;
    scene_holder *holders;
    size_t holder_count;
} scene_frame;

struct mzv_scene {
    trace_arena *arena;
    scene_frame *frames;
    size_t frame_count;
};

#endif
