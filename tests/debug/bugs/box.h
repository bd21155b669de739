/* A class whose objects keep one value in a C field. It has no get_gc. */
#ifndef BOX_H
#define BOX_H

#include <minizval/minizval.h>

typedef struct {
    zval contents;
    zend_object object;
} box;

static zend_class_entry *box_class;
static zend_object_handlers box_handlers;

static inline box *box_of(zend_object *object) {
    return (box *)((char *)object - XtOffsetOf(box, object));
}

static inline zend_object *create_box(zend_class_entry *ce) {
    box *self = zend_object_alloc(sizeof *self, ce);
    zend_object_std_init(&self->object, ce);
    object_properties_init(&self->object, ce);
    self->object.handlers = &box_handlers;
    return &self->object;
}

static inline void free_box(zend_object *object) {
    zval_ptr_dtor(&box_of(object)->contents);
    zend_object_std_dtor(object);
}

static inline void register_box(void) {
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "Box", NULL);
    box_class = zend_register_internal_class(&description);
    box_class->create_object = create_box;
    box_handlers = std_object_handlers;
    box_handlers.offset = XtOffsetOf(box, object);
    box_handlers.free_obj = free_box;
}

#endif
