/* When destructors run, which handle the next object gets, and how an object outlives its end. */
#include "case.h"

static zend_class_entry *node_ce;
static zval rescued;
static bool rescue_next;

static PHP_METHOD(Node, __destruct) {
    zval scratch;
    zval *name = zend_read_property(node_ce, Z_OBJ_P(ZEND_THIS), ZEND_STRL("name"), true, &scratch);
    php_printf("destruct %s #%u\n", Z_STRVAL_P(name), Z_OBJ_HANDLE_P(ZEND_THIS));
    if (rescue_next) {
        rescue_next = false;
        ZVAL_COPY(&rescued, ZEND_THIS);
    }
}

ZEND_BEGIN_ARG_INFO_EX(no_arguments, 0, 0, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry node_methods[] = {
    PHP_ME(Node, __destruct, no_arguments, ZEND_ACC_PUBLIC) PHP_FE_END};

static void setup(void) {
    zend_class_entry ce;
    INIT_CLASS_ENTRY(ce, "Node", node_methods);
    node_ce = zend_register_internal_class_ex(&ce, zend_standard_class_def);
    zend_declare_property_null(node_ce, ZEND_STRL("name"), ZEND_ACC_PUBLIC);
    zend_declare_property_null(node_ce, ZEND_STRL("left"), ZEND_ACC_PUBLIC);
    zend_declare_property_null(node_ce, ZEND_STRL("right"), ZEND_ACC_PUBLIC);
}

static void make(zval *node, const char *name) {
    object_init_ex(node, node_ce);
    add_property_string(node, "name", name);
}

/* Leaves the parent as the only owner of a new node. */
static void attach(zval *parent, const char *property, const char *name) {
    zval child;
    make(&child, name);
    add_property_zval(parent, property, &child);
    zval_ptr_dtor(&child);
}

static void show_next_handles(int count) {
    zval list, probe;
    array_init(&list);
    php_printf("next handles:");
    for (int i = 0; i < count; i++) {
        object_init(&probe);
        php_printf(" %u", Z_OBJ_HANDLE(probe));
        add_next_index_zval(&list, &probe);
    }
    php_printf("\n");
    zval_ptr_dtor(&list);
}

static void run(void) {
    zval a, b, c, alias;

    php_printf("-- the last owner ends an object; the last handle freed is reused first\n");
    make(&a, "a");
    make(&b, "b");
    make(&c, "c");
    ZVAL_COPY(&alias, &a);
    zval_ptr_dtor(&a);
    zval_ptr_dtor(&b);
    zval_ptr_dtor(&c);
    zval_ptr_dtor(&alias);
    show_next_handles(4);

    php_printf("-- owner first, then dynamic properties, then slots in declared order\n");
    make(&a, "parent");
    attach(&a, "right", "right");
    attach(&a, "left", "left");
    attach(&a, "extra", "dynamic");
    zval_ptr_dtor(&a);
    show_next_handles(4);

    php_printf("-- overwriting a property ends the old value\n");
    make(&a, "holder");
    attach(&a, "left", "old");
    attach(&a, "left", "new");
    php_printf("overwritten\n");
    zval_ptr_dtor(&a);

    php_printf("-- a destructor that stores the object revives it\n");
    make(&a, "phoenix");
    attach(&a, "left", "egg");
    rescue_next = true;
    zval_ptr_dtor(&a);
    php_debug_zval_dump(&rescued, 1);

    php_printf("-- it is not destructed twice\n");
    zval_ptr_dtor(&rescued);
    show_next_handles(2);
}
