/* Ownership and meddling callbacks. tests/both/operand_kinds.c compares the results with PHP's. */
#include "fixture.h"

#include <math.h>

static zval victim;

static void release_victim(void *context, int level, const char *message, size_t length) {
    zval old = victim;
    (void)context;
    (void)level;
    php_printf("%.*s;", (int)length, message);
    ZVAL_NULL(&victim);
    zval_ptr_dtor(&old);
}

static void throw_instead(void *context, int level, const char *message, size_t length) {
    (void)context;
    (void)level;
    zend_value_error("%.*s", (int)length, message);
}

static void on_diagnostic(void (*report)(void *, int, const char *, size_t)) {
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){report, NULL});
}

START_TEST(appending_to_the_only_owner_does_not_copy_the_string) {
    zval text;
    zval digit;
    ZVAL_STR(&text, zend_strpprintf(0, "%1000000s", ""));
    ZVAL_LONG(&digit, 7);
    zend_string_hash_val(Z_STR(text));
    size_t before = zend_memory_usage(false);
    concat_function(&text, &text, &digit);
    ck_assert_uint_lt(zend_memory_peak_usage(false), before + 1900000);
    ck_assert_str_eq(Z_STRVAL(text) + 999999, " 7");
    ck_assert_uint_eq(ZSTR_H(Z_STR(text)), 0);
    zval_ptr_dtor(&text);
}
END_TEST

START_TEST(a_string_can_be_appended_to_itself_as_it_moves) {
    zval text;
    ZVAL_STRING(&text, "ab");
    for (int i = 0; i < 12; i++) {
        concat_function(&text, &text, &text);
    }
    ck_assert_uint_eq(Z_STRLEN(text), 8192);
    ck_assert_uint_eq(strspn(Z_STRVAL(text), "ab"), 8192);
    zval_ptr_dtor(&text);
}
END_TEST

START_TEST(appending_to_a_persistent_string_makes_an_ordinary_one) {
    zval text;
    ZVAL_STR(&text, zend_string_init(ZEND_STRL("ab"), true));
    concat_function(&text, &text, &text);
    ck_assert_str_eq(Z_STRVAL(text), "abab");
    ck_assert(!(GC_FLAGS(Z_STR(text)) & GC_PERSISTENT));
    zval_ptr_dtor(&text);
}
END_TEST

static void double_the_victim(void) { concat_function(&victim, &victim, &victim); }

START_TEST(a_string_that_cannot_grow_stays_whole) {
    ZVAL_STR(&victim, zend_strpprintf(0, "%100000s", "end"));
    mzv_fail_allocation(1);
    ck_assert(bails_out(double_the_victim));
    ck_assert_str_ne(take_diagnostics(), "");
    ck_assert_str_eq(Z_STRVAL(victim) + Z_STRLEN(victim) - 3, "end");
    zval_ptr_dtor(&victim);
}
END_TEST

START_TEST(an_array_can_be_united_with_its_own_element) {
    zval array;
    zval inner;
    array_init(&inner);
    for (int i = 0; i < 100; i++) {
        add_next_index_long(&inner, i);
    }
    array_init(&array);
    add_next_index_zval(&array, &inner);
    add_function(&array, &array, zend_hash_index_find(Z_ARRVAL(array), 0));
    ck_assert_uint_eq(zend_hash_num_elements(Z_ARRVAL(array)), 100);
    zval_ptr_dtor(&array);
}
END_TEST

START_TEST(a_warning_may_free_the_operand_that_it_is_about) {
    zval result;
    zval two;
    ZVAL_LONG(&two, 2);
    on_diagnostic(release_victim);
    ZVAL_STRING(&victim, "7.5 apples");
    ZVAL_MAKE_REF(&victim);
    ck_assert_int_eq(mod_function(&result, &victim, &two), SUCCESS);
    ck_assert_int_eq(Z_LVAL(result), 1);
    ck_assert_str_eq(take_output(), "A non-numeric value encountered;Implicit conversion from "
                                    "float-string \"7.5 apples\" to int loses precision;");
}
END_TEST

START_TEST(a_warning_about_the_right_side_may_free_the_left) {
    zval array;
    ZVAL_EMPTY_ARRAY(&array);
    on_diagnostic(release_victim);
    ZVAL_STRING(&victim, "an ");
    concat_function(&victim, &victim, &array);
    ck_assert_str_eq(Z_STRVAL(victim), "an Array");
    zval_ptr_dtor(&victim);
}
END_TEST

START_TEST(a_deprecation_may_free_the_reference_that_is_incremented) {
    on_diagnostic(release_victim);
    ZVAL_STRING(&victim, "Az");
    ZVAL_MAKE_REF(&victim);
    ck_assert_int_eq(increment_function(&victim), SUCCESS);
    ck_assert_str_eq(Z_STRVAL(victim), "Ba");
    zval_ptr_dtor(&victim);
}
END_TEST

