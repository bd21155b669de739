/* Inheritance, visibility from every scope, the standard handlers, and the magic methods. */
#include "statements.h"

static zend_class_entry *base_ce, *child_ce, *stranger_ce;

static PHP_METHOD(Base, __clone) { NOTE("<__clone of count %u> ", Z_REFCOUNT_P(ZEND_THIS)); }
static PHP_METHOD(Base, __destruct) { NOTE("<Base::__destruct %u> ", Z_REFCOUNT_P(ZEND_THIS)); }
static PHP_METHOD(Child, __destruct) { NOTE("<Child::__destruct> "); }
static PHP_METHOD(Base, __toString) { RETURN_STR_COPY(Z_OBJCE_P(ZEND_THIS)->name); }

/* With no scope of its own, a read from C sees what the running method sees. */
static PHP_METHOD(Base, __invoke) {
    zval scratch;
    RETURN_COPY_DEREF(
        zend_read_property(NULL, Z_OBJ_P(ZEND_THIS), ZEND_STRL("secret"), 0, &scratch));
}

ZEND_BEGIN_ARG_INFO_EX(no_parameters, 0, 0, 0)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry base_methods[] = {
    PHP_ME(Base, __clone, no_parameters, ZEND_ACC_PUBLIC)
    PHP_ME(Base, __destruct, no_parameters, ZEND_ACC_PUBLIC)
    PHP_ME(Base, __toString, no_parameters, ZEND_ACC_PUBLIC)
    PHP_ME(Base, __invoke, no_parameters, ZEND_ACC_PUBLIC)
    PHP_FE_END
};
static const zend_function_entry child_methods[] = {
    PHP_ME(Child, __destruct, no_parameters, ZEND_ACC_PUBLIC)
    PHP_FE_END
};
// clang-format on

static void declare(zend_class_entry *ce, const char *name, zend_long number, int flags) {
    zval initial;
    ZVAL_LONG(&initial, number);
    zend_declare_property(ce, name, strlen(name), &initial, flags);
}

static void setup(void) {
    zend_class_entry ce;
    start_transcript();
    INIT_CLASS_ENTRY(ce, "Base", base_methods);
    base_ce = zend_register_internal_class(&ce);
    declare(base_ce, "open", 1, ZEND_ACC_PUBLIC);
    declare(base_ce, "family", 2, ZEND_ACC_PROTECTED);
    declare(base_ce, "secret", 3, ZEND_ACC_PRIVATE);
    declare(base_ce, "shadowed", 4, ZEND_ACC_PRIVATE);
    declare(base_ce, "widened", 5, ZEND_ACC_PROTECTED);
    declare(base_ce, "common", 6, ZEND_ACC_PUBLIC | ZEND_ACC_STATIC);
    INIT_CLASS_ENTRY(ce, "Child", child_methods);
    child_ce = zend_register_internal_class_ex(&ce, base_ce);
    declare(child_ce, "own", 7, ZEND_ACC_PRIVATE);
    declare(child_ce, "shadowed", 8, ZEND_ACC_PROTECTED);
    declare(child_ce, "widened", 9, ZEND_ACC_PUBLIC);
    declare(child_ce, "open", 10, ZEND_ACC_PUBLIC);
    INIT_CLASS_ENTRY_EX(ce, "Strangers", 8, NULL);
    stranger_ce = zend_register_internal_class_ex(&ce, NULL);
    smart_str_free(&transcript); /* PHP wants a return type on __toString. */
}

static void note_properties(zval *object) {
    zval array;
    ZVAL_COPY(&array, object);
    convert_to_array(&array);
    note_value(&array, 1);
    zval_ptr_dtor(&array);
}

static void read_write_and_unset(zend_class_entry *ce, zend_class_entry *scope, const char *name) {
    zval object, value, scratch;
    size_t length = strlen(name);
    object_init_ex(&object, ce);
    ZVAL_LONG(&value, 99);
    NOTE("%s->%s from %s: ", ZSTR_VAL(ce->name), name, scope ? ZSTR_VAL(scope->name) : "outside");
    note_value(zend_read_property(scope, Z_OBJ(object), name, length, true, &scratch), 0);
    note_value(zend_read_property(scope, Z_OBJ(object), name, length, false, &scratch), 0);
    end_line();
    zend_update_property(scope, Z_OBJ(object), name, length, &value);
    note_properties(&object);
    end_line();
    zend_unset_property(scope, Z_OBJ(object), name, length);
    end_line();
    note_value(zend_read_property(scope, Z_OBJ(object), name, length, false, &scratch), 0);
    end_line();
    zend_update_property(scope, Z_OBJ(object), name, length, &value);
    note_value(&object, 1);
    zval_ptr_dtor(&object);
    end_line();
}

