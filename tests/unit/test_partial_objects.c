/* A partial as an object: what it owns, shows and refuses, and how it ends. */
#include "partials.h"

static zval variable;

START_TEST(a_bound_value_is_shared_and_lives_as_long_as_the_partial) {
    zval text = string("text"), list = range(3);
    zval partial = CUFP(gather(), shared(text), shared(list), instance(zend_standard_class_def));
    ck_assert_uint_eq(Z_REFCOUNT(partial), 1);
    ck_assert_uint_eq(Z_REFCOUNT(text), 2);
    ck_assert_uint_eq(Z_REFCOUNT(list), 2);
    RELEASE(list);
    ASSERT_GIVES(call(partial), "['text', [0, 1, 2], stdClass]");
    RELEASE(partial);
    ck_assert_uint_eq(Z_REFCOUNT(text), 1);
    RELEASE(text);
}
END_TEST

START_TEST(a_dump_shows_fn_and_params) {
    zval partial = CUFP(gather(), integer(1));
    php_var_dump(&partial, 1);
    ASSERT_PRINTED("object(PartialFunc)#1 (2) {\n"
                   "  [\"fn\"]=>\n"
                   "  string(6) \"gather\"\n"
                   "  [\"params\"]=>\n"
                   "  array(1) {\n"
                   "    [0]=>\n"
                   "    int(1)\n"
                   "  }\n"
                   "}\n");
    RELEASE(partial);
}
END_TEST

START_TEST(no_property_can_be_changed) {
    zval partial = CUFP(gather(), integer(1)), params = name_of("params");
    add_property_long(&partial, "fn", 1);
    ASSERT_THROWN("Error: Cannot modify readonly property PartialFunc::$fn");
    zend_unset_property(mzv_ce_partial, Z_OBJ(partial), ZEND_STRL("params"));
    ASSERT_THROWN("Error: Cannot modify readonly property PartialFunc::$params");
    ck_assert_ptr_null(
        Z_OBJ_HT(partial)->get_property_ptr_ptr(Z_OBJ(partial), Z_STR(params), BP_VAR_W, NULL));
    ASSERT_THROWN("Error: Cannot modify readonly property PartialFunc::$params");

    zval copy = property_of(partial, "params");
    SEPARATE_ARRAY(&copy);
    add_next_index_long(&copy, 2);
    ASSERT_GIVES(call(partial), "[1]");
    RELEASE(partial, copy);
}
END_TEST

static bool has(zval object, const char *name, int check) {
    zval key = name_of(name);
    return Z_OBJ_HT(object)->has_property(Z_OBJ(object), Z_STR(key), check, NULL);
}

START_TEST(it_has_two_properties_and_no_others) {
    zval bare = bind_nothing(gather()), partial = CUFP(bare, integer(1));
    ck_assert(has(bare, "fn", ZEND_PROPERTY_ISSET) && has(bare, "params", ZEND_PROPERTY_ISSET));
    ck_assert(!has(bare, "params", ZEND_PROPERTY_NOT_EMPTY));
    ck_assert(has(partial, "params", ZEND_PROPERTY_NOT_EMPTY));
    ck_assert(!has(bare, "other", ZEND_PROPERTY_EXISTS));
    ASSERT_GIVES(property_of(bare, "other"), "NULL");
    ASSERT_REPORTED("Warning: Undefined property: PartialFunc::$other\n");
    RELEASE(bare, partial);
}
END_TEST

START_TEST(a_clone_is_equal_shares_what_is_bound_and_outlives_the_original) {
    zval text = string("text"), copy;
    zval partial = CUFP(gather(), placeholder(), shared(text)), other = CUFP(gather(), integer(1));
    ZVAL_OBJ(&copy, Z_OBJ_HT(partial)->clone_obj(Z_OBJ(partial)));
    ck_assert_uint_eq(Z_REFCOUNT(text), 2);
    ck_assert_int_eq(zend_compare(&partial, &copy), 0);
    ck_assert_int_eq(zend_compare(&partial, &other), ZEND_UNCOMPARABLE);
    ck_assert_int_eq(zend_compare(&partial, &text), 1);
    RELEASE(partial, other, text);
    ASSERT_GIVES(CALL(copy, integer(1)), "[1, 'text']");
    RELEASE(copy);
}
END_TEST

