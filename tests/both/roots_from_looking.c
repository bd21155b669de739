/* Which values enter the root buffer when they are only compared, dumped or converted. */
#include "transcript.h"

static zend_class_entry *slotted_ce;
static zend_object_handlers own_compare_handlers;

static int always_equal(zval *left, zval *right) {
    (void)left, (void)right;
    return 0;
}

static void setup(void) {
    zend_class_entry ce;
    INIT_CLASS_ENTRY(ce, "Slotted", NULL);
    slotted_ce = zend_register_internal_class(&ce);
    zend_declare_property_null(slotted_ce, ZEND_STRL("inner"), ZEND_ACC_PUBLIC);
    own_compare_handlers = std_object_handlers;
    own_compare_handlers.compare = always_equal;
    start_transcript();
}

static void make_number(zval *value) { ZVAL_LONG(value, 1); }

static void make_list(zval *value) {
    array_init(value);
    add_next_index_long(value, 1);
}

static void make_nested_list(zval *value) {
    zval inner;
    make_list(&inner);
    array_init(value);
    add_next_index_zval(value, &inner);
    add_next_index_null(value);
}

static void make_object_of(zval *value, zend_class_entry *ce) {
    zval inner;
    make_list(&inner);
    object_init_ex(value, ce);
    add_property_zval(value, "inner", &inner);
    zval_ptr_dtor_nogc(&inner);
}

static void make_plain(zval *value) { make_object_of(value, zend_standard_class_def); }
static void make_slotted(zval *value) { make_object_of(value, slotted_ce); }

static void make_custom(zval *value) {
    make_slotted(value);
    Z_OBJ_P(value)->handlers = &own_compare_handlers;
}

static const struct {
    const char *name;
    void (*make)(zval *value);
} kinds[] = {{"number", make_number}, {"list", make_list},       {"nested", make_nested_list},
             {"plain", make_plain},   {"slotted", make_slotted}, {"custom", make_custom}};

static void print_roots(const char *label) {
    zend_gc_status status;
    zend_gc_get_status(&status);
    php_printf("%s %u  ", label, status.num_roots);
    gc_collect_cycles();
}

static void compare_with_each(zval *left) {
    zend_compare(left, left);
    print_roots("itself");
    for (size_t i = 0; i < COUNT(kinds); i++) {
        zval right;
        kinds[i].make(&right);
        zend_is_identical(left, &right);
        print_roots("| ===");
        zend_compare(left, &right);
        print_roots(kinds[i].name);
        zval_ptr_dtor(&right);
    }
    php_printf("\n");
}

static void convert_copy(const char *label, const zval *value, void (*convert)(zval *value)) {
    zval copy;
    ZVAL_COPY(&copy, value);
    convert(&copy);
    print_roots(label);
    zval_ptr_dtor_nogc(&copy);
}

static void look_at(zval *value) {
    php_var_dump(value, 1);
    print_roots("var_dump");
    php_debug_zval_dump(value, 1);
    print_roots("debug_zval_dump");
    zend_print_zval_r(value, 0);
    print_roots("print_r");
    convert_copy("null", value, convert_to_null);
    convert_copy("bool", value, convert_to_boolean);
    convert_copy("int", value, convert_to_long);
    convert_copy("float", value, convert_to_double);
    convert_copy("array", value, convert_to_array);
    convert_copy("object", value, convert_to_object);
    php_printf("\n");
}

static void run(void) {
    for (size_t i = 0; i < COUNT(kinds); i++) {
        zval value;
        php_printf("-- %s\n", kinds[i].name);
        kinds[i].make(&value);
        compare_with_each(&value);
        look_at(&value);
        zval_ptr_dtor(&value);
    }
    smart_str_free(&transcript);
}
