/* Which rows of a history are marked. */
#include "bugs/box.h"
#include "faults.h"

/* The row of `line` that has these words is marked, or is not. */
static void assert_row(char mark, int line, const char *words) {
    char start[64];
    snprintf(start, sizeof start, "  %c test_marks.c:%d ", mark, line);
    for (const char *row = caught.text; (row = strstr(row, start)); row++) {
        const char *rest = row + strlen(start);
        if (strncmp(rest + strspn(rest, " "), words, strlen(words)) == 0) {
            return;
        }
    }
    ck_abort_msg("no '%s%s' in:\n%s", start, words, caught.text);
}

/* Runs a statement, and gives its line. */
#define LINE_OF(statement) (statement, __LINE__)

START_TEST(a_bulk_copy_takes_over_no_count) {
    zval inner, source, target = range(0);
    int created = LINE_OF(array_init(&inner));
    array_init(&source);
    Z_ADDREF(inner);
    add_next_index_zval(&source, &inner);
    int copied = LINE_OF(zend_hash_copy(Z_ARR(target), Z_ARR(source), zval_add_ref));
    zval_ptr_dtor(&target);
    zval_ptr_dtor(&source);
    catch_leaks();
    assert_row('>', created, "created");
    assert_row(' ', copied, "stored");
}
END_TEST

START_TEST(a_table_gives_back_the_count_of_its_own_key) {
    zval map = range(0), key;
    int created = LINE_OF(add_assoc_long(&map, "key", 1));
    int copied = LINE_OF(zend_hash_get_current_key_zval(Z_ARR(map), &key));
    zval_ptr_dtor(&map);
    catch_leaks();
    assert_row(' ', created, "created");
    assert_row('>', copied, "count taken");
}
END_TEST

START_TEST(a_count_before_the_store_of_a_new_value_is_a_suspect) {
    zval list = range(0), inner;
    array_init(&inner);
    int counted = LINE_OF(Z_ADDREF(inner));
    add_next_index_zval(&list, &inner);
    zval_ptr_dtor(&list);
    catch_leaks();
    assert_row('>', counted, "count taken");
}
END_TEST

static HashTable *forgetful_debug_info(zend_object *object, int *is_temporary) {
    (void)object;
    *is_temporary = false;
    return zend_new_array(0);
}

START_TEST(a_line_that_gives_back_what_it_took_is_not_marked) {
    zval owner;
    register_box();
    box_handlers.get_debug_info = forgetful_debug_info;
    object_init_ex(&owner, box_class);
    int dumped = LINE_OF(php_var_dump(&owner, 1));
    zval_ptr_dtor(&owner);
    catch_leaks();
    assert_row(' ', dumped, "count taken and given back");
}
END_TEST

START_TEST(one_store_without_a_count_stands_out_among_those_with_one) {
    zval word = string("word"), list = range(0);
    int uncounted = LINE_OF(add_next_index_zval(&list, &word));
    Z_ADDREF(word);
    int counted = LINE_OF(add_next_index_zval(&list, &word));
    zval_ptr_dtor(&list);
    STOPPED(zval_ptr_dtor(&word));
    assert_row('>', uncounted, "stored");
    assert_row(' ', counted, "stored");
}
END_TEST

START_TEST(both_releases_through_one_zval_are_marked) {
    zval word, list = range(0);
    ZVAL_STRING(&word, "word");
    Z_ADDREF(word);
    add_next_index_zval(&list, &word);
    int first = LINE_OF(zval_ptr_dtor(&word));
    zval_ptr_dtor(&word);
    STOPPED(Z_ADDREF(word));
    assert_row('>', first, "count given back");
    ZVAL_NULL(zend_hash_index_find(Z_ARR(list), 0));
    zval_ptr_dtor(&list);
}
END_TEST

#define FOUR_TIMES(call) (call, call, call, call)
#define BORROW(from, to) (ZVAL_COPY(to, from), zval_ptr_dtor(to))

START_TEST(a_move_outlasts_the_balanced_rows_of_a_full_history) {
    zval list = range(0), alias, copy;
    int moved = LINE_OF(ZVAL_COPY_VALUE(&alias, &list));
    FOUR_TIMES(FOUR_TIMES(FOUR_TIMES(BORROW(&list, &copy))));
    zval_ptr_dtor(&list);
    STOPPED(zval_ptr_dtor(&alias));
    assert_row('>', moved, "put in a zval");
}
END_TEST

static char *allocate(void) { return estrdup("deep"); }
static char *allocate_through_a_helper(void) { return allocate(); }

START_TEST(a_row_names_the_callers_of_its_helper) {
    char callers[32];
    snprintf(callers, sizeof callers, ", test_marks.c:%d", LINE_OF(allocate_through_a_helper()));
    catch_leaks();
    ASSERT_HAS(caught.text, callers);
}
END_TEST

START_TEST(a_loop_that_balances_is_no_suspect) {
    zend_string *word = zend_string_init(ZEND_STRL("word"), false);
    int looped = 0, stray = LINE_OF(zend_string_addref(word));
    for (int i = 0; i < 5; i++) {
        looped = LINE_OF(zend_string_addref(word));
        zend_string_release(word);
    }
    zend_string_release(word);
    catch_leaks();
    assert_row('>', stray, "count taken");
    assert_row(' ', looped, "count taken");
}
END_TEST

START_TEST(a_release_through_no_zval_is_the_last_suspect) {
    zval list, copy;
    array_init(&list);
    ZVAL_COPY(&copy, &list);
    int lowered = LINE_OF(Z_DELREF(list));
    zval_ptr_dtor(&list);
    STOPPED(zval_ptr_dtor(&copy));
    assert_row('>', lowered, "count given back");
}
END_TEST

START_TEST(a_leak_shows_where_it_was_resized) {
    smart_str builder = {0};
    smart_str_appends(&builder, "text");
    int extracted = LINE_OF(smart_str_extract(&builder));
    char *block = emalloc(1);
    int grown = LINE_OF(erealloc(block, 100));
    catch_leaks();
    assert_row(' ', extracted, "resized");
    assert_row(' ', grown, "resized");
}
END_TEST

SUITE(a_bulk_copy_takes_over_no_count, a_table_gives_back_the_count_of_its_own_key,
      a_count_before_the_store_of_a_new_value_is_a_suspect,
      a_line_that_gives_back_what_it_took_is_not_marked,
      one_store_without_a_count_stands_out_among_those_with_one,
      both_releases_through_one_zval_are_marked,
      a_move_outlasts_the_balanced_rows_of_a_full_history, a_row_names_the_callers_of_its_helper,
      a_loop_that_balances_is_no_suspect, a_release_through_no_zval_is_the_last_suspect,
      a_leak_shows_where_it_was_resized)
