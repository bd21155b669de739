/* Calls that PHP cannot confirm: limits, meddling, and what an interpreter uses. */
#include "shorthand.h"

static zval variable;
static zend_long depth;

static PHP_FUNCTION(recurse) {
    depth++;
    call_user_function(NULL, NULL, &variable, return_value, 0, NULL);
}

static void recurse_for_ever(void) {
    depth = 0;
    define(NULL, "recurse", ZEND_FN(recurse));
    variable = name_of("recurse");
    ASSERT_GIVES(call(variable), "undefined");
    ck_assert_ptr_null(EG(current_execute_data));
}

START_TEST(calls_stop_at_the_depth_limit_with_an_error_that_names_it) {
    mzv_set_call_depth_limit(50);
    for (int round = 0; round < 2; round++) {
        recurse_for_ever();
        ASSERT_THROWN("Error: Maximum call depth of 50 reached. Infinite recursion?");
        ck_assert_int_eq(depth, 50);
    }
}
END_TEST

START_TEST(without_a_depth_limit_calls_stop_before_the_stack_ends) {
    mzv_set_call_depth_limit(UINT32_MAX);
    recurse_for_ever();
    assert_starts_with(take_exception(), "Error: Maximum call stack size of ");
}
END_TEST

START_TEST(a_new_engine_has_a_depth_limit) {
    recurse_for_ever();
    assert_starts_with(take_exception(), "Error: Maximum call ");
    ck_assert_int_le(depth, MZV_CALL_DEPTH_LIMIT);
    ck_assert_int_gt(depth, 1000);
}
END_TEST

static PHP_FUNCTION(make_and_drop_another) { RELEASE(instance(Z_OBJCE_P(ZEND_THIS))); }

START_TEST(destructors_count_as_calls) {
    mzv_set_call_depth_limit(20);
    RELEASE(instance(class_with("__destruct", ZEND_FN(make_and_drop_another))));
    ASSERT_THROWN("Error: Maximum call depth of 20 reached. Infinite recursion?");
}
END_TEST

static PHP_FUNCTION(drop_the_variable) {
    unset(&variable);
    gc_collect_cycles();
    RETURN_STR(
        zend_strpprintf(0, "%S::%S", Z_OBJCE_P(ZEND_THIS)->name, EX(func)->common.function_name));
}

START_TEST(a_call_survives_the_end_of_its_callable) {
    zend_class_entry *ce = class_with("__invoke", ZEND_FN(drop_the_variable));
    zval object = instance(ce), in_a_cycle = instance(ce), closure;
    zend_create_closure(&closure, ce->mzv_invoke_method, ce, ce, &object);
    set_property(in_a_cycle, "self", shared(in_a_cycle));
    RELEASE(object);
    zval callables[] = {instance(ce), LIST(instance(ce), string("__invoke")), closure, in_a_cycle};
    for (size_t i = 0; i < COUNT(callables); i++) {
        variable = callables[i];
        ASSERT_GIVES(call(variable), "'Sample::__invoke'");
    }
}
END_TEST

static PHP_FUNCTION(last_argument) { RETURN_COPY(ZEND_CALL_ARG(execute_data, ZEND_NUM_ARGS())); }

static PHP_FUNCTION(first_argument) { RETURN_COPY(ZEND_CALL_ARG(execute_data, 1)); }

ZEND_BEGIN_ARG_INFO_EX(reference_and_value, 0, 0, 2)
    ZEND_ARG_INFO(ZEND_SEND_BY_REF, first)
    ZEND_ARG_INFO(0, second)
ZEND_END_ARG_INFO()

static zend_function *register_swap(void) {
    static const zend_function_entry functions[] = {
        ZEND_FENTRY(swap, ZEND_FN(last_argument), reference_and_value, 0) PHP_FE_END};
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
    return mzv_find_function(ZEND_STRL("SWAP"));
}

static void drop_on_warning(void *context, int level, const char *message, size_t length) {
    (void)context, (void)level, (void)length;
    php_printf("%s", message);
    unset(&variable);
}

