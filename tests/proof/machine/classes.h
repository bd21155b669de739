/*
 * What the machine makes besides arrays and stdClass objects:
 *
 *   Pair      two declared properties, and dynamic ones
 *   Node      a Pair with a destructor that may do anything, and a method to make closures of
 *   Box       a value in a C struct, which the collector learns of through get_gc
 *   resource  a serial number, observed when it is closed
 */
#ifndef MACHINE_CLASSES_H
#define MACHINE_CLASSES_H

#include "state.h"

typedef struct {
    zval content;
    zend_object std;
} box;

static box *box_of(zend_object *object) { return (box *)((char *)object - XtOffsetOf(box, std)); }

static zend_object *create_box(zend_class_entry *ce) {
    box *self = zend_object_alloc(sizeof *self, ce);
    ZVAL_NULL(&self->content);
    zend_object_std_init(&self->std, ce);
    object_properties_init(&self->std, ce);
    self->std.handlers = &machine.box_handlers;
    return &self->std;
}

static void free_box(zend_object *object) {
    observe("free box", object->handle);
    zend_object_std_dtor(object); /* First, because this is where PHP clears weak references. */
    zval_ptr_dtor(&box_of(object)->content);
}

static HashTable *list_box_children(zend_object *object, zval **table, int *count) {
    *table = &box_of(object)->content;
    *count = 1;
    return object->properties;
}

static void close_resource(zend_resource *resource) {
    observe("close resource", (uintptr_t)resource->ptr);
}

static void meddle(zval *self) {
    zval copy;
    switch (below(12)) {
    case 1:
        ZVAL_OBJ_COPY(&copy, Z_OBJ_P(self));
        assign_to_any_variable(&copy);
        break;
    case 2:
        observe("collected in a callback", (uint64_t)gc_collect_cycles());
        break;
    case 3:
        zend_throw_exception(zend_ce_exception, "from a callback", 0);
        break;
    case 4:
        zend_unset_property(Z_OBJCE_P(self), Z_OBJ_P(self), ZEND_STRL("left"));
        break;
    case 5:
    case 6:
        take_any_step();
        break;
    default:
        break;
    }
}

static PHP_METHOD(Node, __destruct) {
    (void)return_value;
    observe("destruct", Z_OBJ_HANDLE_P(ZEND_THIS));
    if (may_act()) {
        meddle(ZEND_THIS);
    }
}

/* Returns its argument. PHP only lends it `$this`, so it takes a count before it meddles. */
static PHP_METHOD(Node, __invoke) {
    zval *argument, self;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(argument)
    ZEND_PARSE_PARAMETERS_END();
    observe("argument count", Z_REFCOUNTED_P(argument) ? Z_REFCOUNT_P(argument) : 0);
    RETVAL_COPY(argument);
    ZVAL_OBJ_COPY(&self, Z_OBJ_P(ZEND_THIS));
    if (may_act()) {
        meddle(&self);
    }
    zval_ptr_dtor(&self);
}

ZEND_BEGIN_ARG_INFO_EX(no_parameters, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(one_parameter, 0, 0, 1)
    ZEND_ARG_INFO(0, value)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry node_methods[] = {
    PHP_ME(Node, __destruct, no_parameters, ZEND_ACC_PUBLIC)
    PHP_ME(Node, __invoke, one_parameter, ZEND_ACC_PUBLIC)
    PHP_FE_END
};
// clang-format on

static void machine_register_classes(void) {
    zend_class_entry ce;
    INIT_CLASS_ENTRY(ce, "Pair", NULL);
    machine.pair_ce = zend_register_internal_class_ex(&ce, zend_standard_class_def);
    zend_declare_property_null(machine.pair_ce, ZEND_STRL("left"), ZEND_ACC_PUBLIC);
    zend_declare_property_null(machine.pair_ce, ZEND_STRL("right"), ZEND_ACC_PUBLIC);

    INIT_CLASS_ENTRY(ce, "Node", node_methods);
    machine.node_ce = zend_register_internal_class_ex(&ce, machine.pair_ce);

    INIT_CLASS_ENTRY(ce, "Box", NULL);
    machine.box_ce = zend_register_internal_class(&ce);
    machine.box_ce->create_object = create_box;
    machine.box_handlers = std_object_handlers;
    machine.box_handlers.offset = XtOffsetOf(box, std);
    machine.box_handlers.free_obj = free_box;
    machine.box_handlers.get_gc = list_box_children;
    machine.box_handlers.clone_obj = NULL;

    machine.resource_type = zend_register_list_destructors_ex(close_resource, NULL, "serial", 0);
}

#endif
