/* Which handlers each operation calls on an object, in what order, and with what count. */
#include "statements.h"

typedef struct {
    zval held;
    zend_object object;
} spy;

static zend_class_entry *spy_ce, *heir_ce;
static zend_object_handlers handlers;

static spy *called(const char *handler, zend_object *object) {
    NOTE("<%s x%u> ", handler, GC_REFCOUNT(object));
    return (spy *)((char *)object - handlers.offset);
}

static zend_object *create(zend_class_entry *ce) {
    spy *self = zend_object_alloc(sizeof *self, ce);
    ZVAL_NULL(&self->held);
    zend_object_std_init(&self->object, ce);
    object_properties_init(&self->object, ce);
    self->object.handlers = &handlers;
    called("create", &self->object);
    return &self->object;
}

static void free_obj(zend_object *object) {
    zval_ptr_dtor(&called("free", object)->held);
    zend_object_std_dtor(object);
}

static void dtor_obj(zend_object *object) {
    called("dtor", object);
    zend_objects_destroy_object(object);
}

static zend_object *clone_obj(zend_object *object) {
    zend_object *copy = create(called("clone", object)->object.ce);
    zend_objects_clone_members(copy, object);
    return copy;
}

static zval *read_property(zend_object *object, zend_string *name, int type, void **cache_slot,
                           zval *scratch) {
    NOTE("%d", type);
    called("read", object);
    return zend_std_read_property(object, name, type, cache_slot, scratch);
}

static zval *write_property(zend_object *object, zend_string *name, zval *value, void **slot) {
    called("write", object);
    note_value(value, 0);
    return zend_std_write_property(object, name, value, slot);
}

static void unset_property(zend_object *object, zend_string *name, void **cache_slot) {
    called("unset", object);
    zend_std_unset_property(object, name, cache_slot);
}

static HashTable *get_properties(zend_object *object) {
    NOTE("<properties> ");
    return zend_std_get_properties(object);
}

static HashTable *get_gc(zend_object *object, zval **table, int *count) {
    zend_get_gc_buffer *buffer = zend_get_gc_buffer_create();
    zend_get_gc_buffer_add_zval(buffer, &((spy *)((char *)object - handlers.offset))->held);
    zend_get_gc_buffer_use(buffer, table, count);
    return zend_std_get_properties(object);
}

static zend_result cast_object(zend_object *object, zval *result, int type) {
    NOTE("<cast to %d> ", type);
    return std_object_handlers.cast_object(object, result, type);
}

static zend_result get_closure(zend_object *object, zend_class_entry **scope,
                               zend_function **function, zend_object **self, bool check_only) {
    NOTE("%d", check_only);
    called("closure", object);
    return std_object_handlers.get_closure(object, scope, function, self, check_only);
}

static int compare(zval *left, zval *right) {
    NOTE("<compare %d %d> ", Z_TYPE_P(left), Z_TYPE_P(right));
    return zend_std_compare_objects(left, right);
}

static void setup(void) {
    zend_class_entry ce;
    start_transcript();
    INIT_CLASS_ENTRY(ce, "Spy", NULL);
    spy_ce = zend_register_internal_class(&ce);
    spy_ce->create_object = create;
    zend_declare_property_null(spy_ce, ZEND_STRL("slot"), ZEND_ACC_PUBLIC);
    INIT_CLASS_ENTRY(ce, "Heir", NULL);
    heir_ce = zend_register_internal_class_ex(&ce, spy_ce);
    zend_declare_property_null(heir_ce, ZEND_STRL("more"), ZEND_ACC_PROTECTED);

    memcpy(&handlers, &std_object_handlers, sizeof handlers);
    handlers.offset = XtOffsetOf(spy, object);
    handlers.free_obj = free_obj;
    handlers.dtor_obj = dtor_obj;
    handlers.clone_obj = clone_obj;
    handlers.read_property = read_property;
    handlers.write_property = write_property;
    handlers.unset_property = unset_property;
    handlers.get_properties = get_properties;
    handlers.get_gc = get_gc;
    handlers.cast_object = cast_object;
    handlers.get_closure = get_closure;
    handlers.compare = compare;
}

static void use_properties(zval *object) {
    zval scratch;
    AFTER(add_property_string(object, "slot", "text"), NULL);
    AFTER(add_property_long(object, "dynamic", 1), NULL);
    VALUE(zend_read_property(spy_ce, Z_OBJ_P(object), ZEND_STRL("slot"), false, &scratch));
    VALUE(zend_read_property(spy_ce, Z_OBJ_P(object), ZEND_STRL("none"), true, &scratch));
    AFTER(zend_unset_property(spy_ce, Z_OBJ_P(object), ZEND_STRL("none")), NULL);
    php_var_dump(object, 1);
    print_line();
    php_debug_zval_dump(object, 1);
    print_line();
    zend_print_zval_r(object, 2);
    print_line();
}

static void convert_and_compare(zval *object) {
    zval other;
    NUMBER(zend_is_true(object));
    NUMBER(zval_get_long(object));
    NUMBER(zval_get_double(object));
    NUMBER(zval_try_get_string(object) == NULL);
    NUMBER(zend_is_callable(object, 0, NULL));
    AFTER(add_function(&other, object, object), &other);
    AFTER(ZVAL_COPY(&other, object); convert_to_array(&other), &other);
    NUMBER(zend_compare(object, &other));
    AFTER(convert_to_boolean(&other), &other);
    NUMBER(zend_compare(&other, object));
    NUMBER(zend_compare(object, &other));
    AFTER(convert_to_null(&other), &other);
    NUMBER(zend_compare(object, &other));
    NUMBER(zend_compare(object, object));
    AFTER(ZVAL_OBJ(&other, Z_OBJ_HT_P(object)->clone_obj(Z_OBJ_P(object))), &other);
    NUMBER(zend_compare(object, &other));
    NUMBER(zend_is_identical(object, &other));
    AFTER(zval_ptr_dtor(&other), NULL);
}

static void collect_a_ring(int length) {
    zval first, *next = &first;
    for (int i = 0; i < length; i++) {
        object_init_ex(next, heir_ce);
        next = &((spy *)((char *)Z_OBJ_P(next) - handlers.offset))->held;
    }
    ZVAL_COPY(next, &first);
    zval_ptr_dtor(&first);
    NUMBER(gc_collect_cycles());
}

static void run(void) {
    zval object;
    AFTER(object_init_ex(&object, heir_ce), NULL);
    use_properties(&object);
    convert_and_compare(&object);
    AFTER(zval_ptr_dtor(&object), NULL);
    collect_a_ring(1);
    collect_a_ring(3);
}