static void ask_handlers(zend_class_entry *ce, const char *name) {
    static const int fetches[] = {BP_VAR_W, BP_VAR_RW, BP_VAR_R};
    zend_string *key = zend_string_init(name, strlen(name), false);
    for (size_t i = 0; i < COUNT(fetches); i++) {
        zval value;
        object_init_ex(&value, ce);
        zend_object *object = Z_OBJ(value);
        const zend_object_handlers *handlers = object->handlers;
        NOTE("%s %d: ", name, fetches[i]);
        NOTE("%d", handlers->has_property(object, key, ZEND_PROPERTY_ISSET, NULL));
        zval *slot = handlers->get_property_ptr_ptr(object, key, fetches[i], NULL);
        if (!EG(exception)) {
            note_value(slot, 0);
            ZVAL_LONG(slot, 0);
            NOTE("%d", handlers->has_property(object, key, ZEND_PROPERTY_NOT_EMPTY, NULL));
            NOTE("%d", handlers->has_property(object, key, ZEND_PROPERTY_ISSET, NULL));
            ZVAL_NULL(slot);
            NOTE("%d", handlers->has_property(object, key, ZEND_PROPERTY_ISSET, NULL));
            NOTE("%d ", handlers->has_property(object, key, ZEND_PROPERTY_EXISTS, NULL));
            handlers->unset_property(object, key, NULL);
            NOTE("%d ", handlers->has_property(object, key, ZEND_PROPERTY_EXISTS, NULL));
        }
        zval_ptr_dtor(&value);
        end_line();
    }
    zend_string_release(key);
}

static void try_every_access(void) {
    static const char *const names[] = {"open",   "family", "secret",  "shadowed", "widened",
                                        "common", "own",    "missing", "5",        ""};
    zend_class_entry *classes[] = {base_ce, child_ce, zend_standard_class_def};
    zend_class_entry *scopes[] = {NULL, base_ce, child_ce, stranger_ce};
    for (size_t i = 0; i < COUNT(names); i++) {
        for (size_t j = 0; j < COUNT(classes); j++) {
            for (size_t k = 0; k < COUNT(scopes); k++) {
                read_write_and_unset(classes[j], scopes[k], names[i]);
            }
            ask_handlers(classes[j], names[i]);
        }
        print_digest(names[i]);
    }
}

static void describe_classes(void) {
    TEXT(ZSTR_VAL(stranger_ce->name));
    NUMBER(ZSTR_IS_INTERNED(child_ce->name) != 0);
    NUMBER(child_ce->parent == base_ce && !base_ce->parent && !base_ce->create_object);
    NUMBER(instanceof_function(child_ce, base_ce));
    NUMBER(instanceof_function(base_ce, child_ce));
    NUMBER(instanceof_function(zend_ce_argument_count_error, zend_ce_type_error));
    NUMBER(instanceof_function(zend_ce_value_error, zend_ce_exception));
    NUMBER(instanceof_function(zend_ce_division_by_zero_error, zend_ce_arithmetic_error));
    NUMBER(zend_check_protected(base_ce, child_ce) + zend_check_protected(child_ce, base_ce));
    NUMBER(zend_check_protected(base_ce, stranger_ce) + zend_check_protected(base_ce, NULL));
    NUMBER(child_ce->default_properties_count);
    zend_string *name = zend_string_init(ZEND_STRL("\\cHILD"), false);
    NUMBER(zend_lookup_class(name) == child_ce);
    NUMBER(zend_lookup_class(ZSTR_CHAR('x')) == NULL);
    zend_string_release(name);
}

static void use_magic_methods(void) {
    zval child, copy, value, result;
    object_init_ex(&child, child_ce);
    AFTER(call_user_function(NULL, NULL, &child, &result, 0, NULL), &result);
    OWNED_STRING(zval_get_string(&child));
    add_property_bool(&child, "open", true);
    add_property_double(&child, "widened", 1.5);
    add_property_null(&child, "dynamic");
    ZVAL_STRING(&value, "shared");
    add_property_zval_ex(&child, "other name", 5, &value);
    zval_ptr_dtor(&value);
    ZVAL_OBJ(&copy, Z_OBJ_HANDLER(child, clone_obj)(Z_OBJ(child)));
    print_line();
    php_debug_zval_dump(&copy, 1);
    NUMBER(zend_compare(&child, &copy));
    NUMBER(zend_array_count(Z_OBJPROP(copy)));
    zend_unset_property(NULL, Z_OBJ(copy), ZEND_STRL("open"));
    NUMBER(zend_array_count(Z_OBJPROP(copy)));
    NUMBER(zend_hash_num_elements(Z_OBJPROP(copy)));
    NUMBER(zend_compare(&child, &copy));
    OBJ_RELEASE(Z_OBJ(copy));
    zval_ptr_dtor(&child);
    print_line();
}

static void run(void) {
    describe_classes();
    use_magic_methods();
    try_every_access();
}
