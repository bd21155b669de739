#include "cli/scene.h"

#include "php/interpreter.h"

typedef struct {
    mzv_scene *scene;
    bool has_frame; /* Whether the holders that come next have a frame to be drawn in. */
} Stage;

static void add_frame(void *context, const char *function, uint32_t line) {
    Stage *stage = context;
    stage->has_frame = function != NULL;
    if (function) {
        mzv_scene_frame(stage->scene, function, line);
    }
}

static void add_holder(void *context, HolderKind kind, const char *name, const zval *value) {
    Stage *stage = context;
    if (!stage->has_frame) { /* Made on demand, so that it is never drawn empty. */
        add_frame(stage, "kept by PHP", 0);
    }
    if (kind == HOLDER_VARIABLE) {
        mzv_scene_variable(stage->scene, name, strlen(name), value);
    } else {
        mzv_scene_holder(stage->scene, name, value);
    }
}

static void describe_scene(void *context, mzv_scene *scene) {
    (void)context;
    Stage stage = {.scene = scene};
    interpreter_visit_holders(&(HolderVisitor){&stage, add_frame, add_holder});
}

mzv_trace *record_interpreter(const char *title, unsigned detail) {
    mzv_trace *trace = mzv_record_start(title);
    mzv_record_detail(detail);
    mzv_record_scene(describe_scene, NULL);
    return trace;
}
