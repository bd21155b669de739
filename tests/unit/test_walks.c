/* Comparing and dumping nested values: the limit, small stacks, bailouts and meddling callbacks. */
#include "fixture.h"

#include <pthread.h>

static zval left;
static zval right;
static zend_object_handlers handlers;

static void release_both(void) {
    zval old[] = {left, right};
    ZVAL_NULL(&left);
    ZVAL_NULL(&right);
    zval_ptr_dtor(&old[0]);
    zval_ptr_dtor(&old[1]);
}

/* `$value = [$value]` */
static void wrap_in_array(zval *value) {
    zval outer;
    array_init(&outer);
    add_next_index_zval(&outer, value);
    ZVAL_COPY_VALUE(value, &outer);
}

/* `$value = (object) ['inner' => $value]` */
static void wrap_in_object(zval *value) {
    zval outer;
    object_init(&outer);
    add_property_zval(&outer, "inner", value);
    zval_ptr_dtor(value);
    ZVAL_COPY_VALUE(value, &outer);
}

static void wrap_with_handlers(zval *value) {
    wrap_in_object(value);
    Z_OBJ_P(value)->handlers = &handlers;
}

static void wrap_both(void (*wrap)(zval *value), int times) {
    for (int i = 0; i < times; i++) {
        wrap(&left);
        wrap(&right);
    }
}

static void start_with(zend_long first, zend_long second) {
    handlers = std_object_handlers;
    ZVAL_LONG(&left, first);
    ZVAL_LONG(&right, second);
}

static void count_lines(void *lines, const char *bytes, size_t length) {
    for (const char *end = bytes + length; (bytes = memchr(bytes, '\n', end - bytes)); bytes++) {
        ++*(int *)lines;
    }
}

static void *run_in_own_engine(void *test) {
    ck_assert_int_eq(mzv_startup(), SUCCESS);
    (*(void (**)(void))test)();
    release_both();
    ck_assert_uint_eq(mzv_shutdown(), 0);
    return NULL;
}

