/* What a partial calls, and with what. */
#include "partials.h"

static PHP_FUNCTION(add3) {
    zend_long a, b, c;
    ZEND_PARSE_PARAMETERS_START(3, 3)
        Z_PARAM_LONG(a)
        Z_PARAM_LONG(b)
        Z_PARAM_LONG(c)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_LONG(a + b + c);
}

static PHP_FUNCTION(add_to) {
    zval *total = Z_REFVAL_P(ZEND_CALL_ARG(execute_data, 1));
    add_function(total, total, ZEND_CALL_ARG(execute_data, 2));
    RETURN_COPY(ZEND_CALL_ARG(execute_data, 1));
}

ZEND_BEGIN_ARG_INFO_EX(three_numbers, 0, 0, 3)
    ZEND_ARG_INFO(0, a)
    ZEND_ARG_INFO(0, b)
    ZEND_ARG_INFO(0, c)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(total_and_amount, 0, 1, 2)
    ZEND_ARG_INFO(ZEND_SEND_BY_REF, total)
    ZEND_ARG_INFO(ZEND_SEND_BY_VAL, amount)
ZEND_END_ARG_INFO()

static zval function(const char *name) {
    static const zend_function_entry functions[] = {
        PHP_FE(add3, three_numbers) PHP_FE(add_to, total_and_amount) PHP_FE_END
    };
    if (!mzv_find_function(ZEND_STRL("add3"))) {
        zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
    }
    return name_of(name);
}

START_TEST(the_registered_function_binds_the_leading_arguments) {
    zval cufp = name_of("cufp"), add3 = function("add3");
    zval two = CALL(cufp, add3, integer(1), integer(2));
    zval one = CALL(cufp, add3, integer(2));
    zval all = CALL(cufp, add3, integer(3), integer(4), integer(5));
    ck_assert_ptr_eq(Z_OBJCE(two), mzv_ce_partial);
    ASSERT_GIVES(CALL(two, integer(3)), "6");
    ASSERT_GIVES(CALL(one, integer(3), integer(4)), "9");
    ASSERT_GIVES(call(all), "12");
    RELEASE(two, one, all);
}
END_TEST

START_TEST(each_call_starts_from_the_same_bound_arguments) {
    zval partial = CUFP(function("add3"), integer(1), integer(2));
    zval params = property_of(partial, "params");
    ASSERT_GIVES(CALL(partial, integer(3)), "6");
    size_t usage = zend_memory_usage(false);
    ASSERT_GIVES(CALL(partial, integer(10)), "13");
    ASSERT_GIVES(CALL(partial, integer(100)), "103");
    ck_assert_uint_eq(zend_memory_usage(false), usage);
    ASSERT_GIVES(params, "[1, 2]");
    RELEASE(partial);
}
END_TEST

START_TEST(a_partial_may_bind_nothing) {
    zval partial = bind_nothing(gather());
    ASSERT_GIVES(call(partial), "[]");
    ASSERT_GIVES(CALL(partial, integer(1)), "[1]");
    ASSERT_GIVES(property_of(partial, "params"), "[]");
    RELEASE(partial);
}
END_TEST

START_TEST(any_callable_will_do) {
    zend_class_entry *ce = class_with("__invoke", ZEND_FN(gather));
    zend_function *method = define(ce, "make", ZEND_FN(gather));
    zval object = instance(ce), closure;
    method->common.fn_flags |= ZEND_ACC_STATIC;
    zend_create_closure(&closure, method, ce, ce, NULL);
    zval callables[] = {gather(),
                        string("Sample::make"),
                        LIST(string("Sample"), string("make")),
                        LIST(shared(object), string("__invoke")),
                        boxed(shared(object)),
                        object,
                        closure};
    for (size_t i = 0; i < COUNT(callables); i++) {
        zval partial = CUFP(callables[i], integer(1));
        RELEASE(callables[i]);
        ASSERT_GIVES(CALL(partial, integer(2)), "[1, 2]");
        RELEASE(partial);
    }
}
END_TEST

