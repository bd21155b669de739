/* Finding, storing and deleting under each kind of key, and each loop. */
#include "statements.h"

static void setup(void) { start_transcript(); }

static zval *number(zend_long value) {
    static zval scratch;
    ZVAL_LONG(&scratch, value);
    return &scratch;
}

static zend_string *text(const char *bytes) {
    return zend_string_init(bytes, strlen(bytes), false);
}

static void note_leaving(zval *element) {
    NOTE("<%s leaves> ", Z_TYPE_P(element) == IS_PTR ? (char *)Z_PTR_P(element) : "a value");
}

static void use_values(bool persistent) {
    php_printf("-- values, persistent %d\n", persistent);
    HashTable table, *ht = &table;
    zend_string *key = zend_string_init(ZEND_STRL("5"), persistent);
    zend_hash_init(ht, 9, NULL, note_leaving, persistent);
    NUMBER(GC_TYPE_INFO(ht));
    NUMBER(ht->nTableSize);
    NUMBER(ht->nTableMask);
    VALUE(zend_hash_find(ht, key));
    NUMBER(zend_hash_del(ht, key));
    NUMBER(zend_hash_index_del(ht, 0));
    VALUE(zend_hash_add(ht, key, number(1)));
    VALUE(zend_hash_add(ht, key, number(2)));
    VALUE(zend_hash_update(ht, key, number(3)));
    VALUE(zend_hash_lookup(ht, key));
    VALUE(zend_hash_add_empty_element(ht, key));
    NUMBER(GC_REFCOUNT(key));
    NUMBER(ht->nTableMask);
    NUMBER(zend_hash_exists(ht, key) + 2 * zend_hash_index_exists(ht, 5));
    NUMBER(zend_hash_next_free_element(ht));
    VALUE(zend_hash_index_add_new(ht, 5, number(4)));
    VALUE(zend_hash_index_add(ht, 5, number(5)));
    VALUE(zend_hash_index_update(ht, 5, number(6)));
    VALUE(zend_hash_index_lookup(ht, -3));
    VALUE(zend_hash_next_index_insert_new(ht, number(7)));
    VALUE(zend_hash_index_find(ht, 6));
    VALUE(zend_hash_str_add_new(ht, "a\0b", 3, number(8)));
    VALUE(zend_hash_str_add(ht, "a\0b", 3, number(9)));
    VALUE(zend_hash_str_add(ht, "a", 1, number(10)));
    VALUE(zend_hash_str_update(ht, "", 0, number(11)));
    VALUE(zend_hash_find(ht, ZSTR_EMPTY_ALLOC()));
    VALUE(zend_hash_str_find(ht, "5", 1));
    NUMBER(zend_hash_str_del(ht, "5", 1));
    NUMBER(zend_hash_str_exists(ht, "5", 1));
    NUMBER(GC_REFCOUNT(key));
    VALUE(zend_hash_add_new(ht, key, number(12)));
    VALUE(zend_hash_add_empty_element(ht, ZSTR_CHAR('z')));
    NUMBER(ht->nNumUsed - zend_hash_num_elements(ht));
    zend_hash_clean(ht);
    NUMBER(ht->nTableSize + ht->nNumUsed);
    VALUE(zend_hash_next_index_insert(ht, number(13)));
    NUMBER(HT_IS_PACKED(ht));
    zend_hash_destroy(ht);
    OWNED_STRING(key);
}

static void use_pointers(void) {
    php_printf("-- pointers\n");
    HashTable table, *ht = &table;
    zend_string *key = text("key"), *upper = text("KEY"), *name;
    char *pointer;
    zend_hash_init(ht, 0, NULL, note_leaving, false);
    TEXT(zend_hash_add_ptr(ht, key, "a"));
    TEXT(zend_hash_add_ptr(ht, key, "b"));
    TEXT(zend_hash_update_ptr(ht, key, "c"));
    TEXT(zend_hash_find_ptr(ht, key));
    TEXT(zend_hash_find_ptr(ht, upper));
    TEXT(zend_hash_find_ptr_lc(ht, upper));
    TEXT(zend_hash_str_find_ptr_lc(ht, "Key", 3));
    TEXT(zend_hash_str_add_ptr(ht, "x", 1, "d"));
    TEXT(zend_hash_str_add_ptr(ht, "x", 1, "e"));
    TEXT(zend_hash_str_update_ptr(ht, "x", 1, "f"));
    TEXT(zend_hash_str_find_ptr(ht, "x", 1));
    TEXT(zend_hash_str_find_ptr(ht, "y", 1));
    TEXT(zend_hash_index_add_ptr(ht, 1, "g"));
    TEXT(zend_hash_index_add_ptr(ht, 1, "h"));
    TEXT(zend_hash_index_update_ptr(ht, 1, "i"));
    TEXT(zend_hash_index_find_ptr(ht, 1));
    TEXT(zend_hash_index_find_ptr(ht, 2));
    ZEND_HASH_FOREACH_PTR(ht, pointer) { NOTE("%s ", pointer); }
    ZEND_HASH_FOREACH_END();
    ZEND_HASH_FOREACH_STR_KEY_PTR(ht, name, pointer) { NOTE("%d%s ", name != NULL, pointer); }
    ZEND_HASH_FOREACH_END();
    zend_hash_destroy(ht);
    OWNED_STRING(key);
    OWNED_STRING(upper);
}

