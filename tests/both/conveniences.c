/* The short forms that extensions use beside the basic calls. */
#include "statements.h"

static zend_class_entry *record_ce;
static int resource_type;

static PHP_METHOD(Record, pick) {
    zval *array, *object;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_ARRAY_OR_NULL(array)
        Z_PARAM_OBJECT_OR_NULL(object)
    ZEND_PARSE_PARAMETERS_END();
    if (array || object) {
        RETURN_NEW_STR(zend_string_init(ZEND_STRL("something"), false));
    }
    RETURN_INTERNED_STR(ZSTR_EMPTY_ALLOC());
}

static PHP_METHOD(Record, ping) { RETURN_LONG(zend_parse_parameters_none()); }

ZEND_BEGIN_ARG_INFO_EX(any_arguments, 0, 0, 0)
    ZEND_ARG_VARIADIC_INFO(0, arguments)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry methods[] = {
    PHP_ME(Record, pick, any_arguments, ZEND_ACC_PUBLIC)
    PHP_ME(Record, ping, any_arguments, ZEND_ACC_PUBLIC)
    PHP_FE_END
};
// clang-format on

static void setup(void) {
    start_transcript();
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "Record", methods);
    record_ce = zend_register_internal_class(&description);
    zend_declare_property_bool(record_ce, ZEND_STRL("b"), 2, ZEND_ACC_PUBLIC);
    zend_declare_property_long(record_ce, ZEND_STRL("l"), -3, ZEND_ACC_PROTECTED);
    zend_declare_property_double(record_ce, ZEND_STRL("d"), 0.5, ZEND_ACC_PRIVATE);
    zend_declare_property_string(record_ce, ZEND_STRL("s"), "text", ZEND_ACC_PUBLIC);
    zval text;
    ZVAL_NEW_STR(&text, zend_string_init(ZEND_STRL("counted"), true));
    zend_declare_property(record_ce, ZEND_STRL("z"), &text, ZEND_ACC_PUBLIC);
    resource_type = zend_register_list_destructors_ex(NULL, NULL, "thing", 0);
}

static void set_properties(zval *record) {
    zend_object *object = Z_OBJ_P(record);
    zend_string *text = zend_string_init(ZEND_STRL("shared"), false);
    VALUE(record);
    zend_update_property_null(record_ce, object, ZEND_STRL("b"));
    zend_update_property_bool(record_ce, object, ZEND_STRL("l"), 2);
    zend_update_property_long(record_ce, object, ZEND_STRL("d"), 7);
    zend_update_property_double(record_ce, object, ZEND_STRL("s"), 1.5);
    AFTER(zend_update_property_str(record_ce, object, ZEND_STRL("z"), text), record);
    AFTER(zend_update_property_string(NULL, object, ZEND_STRL("d"), "hidden"), record);
    OWNED_STRING(text);
}

static void call(zval *record, const char *name, uint32_t count, zval *arguments) {
    zval result;
    zend_function *method = zend_hash_str_find_ptr(&record_ce->function_table, name, strlen(name));
    zend_call_known_instance_method(method, Z_OBJ_P(record), &result, count, arguments);
    print_value(name, &result);
    zval_ptr_dtor(&result);
}

static void call_methods(zval *record) {
    zval arguments[3];
    ZVAL_NULL(&arguments[0]);
    ZVAL_NULL(&arguments[1]);
    ZVAL_ZVAL(&arguments[2], record, true, false);
    call(record, "pick", 2, arguments);
    call(record, "pick", 2, arguments + 1);
    zval_ptr_dtor(&arguments[2]);
    ZVAL_LONG(&arguments[1], 1);
    call(record, "pick", 2, arguments);
    call(record, "pick", 2, arguments + 1);
    call(record, "ping", 0, arguments);
    call(record, "ping", 1, arguments);
}

static int remove_above(zval *element, void *limit) {
    return Z_LVAL_P(element) > *(zend_long *)limit ? ZEND_HASH_APPLY_REMOVE : ZEND_HASH_APPLY_KEEP;
}

static void walk_table(void) {
    HashTable *ht;
    zval number, *value;
    zend_string *key = ZSTR_EMPTY_ALLOC();
    zend_ulong index = 0;
    ALLOC_HASHTABLE(ht);
    zend_hash_init(ht, 0, NULL, NULL, false);
    for (zend_long i = 0; i < 4; i++) {
        ZVAL_LONG(&number, 3 - i);
        zend_symtable_str_update(ht, &"5a7b"[i], 1, &number);
    }
    ZEND_HASH_REVERSE_FOREACH_STR_KEY_VAL(ht, key, value) { NOTE("%d%Z ", key != NULL, value); }
    ZEND_HASH_FOREACH_END();
    zend_hash_apply_with_argument(ht, remove_above, &(zend_long){2});
    ZEND_HASH_FOREACH_NUM_KEY(ht, index) { NOTE("%d ", index == 7); }
    ZEND_HASH_FOREACH_END();
    for (HashPosition position = 0; position < 5; position++) {
        NUMBER(zend_hash_has_more_elements_ex(ht, &position));
        NUMBER(zend_hash_get_current_key_ex(ht, &key, &index, &position));
        NOTE("%S %d ", key, index == 7);
    }
    NUMBER(zend_hash_has_more_elements(ht));
    NUMBER(zend_hash_get_current_key(ht, &key, &index) == HASH_KEY_IS_STRING);
    zend_hash_destroy(ht);
    FREE_HASHTABLE(ht);
}

static void use_text_and_memory(bool persistent) {
    char *zeros = pecalloc(3, 2, persistent), *copy = pestrdup("ab", persistent);
    smart_str builder = {0};
    NUMBER(zeros[5] + smart_str_get_len(&builder));
    smart_str_appends(&builder, copy);
    NUMBER(smart_str_get_len(&builder));
    NUMBER(zend_string_starts_with(builder.s, ZSTR_CHAR('a')));
    NUMBER(zend_string_starts_with(builder.s, ZSTR_CHAR('b')));
    NUMBER(zend_string_starts_with(ZSTR_CHAR('a'), builder.s));
    smart_str_free(&builder);
    pefree(zeros, persistent);
    pefree(copy, persistent);
}

static void run(void) {
    zval record, resource;
    object_init_ex(&record, record_ce);
    set_properties(&record);
    call_methods(&record);
    NUMBER(zend_hash_num_elements(HASH_OF(&record)));
    zval_ptr_dtor(&record);
    walk_table();
    use_text_and_memory(false);
    use_text_and_memory(true);
    ZVAL_RES(&resource, zend_register_resource("pointer", resource_type));
    NUMBER(Z_RES_TYPE(resource) == resource_type);
    TEXT(Z_RES_VAL(resource));
    NUMBER(HASH_OF(&resource) == NULL);
    zval_ptr_dtor(&resource);
}