START_TEST(what_is_not_callable_is_refused_at_once) {
    ASSERT_GIVES(CUFP(name_of("missing"), string("released")), "undefined");
    ASSERT_THROWN("TypeError: cufp(): Argument #1 ($fn) must be a valid callback, "
                  "function \"missing\" not found or invalid function name");
    ASSERT_GIVES(CALL(name_of("cufp"), integer(5)), "undefined");
    ASSERT_THROWN("TypeError: cufp(): Argument #1 ($fn) must be a valid callback, "
                  "no array or string given");
    call(name_of("cufp"));
    ASSERT_THROWN("ArgumentCountError: cufp() expects at least 1 argument, 0 given");
}
END_TEST

START_TEST(rebinding_a_variable_inside_a_pair_does_not_change_the_target) {
    zval variable = boxed(instance(class_with("method", ZEND_FN(gather))));
    zval pair = LIST(shared(variable), string("method"));
    zval partial = CUFP(pair, integer(1));
    unset(Z_REFVAL(variable));
    ASSERT_GIVES(call(partial), "[1]");
    ASSERT_GIVES(property_of(partial, "fn"), "[Sample, 'method']");
    RELEASE(variable, pair, partial);
}
END_TEST

START_TEST(a_reference_stays_one_whether_bound_or_passed) {
    zval total = boxed(integer(1)), by_name = entry("total", shared(total));
    zval bound = CALL(name_of("cufp"), function("add_to"), shared(total));
    zval open = CUFP(function("add_to"), placeholder(), integer(100));
    zval named = bind_with(function("add_to"), Z_ARR(by_name), 0, NULL);
    zval amount = entry("amount", integer(1000));
    ASSERT_GIVES(CALL(bound, integer(10)), "11");
    ASSERT_GIVES(CALL(open, shared(total)), "111");
    ASSERT_GIVES(call_with(named, Z_ARR(amount), 0, NULL), "1111");
    ASSERT_HOLDS(total, "&1111");
    RELEASE(total, by_name, bound, open, named, amount);
}
END_TEST

START_TEST(a_reference_that_only_the_partial_holds_keeps_its_value_between_calls) {
    zval counter = CUFP(function("add_to"), boxed(integer(0)));
    zval by_one = CUFP(counter, integer(1));
    ASSERT_GIVES(call(by_one), "1");
    ASSERT_GIVES(CALL(counter, integer(5)), "6");
    RELEASE(counter, by_one);
}
END_TEST

START_TEST(a_parameter_by_value_sees_what_a_bound_reference_holds_at_the_call) {
    zval variable = boxed(integer(1)), partial = CUFP(gather(), shared(variable));
    ZVAL_LONG(Z_REFVAL(variable), 2);
    ASSERT_GIVES(call(partial), "[2]");
    RELEASE(variable, partial);
}
END_TEST

START_TEST(placeholders_are_filled_from_the_left_and_the_rest_comes_last) {
    zval open = call(name_of("cufp_placeholder"));
    zval partial = CUFP(gather(), shared(open), integer(2), open);
    ASSERT_GIVES(CALL(partial, integer(1), integer(3)), "[1, 2, 3]");
    ASSERT_GIVES(CALL(partial, integer(4), integer(5), integer(6)), "[4, 2, 5, 6]");
    ASSERT_GIVES(CALL(partial, integer(1)), "undefined");
    ASSERT_THROWN(
        "ArgumentCountError: PartialFunc::__invoke() expects at least 2 arguments, 1 given");
    RELEASE(partial);
}
END_TEST

START_TEST(a_name_in_the_call_overrides_the_bound_one_for_that_call) {
    zval bound = entry("c", integer(300)), other = entry("b", integer(20));
    zval partial = call_with(name_of("cufp"), Z_ARR(bound), ZVALS(function("add3"), integer(1)));
    ASSERT_GIVES(call_with(partial, Z_ARR(other), 0, NULL), "321");
    add_assoc_long(&other, "c", 900);
    ASSERT_GIVES(call_with(partial, Z_ARR(other), 0, NULL), "921");
    ASSERT_GIVES(CALL(partial, integer(50)), "351");
    ASSERT_GIVES(property_of(partial, "params"), "[0: 1, c: 300]");
    CALL(partial, integer(2), integer(3));
    ASSERT_THROWN("Error: Named parameter $c overwrites previous argument");
    RELEASE(bound, other, partial);
}
END_TEST

