/* Classes, properties and the object store, as an interpreter uses them. */
#include "shorthand.h"

static zval variable;

static zend_string *key(const char *bytes, size_t length) {
    return zend_string_init_interned(bytes, length, true);
}

static void declare(zend_class_entry *ce, const char *name, zval initial, int flags) {
    zend_declare_property(ce, name, strlen(name), &initial, flags);
}

static const char *read_from(zend_class_entry *scope, zval object, const char *name) {
    zval scratch;
    return text_of(*zend_read_property(scope, Z_OBJ(object), name, strlen(name), false, &scratch));
}

START_TEST(a_user_class_and_its_parent_each_have_their_own_private_property) {
    zend_class_entry *parent = define_class("Base", NULL);
    declare(parent, "x", string("parent's"), ZEND_ACC_PRIVATE);
    zend_class_entry *child = define_class("Child", parent);
    child->ce_flags |= MZV_ACC_USER_CLASS;
    declare(child, "x", string("child's"), ZEND_ACC_PRIVATE);
    zval object = instance(child);
    ck_assert_str_eq(read_from(parent, object, "x"), "'parent's'");
    ck_assert_str_eq(read_from(child, object, "x"), "'child's'");
    RELEASE(object);
}
END_TEST

START_TEST(a_declaration_leads_to_its_slot_and_back) {
    zend_class_entry *ce = define_class("Point", NULL);
    declare(ce, "x", integer(1), ZEND_ACC_PROTECTED);
    declare(ce, "y", integer(2), 0);
    zval object = instance(ce);
    zend_property_info *info = zend_get_property_info(ce, ZSTR_CHAR('y'), false);
    ck_assert_uint_eq(OBJ_PROP_TO_NUM(info->offset), 1);
    ck_assert_ptr_eq(OBJ_PROP(Z_OBJ(object), info->offset), OBJ_PROP_NUM(Z_OBJ(object), 1));
    ck_assert_ptr_eq(zend_get_property_info_for_slot(Z_OBJ(object), OBJ_PROP_NUM(Z_OBJ(object), 1)),
                     info);
    ck_assert_ptr_eq(zend_get_property_info(ce, ZSTR_CHAR('x'), true), ZEND_WRONG_PROPERTY_INFO);
    ck_assert_ptr_null(zend_get_property_info(ce, ZSTR_CHAR('z'), false));
    RELEASE(object);
}
END_TEST

START_TEST(a_loop_over_properties_can_ask_which_keys_it_may_see) {
    zend_class_entry *ce = define_class("Box", NULL);
    declare(ce, "x", integer(1), ZEND_ACC_PRIVATE);
    zend_object *object = zend_objects_new(ce);
    ck_assert_int_eq(zend_check_property_access(object, key(ZEND_STRL("\0Box\0x")), false),
                     FAILURE);
    ck_assert_int_eq(zend_check_property_access(object, key(ZEND_STRL("\0Box\0y")), false),
                     FAILURE);
    ck_assert_int_eq(zend_check_property_access(object, key(ZEND_STRL("\0odd")), true), SUCCESS);
    ck_assert_int_eq(zend_check_property_access(object, ZSTR_CHAR('y'), true), SUCCESS);
    EG(fake_scope) = ce;
    ck_assert_int_eq(zend_check_property_access(object, key(ZEND_STRL("\0Box\0x")), false),
                     SUCCESS);
    EG(fake_scope) = NULL;
    zend_object_release(object);
}
END_TEST

START_TEST(a_mangled_name_splits_and_cannot_be_forged) {
    const char *class_name, *name;
    zval object = instance(zend_standard_class_def), value = integer(1);
    ck_assert_int_eq(
        zend_unmangle_property_name_ex(key(ZEND_STRL("\0*\0x")), &class_name, &name, NULL),
        SUCCESS);
    ck_assert(strcmp(class_name, "*") == 0 && strcmp(name, "x") == 0);
    ck_assert_int_eq(
        zend_unmangle_property_name_ex(key(ZEND_STRL("\0odd")), &class_name, &name, NULL), FAILURE);
    ASSERT_REPORTED("Notice: Corrupt member variable name\n");
    add_property_zval_ex(&object, ZEND_STRL("\0*\0x"), &value);
    ASSERT_THROWN("Error: Cannot access property starting with \"\\0\"");
    RELEASE(object);
}
END_TEST

