/* What must recurse stops with an Error that names its limit, on a large stack or a small one. */
#include "hooked.h"
#include "small_stack.h"

#define NESTING_ERROR "Error: Maximum nesting level of 4096 reached"

enum { LONG_CHAIN = 30000 };

static void wrap_in_array(zval *value) {
    zval array;
    array_init(&array);
    add_next_index_zval(&array, value);
    ZVAL_COPY_VALUE(value, &array);
}

static void wrap_in_plain_object(zval *value) {
    ZVAL_MAKE_REF(value);
    wrap_in_array(value);
    convert_to_object(value);
}

static void wrap_in_partial(zval *value) {
    zval name, inner = *value;
    ZVAL_STRING(&name, "hooked");
    mzv_cufp(value, &name, 1, &inner, NULL);
    zval_ptr_dtor(&inner);
    zval_ptr_dtor(&name);
}

static void nest(zval *value, void (*wrap)(zval *value), int depth) {
    ZVAL_NULL(value);
    while (depth-- > 0) {
        wrap(value);
    }
}

static void discard_output(void *context, const char *bytes, size_t length) {
    (void)context, (void)bytes, (void)length;
}

static void look_in_every_way(void (*wrap)(zval *value), int depth, const char *error) {
    zval left, right;
    nest(&left, wrap, depth);
    nest(&right, wrap, depth);
    ck_assert_int_eq(zend_compare(&left, &right) == 0, *error == '\0');
    ck_assert_str_eq(take_exception(), error);
    if (wrap == wrap_in_array) {
        ck_assert_int_eq(zend_is_identical(&left, &right), *error == '\0');
        ck_assert_str_eq(take_exception(), error);
    }
    php_var_dump(&left, 1);
    ck_assert_str_eq(take_exception(), error);
    php_debug_zval_dump(&left, 1);
    ck_assert_str_eq(take_exception(), error);
    zend_print_zval_r(&left, 0);
    ck_assert_str_eq(take_exception(), error);
    zval_ptr_dtor(&left);
    zval_ptr_dtor(&right);
}

static void look_at_the_edge(void) {
    void (*const wraps[])(zval *) = {wrap_in_array, wrap_in_hooked, wrap_in_plain_object};
    register_hooked();
    mzv_set_output_handler((mzv_output_handler){discard_output, NULL});
    for (size_t i = 0; i < sizeof wraps / sizeof *wraps; i++) {
        look_in_every_way(wraps[i], MZV_NESTING_LIMIT + 1, NESTING_ERROR);
        look_in_every_way(wraps[i], MZV_NESTING_LIMIT, "");
    }
}

START_TEST(comparisons_and_dumps_reach_the_nesting_limit_and_no_further) {
    on_small_stack(look_at_the_edge);
}
END_TEST

/* Each of these recurses until something stops it. */

static void call(zval *callable) {
    zval result;
    call_user_function(NULL, NULL, callable, &result, 0, NULL);
    zval_ptr_dtor(&result);
    zval_ptr_dtor(callable);
}

static void call_through_a_partial(zend_object *self) {
    zval partial;
    ZVAL_OBJ_COPY(&partial, self);
    zval callable = partial;
    mzv_cufp(&partial, &callable, 0, NULL, NULL);
    zval_ptr_dtor(&callable);
    call(&partial);
}

static void call_through_a_closure(zend_object *self) {
    zval object, closure;
    ZVAL_OBJ(&object, self);
    make_closure(&closure, &object);
    call(&closure);
}

static void clone_again(zend_object *self) { OBJ_RELEASE(self->handlers->clone_obj(self)); }

static void stringify_again(zend_object *self) {
    zval object;
    ZVAL_OBJ(&object, self);
    zend_string_release(zval_get_string(&object));
}

static void drop_the_next(zend_object *self) {
    zend_unset_property(self->ce, self, ZEND_STRL("value"));
}

static void make_and_drop_another(zend_object *self) {
    zval another;
    object_init_ex(&another, self->ce);
    zval_ptr_dtor(&another);
}

static void expect_a_limit(const char *limit) {
    const char *error = take_exception();
    ck_assert_msg(strncmp(error, "Error: Maximum ", 15) == 0 && strstr(error, limit), "%s", error);
}

static void recurse_by(occasion when, void (*step)(zend_object *self), const char *limit) {
    zval chain;
    nest(&chain, wrap_in_hooked, step == drop_the_next ? LONG_CHAIN : 1);
    hook[when] = step;
    step(Z_OBJ(chain));
    hook[when] = NULL;
    expect_a_limit(limit);
    zval_ptr_dtor(&chain);
}

/* A `dtor_obj` handler is a destructor too, though no call is made for it. */
static void recurse_by_handler(const char *limit) {
    zend_object_handlers handlers = std_object_handlers;
    handlers.dtor_obj = drop_the_next;
    hooked_ce->default_object_handlers = &handlers;
    zval chain;
    nest(&chain, wrap_in_hooked, LONG_CHAIN);
    zval_ptr_dtor(&chain);
    expect_a_limit(limit);
    hooked_ce->default_object_handlers = &std_object_handlers;
}

static void recurse_in_every_way(const char *limit) {
    register_hooked();
    recurse_by(ON_CALL, call_through_a_partial, limit);
    recurse_by(ON_CALL, call_through_a_closure, limit);
    recurse_by(ON_CLONE, clone_again, limit);
    recurse_by(ON_TO_STRING, stringify_again, limit);
    recurse_by(ON_DESTRUCT, drop_the_next, limit);
    recurse_by(ON_DESTRUCT, make_and_drop_another, limit);
    recurse_by_handler(limit);
}

START_TEST(calls_and_destructors_stop_at_the_depth_limit) {
    mzv_set_call_depth_limit(500);
    recurse_in_every_way("call depth of 500");
}
END_TEST

static void recurse_until_the_stack_ends(void) { recurse_in_every_way("call stack size"); }

START_TEST(calls_and_destructors_stop_before_a_small_stack_ends) {
    on_small_stack(recurse_until_the_stack_ends);
}
END_TEST

static void compare_nested_partials(void) {
    zval left, right;
    register_hooked();
    gc_enable(false);
    nest(&left, wrap_in_partial, LONG_CHAIN);
    nest(&right, wrap_in_partial, LONG_CHAIN);
    ck_assert_int_ne(zend_compare(&left, &right), 0);
    expect_a_limit("call stack size");
    zval_ptr_dtor(&left);
    zval_ptr_dtor(&right);
}

START_TEST(compare_handlers_stop_before_a_small_stack_ends) {
    on_small_stack(compare_nested_partials);
}
END_TEST

SUITE(comparisons_and_dumps_reach_the_nesting_limit_and_no_further,
      calls_and_destructors_stop_at_the_depth_limit,
      calls_and_destructors_stop_before_a_small_stack_ends,
      compare_handlers_stop_before_a_small_stack_ends)
