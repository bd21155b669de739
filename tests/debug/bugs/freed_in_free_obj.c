/* A free_obj handler frees the struct, which the engine does too. */
#include "box.h"
#include "case.h"

static void free_whole_box(zend_object *object) {
    free_box(object);
    efree(box_of(object)); /* blamed */
}

static void setup(void) {
    register_box();
    box_handlers.free_obj = free_whole_box;
}

static void run(void) {
    zval owner;
    object_init_ex(&owner, box_class);
    zval_ptr_dtor(&owner);
}

/* says: the Box object #1 is freed a second time */
/* says: Do not pass it to efree() as well */
/* ASan sees it first. */
