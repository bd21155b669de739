/* Iterators and the internal pointer, as their table changes under them. */
#include "shorthand.h"

static const char *value_at(uint32_t iterator, zval *array) {
    HashPosition position = zend_hash_iterator_pos_ex(iterator, array);
    zval *value = zend_hash_get_current_data_ex(Z_ARR_P(array), &position);
    return value ? text_of(*value) : "the end";
}

static void delete_range(zval array, zend_ulong first, zend_ulong last) {
    for (zend_ulong index = first; index <= last; index++) {
        zend_hash_index_del(Z_ARR(array), index);
    }
}

START_TEST(iterators_on_holes_go_on_to_the_right_elements_after_compaction) {
    zval array = range(8);
    uint32_t first = zend_hash_iterator_add(Z_ARR(array), 1);
    uint32_t second = zend_hash_iterator_add(Z_ARR(array), 2);
    uint32_t finished = zend_hash_iterator_add(Z_ARR(array), 8);
    delete_range(array, 0, 3);
    add_assoc_long(&array, "added", 8);
    ck_assert_str_eq(value_at(first, &array), "4");
    ck_assert_str_eq(value_at(second, &array), "4");
    ck_assert_str_eq(value_at(finished, &array), "8");
    zend_hash_iterator_del(first);
    zend_hash_iterator_del(second);
    ck_assert(HT_HAS_ITERATORS(Z_ARR(array)));
    zend_hash_iterator_del(finished);
    ck_assert_uint_eq(HT_FLAGS(Z_ARR(array)) & MZV_HASH_ITERATORS_MASK, 0);
    RELEASE(array);
}
END_TEST

START_TEST(an_iterator_past_a_deleted_tail_sees_what_is_appended) {
    zval array = range(4);
    uint32_t iterator = zend_hash_iterator_add(Z_ARR(array), 3);
    delete_range(array, 2, 3);
    ck_assert_str_eq(value_at(iterator, &array), "the end");
    add_next_index_string(&array, "new");
    ck_assert_str_eq(value_at(iterator, &array), "'new'");
    zend_hash_iterator_del(iterator);
    RELEASE(array);
}
END_TEST

START_TEST(an_iterator_and_the_pointer_follow_a_copy_that_drops_tombstones) {
    zval array = range(5);
    add_assoc_null(&array, "key");
    uint32_t iterator = zend_hash_iterator_add(Z_ARR(array), 3);
    zend_hash_move_forward(Z_ARR(array));
    delete_range(array, 0, 1);
    zval unused, original = shared(array);
    ZVAL_DUP(&unused, &array);
    SEPARATE_ARRAY(&array);
    RELEASE(unused, original);
    ck_assert_str_eq(value_at(iterator, &array), "3");
    ASSERT_HOLDS(*zend_hash_get_current_data(Z_ARR(array)), "2");
    zend_hash_iterator_del(iterator);
    RELEASE(array);
}
END_TEST

START_TEST(on_another_array_an_iterator_starts_at_its_pointer_and_separates_it) {
    zval first = range(3), second = range(3), keeper = shared(second);
    uint32_t iterator = zend_hash_iterator_add(Z_ARR(first), 1);
    RELEASE(first);
    Z_ARR(second)->nInternalPointer = 2;
    ck_assert_str_eq(value_at(iterator, &second), "2");
    ck_assert_ptr_ne(Z_ARR(second), Z_ARR(keeper));
    zend_hash_iterator_del(iterator);
    RELEASE(second, keeper);
}
END_TEST

START_TEST(code_that_rearranges_a_table_can_move_its_iterators) {
    zval array = range(9);
    uint32_t moved = zend_hash_iterator_add(Z_ARR(array), 0);
    uint32_t other = zend_hash_iterator_add(Z_ARR(array), 0);
    mzv_hash_iterator_seek(moved, 2);
    zend_hash_iterators_update(Z_ARR(array), 2, 5);
    zend_hash_iterators_advance(Z_ARR(array), 1);
    ck_assert_str_eq(value_at(moved, &array), "6");
    ck_assert_str_eq(value_at(other, &array), "1");
    zend_hash_iterator_del(moved);
    zend_hash_iterator_del(other);
    RELEASE(array);
}
END_TEST

START_TEST(a_table_may_have_more_iterators_than_its_header_can_count) {
    zval array = range(300);
    uint32_t iterators[300];
    for (uint32_t i = 0; i < COUNT(iterators); i++) {
        iterators[i] = zend_hash_iterator_add(Z_ARR(array), i);
    }
    for (uint32_t i = 0; i < 299; i++) {
        zend_hash_iterator_del(iterators[i]);
    }
    delete_range(array, 0, 9);
    zend_hash_packed_to_hash(Z_ARR(array));
    ck_assert_str_eq(value_at(iterators[299], &array), "299");
    RELEASE(array);
    zend_hash_iterator_del(iterators[299]);
}
END_TEST

SUITE(iterators_on_holes_go_on_to_the_right_elements_after_compaction,
      an_iterator_past_a_deleted_tail_sees_what_is_appended,
      an_iterator_and_the_pointer_follow_a_copy_that_drops_tombstones,
      on_another_array_an_iterator_starts_at_its_pointer_and_separates_it,
      code_that_rearranges_a_table_can_move_its_iterators,
      a_table_may_have_more_iterators_than_its_header_can_count)