START_TEST(a_diagnostic_that_throws_leaves_the_left_side_as_it_was) {
    zval text;
    zval other;
    on_diagnostic(throw_instead);
    ZVAL_STRING(&text, "3 apples");
    ZVAL_EMPTY_ARRAY(&other);
    ck_assert_int_eq(mul_function(&text, &text, &text), FAILURE);
    ck_assert_str_eq(take_exception(), "ValueError: A non-numeric value encountered");
    ck_assert_int_eq(concat_function(&text, &text, &other), FAILURE);
    ck_assert_str_eq(take_exception(), "ValueError: Array to string conversion");
    ck_assert_ptr_null(zval_try_get_string(&other));
    ck_assert_str_ne(take_exception(), "");
    ck_assert_int_eq(increment_function(&text), FAILURE);
    ck_assert_str_ne(take_exception(), "");
    ck_assert_str_eq(Z_STRVAL(text), "3 apples");
    ZVAL_DOUBLE(&other, 0.5);
    ck_assert_int_eq(bitwise_not_function(&other, &other), FAILURE);
    ck_assert_str_ne(take_exception(), "");
    ck_assert(Z_DVAL(other) == 0.5);
    zval_ptr_dtor(&text);
}
END_TEST

START_TEST(nothing_is_stored_in_an_array_that_a_diagnostic_freed) {
    zval key;
    zval element;
    on_diagnostic(release_victim);
    array_init(&victim);
    add_next_index_string(&victim, "dies with it");
    ZVAL_DOUBLE(&key, NAN);
    ZVAL_COPY_VALUE(&element, zend_hash_index_find(Z_ARRVAL(victim), 0));
    ck_assert_int_eq(array_set_zval_key(Z_ARRVAL(victim), &key, &element), FAILURE);
    ck_assert_int_eq(Z_TYPE(victim), IS_NULL);
}
END_TEST

START_TEST(an_element_can_be_stored_again_in_its_own_growing_array) {
    zval array;
    zval key;
    array_init(&array);
    add_next_index_string(&array, "first");
    for (int i = 0; i < 100; i++) {
        ZVAL_LONG(&key, i);
        array_set_zval_key(Z_ARRVAL(array), &key, zend_hash_index_find(Z_ARRVAL(array), 0));
    }
    ck_assert_uint_eq(Z_REFCOUNT_P(zend_hash_index_find(Z_ARRVAL(array), 99)), 100);
    zval_ptr_dtor(&array);
}
END_TEST

START_TEST(converting_a_reference_leaves_its_other_holder_alone) {
    zval first;
    zval second;
    array_init(&first);
    add_assoc_long(&first, "x", 1);
    ZVAL_MAKE_REF(&first);
    ZVAL_COPY(&second, &first);
    convert_to_array(&second);
    convert_to_object(&second);
    ck_assert_ptr_eq(Z_OBJ(second)->properties, Z_ARRVAL_P(Z_REFVAL(first)));
    add_property_long(&second, "y", 2);
    ck_assert_uint_eq(zend_hash_num_elements(Z_ARRVAL_P(Z_REFVAL(first))), 1);
    ZVAL_MAKE_REF(&second);
    convert_to_object(&second);
    ck_assert_int_eq(Z_TYPE(second), IS_OBJECT);
    zval_ptr_dtor(&first);
    zval_ptr_dtor(&second);
}
END_TEST

static zend_result cast_wrongly(zend_object *object, zval *result, int type) {
    (void)object;
    (void)type;
    array_init(result);
    return SUCCESS;
}

START_TEST(a_cast_handler_that_answers_with_the_wrong_type_counts_as_refusing) {
    zend_object_handlers handlers = std_object_handlers;
    zval object;
    zval result;
    handlers.cast_object = cast_wrongly;
    object_init(&object);
    Z_OBJ(object)->handlers = &handlers;
    ck_assert_int_eq(zval_get_long(&object), 1);
    ck_assert_ptr_null(zval_try_get_string(&object));
    ck_assert_str_eq(take_exception(),
                     "Error: Object of class stdClass could not be converted to string");
    ck_assert_int_eq(sub_function(&result, &object, &object), FAILURE);
    ck_assert_str_eq(take_exception(), "TypeError: Unsupported operand types: stdClass - stdClass");
    zval_ptr_dtor(&object);
}
END_TEST

SUITE(appending_to_the_only_owner_does_not_copy_the_string,
      a_string_can_be_appended_to_itself_as_it_moves,
      appending_to_a_persistent_string_makes_an_ordinary_one, a_string_that_cannot_grow_stays_whole,
      an_array_can_be_united_with_its_own_element, a_warning_may_free_the_operand_that_it_is_about,
      a_warning_about_the_right_side_may_free_the_left,
      a_deprecation_may_free_the_reference_that_is_incremented,
      a_diagnostic_that_throws_leaves_the_left_side_as_it_was,
      nothing_is_stored_in_an_array_that_a_diagnostic_freed,
      an_element_can_be_stored_again_in_its_own_growing_array,
      converting_a_reference_leaves_its_other_holder_alone,
      a_cast_handler_that_answers_with_the_wrong_type_counts_as_refusing)