START_TEST(flags_decide_whether_a_property_may_be_added_and_are_inherited) {
    zend_class_entry *closed = define_class("Closed", NULL);
    closed->ce_flags |= ZEND_ACC_NO_DYNAMIC_PROPERTIES | ZEND_ACC_ANON_CLASS;
    zval object = instance(define_class("Heir", closed));
    add_property_null(&object, "extra");
    ASSERT_THROWN("Error: Cannot create dynamic property Heir::$extra");
    ck_assert(!(Z_OBJCE(object)->ce_flags & ZEND_ACC_ANON_CLASS));
    RELEASE(object);
}
END_TEST

START_TEST(a_typed_property_cannot_be_read_before_it_has_a_value) {
    zend_class_entry *ce = define_class("Point", NULL);
    declare(ce, "x", (zval){0}, ZEND_ACC_PUBLIC);
    zend_get_property_info(ce, ZSTR_CHAR('x'), false)->mzv_type_name = key(ZEND_STRL("int"));
    zval object = instance(ce);
    ck_assert_ptr_null(
        zend_std_get_property_ptr_ptr(Z_OBJ(object), ZSTR_CHAR('x'), BP_VAR_RW, NULL));
    ASSERT_THROWN("Error: Typed property Point::$x must not be accessed before initialization");
    ck_assert(!zend_std_has_property(Z_OBJ(object), ZSTR_CHAR('x'), ZEND_PROPERTY_EXISTS, NULL));
    RELEASE(object);
}
END_TEST

static void drop_the_variable(void *context, int level, const char *message, size_t length) {
    (void)context, (void)level, (void)message, (void)length;
    unset(&variable);
}

START_TEST(a_diagnostic_may_free_the_object_that_is_being_written) {
    zend_class_entry *ce = define_class("Strict", NULL);
    ce->ce_flags &= ~ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES;
    declare(ce, "common", integer(0), ZEND_ACC_PUBLIC | ZEND_ACC_STATIC);
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){drop_the_variable, NULL});
    variable = instance(ce);
    add_property_string(&variable, "common", "value");
    variable = instance(ce);
    add_property_string(&variable, "extra", "value");
    ASSERT_THROWN("Error: Cannot create dynamic property Strict::$extra");
}
END_TEST

START_TEST(a_write_leaves_another_owner_of_the_property_table_alone) {
    zend_class_entry *ce = define_class("Point", NULL);
    declare(ce, "x", integer(1), ZEND_ACC_PUBLIC);
    zval object = instance(ce), before, after;
    add_property_long(&object, "y", 2);
    ZVAL_ARR(&before, zend_proptable_to_symtable(Z_OBJPROP(object), false));
    add_property_long(&object, "y", 3);
    ZVAL_ARR(&after, zend_proptable_to_symtable(Z_OBJPROP(object), true));
    ASSERT_GIVES(before, "[x: 1, y: 2]");
    ASSERT_GIVES(after, "[x: 1, y: 3]");
    RELEASE(object);
}
END_TEST

START_TEST(a_clone_of_a_plain_object_shares_its_table_until_a_write) {
    zval object = instance(zend_standard_class_def), copy;
    add_property_long(&object, "x", 1);
    ZVAL_OBJ(&copy, zend_objects_clone_obj(Z_OBJ(object)));
    ck_assert_ptr_eq(Z_OBJPROP(copy), Z_OBJPROP_P(&object));
    add_property_long(&copy, "x", 2);
    ck_assert_str_eq(read_from(NULL, object, "x"), "1");
    RELEASE(object, copy);
}
END_TEST