START_TEST(a_warning_may_free_the_table_of_named_arguments) {
    register_swap();
    variable = entry("first", string("one"));
    add_assoc_string(&variable, "second", "two");
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){drop_on_warning, NULL});
    ASSERT_GIVES(call_with(name_of("swap"), Z_ARR(variable), 0, NULL), "'two'");
    ASSERT_PRINTED("swap(): Argument #1 ($first) must be passed by reference, value given");
}
END_TEST

START_TEST(a_function_tells_how_it_takes_each_argument) {
    const zend_function *swap = register_swap();
    zval second = name_of("second");
    ck_assert_uint_eq(mzv_parameter_number(swap, Z_STR(second)), 2);
    ck_assert_uint_eq(mzv_parameter_number(swap, ZSTR_CHAR('x')), 0);
    ck_assert_uint_eq(mzv_send_mode(swap, 1), ZEND_SEND_BY_REF);
    ck_assert_uint_eq(mzv_send_mode(swap, 3), ZEND_SEND_BY_VAL);
    ck_assert_uint_eq(ZEND_ARG_SEND_MODE(swap->common.arg_info), ZEND_SEND_BY_REF);
    ck_assert(!ZEND_ARG_IS_VARIADIC(swap->common.arg_info));
    ck_assert(!(swap->common.fn_flags & ZEND_ACC_RETURN_REFERENCE));
}
END_TEST

START_TEST(a_function_may_ask_to_keep_references) {
    zend_function *function = define(NULL, "first", ZEND_FN(first_argument));
    ASSERT_GIVES(CALL(name_of("first"), boxed(integer(1))), "1");
    function->common.fn_flags |= MZV_ACC_KEEPS_REFERENCES;
    ASSERT_GIVES(CALL(name_of("first"), boxed(integer(1))), "&1");
}
END_TEST

START_TEST(an_interpreter_builds_its_own_frame_and_fills_the_gaps) {
    ZEND_BEGIN_ARG_INFO_EX(defaults, 0, 0, 0)
        ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, real, "1.5")
        ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, truth, "true")
        ZEND_ARG_INFO_WITH_DEFAULT_VALUE(1, list, "[]")
        ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, text, "'text'")
    ZEND_END_ARG_INFO()
    static const zend_function_entry functions[] = { PHP_FE(last_argument, defaults) PHP_FE_END };
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
    zval arguments[4] = {0}, result;
    zend_execute_data frame = {.func = mzv_find_function(ZEND_STRL("last_argument")),
                               .mzv_arguments = arguments};
    ZEND_CALL_NUM_ARGS(&frame) = COUNT(arguments);
    ck_assert_int_eq(zend_handle_undef_args(&frame), SUCCESS);
    mzv_invoke(&frame, &result);
    ASSERT_GIVES(result, "'text'");
    ASSERT_GIVES(list_of(COUNT(arguments), arguments), "[1.5, true, &[], 'text']");
}
END_TEST

static PHP_FUNCTION(halve) {
    double number;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_DOUBLE(number)
    ZEND_PARSE_PARAMETERS_END();
    if (number < 0) {
        zend_argument_value_error(1, "must be at least %d", 0);
    } else if (number == 0) {
        zend_argument_type_error(1, "must be something");
    }
    RETURN_DOUBLE(number / 2);
}

/* Calls its first argument with the others. */
static PHP_FUNCTION(forward) {
    zval *callable = ZEND_CALL_ARG(execute_data, 1);
    call_user_function(NULL, NULL, callable, return_value, ZEND_NUM_ARGS() - 1, callable + 1);
}

START_TEST(a_caller_with_strict_types_gets_only_an_int_for_a_float) {
    define(NULL, "halve", ZEND_FN(halve));
    define(NULL, "strict", ZEND_FN(forward))->common.fn_flags |= ZEND_ACC_STRICT_TYPES;
    ASSERT_GIVES(CALL(name_of("halve"), string("3")), "1.5");
    ASSERT_GIVES(CALL(name_of("strict"), name_of("halve"), integer(3)), "1.5");
    CALL(name_of("strict"), name_of("halve"), string("3"));
    ASSERT_THROWN("TypeError: halve(): Argument #1 must be of type float, string given");
}
END_TEST

