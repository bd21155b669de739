/* Exceptions: where they come from, how they print, and chains that PHP would not survive. */
#include "shorthand.h"

static zval catch_exception(void) {
    zval exception;
    ZVAL_OBJ_COPY(&exception, EG(exception));
    zend_clear_exception();
    return exception;
}

/* Two calls: `Stack->push(...)` from line 9, inside `array_map()` from C. */
static mzv_origin locate(void) {
    zval resource, push = entry("file", string("a.php")),
                   map = entry("function", string("array_map"));
    ZVAL_RES(&resource, zend_register_resource(NULL, -1));
    zval arguments = LIST(boxed(integer(1)), string("a text that is too long"), range(1),
                          instance(zend_standard_class_def), resource);
    add_assoc_null(&arguments, "named");
    add_assoc_long(&push, "line", 9);
    add_assoc_string(&push, "class", "Stack");
    add_assoc_string(&push, "type", "->");
    add_assoc_string(&push, "function", "push");
    add_assoc_zval(&push, "args", &arguments);
    zval trace = LIST(push, map);
    return (mzv_origin){zend_string_init(ZEND_STRL("a.php"), false), 3, Z_ARR(trace)};
}

START_TEST(an_interpreter_says_where_an_exception_was_made) {
    mzv_set_exception_locator(locate);
    zend_throw_exception(NULL, "failed", 0);
    zval exception = catch_exception(), trace = call_method(exception, "getTrace");
    ASSERT_GIVES(call_method(exception, "getFile"), "'a.php'");
    ASSERT_GIVES(call_method(exception, "getLine"), "3");
    zend_string *text = zend_trace_to_string(Z_ARR(trace), false);
    ck_assert_str_eq(ZSTR_VAL(text), "#0 a.php(9): Stack->push(1, 'a text that is ...', Array, "
                                     "Object(stdClass), Resource id #1, named: NULL)\n"
                                     "#1 [internal function]: array_map()\n");
    zend_string_release(text);
    RELEASE(exception, trace);
}
END_TEST

START_TEST(a_chain_prints_from_its_oldest_link) {
    zend_throw_exception(zend_ce_error, NULL, 0);
    zend_type_error("f(): wrong, called in a.php on line 1");
    zval exception = catch_exception();
    php_printf("%Z", &exception);
    ASSERT_PRINTED("Error in :0\nStack trace:\n#0 {main}\n\n"
                   "Next TypeError: f(): wrong, called in a.php on line 1 and defined in :0\n"
                   "Stack trace:\n#0 {main}");
    ASSERT_GIVES(call_method(exception, "getTraceAsString"), "'#0 {main}'");
    RELEASE(exception);
}
END_TEST

START_TEST(a_ring_of_exceptions_can_be_thrown_printed_and_collected) {
    zval first = instance(zend_ce_exception), second = instance(zend_ce_exception);
    zend_update_property(zend_ce_exception, Z_OBJ(first), ZEND_STRL("previous"), &second);
    zend_update_property(zend_ce_exception, Z_OBJ(second), ZEND_STRL("previous"), &first);
    php_printf("%Z", &first);
    ASSERT_PRINTED("Exception in :0\nStack trace:\n#0 {main}\n\n"
                   "Next Exception in :0\nStack trace:\n#0 {main}");
    zend_type_error("has no end to go to");
    zend_throw_exception_object(&first);
    ASSERT_THROWN("Exception: ");
    RELEASE(second);
    ck_assert_int_eq(gc_collect_cycles(), 2);
}
END_TEST

START_TEST(a_chain_of_any_length_is_built_and_freed) {
    for (int i = 0; i < 5000; i++) {
        zend_value_error("%d", i);
    }
    ASSERT_THROWN("ValueError: 4999");
    ck_assert_uint_eq(zend_memory_usage(false), 0);
}
END_TEST

START_TEST(a_previous_exception_is_taken_even_where_it_cannot_be_chained) {
    zval exception = instance(zend_ce_error), plain = instance(zend_standard_class_def);
    zval cause = instance(zend_ce_exception);
    ck_assert(mzv_is_throwable(zend_ce_type_error) && !mzv_is_throwable(Z_OBJCE(plain)));
    zend_exception_set_previous(Z_OBJ(exception), NULL);
    zend_exception_set_previous(Z_OBJ(exception), Z_OBJ(plain));
    ASSERT_GIVES(call_method(exception, "getPrevious"), "NULL");
    zend_exception_set_previous(Z_OBJ(exception), Z_OBJ(cause));
    ASSERT_GIVES(call_method(exception, "getPrevious"), "Exception");
    RELEASE(exception);
}
END_TEST

START_TEST(no_later_throw_replaces_an_exit) {
    zend_throw_unwind_exit();
    zend_type_error("too late");
    ck_assert(zend_is_unwind_exit(EG(exception)) && !mzv_is_throwable(EG(exception)->ce));
    zend_clear_exception();
}
END_TEST

static PHP_FUNCTION(throw_again) { zend_value_error("from the destructor"); }

START_TEST(the_destructor_of_an_exception_may_throw_as_it_is_cleared) {
    zend_class_entry *ce = define_class("Loud", zend_ce_exception);
    define(ce, "__destruct", ZEND_FN(throw_again));
    zend_throw_exception(ce, "first", 0);
    ASSERT_THROWN("Loud: first");
    ASSERT_THROWN("ValueError: from the destructor");
}
END_TEST

SUITE(an_interpreter_says_where_an_exception_was_made, a_chain_prints_from_its_oldest_link,
      a_ring_of_exceptions_can_be_thrown_printed_and_collected,
      a_chain_of_any_length_is_built_and_freed,
      a_previous_exception_is_taken_even_where_it_cannot_be_chained,
      no_later_throw_replaces_an_exit, the_destructor_of_an_exception_may_throw_as_it_is_cleared)
