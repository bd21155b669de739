/* Closures with variables, as an interpreter makes them. */
#include "shorthand.h"

/* `function () use ($count) { static $count; return ++$count; }` */
static PHP_FUNCTION(count_up) {
    ck_assert(EX(func)->common.fn_flags & ZEND_ACC_CLOSURE);
    HashTable *variables = mzv_closure_variables(ZEND_CLOSURE_OBJECT(EX(func)));
    zval *count = zend_hash_str_find(variables, ZEND_STRL("count"));
    increment_function(count);
    RETURN_COPY(count);
}

static zval counter(void (*create)(zval *, zend_function *, zend_class_entry *, zend_class_entry *,
                                   zval *),
                    zval *this_object) {
    zval closure, variables = entry("count", boxed(integer(0))), name = string("{closure}");
    zend_function function = {.common = {.type = ZEND_USER_FUNCTION,
                                         .function_name = Z_STR(name),
                                         .handler = ZEND_FN(count_up)}};
    create(&closure, &function, NULL, NULL, this_object);
    mzv_closure_capture(Z_OBJ(closure), Z_ARR(variables));
    RELEASE(name);
    return closure;
}

static zval clone_of(zval object) {
    ZVAL_OBJ(&object, Z_OBJ_HT(object)->clone_obj(Z_OBJ(object)));
    return object;
}

START_TEST(a_clone_goes_on_with_variables_of_its_own) {
    zval closure = counter(zend_create_closure, NULL);
    ASSERT_GIVES(call(closure), "&1");
    zval copy = clone_of(closure);
    ASSERT_GIVES(call_method(closure, "__invoke"), "&2");
    ASSERT_GIVES(call(copy), "2");
    RELEASE(closure, copy);
}
END_TEST

START_TEST(the_clone_of_a_first_class_callable_shares_its_variables) {
    zval closure = counter(zend_create_fake_closure, NULL), copy = clone_of(closure);
    zend_fcall_info_cache cache;
    ck_assert(zend_is_callable_ex(&copy, NULL, 0, NULL, &cache, NULL));
    ck_assert(cache.function_handler->common.fn_flags & ZEND_ACC_FAKE_CLOSURE);
    ASSERT_GIVES(call(closure), "&1");
    ASSERT_GIVES(call(copy), "&2");
    RELEASE(closure, copy);
}
END_TEST

START_TEST(a_dump_shows_where_it_was_written_and_what_it_holds) {
    zval object = instance(zend_standard_class_def), file = string("a.php");
    zval closure = counter(zend_create_closure, &object);
    mzv_closure_set_source(Z_OBJ(closure), ZSTR_CHAR('?'), 1);
    mzv_closure_set_source(Z_OBJ(closure), Z_STR(file), 7);
    zval copy = clone_of(closure), shown;
    RELEASE(object, file, closure);
    int is_temporary;
    ZVAL_ARR(&shown, Z_OBJ_HT(copy)->get_debug_info(Z_OBJ(copy), &is_temporary));
    ASSERT_GIVES(shown,
                 "[name: '{closure}', file: 'a.php', line: 7, static: [count: 0], this: stdClass]");
    RELEASE(copy);
}
END_TEST

START_TEST(a_closure_that_captures_itself_is_collected) {
    zval closure = counter(zend_create_closure, NULL), self = shared(closure);
    zend_hash_str_add(mzv_closure_variables(Z_OBJ(closure)), ZEND_STRL("self"), &self);
    RELEASE(closure);
    ck_assert_int_eq(gc_collect_cycles(), 1);
}
END_TEST

START_TEST(one_that_is_made_with_new_cannot_be_called) {
    zval blank = instance(zend_ce_closure), copy = clone_of(blank), list = range(0);
    call_method(blank, "__construct");
    ASSERT_THROWN("Error: Instantiation of class Closure is not allowed");
    ck_assert(!zend_is_callable(&copy, 0, NULL));
    ck_assert_int_eq(zend_compare(&blank, &list), 1);
    RELEASE(blank, copy, list);
}
END_TEST

SUITE(a_clone_goes_on_with_variables_of_its_own,
      the_clone_of_a_first_class_callable_shares_its_variables,
      a_dump_shows_where_it_was_written_and_what_it_holds,
      a_closure_that_captures_itself_is_collected, one_that_is_made_with_new_cannot_be_called)
