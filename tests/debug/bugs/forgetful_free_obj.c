/* A free_obj handler does not release a C field. */
#include "box.h"
#include "case.h"

static void setup(void) {
    register_box();
    box_handlers.free_obj = zend_object_std_dtor;
}

static void run(void) {
    zval owner, word;
    object_init_ex(&owner, box_class);
    ZVAL_STRING(&word, "contents");
    ZVAL_COPY(&box_of(Z_OBJ(owner))->contents, &word); /* blamed */
    zval_ptr_dtor(&word);
    zval_ptr_dtor(&owner);
}

/* says: It was in the Box object #1, which was freed at forgetful_free_obj.c:16 without */
