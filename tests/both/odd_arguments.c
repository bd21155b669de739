/* Calls with arguments that PHP code could not give them, or at a moment when it could not. */
#include "statements.h"

static zend_class_entry *stubborn_ce;
static zend_object_handlers handlers;

static zend_result refuse_cast(zend_object *object, zval *result, int type) {
    (void)result;
    NOTE("<cast to %d with count %u> ", type, GC_REFCOUNT(object));
    return FAILURE;
}

static PHP_FUNCTION(ignore_all) {}

ZEND_BEGIN_ARG_INFO_EX(any_arguments, 0, 0, 0)
    ZEND_ARG_VARIADIC_INFO(0, arguments)
ZEND_END_ARG_INFO()

static void setup(void) {
    static const zend_function_entry functions[] = { PHP_FE(ignore_all, any_arguments) PHP_FE_END };
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
    start_transcript();
    handlers = std_object_handlers;
    handlers.cast_object = refuse_cast;
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "Stubborn", NULL);
    stubborn_ce = zend_register_internal_class(&description);
    stubborn_ce->default_object_handlers = &handlers;
    zend_declare_property_null(stubborn_ce, ZEND_STRL("slot"), ZEND_ACC_PUBLIC);
}

static void bind_properties(void) {
    zval plain, declared, reference;
    object_init(&plain);
    object_init_ex(&declared, stubborn_ce);
    ZVAL_LONG(&reference, 1);
    ZVAL_MAKE_REF(&reference);
    AFTER(add_property_zval(&plain, "dynamic", &reference), &plain);
    AFTER(add_property_zval(&declared, "slot", &reference), &declared);
    AFTER(add_property_long(&plain, "dynamic", 2), &declared);
    zval_ptr_dtor(&plain);
    zval_ptr_dtor(&declared);
    zval_ptr_dtor(&reference);
}

static void compare_without_casting(void) {
    zval object, truth, array;
    ZVAL_EMPTY_ARRAY(&array);
    object_init_ex(&object, stubborn_ce);
    ZVAL_TRUE(&truth);
    NUMBER(zend_compare(&object, &truth));
    NUMBER(zend_compare(&truth, &object));
    NUMBER(zend_compare(&array, &object));
    zval_ptr_dtor(&object);
}

static void operate_while_throwing(void) {
    zval array, number, result;
    ZVAL_EMPTY_ARRAY(&array);
    ZVAL_LONG(&number, 1);
    zend_value_error("pending");
    NUMBER(add_function(&result, &array, &number));
    zend_value_error("pending");
    NUMBER(concat_function(&result, &array, &number));
    zend_value_error("pending");
    AFTER(concat_function(&result, &number, &number), &result);
    zval_ptr_dtor(&result);
}

static void pass_no_value(void) {
    zval name, nothing, result;
    ZVAL_STRING(&name, "ignore_all");
    ZVAL_UNDEF(&nothing);
    AFTER(call_user_function(NULL, NULL, &name, &result, 1, &nothing), &result);
    zval_ptr_dtor(&name);
}

static void cast_to_the_same_type(void) {
    zval list, bound;
    zend_gc_status status;
    gc_collect_cycles();
    array_init(&list);
    ZVAL_MAKE_REF(&list);
    ZVAL_COPY(&bound, &list);
    AFTER(convert_to_array(&bound), &bound);
    zend_gc_get_status(&status);
    NUMBER(status.num_roots);
    zval_ptr_dtor(&list);
    zval_ptr_dtor(&bound);
}

/* The dump makes the table a possible root, which no collection may visit once it is gone. */
static void dump_a_plain_table(void) {
    HashTable *ht;
    zval view;
    ALLOC_HASHTABLE(ht);
    zend_hash_init(ht, 0, NULL, ZVAL_PTR_DTOR, false);
    ZVAL_ARR(&view, ht);
    php_var_dump(&view, 1);
    zend_hash_destroy(ht);
    FREE_HASHTABLE(ht);
}

static int numeric_type(const char *text) {
    return is_numeric_string(text, strlen(text), NULL, NULL, false);
}

static void run(void) {
    bind_properties();
    compare_without_casting();
    operate_while_throwing();
    pass_no_value();
    cast_to_the_same_type();
    OWNED_STRING(zend_strpprintf(0, "%s", ""));
    OWNED_STRING(zend_strpprintf(0, ""));
    NUMBER(numeric_type(" -9223372036854775808"));
    NUMBER(numeric_type("-9223372036854775808 "));
    NUMBER(numeric_type("-9223372036854775807 "));
    dump_a_plain_table();
}
