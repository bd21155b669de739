/* Sorting what is left at shutdown into causes and what they hold. */
#include "bugs/box.h"
#include "faults.h"

START_TEST(nothing_is_reported_for_garbage_or_what_the_engine_owns) {
    zval node = instance(zend_standard_class_def);
    add_property_zval(&node, "self", &node);
    zval_ptr_dtor(&node);
    zend_string_init_interned(ZEND_STRL("interned"), false);
    zend_throw_error(NULL, "pending");
    ck_assert_uint_eq(catch_leaks(), 0);
    ck_assert_uint_eq(caught.count, 0);
}
END_TEST

START_TEST(a_count_too_many_is_a_cause_even_inside_another_leak) {
    zval list = LIST(shared(string("inner")));
    (void)list;
    ck_assert_uint_gt(catch_leaks(), 0);
    ck_assert_uint_eq(caught.count, 2);
    ASSERT_HAS(caught.text, "\"inner\" was never freed: refcount 2, one holder found");
    ASSERT_HAS(caught.text, "It is in element [0] of the array created at");
}
END_TEST

START_TEST(a_block_explains_what_it_points_to) {
    void *volatile *fields = ecalloc(2, sizeof *fields);
    fields[0] = zend_string_init(ZEND_STRL("field"), false);
    fields[1] = estrdup("text");
    catch_leaks();
    ASSERT_HAS(caught.text, "It keeps 1 other value alive");
    ASSERT_ONE_FAULT(LEAK, "a block of 16 bytes");
}
END_TEST

START_TEST(a_ring_of_blocks_is_one_leak) {
    void *first = emalloc(sizeof first), *second = emalloc(sizeof second);
    *(void *volatile *)first = second;
    *(void *volatile *)second = first;
    catch_leaks();
    ASSERT_ONE_FAULT(LEAK, "a block of 8 bytes is in a cycle that was never freed");
}
END_TEST

START_TEST(a_long_hidden_cycle_is_one_leak_whatever_was_made_first) {
    register_box();
    zval cargo = string("older than the cycle"), first = instance(box_class), last = shared(first);
    for (int i = 0; i < 5000; i++) {
        last = LIST(last);
    }
    add_next_index_zval(&last, &cargo);
    box_of(Z_OBJ(first))->contents = last;
    zval_ptr_dtor(&first);
    catch_leaks();
    ASSERT_HAS(caught.text, "->(C field)[0][0][0][0][0] ...4989 more... [0]");
    ASSERT_HAS(caught.text, "It keeps 5001 other values alive");
    ASSERT_ONE_FAULT(LEAK, "the Box object #1 is in a cycle that the collector cannot see");
}
END_TEST

START_TEST(an_object_is_found_inside_a_block_that_is_not_the_newest) {
    register_box();
    box *self = zend_object_alloc(sizeof *self, box_class);
    ZVAL_STRING(&self->contents, "made in between");
    zend_object_std_init(&self->object, box_class);
    self->object.handlers = &box_handlers;
    catch_leaks();
    ASSERT_ONE_FAULT(LEAK, "the Box object #1 was never freed");
}
END_TEST

START_TEST(a_named_variable_does_not_excuse_a_leak) {
    zval list = range(1);
    mzv_name_variable("$list", &list);
    catch_leaks();
    ASSERT_ONE_FAULT(LEAK, "It is in the variable $list.");
}
END_TEST

START_TEST(leaks_are_found_without_histories) {
    mzv_keep_histories(false);
    string("one");
    string("two");
    catch_leaks();
    ASSERT_ONE_FAULT(LEAK, "1 more leaked in the same way");
}
END_TEST

START_TEST(leaks_from_many_lines_end_in_a_list) {
    estrdup("1");
    estrdup("22");
    estrdup("333");
    estrdup("4444");
    estrdup("55555");
    estrdup("666666");
    estrdup("7777777"), estrdup("7777777");
    catch_leaks();
    ck_assert_uint_eq(caught.count, 6);
    ASSERT_HAS(caught.text, "leak: 3 more, from other lines");
    ASSERT_HAS(caught.text, "a block of 8 bytes, and 1 more\n");
}
END_TEST

static void free_nothing(zend_object *object) { (void)object; }

START_TEST(a_free_obj_that_skips_the_properties_is_named) {
    zval owner;
    register_box();
    box_handlers.free_obj = free_nothing;
    object_init_ex(&owner, box_class);
    zend_std_get_properties(Z_OBJ(owner));
    zval_ptr_dtor(&owner);
    catch_leaks();
    ASSERT_ONE_FAULT(LEAK, "It was in the Box object #1, which was freed at test_leaks.c");
}
END_TEST

START_TEST(free_obj_is_not_blamed_for_a_field_that_was_overwritten) {
    zval owner;
    register_box();
    object_init_ex(&owner, box_class);
    array_init(&box_of(Z_OBJ(owner))->contents);
    ZVAL_LONG(&box_of(Z_OBJ(owner))->contents, 1);
    zval_ptr_dtor(&owner);
    catch_leaks();
    ASSERT_LACKS(caught.text, "free_obj");
    ASSERT_ONE_FAULT(LEAK, "overwrites a zval");
}
END_TEST

START_TEST(a_block_that_was_freed_with_a_value_in_it_is_named) {
    zval *field = emalloc(sizeof *field);
    array_init(field);
    efree(field);
    catch_leaks();
    ASSERT_ONE_FAULT(LEAK, "It was in a block of 16 bytes, which was freed at test_leaks.c");
}
END_TEST

START_TEST(a_box_whose_contents_were_released_in_its_place_says_so) {
    zval word = string("word");
    ZVAL_MAKE_REF(&word);
    zval_ptr_dtor(Z_REFVAL(word));
    catch_leaks();
    ASSERT_ONE_FAULT(LEAK, "It still holds the string \"word\", which was freed at test_leaks.c");
}
END_TEST

SUITE(nothing_is_reported_for_garbage_or_what_the_engine_owns,
      a_count_too_many_is_a_cause_even_inside_another_leak, a_block_explains_what_it_points_to,
      a_ring_of_blocks_is_one_leak, a_long_hidden_cycle_is_one_leak_whatever_was_made_first,
      an_object_is_found_inside_a_block_that_is_not_the_newest,
      a_named_variable_does_not_excuse_a_leak, leaks_are_found_without_histories,
      leaks_from_many_lines_end_in_a_list, a_free_obj_that_skips_the_properties_is_named,
      free_obj_is_not_blamed_for_a_field_that_was_overwritten,
      a_block_that_was_freed_with_a_value_in_it_is_named,
      a_box_whose_contents_were_released_in_its_place_says_so)
