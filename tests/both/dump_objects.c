/* Dumps of objects: visibility, odd keys, references, handlers, recursion and indentation. */
#include "transcript.h"

static zend_class_entry *account_ce;
static zend_object_handlers talkative_handlers;
static zend_object_handlers silent_handlers;

static HashTable *talkative_debug_info(zend_object *object, int *is_temporary) {
    zval info;
    zval self;
    php_printf("<asked>");
    array_init(&info);
    ZVAL_OBJ_COPY(&self, object);
    add_next_index_zval(&info, &self);
    *is_temporary = 1;
    return Z_ARR(info);
}

static HashTable *silent_debug_info(zend_object *object, int *is_temporary) {
    (void)object;
    *is_temporary = 0;
    return NULL;
}

static void setup(void) {
    zend_class_entry ce;
    start_transcript();
    INIT_CLASS_ENTRY(ce, "Account", NULL);
    account_ce = zend_register_internal_class(&ce);
    zend_declare_property_null(account_ce, ZEND_STRL("name"), ZEND_ACC_PUBLIC);
    zend_declare_property_null(account_ce, ZEND_STRL("gone"), ZEND_ACC_PUBLIC);
    zend_declare_property_null(account_ce, ZEND_STRL("limit"), ZEND_ACC_PROTECTED);
    zend_declare_property_null(account_ce, ZEND_STRL("secret"), ZEND_ACC_PRIVATE);
    talkative_handlers = std_object_handlers;
    talkative_handlers.get_debug_info = talkative_debug_info;
    silent_handlers = std_object_handlers;
    silent_handlers.get_debug_info = silent_debug_info;
}

static void dump_and_release(const char *title, zval *value) {
    php_printf("-- %s\n", title);
    php_var_dump(value, 3);
    php_debug_zval_dump(value, 1);
    zend_print_zval_r(value, 2);
    zend_string *diagnostics = smart_str_extract(&transcript);
    php_printf("\n%S\n", diagnostics);
    zend_string_release(diagnostics);
    zval_ptr_dtor(value);
}

static void visibility(void) {
    zval account;
    zval list;
    object_init_ex(&account, account_ce);
    add_property_string(&account, "name", "Ada");
    zend_unset_property(account_ce, Z_OBJ(account), ZEND_STRL("gone"));
    ZVAL_MAKE_REF(&account);
    Z_ADDREF(account);
    array_init(&list);
    add_next_index_zval(&list, &account);
    ZVAL_MAKE_REF(&list);
    dump_and_release("an object behind references", &list);
    zval_ptr_dtor(&account);
}

static void odd_keys(void) {
    zval object;
    zval one;
    array_init(&object);
    add_index_null(&object, 5);
    ZVAL_LONG(&one, 1);
    zend_hash_str_add(Z_ARRVAL(object), ZEND_STRL(""), &one);
    zend_hash_str_add(Z_ARRVAL(object), ZEND_STRL("\0*\0shielded"), &one);
    zend_hash_str_add(Z_ARRVAL(object), ZEND_STRL("\0class@anonymous\0file\0hidden"), &one);
    convert_to_object(&object);
    dump_and_release("keys from an array", &object);
}

static void with_handlers(const char *title, const zend_object_handlers *handlers) {
    zval object;
    zval list;
    object_init(&object);
    Z_OBJ(object)->handlers = handlers;
    array_init(&list);
    add_next_index_zval(&list, &object);
    dump_and_release(title, &list);
}

static void recursion(void) {
    zval first;
    zval second;
    object_init(&first);
    object_init(&second);
    add_property_zval(&first, "self", &first);
    add_property_zval(&second, "self", &second);
    php_printf("order %d, ", zend_compare(&first, &second));
    report_exception();
    php_printf("with itself %d, ", zend_compare(&first, &first));
    report_exception();
    dump_and_release("an object that holds itself", &first);
    zval_ptr_dtor(&second);
    php_printf("collected %d\n", gc_collect_cycles());
}

static void run(void) {
    visibility();
    odd_keys();
    with_handlers("a handler that prints", &talkative_handlers);
    with_handlers("a handler with nothing to show", &silent_handlers);
    recursion();
}