static PHP_FUNCTION(return_a_number) { RETURN_LONG(1); }

START_TEST(a_string_conversion_must_return_a_string) {
    zval object = instance(class_with("__toString", ZEND_FN(return_a_number)));
    ck_assert_ptr_null(zval_try_get_string(&object));
    ASSERT_THROWN("Error: Method Sample::__toString() must return a string value");
    RELEASE(object);
}
END_TEST

static PHP_METHOD(Sample, say) { php_printf("%u ", Z_OBJ_HANDLE_P(ZEND_THIS)); }

static void say_handle(void *prefix, zend_object *object) {
    php_printf("%s%u ", (char *)prefix, object->handle);
}

START_TEST(live_objects_are_visited_and_destructed_by_handle_and_only_once) {
    zend_class_entry *ce = class_with("__destruct", ZEND_MN(Sample_say));
    zval first = instance(ce), freed = instance(zend_standard_class_def), last = instance(ce);
    RELEASE(freed);
    mzv_each_object(say_handle, "#");
    mzv_call_all_destructors();
    zval skipped = instance(ce);
    mzv_skip_all_destructors();
    RELEASE(last, first, skipped);
    ASSERT_PRINTED("#1 #3 1 3 ");
}
END_TEST

START_TEST(a_list_of_functions_with_a_taken_name_registers_none) {
    ZEND_BEGIN_ARG_INFO_EX(nothing, 0, 0, 0)
    ZEND_END_ARG_INFO()
    static const zend_function_entry functions[] = {
        PHP_FE(return_a_number, nothing)
            ZEND_FENTRY(RETURN_A_NUMBER, ZEND_MN(Sample_say), nothing, 0) PHP_FE_END
    };
    ck_assert_int_eq(zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT), FAILURE);
    ASSERT_REPORTED("Warning: Function registration failed - duplicate name - RETURN_A_NUMBER\n");
    ck_assert_ptr_null(mzv_find_function(ZEND_STRL("return_a_number")));
    ck_assert_ptr_null(define(NULL, "CUFP", ZEND_FN(return_a_number)));
}
END_TEST

static PHP_FUNCTION(make_and_drop) { RELEASE(instance(Z_OBJCE_P(ZEND_THIS))); }

START_TEST(only_the_class_that_declared_a_private_destructor_may_run_it) {
    zend_class_entry *parent = class_with("drop_as_parent", ZEND_FN(make_and_drop));
    define(parent, "__destruct", ZEND_MN(Sample_say))->common.fn_flags = ZEND_ACC_PRIVATE;
    zend_class_entry *child = define_class("Child", parent);
    define(child, "drop_as_child", ZEND_FN(make_and_drop));
    zval object = instance(child);
    call_method(object, "drop_as_parent");
    ASSERT_PRINTED("2 ");
    call_method(object, "drop_as_child");
    ASSERT_THROWN("Error: Call to private Child::__destruct() from scope Child");
    mzv_skip_all_destructors();
    RELEASE(object);
}
END_TEST

SUITE(only_the_class_that_declared_a_private_destructor_may_run_it,
      a_user_class_and_its_parent_each_have_their_own_private_property,
      a_declaration_leads_to_its_slot_and_back,
      a_loop_over_properties_can_ask_which_keys_it_may_see,
      a_mangled_name_splits_and_cannot_be_forged,
      flags_decide_whether_a_property_may_be_added_and_are_inherited,
      a_typed_property_cannot_be_read_before_it_has_a_value,
      a_diagnostic_may_free_the_object_that_is_being_written,
      a_write_leaves_another_owner_of_the_property_table_alone,
      a_clone_of_a_plain_object_shares_its_table_until_a_write,
      a_string_conversion_must_return_a_string,
      live_objects_are_visited_and_destructed_by_handle_and_only_once,
      a_list_of_functions_with_a_taken_name_registers_none)
