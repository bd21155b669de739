/* Filling, reading, counting and boxing a zval, through every macro. */
#include "statements.h"

static int resource_type;

static void setup(void) {
    start_transcript();
    resource_type = zend_register_list_destructors_ex(NULL, NULL, "thing", 0);
}

static void describe(const char *source, zval value) {
    NOTE("%s: type %d, flags %d, info %#x, undefined %d, reference %d, collectable %d ", source,
         Z_TYPE(value), Z_TYPE_FLAGS(value), Z_TYPE_INFO(value), Z_ISUNDEF(value), Z_ISREF(value),
         Z_COLLECTABLE(value) != 0);
    if (Z_REFCOUNTED(value)) {
        NOTE("| type %d, flags %#x, info %u, count %u ", GC_TYPE(Z_COUNTED(value)),
             GC_FLAGS(Z_COUNTED(value)), GC_INFO(Z_COUNTED(value)), Z_REFCOUNT(value));
    }
    print_line();
}

/* Filling a zval must leave its second word alone. */
#define FILL(statement)                                                                            \
    do {                                                                                           \
        zval value = {.u2 = {.extra = 77}};                                                        \
        statement;                                                                                 \
        NOTE("%s", Z_EXTRA(value) == 77 ? "" : "OVERWRITTEN ");                                    \
        describe(#statement, value);                                                               \
        ZVAL_PTR_DTOR(&value);                                                                     \
    } while (0)

static void fill_with_scalars(void) {
    zval other;
    FILL(ZVAL_UNDEF(&value));
    FILL(ZVAL_NULL(&value));
    FILL(ZVAL_TRUE(&value));
    FILL(ZVAL_FALSE(&value));
    FILL(ZVAL_BOOL(&value, 256));
    FILL(ZVAL_LONG(&value, ZEND_LONG_MIN));
    FILL(ZVAL_DOUBLE(&value, 1));
    FILL(ZVAL_PTR(&value, &other));
    FILL(ZVAL_INDIRECT(&value, &other));
}

static void fill_with_heap_values(void) {
    zend_string *text = zend_string_init(ZEND_STRL("text"), false);
    zval object;
    object_init(&object);
    FILL(ZVAL_STRING(&value, ""));
    FILL(ZVAL_STRING(&value, "a"));
    FILL(ZVAL_STRINGL(&value, "a\0b", 3));
    FILL(ZVAL_EMPTY_STRING(&value));
    FILL(ZVAL_CHAR(&value, 'a'));
    FILL(ZVAL_STR(&value, ZSTR_CHAR(200)));
    FILL(ZVAL_STR_COPY(&value, ZSTR_EMPTY_ALLOC()));
    FILL(ZVAL_INTERNED_STR(&value, ZSTR_CHAR('b')));
    FILL(ZVAL_STR_COPY(&value, text));
    FILL(ZVAL_NEW_STR(&value, text));
    FILL(ZVAL_EMPTY_ARRAY(&value));
    FILL(ZVAL_ARR(&value, zend_new_array(0)));
    FILL(ZVAL_OBJ_COPY(&value, Z_OBJ(object)));
    FILL(ZVAL_OBJ(&value, Z_OBJ(object)));
    FILL(ZVAL_RES(&value, zend_register_resource(NULL, resource_type)));
    FILL(ZVAL_NEW_EMPTY_REF(&value); ZVAL_NULL(Z_REFVAL(value)));
}

static void print_constants(void) {
    php_printf("types %d %d %d %d %d %d %d %d %d %d %d %d %d\n", IS_UNDEF, IS_NULL, IS_FALSE,
               IS_TRUE, IS_LONG, IS_DOUBLE, IS_STRING, IS_ARRAY, IS_OBJECT, IS_RESOURCE,
               IS_REFERENCE, IS_INDIRECT, IS_PTR);
    php_printf("with flags %x %x %x %x %x\n", IS_STRING_EX, IS_ARRAY_EX, IS_OBJECT_EX,
               IS_RESOURCE_EX, IS_REFERENCE_EX);
    php_printf("flags %x %x at %d\n", IS_TYPE_REFCOUNTED, IS_TYPE_COLLECTABLE, Z_TYPE_FLAGS_SHIFT);
    php_printf("header %x %x %x %x %x %x\n", GC_NOT_COLLECTABLE, GC_PROTECTED, GC_IMMUTABLE,
               GC_PERSISTENT, GC_TYPE_MASK, GC_FLAGS_MASK);
    php_printf("strings %x %x %x, arrays %x\n", IS_STR_INTERNED, IS_STR_PERSISTENT,
               IS_STR_PERMANENT, IS_ARRAY_IMMUTABLE);
    php_printf("objects %x %x %x\n", IS_OBJ_WEAKLY_REFERENCED, IS_OBJ_DESTRUCTOR_CALLED,
               IS_OBJ_FREE_CALLED);
    php_printf("tables %x %x %x %x %x %x\n", HASH_FLAG_PACKED, HASH_FLAG_UNINITIALIZED,
               HASH_FLAG_HAS_EMPTY_IND, HT_INVALID_IDX, HT_MIN_SIZE, HT_MAX_SIZE);
    php_printf("levels %d %d %d %d\n", E_ERROR, E_WARNING, E_NOTICE, E_DEPRECATED);
    php_printf("access %x %x %x %x %x %x\n", ZEND_ACC_PUBLIC, ZEND_ACC_PROTECTED, ZEND_ACC_PRIVATE,
               ZEND_ACC_PPP_MASK, ZEND_ACC_STATIC, ZEND_ACC_FINAL);
    php_printf("fetches %d %d %d %d %d\n", BP_VAR_R, BP_VAR_W, BP_VAR_RW, BP_VAR_IS, BP_VAR_UNSET);
    php_printf("limits " ZEND_LONG_FMT " " ZEND_LONG_FMT " " ZEND_ULONG_FMT "\n", ZEND_LONG_MIN,
               ZEND_LONG_MAX, ZEND_ULONG_MAX);
    NUMBER(XtOffsetOf(zend_reference, val));
    NUMBER(XtOffsetOf(zend_object, properties_table));
    NUMBER(sizeof(zend_value) + sizeof(zend_refcounted_h) + sizeof(zend_refcounted));
}

static void count(void) {
    zval a, b;
    array_init(&a);
    NUMBER(Z_ADDREF(a));
    NUMBER(Z_ADDREF_P(&a));
    NUMBER(GC_ADDREF(Z_ARR(a)));
    AFTER(Z_TRY_ADDREF(a), &a);
    AFTER(GC_TRY_ADDREF(Z_ARR(a)), &a);
    NUMBER(Z_DELREF(a));
    NUMBER(Z_DELREF_P(&a));
    NUMBER(GC_DELREF(Z_ARR(a)));
    AFTER(zval_ptr_dtor_nogc(&a), &a);
    NUMBER(GC_INFO(Z_ARR(a)));
    AFTER(zval_ptr_dtor(&a), &a);
    NUMBER(GC_INFO(Z_ARR(a)) != 0);
    AFTER(ZVAL_DUP(&b, &a), &b);
    zval_ptr_dtor(&b);
    GC_PROTECT_RECURSION(Z_ARR(a));
    NUMBER(GC_IS_RECURSIVE(Z_ARR(a)));
    GC_UNPROTECT_RECURSION(Z_ARR(a));
    NUMBER(GC_IS_RECURSIVE(Z_ARR(a)));
    zval_ptr_dtor(&a);

    ZVAL_EMPTY_ARRAY(&a);
    Z_TRY_ADDREF_P(&a);
    GC_TRY_ADDREF(Z_ARR(a));
    NUMBER(GC_REFCOUNT(Z_ARR(a)));
    NUMBER(GC_FLAGS(Z_ARR(a)));
    AFTER(ZVAL_DUP(&b, &a), &b);
    AFTER(SEPARATE_ARRAY(&a), &a);
    zval_ptr_dtor(&a);
    zval_ptr_dtor(&b);
}

static void box(void) {
    zval a, b, c, *inside = &a;
    ZVAL_STRING(&c, "text");
    AFTER(ZVAL_NEW_REF(&a, &c), &a);
    ZVAL_DEREF(inside);
    NUMBER(inside == Z_REFVAL_P(&a) && inside == &Z_REF(a)->val);
    AFTER(ZVAL_COPY_VALUE(&b, &a); zval_add_ref(&b), &b);
    zval_ptr_dtor(&b);
    AFTER(ZVAL_DUP(&b, &a), &b);
    AFTER(ZVAL_MAKE_REF(&b), &b);
    AFTER(ZVAL_REF(&c, Z_REF_P(&a)); zval_add_ref(&c), &c);
    AFTER(zend_unwrap_reference(&c), &c);
    AFTER(SEPARATE_STRING(&c), &c);
    zval_ptr_dtor(&c);
    AFTER(ZVAL_COPY_DEREF(&c, &a), &c);
    zval_ptr_dtor(&b);
    AFTER(ZVAL_UNREF(&a), &a);
    zval_ptr_dtor(&a);
    zval_ptr_dtor(&c);

    ZVAL_STRING(&a, "text");
    zend_string_hash_val(Z_STR(a));
    AFTER(SEPARATE_STRING(&a), &a);
    NUMBER(ZSTR_H(Z_STR(a)) != 0);
    zval_ptr_dtor(&a);
}

static void read_both_ways(void) {
    zval value, target;
    Z_EXTRA_P(&value) = 5;
    NUMBER(Z_NEXT(value) + Z_NEXT_P(&value));
    ZVAL_PTR(&value, &target);
    NUMBER(Z_PTR(value) == &target && Z_PTR_P(&value) == &target);
    ZVAL_INDIRECT(&value, &target);
    zval *direct = &value;
    ZVAL_DEINDIRECT(direct);
    NUMBER(Z_INDIRECT(value) == direct && Z_INDIRECT_P(&value) == &target);
    ZVAL_RES(&value, zend_register_resource(NULL, resource_type));
    NUMBER(Z_RES_HANDLE(value) == Z_RES(value)->handle);
    NUMBER(Z_RES_HANDLE_P(&value) == Z_RES_P(&value)->handle);
    zval_ptr_dtor(&value);
    object_init(&value);
    NUMBER(Z_OBJ_HT(value) == &std_object_handlers && Z_OBJCE(value) == zend_standard_class_def);
    NUMBER(Z_OBJ_HANDLE(value) == Z_OBJ_HANDLE_P(&value));
    NUMBER(Z_OBJ_HANDLER_P(&value, offset));
    NUMBER(zend_hash_num_elements(Z_OBJPROP(value)));
    zval_ptr_dtor(&value);
    ZVAL_STRINGL(&value, "a\0b", 3);
    NUMBER(Z_STRLEN(value) + strlen(Z_STRVAL(value)));
    zval_ptr_dtor(&value);
}

static void run(void) {
    fill_with_scalars();
    fill_with_heap_values();
    print_constants();
    count();
    box();
    read_both_ways();
}