START_TEST(a_complaint_about_an_argument_names_the_running_function) {
    define(NULL, "halve", ZEND_FN(halve));
    CALL(name_of("halve"), integer(-1));
    ASSERT_THROWN("ValueError: halve(): Argument #1 must be at least 0");
    CALL(name_of("halve"), integer(0));
    ASSERT_THROWN("TypeError: halve(): Argument #1 must be something");
    zend_argument_error(zend_ce_error, 2, "is the first");
    zend_argument_error(zend_ce_error, 3, "is not heard");
    ASSERT_THROWN("Error: main(): Argument #2 is the first");
}
END_TEST

START_TEST(weak_coercion_answers_without_throwing) {
    zval text = string("12"), list = range(1), number = integer(7);
    zend_long whole;
    double real;
    bool truth;
    zend_string *converted;
    ck_assert(zend_parse_arg_long_weak(&text, &whole, 1) && whole == 12);
    ck_assert(zend_parse_arg_double_weak(&text, &real, 1) && real == 12);
    ck_assert(zend_parse_arg_bool_weak(&text, &truth, 1) && truth);
    ck_assert(zend_parse_arg_str_weak(&number, &converted, 1) && converted == Z_STR(number));
    ck_assert(!zend_parse_arg_long_weak(&list, &whole, 1));
    ck_assert(!zend_parse_arg_str_weak(&list, &converted, 1));
    ASSERT_GIVES(number, "'7'");
    RELEASE(text, list);
}
END_TEST

static PHP_FUNCTION(misspelled) { zend_parse_parameters(0, "|q"); }
static void call_misspelled(void) { call(name_of("misspelled")); }

START_TEST(an_unknown_parameter_letter_is_fatal) {
    define(NULL, "misspelled", ZEND_FN(misspelled));
    ck_assert(bails_out(call_misspelled));
    ASSERT_REPORTED("Fatal error: zend_parse_parameters() cannot read \"|q\"\n");
    ck_assert_ptr_null(EG(current_execute_data));
}
END_TEST

static PHP_FUNCTION(scope_name) { RETURN_STR(zend_get_executed_scope()->name); }
static PHP_FUNCTION(base) { RETURN_STRING("base"); }
static PHP_FUNCTION(child) { RETURN_STRING("child"); }

/* Returns a Child, whose method `base` or `child` calls its argument as that class's PHP code. */
static zval make_family(void) {
    zend_class_entry *base_ce = define_class("Base", NULL);
    define(base_ce, "base", ZEND_FN(forward))->type = ZEND_USER_FUNCTION;
    define(base_ce, "who", ZEND_FN(base))->common.fn_flags = ZEND_ACC_PROTECTED;
    define(base_ce, "own", ZEND_FN(base))->common.fn_flags = ZEND_ACC_PRIVATE;
    zend_class_entry *child_ce = define_class("Child", base_ce);
    define(child_ce, "child", ZEND_FN(forward))->type = ZEND_USER_FUNCTION;
    define(child_ce, "who", ZEND_FN(child))->common.fn_flags = ZEND_ACC_PROTECTED;
    define(child_ce, "own", ZEND_FN(child));
    return instance(child_ce);
}

static const char *call_from(const char *method, zval callable) {
    zval pair = LIST(shared(variable), name_of(method)), result = CALL(pair, callable);
    RELEASE(pair);
    return EG(exception) ? take_exception() : consume(result);
}

START_TEST(what_a_callable_means_depends_on_the_method_that_is_running) {
    variable = make_family();
    define(NULL, "scope_name", ZEND_FN(scope_name));
    ck_assert_str_eq(call_from("base", name_of("scope_name")), "'Base'");
    ck_assert_str_eq(call_from("base", LIST(shared(variable), name_of("who"))), "'child'");
    ck_assert_str_eq(call_from("base", LIST(shared(variable), name_of("own"))), "'base'");
    ck_assert_str_eq(call_from("child", LIST(shared(variable), name_of("own"))), "'child'");
    ck_assert_str_eq(call_from("child", name_of("Base::who")), "'base'");
    unset(&variable);
}
END_TEST