static void use_as_symbol_table(const char *bytes) {
    zval array;
    zend_ulong index = 0;
    zend_string *key = text(bytes);
    size_t length = strlen(bytes);
    array_init(&array);
    HashTable *ht = Z_ARRVAL(array);
    NOTE("%d", ZEND_HANDLE_NUMERIC(key, index));
    NOTE("%d ", ZEND_HANDLE_NUMERIC_STR(bytes, length, index));
    zend_symtable_update(ht, key, number(1));
    NOTE("%d%Z ", zend_symtable_str_exists(ht, bytes, length), zend_symtable_find(ht, key));
    NOTE("%d ", zend_symtable_str_del(ht, bytes, length));
    NOTE("%d ", zend_symtable_del(ht, key));
    zend_symtable_str_update(ht, bytes, length, number(2));
    NOTE("%d%Z ", zend_symtable_exists(ht, key), zend_symtable_str_find(ht, bytes, length));
    print_value(bytes, &array);
    zval_ptr_dtor(&array);
    zend_string_release(key);
}

static void build(zval *array) {
    array_init_size(array, 3);
    add_index_null(array, 2);
    add_index_bool(array, 3, true);
    add_index_long(array, 4, 4);
    add_index_double(array, 5, 0.5);
    add_index_string(array, 6, "");
    add_index_stringl(array, 7, "abc", 1);
    add_index_str(array, 7, text("replaced"));
    NUMBER(add_index_zval(array, 9, number(9)));
    VALUE(array);
    add_assoc_null(array, "null");
    add_assoc_bool(array, "bool", false);
    add_assoc_long(array, "2", 2);
    add_assoc_double(array, "double", 1e100);
    add_assoc_string(array, "string", "s");
    add_assoc_stringl(array, "stringl", "abc", 2);
    add_assoc_str(array, "str", ZSTR_CHAR('c'));
    add_assoc_zval(array, "-1", number(-1));
    add_assoc_zval_ex(array, "100", 2, number(10));
    VALUE(array);
}

static void append_each_kind(zval *array) {
    zend_string *string = text("str");
    NOTE("%d ", add_next_index_null(array));
    NOTE("%d ", add_next_index_bool(array, true));
    NOTE("%d ", add_next_index_long(array, 1));
    NOTE("%d ", add_next_index_double(array, 1));
    NOTE("%d ", add_next_index_zval(array, number(2)));
    if (add_next_index_str(array, string) == FAILURE) {
        zend_string_release(string);
    } else {
        add_next_index_string(array, "string");
        add_next_index_stringl(array, "stringl", 3);
    }
    VALUE(array);
    zval_ptr_dtor(array);
}

static void loop(HashTable *ht) {
    zend_ulong index;
    zend_string *key;
    zval *value;
    ZEND_HASH_FOREACH_KEY(ht, index, key) { NOTE("%s%lx ", key ? ZSTR_VAL(key) : "", index); }
    ZEND_HASH_FOREACH_END();
    ZEND_HASH_FOREACH_STR_KEY(ht, key) { NOTE("%d", key != NULL); }
    ZEND_HASH_FOREACH_END();
    print_line();
    ZEND_HASH_FOREACH_NUM_KEY_VAL(ht, index, value) {
        if (index == 3) {
            continue;
        }
        NOTE("%lx=%Z ", index, value);
        zend_hash_index_del(ht, 5);
    }
    ZEND_HASH_FOREACH_END();
    print_line();
    ZEND_HASH_REVERSE_FOREACH_KEY_VAL(ht, index, key, value) {
        NOTE("%lx%d=%Z ", index, key != NULL, value);
    }
    ZEND_HASH_FOREACH_END();
    ZEND_HASH_REVERSE_FOREACH_VAL(ht, value) {
        NOTE("last %Z", value);
        break;
    }
    ZEND_HASH_FOREACH_END();
    print_line();
}

static void loop_with_declarations(HashTable *ht) {
    ZEND_HASH_FOREACH_KEY_VAL(ht, zend_ulong index, zend_string * key, const zval *outer) {
        ZEND_HASH_FOREACH_VAL(ht, const zval *inner) {
            if (inner == outer) {
                break;
            }
            NOTE(".");
        }
        ZEND_HASH_FOREACH_END();
        NOTE("%lu ", key ? 0 : index);
    }
    ZEND_HASH_FOREACH_END();
    ZEND_HASH_FOREACH_STR_KEY_VAL_IND(ht, zend_string * key, zval * value) {
        NOTE("%d%d ", key != NULL, Z_TYPE_P(value));
    }
    ZEND_HASH_FOREACH_END();
    ZEND_HASH_FOREACH_PTR(ht, const void *pointer) { (void)pointer; }
    ZEND_HASH_FOREACH_END();
    print_line();
}

static void run(void) {
    static const char *const keys[] = {"0",
                                       "-0",
                                       "7",
                                       "07",
                                       "-7",
                                       "+7",
                                       "7 ",
                                       "7.0",
                                       "",
                                       "-",
                                       "9223372036854775807",
                                       "9223372036854775808",
                                       "-9223372036854775807",
                                       "-9223372036854775808",
                                       "-9223372036854775809",
                                       "18446744073709551617"};
    zval array;
    use_values(false);
    use_values(true);
    use_pointers();
    php_printf("-- symbol tables\n");
    for (size_t i = 0; i < COUNT(keys); i++) {
        use_as_symbol_table(keys[i]);
    }

    php_printf("-- builders and loops\n");
    build(&array);
    loop(Z_ARRVAL(array));
    loop_with_declarations(Z_ARRVAL(array));
    zval_ptr_dtor(&array);
    array_init(&array);
    loop(Z_ARRVAL(array));
    for (zend_long index = 2; index < 7; index++) {
        add_index_long(&array, (zend_ulong)index, index);
    }
    loop(Z_ARRVAL(array));
    append_each_kind(&array);
    array_init(&array);
    add_index_null(&array, ZEND_LONG_MAX - 2);
    append_each_kind(&array);
}
