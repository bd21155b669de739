#include "trace/scene.h"

void mzv_scene_frame(mzv_scene *scene, const char *name, uint32_t line) {
    *ARENA_APPEND(scene->arena, scene->frames, scene->frame_count) =
        (scene_frame){.name = mzv_arena_copy(scene->arena, name, strlen(name)), .line = line};
}

static void add_holder(mzv_scene *scene, const char *name, size_t length, trace_role role,
                       const zval *value) {
    if (scene->frame_count == 0) {
        mzv_scene_frame(scene, "main", 0);
    }
    scene_frame *frame = &scene->frames[scene->frame_count - 1];
    scene_holder *holder = ARENA_APPEND(scene->arena, frame->holders, frame->holder_count);
    holder->name = mzv_arena_copy(scene->arena, name, length);
    holder->length = length;
    holder->role = role;
    ZVAL_COPY_VALUE(&holder->value, value);
}

void mzv_scene_variable(mzv_scene *scene, const char *name, size_t length, const zval *value) {
    ZVAL_DEINDIRECT(value);
    add_holder(scene, name, length, ROLE_PLAIN, value);
}

void mzv_scene_holder(mzv_scene *scene, const char *name, const zval *value) {
    ZVAL_DEINDIRECT(value);
    if (Z_REFCOUNTED_P(value)) {
        add_holder(scene, name, strlen(name), ROLE_HIDDEN, value);
    }
}
