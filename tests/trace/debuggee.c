/* One value of each kind, for gdb to look at from stop_here(). */
#include <minizval/minizval.h>

static void stop_here(const zval *argument) { (void)argument; }

int main(void) {
    if (mzv_startup() != SUCCESS) {
        return 2;
    }
    zval number, text, array, object, reference, resource, empty, long_list, copy;
    zval wild = {.value.lval = 8, .u1.type_info = IS_ARRAY_EX};
    ZVAL_DOUBLE(&number, 1.5);
    ZVAL_STRINGL(&text, "a\"\0\033\xff\xc3\xa9", 7);
    ZVAL_EMPTY_ARRAY(&empty);
    ZVAL_RES(&resource,
             zend_register_resource(&wild, zend_register_list_destructors_ex(NULL, NULL, "x", 0)));

    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "Node", NULL);
    zend_class_entry *node = zend_register_internal_class_ex(&description, zend_standard_class_def);
    zend_declare_property_null(node, ZEND_STRL("secret"), ZEND_ACC_PRIVATE);
    object_init_ex(&object, node);
    add_property_zval(&object, "self", &object);

    array_init(&array);
    add_index_long(&array, -7, 42);
    add_assoc_null(&array, "deleted");
    ZVAL_COPY(&copy, &object);
    add_assoc_zval(&array, "node", &copy);
    zend_hash_str_del(Z_ARR(array), ZEND_STRL("deleted"));

    ZVAL_TRUE(&reference);
    ZVAL_MAKE_REF(&reference);
    array_init(&long_list);
    for (int i = 0; i < 100; i++) {
        add_next_index_long(&long_list, i);
    }

    stop_here(&reference);

    zval *owners[] = {&text, &array, &object, &reference, &resource, &long_list};
    for (size_t i = 0; i < sizeof owners / sizeof *owners; i++) {
        zval_ptr_dtor(owners[i]);
    }
    return mzv_shutdown() != 0;
}
