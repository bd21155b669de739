/* Applying, merging and sorting, with callbacks that meddle. */
#include "shorthand.h"

static zval array, source;
static int calls;

static int grow_and_remove(zval *element) {
    if (Z_LVAL_P(element) != 1) {
        return ZEND_HASH_APPLY_KEEP;
    }
    zend_hash_index_del(Z_ARR(array), 0);
    add_assoc_long(&array, "added", 9);
    return ZEND_HASH_APPLY_REMOVE;
}

START_TEST(apply_removes_the_element_that_it_visited_wherever_that_has_moved) {
    array = range(3);
    zend_hash_apply(Z_ARR(array), grow_and_remove);
    ASSERT_GIVES(array, "[2: 2, added: 9]");
}
END_TEST

static int delete_and_remove(zval *element) {
    zend_hash_index_del(Z_ARR(array), (zend_ulong)Z_LVAL_P(element));
    return ZEND_HASH_APPLY_REMOVE | ZEND_HASH_APPLY_STOP;
}

static int free_the_table(zval *element) {
    (void)element;
    calls++;
    unset(&array);
    return ZEND_HASH_APPLY_REMOVE;
}

START_TEST(apply_does_not_touch_what_its_callback_has_freed) {
    array = range(3);
    zend_hash_apply(Z_ARR(array), delete_and_remove);
    ASSERT_HOLDS(array, "[1: 1, 2: 2]");
    calls = 0;
    zend_hash_apply(Z_ARR(array), free_the_table);
    ck_assert_int_eq(calls, 1);
}
END_TEST

START_TEST(a_table_can_be_merged_into_itself) {
    array = LIST(string("a"), string("b"));
    php_array_merge(Z_ARR(array), Z_ARR(array));
    zend_hash_copy(Z_ARR(array), Z_ARR(array), zval_add_ref);
    ASSERT_GIVES(array, "['a', 'b', 'a', 'b']");
}
END_TEST

static PHP_FUNCTION(free_the_source) { unset(&source); }
static PHP_FUNCTION(free_the_target) { unset(&array); }

START_TEST(a_value_that_a_merge_replaces_may_free_either_table) {
    array = LIST(instance(class_with("__destruct", ZEND_FN(free_the_source))));
    source = LIST(string("a"), string("b"));
    zend_hash_merge(Z_ARR(array), Z_ARR(source), zval_add_ref, true);
    ASSERT_GIVES(array, "['a']");

    array = LIST(instance(class_with("__destruct", ZEND_FN(free_the_target))));
    source = LIST(string("a"), string("b"));
    zend_hash_merge(Z_ARR(array), Z_ARR(source), zval_add_ref, true);
    ASSERT_GIVES(source, "['a', 'b']");
}
END_TEST

static int by_last_digit(Bucket *left, Bucket *right) {
    return (int)(Z_LVAL(left->val) % 10 - Z_LVAL(right->val) % 10);
}

START_TEST(a_sort_is_stable_at_every_length_without_help_from_the_comparator) {
    for (zend_long length = 0; length < 300; length += 1 + length / 4) {
        array = range(length);
        zend_hash_sort(Z_ARR(array), by_last_digit, length % 2);
        zend_long previous = -1, in_order = 0;
        ZEND_HASH_FOREACH_VAL(Z_ARR(array), const zval *value) {
            zend_long rank = Z_LVAL_P(value) % 10 * 1000 + Z_LVAL_P(value);
            in_order += rank > previous;
            previous = rank;
        }
        ZEND_HASH_FOREACH_END();
        ck_assert_int_eq(in_order, length);
        RELEASE(array);
    }
}
END_TEST

static int at_random(Bucket *left, Bucket *right) {
    (void)left, (void)right;
    return ++calls * 7 % 11 - 5;
}

START_TEST(a_comparator_that_contradicts_itself_loses_no_element) {
    array = range(100);
    source = range(100);
    zend_hash_sort(Z_ARR(array), at_random, false);
    ck_assert_int_eq(zend_compare(&array, &source), 0);
    RELEASE(array, source);
}
END_TEST

static int descending(Bucket *left, Bucket *right) { return zend_compare(&right->val, &left->val); }

static int add_and_compare(Bucket *left, Bucket *right) {
    add_next_index_string(&array, "added");
    return descending(left, right);
}

static int free_and_compare(Bucket *left, Bucket *right) {
    unset(&array);
    return descending(left, right);
}

START_TEST(a_comparator_may_add_to_the_table_or_free_it) {
    array = LIST(string("a"), string("c"), string("b"));
    zend_hash_sort(Z_ARR(array), add_and_compare, false);
    ASSERT_HOLDS(array, "[1: 'c', 2: 'b', 0: 'a']");
    zend_hash_sort(Z_ARR(array), free_and_compare, true);
    ck_assert_uint_eq(zend_memory_usage(false), 0);
}
END_TEST

static int allocate_and_compare(Bucket *left, Bucket *right) {
    efree(emalloc(8));
    return descending(left, right);
}

static void sort_keeping_keys(void) { zend_hash_sort(Z_ARR(array), allocate_and_compare, false); }
static void check_unsorted(void) { ASSERT_HOLDS(array, "[0, 1, 2, 3]"); }

START_TEST(a_sort_that_bails_out_leaves_the_table_as_it_was) {
    array = range(4);
    ck_assert_uint_gt(fail_each_allocation(sort_keeping_keys, check_unsorted), 3);
    ASSERT_GIVES(array, "[3: 3, 2: 2, 1: 1, 0: 0]");
}
END_TEST

SUITE(apply_removes_the_element_that_it_visited_wherever_that_has_moved,
      apply_does_not_touch_what_its_callback_has_freed, a_table_can_be_merged_into_itself,
      a_value_that_a_merge_replaces_may_free_either_table,
      a_sort_is_stable_at_every_length_without_help_from_the_comparator,
      a_comparator_that_contradicts_itself_loses_no_element,
      a_comparator_may_add_to_the_table_or_free_it,
      a_sort_that_bails_out_leaves_the_table_as_it_was)
