#include "faults.h"

static char heard[512];

/* One letter for each event, and for a colour its own. */
static void listen(void *context, const mzv_event *event) {
    static const char letters[MZV_EVENT_SHUTDOWN + 1] = {
        [MZV_EVENT_ALLOCATE] = 'a',      [MZV_EVENT_REALLOCATE] = 'm',
        [MZV_EVENT_FREE] = 'f',          [MZV_EVENT_CREATE] = 'c',
        [MZV_EVENT_DESTROY] = 'd',       [MZV_EVENT_COUNT_UP] = '+',
        [MZV_EVENT_COUNT_DOWN] = '-',    [MZV_EVENT_STORE] = 's',
        [MZV_EVENT_SEPARATE] = '|',      [MZV_EVENT_GROW] = 'g',
        [MZV_EVENT_REHASH] = 'r',        [MZV_EVENT_PACKED_TO_HASH] = 'h',
        [MZV_EVENT_ROOT_BUFFERED] = 'b', [MZV_EVENT_USE] = '?',
        [MZV_EVENT_WRITE] = '?',         [MZV_EVENT_ASSIGN] = '?'};
    char letter = event->kind == MZV_EVENT_COLOUR ? "BWGP"[event->amount] : letters[event->kind];
    if (letter && (!context || context == event->subject)) {
        strncat(heard, &letter, 1);
    }
}

static void listen_to(void *subject) {
    heard[0] = '\0';
    mzv_set_event_handler((mzv_event_handler){listen, subject});
}

START_TEST(a_string_is_heard_from_allocation_to_free) {
    listen_to(NULL);
    zval word = string("word"), copy = shared(word);
    SEPARATE_STRING(&copy);
    zval_ptr_dtor(&word);
    zval_ptr_dtor(&copy);
    ck_assert_str_eq(heard, "ac+ac|--df-df");
    ck_assert(mzv_set_event_handler((mzv_event_handler){0}).notify == listen);
}
END_TEST

START_TEST(a_table_is_heard_to_grow_and_change_its_form) {
    zval list = range(8);
    listen_to(Z_ARR(list));
    add_next_index_long(&list, 8);
    add_assoc_long(&list, "key", 9);
    ck_assert_str_eq(heard, "gshrs");
    zval_ptr_dtor(&list);
}
END_TEST

START_TEST(garbage_is_heard_in_each_colour) {
    zval list = boxed(range(0)), self = shared(list);
    add_next_index_zval(Z_REFVAL(list), &self);
    listen_to(Z_ARR_P(Z_REFVAL(list)));
    zval_ptr_dtor(&list);
    gc_collect_cycles();
    ck_assert_str_eq(heard, "bPGWBd-f");
}
END_TEST

static void read_and_ask(void *answer, const mzv_event *event) {
    if (event->kind == MZV_EVENT_DESTROY) {
        zval word = {0};
        ZVAL_STR(&word, (zend_string *)event->subject);
        ck_assert_str_eq(Z_STRVAL(word), "word");
        ck_assert_uint_eq(mzv_audit(true), 0);
        mzv_why_alive(&word, answer);
    }
}

START_TEST(a_listener_may_read_but_is_given_no_answers) {
    FILE *answer = fmemopen(heard, sizeof heard, "w");
    zval word = string("word");
    mzv_set_event_handler((mzv_event_handler){read_and_ask, answer});
    zval_ptr_dtor(&word);
    fclose(answer);
    ASSERT_HAS(heard, "in the middle of");
}
END_TEST

static void note_and_free_list(void *list, zend_refcounted *value) {
    if (GC_TYPE(value) == IS_STRING && !(GC_FLAGS(value) & IS_STR_INTERNED)) {
        strcat(heard, ((zend_string *)value)->val);
        zval_ptr_dtor(list);
        ZVAL_NULL((zval *)list);
    }
}

START_TEST(live_values_are_visited_oldest_first_unless_freed_meanwhile) {
    zval first = string("1"), list = LIST(string("2")), third = string("3");
    heard[0] = '\0';
    mzv_each_live_value(note_and_free_list, &list);
    ck_assert_str_eq(heard, "13");
    zval_ptr_dtor(&first);
    zval_ptr_dtor(&third);
}
END_TEST

SUITE(a_string_is_heard_from_allocation_to_free, a_table_is_heard_to_grow_and_change_its_form,
      garbage_is_heard_in_each_colour, a_listener_may_read_but_is_given_no_answers,
      live_values_are_visited_oldest_first_unless_freed_meanwhile)
