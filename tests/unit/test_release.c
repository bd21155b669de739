/* Counting, copy-on-write and references; and releasing what is nested deeply. */
#include "shorthand.h"

static zval rescued;

START_TEST(writing_to_a_shared_array_leaves_the_other_owner_unchanged) {
    zval a = LIST(range(1)), b = shared(a);
    SEPARATE_ARRAY(&b);
    add_next_index_long(&b, 2);
    ASSERT_HOLDS(a, "[[0]]");
    ASSERT_HOLDS(b, "[[0], 2]");
    ck_assert_uint_eq(Z_REFCOUNT(a), 1);
    ck_assert_uint_eq(Z_REFCOUNT_P(zend_hash_index_find(Z_ARR(a), 0)), 2);
    RELEASE(a, b);
}
END_TEST

START_TEST(a_copy_of_a_referenced_array_stays_shared_until_a_write) {
    zval a = boxed(range(2)), b = shared(a), c;
    ZVAL_COPY_DEREF(&c, &a);
    ck_assert_ptr_eq(Z_ARR(c), Z_ARR_P(Z_REFVAL(b)));
    SEPARATE_ARRAY(Z_REFVAL(b));
    add_next_index_long(Z_REFVAL(b), 2);
    ASSERT_GIVES(a, "&[0, 1, 2]");
    ASSERT_GIVES(c, "[0, 1]");
    RELEASE(b);
}
END_TEST

START_TEST(a_copy_of_an_array_keeps_only_the_references_that_bind_something) {
    zval bound = boxed(integer(1)), list = LIST(boxed(integer(0)), shared(bound)), copy;
    ZVAL_DUP(&copy, &list);
    ASSERT_GIVES(copy, "[0, &1]");
    RELEASE(bound, list);
}
END_TEST

static PHP_FUNCTION(say_handle) { php_printf("%u ", Z_OBJ_HANDLE_P(ZEND_THIS)); }

/* Buries `value` under arrays, references and objects in turn. */
static zval bury(zval value, int depth) {
    for (int level = 0; level < depth; level++) {
        zval outer = level % 3 == 0 ? instance(zend_standard_class_def) : boxed(range(0));
        if (level % 3 == 0) {
            set_property(outer, "inner", value);
        } else {
            add_next_index_zval(Z_REFVAL(outer), &value);
        }
        value = outer;
    }
    return value;
}

START_TEST(destructors_run_in_the_same_order_at_every_depth) {
    zend_class_entry *ce = class_with("__destruct", ZEND_FN(say_handle));
    for (int depth = 0; depth < 150; depth++) {
        zval first = instance(ce), twice = instance(ce), inner = instance(ce), last = instance(ce);
        php_printf("%u %u %u %u ", Z_OBJ_HANDLE(first), Z_OBJ_HANDLE(inner), Z_OBJ_HANDLE(last),
                   Z_OBJ_HANDLE(twice));
        char *expected = estrdup(take_output());
        set_property(first, "inner", inner);
        RELEASE(bury(LIST(shared(twice), first, LIST(last), twice), depth));
        ASSERT_PRINTED(expected);
        efree(expected);
    }
}
END_TEST

static PHP_FUNCTION(rescue_and_collect) {
    ZVAL_COPY(&rescued, ZEND_THIS);
    gc_collect_cycles();
}

START_TEST(a_destructor_far_down_may_revive_its_object_and_collect) {
    zval object = instance(class_with("__destruct", ZEND_FN(rescue_and_collect)));
    set_property(object, "kept", range(2));
    RELEASE(bury(LIST(object, bury(string("later"), 500)), 500));
    ck_assert_uint_eq(Z_REFCOUNT(rescued), 1);
    convert_to_array(&rescued);
    ASSERT_GIVES(rescued, "[kept: [0, 1]]");
}
END_TEST

START_TEST(releasing_needs_no_memory_from_the_heap) {
    zval deep = bury(range(0), 300);
    for (int i = 0; i < 1000; i++) {
        deep = LIST(deep, string("sibling"));
    }
    zend_set_memory_limit(zend_memory_usage(false));
    mzv_fail_allocation(1);
    RELEASE(deep);
    mzv_fail_allocation(0);
    ck_assert_uint_eq(zend_memory_usage(false), 0);
}
END_TEST

START_TEST(an_array_can_be_released_without_becoming_a_root) {
    zval list = range(1);
    Z_ADDREF(list);
    zend_array *copy = mzv_trade_for_copy(Z_ARR(list));
    Z_ADDREF(list);
    zend_array_release(Z_ARR(list));
    zend_array_release((zend_array *)&zend_empty_array);
    ck_assert_uint_eq(Z_REFCOUNT(list), 1);
    ck_assert_uint_eq(collector_status().num_roots, 0);
    zend_array_destroy(copy);
    RELEASE(list);
}
END_TEST

SUITE(writing_to_a_shared_array_leaves_the_other_owner_unchanged,
      a_copy_of_a_referenced_array_stays_shared_until_a_write,
      a_copy_of_an_array_keeps_only_the_references_that_bind_something,
      destructors_run_in_the_same_order_at_every_depth,
      a_destructor_far_down_may_revive_its_object_and_collect,
      releasing_needs_no_memory_from_the_heap, an_array_can_be_released_without_becoming_a_root)