START_TEST(self_parent_and_static_work_in_a_callable_but_are_deprecated) {
    variable = make_family();
    ck_assert_str_eq(call_from("base", name_of("self::who")), "'base'");
    ck_assert_str_eq(call_from("base", name_of("static::who")), "'child'");
    ck_assert_str_eq(call_from("child", name_of("parent::who")), "'base'");
    ASSERT_REPORTED("Deprecated: Use of \"self\" in callables is deprecated\n"
                    "Deprecated: Use of \"static\" in callables is deprecated\n"
                    "Deprecated: Use of \"parent\" in callables is deprecated\n");
    ck_assert_str_eq(call_from("child", LIST(shared(variable), name_of("parent::who"))), "'base'");
    ASSERT_REPORTED(
        "Deprecated: Callables of the form [\"Child\", \"parent::who\"] are deprecated\n");
    ck_assert_str_eq(call_from("base", name_of("parent::who")),
                     "Error: Invalid callback parent::who, "
                     "cannot access \"parent\" when current class scope has no parent");
    unset(&variable);
}
END_TEST

START_TEST(making_an_argument_writable_separates_the_array_inside_its_reference) {
    zval list = range(1), reference = boxed(shared(list));
    mzv_argument argument = {&reference, 1};
    mzv_make_writable(&argument);
    add_next_index_long(argument.value, 1);
    ASSERT_GIVES(reference, "&[0, 1]");
    ASSERT_GIVES(list, "[0]");
}
END_TEST

static PHP_FUNCTION(bail_out) { zend_bailout(); }
static zval argument, named;

static void call_with_the_argument(void) {
    call_with(variable, Z_ISUNDEF(named) ? NULL : Z_ARR(named), 1, &argument);
}

START_TEST(after_a_bailout_the_caller_can_free_all_that_it_passed) {
    zend_class_entry *ce = class_with("__invoke", ZEND_FN(bail_out));
    zval object = instance(ce), closure, partial;
    argument = string("argument");
    ZVAL_UNDEF(&named);
    zend_create_closure(&closure, ce->mzv_invoke_method, ce, ce, &object);
    mzv_cufp(&partial, &closure, 1, &argument, NULL);
    zval callables[] = {object, closure, partial};
    for (size_t i = 0; i < COUNT(callables); i++) {
        variable = callables[i];
        ck_assert(bails_out(call_with_the_argument));
    }
    release_all(COUNT(callables), callables);
    RELEASE(argument);
    ck_assert_uint_eq(zend_memory_usage(false), 0);
}
END_TEST

START_TEST(a_bailout_gives_back_the_counts_of_named_arguments) {
    zval text = string("text");
    allow_leaks();
    define(NULL, "bail_out", ZEND_FN(bail_out));
    variable = name_of("bail_out");
    argument = integer(1);
    named = entry("name", text);
    ck_assert(bails_out(call_with_the_argument));
    ck_assert_uint_eq(Z_REFCOUNT(text), 1);
    RELEASE(named);
}
END_TEST

SUITE(after_a_bailout_the_caller_can_free_all_that_it_passed,
      a_bailout_gives_back_the_counts_of_named_arguments,
      making_an_argument_writable_separates_the_array_inside_its_reference,
      calls_stop_at_the_depth_limit_with_an_error_that_names_it,
      without_a_depth_limit_calls_stop_before_the_stack_ends, a_new_engine_has_a_depth_limit,
      destructors_count_as_calls, a_call_survives_the_end_of_its_callable,
      a_warning_may_free_the_table_of_named_arguments, a_function_tells_how_it_takes_each_argument,
      a_function_may_ask_to_keep_references, an_interpreter_builds_its_own_frame_and_fills_the_gaps,
      a_caller_with_strict_types_gets_only_an_int_for_a_float,
      a_complaint_about_an_argument_names_the_running_function,
      weak_coercion_answers_without_throwing, an_unknown_parameter_letter_is_fatal,
      what_a_callable_means_depends_on_the_method_that_is_running,
      self_parent_and_static_work_in_a_callable_but_are_deprecated)