START_TEST(only_cufp_makes_one_that_can_be_called) {
    zval blank = instance(mzv_ce_partial), wrapped = CUFP(blank, integer(1));
    call_method(blank, "__construct");
    ASSERT_THROWN("Error: Direct instantiation of PartialFunc is not allowed, use cufp() instead");
    call(blank);
    ASSERT_THROWN("Error: This PartialFunc was not made by cufp(), and has nothing to call");
    call(wrapped);
    ASSERT_THROWN("Error: This PartialFunc was not made by cufp(), and has nothing to call");
    RELEASE(blank, wrapped);
}
END_TEST

START_TEST(a_cycle_through_the_callable_or_any_argument_is_collected) {
    zend_class_entry *ce = class_with("__invoke", ZEND_FN(gather));
    size_t usage = (gather(), zend_memory_usage(false));
    for (int edge = 0; edge < 3; edge++) {
        zval owner = instance(ce), named = entry("owner", shared(owner));
        set_property(owner, "partial",
                     edge == 0   ? bind_nothing(owner)
                     : edge == 1 ? CUFP(gather(), shared(owner))
                                 : bind_with(gather(), Z_ARR(named), 0, NULL));
        RELEASE(named);
        ck_assert_int_eq(gc_collect_cycles(), 0);
        RELEASE(owner);
        ck_assert_int_gt(gc_collect_cycles(), 1);
        ck_assert_uint_eq(zend_memory_usage(false), usage);
    }
}
END_TEST

static PHP_FUNCTION(drop_the_variable) {
    unset(&variable);
    gc_collect_cycles();
    ZEND_FN(gather)(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

START_TEST(the_target_may_drop_the_last_owner_of_the_partial) {
    zval object = instance(class_with("__invoke", ZEND_FN(drop_the_variable)));
    variable = CUFP(object, string("bound"));
    RELEASE(object);
    ASSERT_GIVES(CALL(variable, string("given")), "['bound', 'given']");
    ck_assert_uint_eq(zend_memory_usage(false), 0);
}
END_TEST

static PHP_FUNCTION(call_the_variable) {
    call_user_function(NULL, NULL, &variable, return_value, 0, NULL);
}

START_TEST(a_partial_that_calls_itself_stops_at_the_depth_limit) {
    define(NULL, "again", ZEND_FN(call_the_variable));
    variable = CUFP(name_of("again"), string("bound"));
    mzv_set_call_depth_limit(101);
    call(variable);
    ASSERT_THROWN("Error: Maximum call depth of 101 reached. Infinite recursion?");
    unset(&variable);
}
END_TEST

START_TEST(partials_bound_inside_each_other_compare_up_to_a_limit_and_are_freed_at_any_depth) {
    zval left = integer(0), right = integer(0), function = gather();
    without_stress();
    for (int depth = 0; depth < MZV_NESTING_LIMIT; depth++) {
        left = CUFP(function, left);
        right = CUFP(function, right);
    }
    ck_assert_int_eq(zend_compare(&left, &right), ZEND_UNCOMPARABLE);
    assert_starts_with(take_exception(), "Error: Maximum ");
    RELEASE(left, right);
}
END_TEST

static void extend_and_call(void) {
    zval named = entry("name", integer(2));
    zval outer = bind_with(variable, Z_ARR(named), ZVALS(integer(3)));
    RELEASE(call_with(outer, Z_ARR(named), 0, NULL), outer, named);
}

static void check_the_variable(void) { ASSERT_GIVES(call(variable), "[1]"); }

START_TEST(running_out_of_memory_leaves_the_inner_partial_whole) {
    allow_leaks();
    variable = CUFP(gather(), integer(1));
    ck_assert_uint_gt(fail_each_allocation(extend_and_call, check_the_variable), 8);
    unset(&variable);
}
END_TEST

SUITE(a_bound_value_is_shared_and_lives_as_long_as_the_partial, a_dump_shows_fn_and_params,
      no_property_can_be_changed, it_has_two_properties_and_no_others,
      a_clone_is_equal_shares_what_is_bound_and_outlives_the_original,
      only_cufp_makes_one_that_can_be_called,
      a_cycle_through_the_callable_or_any_argument_is_collected,
      the_target_may_drop_the_last_owner_of_the_partial,
      a_partial_that_calls_itself_stops_at_the_depth_limit,
      partials_bound_inside_each_other_compare_up_to_a_limit_and_are_freed_at_any_depth,
      running_out_of_memory_leaves_the_inner_partial_whole)