START_TEST(a_named_argument_needs_a_name_and_a_value) {
    zval open = entry("a", placeholder()), list = range(1);
    bind_with(gather(), Z_ARR(open), 0, NULL);
    ASSERT_THROWN("ValueError: cufp(): Named argument $a cannot be a placeholder");
    bind_with(gather(), Z_ARR(list), 0, NULL);
    ASSERT_THROWN("ValueError: cufp(): A named argument must have a string key");
    RELEASE(open, list);
}
END_TEST

START_TEST(a_partial_of_a_partial_is_flat_and_leaves_the_inner_one_as_it_was) {
    zval first = entry("x", integer(1)), second = entry("x", integer(2));
    zval inner = bind_with(gather(), Z_ARR(first), ZVALS(placeholder(), integer(2), placeholder()));
    zval outer = bind_with(inner, Z_ARR(second), ZVALS(placeholder(), integer(3), integer(4)));
    zval pair = LIST(shared(outer), string("__invoke")), through_pair = CUFP(pair, integer(1));
    ck_assert_uint_eq(Z_REFCOUNT(inner), 1);
    ASSERT_GIVES(property_of(through_pair, "fn"), "'gather'");
    ASSERT_GIVES(call(through_pair), "[0: 1, 1: 2, 2: 3, 3: 4, x: 2]");
    ASSERT_GIVES(CALL(outer, integer(7)), "[0: 7, 1: 2, 2: 3, 3: 4, x: 2]");
    ASSERT_GIVES(CALL(inner, integer(8), integer(9)), "[0: 8, 1: 2, 2: 9, x: 1]");
    RELEASE(first, second, inner, outer, pair, through_pair);
}
END_TEST

static PHP_FUNCTION(count_arguments) { RETURN_LONG(ZEND_NUM_ARGS()); }

static zval counting_partial(void) {
    define(NULL, "count_arguments", ZEND_FN(count_arguments));
    return CUFP(name_of("count_arguments"), placeholder(), string("bound"));
}

START_TEST(a_call_with_sixteen_arguments_allocates_nothing) {
    zval partial = counting_partial(), numbers = range(15), result;
    mzv_fail_allocation(1);
    call_user_function(NULL, NULL, &partial, &result, 15, Z_ARR(numbers)->arPacked);
    mzv_fail_allocation(0);
    ASSERT_GIVES(result, "16");
    RELEASE(partial, numbers);
}
END_TEST

START_TEST(a_call_may_have_any_number_of_arguments) {
    zval partial = counting_partial(), numbers = range(100 * MZV_ARGUMENTS_ON_STACK);
    ASSERT_GIVES(call_with(partial, Z_ARR(numbers), 0, NULL), "6401");
    RELEASE(partial, numbers);
}
END_TEST

START_TEST(what_the_target_throws_reaches_the_caller) {
    zval partial = CUFP(function("add3"), integer(1), string("two"));
    ASSERT_GIVES(CALL(partial, integer(3)), "undefined");
    ASSERT_THROWN("TypeError: add3(): Argument #2 ($b) must be of type int, string given");
    RELEASE(partial);
}
END_TEST

SUITE(the_registered_function_binds_the_leading_arguments,
      each_call_starts_from_the_same_bound_arguments, a_partial_may_bind_nothing,
      any_callable_will_do, what_is_not_callable_is_refused_at_once,
      rebinding_a_variable_inside_a_pair_does_not_change_the_target,
      a_reference_stays_one_whether_bound_or_passed,
      a_reference_that_only_the_partial_holds_keeps_its_value_between_calls,
      a_parameter_by_value_sees_what_a_bound_reference_holds_at_the_call,
      placeholders_are_filled_from_the_left_and_the_rest_comes_last,
      a_name_in_the_call_overrides_the_bound_one_for_that_call,
      a_named_argument_needs_a_name_and_a_value,
      a_partial_of_a_partial_is_flat_and_leaves_the_inner_one_as_it_was,
      a_call_with_sixteen_arguments_allocates_nothing, a_call_may_have_any_number_of_arguments,
      what_the_target_throws_reaches_the_caller)