static void run_on_a_small_stack(void (*test)(void)) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 * 1024);
    ck_assert_int_eq(pthread_create(&thread, &attributes, run_in_own_engine, &test), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static void expect_the_limit(void) {
    ck_assert_str_eq(take_exception(), "Error: Maximum nesting level of 4096 reached");
}

static void compare_at_the_limit(void) {
    start_with(1, 2);
    wrap_both(wrap_in_array, MZV_NESTING_LIMIT / 2);
    wrap_both(wrap_in_object, MZV_NESTING_LIMIT / 2);
    ck_assert_int_eq(zend_compare(&left, &right), -1);
    ck_assert_str_eq(take_exception(), "");
    wrap_both(wrap_in_array, 1);
    ck_assert_int_eq(zend_compare(&left, &right), ZEND_UNCOMPARABLE);
    expect_the_limit();
    release_both();

    start_with(1, 1);
    wrap_both(wrap_in_array, MZV_NESTING_LIMIT);
    ck_assert(zend_is_identical(&left, &right));
    wrap_both(wrap_in_array, 1);
    ck_assert(!zend_is_identical(&left, &right));
    expect_the_limit();
}

START_TEST(a_comparison_reaches_the_limit_on_a_small_stack_and_throws_past_it) {
    run_on_a_small_stack(compare_at_the_limit);
}
END_TEST

/* The indentation starts far to the left, which keeps the text small. */
static void dump_at_the_limit(void) {
    int lines = 0;
    mzv_set_output_handler((mzv_output_handler){count_lines, &lines});
    start_with(1, 1);
    wrap_both(wrap_in_array, MZV_NESTING_LIMIT);
    php_var_dump(&left, -8000);
    ck_assert_int_eq(lines, 3 * MZV_NESTING_LIMIT + 1);
    ck_assert_str_eq(take_exception(), "");
    wrap_both(wrap_in_object, 1);
    php_debug_zval_dump(&left, -8000);
    expect_the_limit();
    zend_print_zval_r(&left, -32000);
    expect_the_limit();
}

START_TEST(a_dump_reaches_the_limit_on_a_small_stack_and_throws_past_it) {
    run_on_a_small_stack(dump_at_the_limit);
}
END_TEST

static int compare_like_the_standard(zval *first, zval *second) {
    return zend_std_compare_objects(first, second);
}

static void compare_through_handlers(void) {
    start_with(1, 2);
    handlers.compare = compare_like_the_standard;
    wrap_both(wrap_with_handlers, 20);
    ck_assert_int_eq(zend_compare(&left, &right), -1);
    wrap_both(wrap_with_handlers, MZV_NESTING_LIMIT);
    ck_assert_int_eq(zend_compare(&left, &right), ZEND_UNCOMPARABLE);
    ck_assert_ptr_nonnull(strstr(take_exception(), "Error: Maximum "));
}

START_TEST(handlers_that_recurse_throw_before_the_stack_ends) {
    run_on_a_small_stack(compare_through_handlers);
}
END_TEST

START_TEST(identity_and_print_r_buffer_no_root) {
    zend_gc_status status;
    without_stress();
    start_with(1, 1);
    wrap_both(wrap_in_object, 1);
    wrap_both(wrap_in_array, 1);
    gc_collect_cycles();
    ck_assert(!zend_is_identical(&left, &right));
    zend_print_zval_r(&left, 0);
    zend_gc_get_status(&status);
    ck_assert_uint_eq(status.num_roots, 0);
    release_both();
}
END_TEST

static void compare_and_dump(void) {
    ck_assert_int_eq(zend_compare(&left, &right), 0);
    zend_string_release(zend_print_zval_r_to_str(&left, 0));
}

START_TEST(a_bailout_at_any_point_leaves_no_mark_and_no_count) {
    start_with(1, 1);
    wrap_both(wrap_in_object, 3);
    wrap_both(wrap_in_array, 3);
    size_t nth = 1;
    for (mzv_fail_allocation(nth); bails_out(compare_and_dump); mzv_fail_allocation(++nth)) {
        ck_assert_str_ne(take_diagnostics(), "");
    }
    mzv_fail_allocation(0);
    ck_assert_uint_gt(nth, 12);
    zend_print_zval_r(&left, 0);
    ck_assert_ptr_null(strstr(take_output(), "RECURSION"));
    release_both();
}
END_TEST

static zend_result cast_and_release(zend_object *object, zval *result, int type) {
    (void)object;
    (void)type;
    release_both();
    ZVAL_STRING(result, "text");
    return SUCCESS;
}

START_TEST(a_cast_may_free_both_sides_of_a_comparison) {
    start_with(1, 1);
    handlers.cast_object = cast_and_release;
    wrap_with_handlers(&left);
    ZVAL_STRING(&right, "text");
    wrap_both(wrap_in_array, 2);
    add_next_index_string(&left, "b");
    add_next_index_string(&right, "a");
    ck_assert_int_eq(zend_compare(&left, &right), 1);
    ck_assert_int_eq(Z_TYPE(left), IS_NULL);
}
END_TEST

static HashTable *grow_and_release(zend_object *object, int *is_temporary) {
    SEPARATE_ARRAY(&left);
    for (int i = 0; i < 100; i++) {
        add_next_index_null(&left);
    }
    release_both();
    *is_temporary = 0;
    return zend_std_get_properties(object);
}

START_TEST(a_dump_shows_the_array_as_it_was_before_a_handler_changed_it) {
    start_with(1, 1);
    handlers.get_debug_info = grow_and_release;
    wrap_with_handlers(&left);
    wrap_in_array(&left);
    add_next_index_string(&left, "last");
    zend_print_zval_r(&left, 0);
    ck_assert_str_eq(take_output(), "Array\n(\n    [0] => stdClass Object\n        (\n"
                                    "            [inner] => 1\n        )\n\n    [1] => last\n)\n");
}
END_TEST

static void count_and_release(void *total, const char *bytes, size_t length) {
    release_both();
    for (size_t i = 0; i < length; i++) {
        *(size_t *)total += bytes[i] == '0';
    }
}

START_TEST(the_output_callback_may_free_a_long_string_that_is_being_dumped) {
    size_t zeros = 0;
    start_with(1, 1);
    ZVAL_STR(&left, zend_strpprintf(0, "%.111111d", 0));
    mzv_set_output_handler((mzv_output_handler){count_and_release, &zeros});
    php_debug_zval_dump(&left, 1);
    ck_assert_uint_eq(zeros, 111111);
}
END_TEST

START_TEST(a_typed_property_without_a_value_is_shown_as_uninitialized) {
    zend_class_entry description;
    zval nothing;
    INIT_CLASS_ENTRY(description, "Point", NULL);
    zend_class_entry *ce = zend_register_internal_class(&description);
    ZVAL_UNDEF(&nothing);
    zend_declare_property(ce, ZEND_STRL("x"), &nothing, ZEND_ACC_PUBLIC);
    ce->properties_info_table[0]->mzv_type_name =
        zend_string_init_interned(ZEND_STRL("?int"), false);
    object_init_ex(&left, ce);
    php_var_dump(&left, 1);
    zend_print_zval_r(&left, 0);
    ck_assert_str_eq(take_output(), "object(Point)#1 (0) {\n  [\"x\"]=>\n  uninitialized(?int)\n}\n"
                                    "Point Object\n(\n)\n");
    zval_ptr_dtor(&left);
}
END_TEST

START_TEST(a_dump_names_a_resource_until_it_is_closed) {
    int type = zend_register_list_destructors_ex(NULL, NULL, "thing", 0);
    ZVAL_RES(&left, zend_register_resource(NULL, type));
    php_var_dump(&left, 1);
    zend_list_close(Z_RES(left));
    php_debug_zval_dump(&left, 1);
    ck_assert_str_eq(take_output(), "resource(1) of type (thing)\n"
                                    "resource(1) of type (Unknown) refcount(1)\n");
    zval_ptr_dtor(&left);
}
END_TEST

SUITE(a_dump_names_a_resource_until_it_is_closed,
      a_comparison_reaches_the_limit_on_a_small_stack_and_throws_past_it,
      a_dump_reaches_the_limit_on_a_small_stack_and_throws_past_it,
      handlers_that_recurse_throw_before_the_stack_ends, identity_and_print_r_buffer_no_root,
      a_bailout_at_any_point_leaves_no_mark_and_no_count,
      a_cast_may_free_both_sides_of_a_comparison,
      a_dump_shows_the_array_as_it_was_before_a_handler_changed_it,
      the_output_callback_may_free_a_long_string_that_is_being_dumped,
      a_typed_property_without_a_value_is_shown_as_uninitialized)
