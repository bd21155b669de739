/* The garbage that counting misses, the roots it leaves, and what a collection counts. */
#include "case.h"

static zend_class_entry *noisy_ce;
static zend_gc_status start;

static PHP_METHOD(Noisy, __destruct) {
    zval scratch;
    zval *name = zend_read_property(NULL, Z_OBJ_P(ZEND_THIS), ZEND_STRL("name"), true, &scratch);
    php_printf("destruct %s\n", Z_STRVAL_P(name));
}

ZEND_BEGIN_ARG_INFO_EX(no_arguments, 0, 0, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry noisy_methods[] = {
    PHP_ME(Noisy, __destruct, no_arguments, ZEND_ACC_PUBLIC) PHP_FE_END};

static void setup(void) {
    zend_class_entry ce;
    INIT_CLASS_ENTRY(ce, "Noisy", noisy_methods);
    noisy_ce = zend_register_internal_class_ex(&ce, zend_standard_class_def);
}

static void collect(void) {
    zend_gc_status before, after;
    zend_gc_get_status(&before);
    int count = gc_collect_cycles();
    zend_gc_get_status(&after);
    php_printf("roots %u -> %u, returned %d, runs +%u, collected +%u\n",
               before.num_roots - start.num_roots, after.num_roots - start.num_roots, count,
               after.runs - before.runs, after.collected - before.collected);
}

/* Links the nodes into a ring and lets go of all but the first. */
static void link_ring(zval *nodes, int size) {
    for (int i = 0; i < size; i++) {
        add_property_zval(&nodes[i], "next", &nodes[(i + 1) % size]);
    }
    for (int i = 1; i < size; i++) {
        zval_ptr_dtor(&nodes[i]);
    }
}

static void make_ring(zval *nodes, int size) {
    for (int i = 0; i < size; i++) {
        object_init(&nodes[i]);
    }
    link_ring(nodes, size);
}

static void run(void) {
    zval array, element, nodes[3];
    gc_collect_cycles();
    zend_gc_get_status(&start);

    php_printf("-- without roots there is no run\n");
    collect();

    php_printf("-- a root leaves the buffer when counting frees it\n");
    array_init(&array);
    ZVAL_COPY(&element, &array);
    zval_ptr_dtor(&element);
    zval_ptr_dtor(&array);
    collect();

    php_printf("-- $a = []; $a[] = &$a; unset($a);\n");
    array_init(&array);
    ZVAL_MAKE_REF(&array);
    ZVAL_COPY(&element, &array);
    add_next_index_zval(Z_REFVAL(array), &element);
    zval_ptr_dtor(&array);
    php_printf("buffered: reference %d, array %d\n", GC_INFO(Z_REF(element)) != 0,
               GC_INFO(Z_ARR_P(Z_REFVAL(element))) != 0);
    collect();

    php_printf("-- a ring of three, first held and then dropped\n");
    make_ring(nodes, 3);
    collect();
    php_printf("refcount %u\n", Z_REFCOUNT(nodes[0]));
    zval_ptr_dtor(&nodes[0]);
    collect();

    php_printf("-- object -> array -> object\n");
    object_init(&nodes[0]);
    array_init(&array);
    add_next_index_zval(&array, &nodes[0]);
    add_property_zval(&nodes[0], "list", &array);
    zval_ptr_dtor(&array);
    collect();

    php_printf("-- an array and a string hang off a ring\n");
    make_ring(nodes, 2);
    array_init(&array);
    add_next_index_string(&array, "cargo");
    add_property_zval(&nodes[0], "cargo", &array);
    zval_ptr_dtor(&array);
    zval_ptr_dtor(&nodes[0]);
    collect();

    php_printf("-- a live array hangs off a dead ring\n");
    make_ring(nodes, 2);
    array_init(&array);
    add_property_zval(&nodes[0], "cargo", &array);
    zval_ptr_dtor(&nodes[0]);
    php_printf("refcount %u\n", Z_REFCOUNT(array));
    collect();
    php_printf("refcount %u\n", Z_REFCOUNT(array));
    zval_ptr_dtor(&array);

    php_printf("-- destructors run in root order, and a second run frees the objects\n");
    const char *names[] = {"a", "b", "c"};
    for (int i = 0; i < 3; i++) {
        object_init_ex(&nodes[i], noisy_ce);
        add_property_string(&nodes[i], "name", names[i]);
    }
    link_ring(nodes, 3);
    zval_ptr_dtor(&nodes[0]);
    collect();
    collect();
}
