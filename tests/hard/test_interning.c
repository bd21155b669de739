#include "colliding_keys.h"
#include "fixture.h"

#include <minizval/debug.h>

static void note_scattered_table(void *table, const mzv_event *event) {
    if (event->kind == MZV_EVENT_SCATTER) {
        *(const void **)table = event->subject;
    }
}

START_TEST(colliding_strings_are_interned_in_short_chains) {
    static zend_string *interned[KEYS];
    const HashTable *table = NULL;
    mzv_keep_histories(false);
    mzv_set_event_handler((mzv_event_handler){note_scattered_table, (void *)&table});
    for (uint32_t number = 0; number < KEYS; number++) {
        interned[number] = zend_new_interned_string(colliding_key(number));
    }
    mzv_set_event_handler((mzv_event_handler){0});
    ck_assert_ptr_nonnull(table);
    ck_assert_double_le(probes(table), MOST_PROBES);
    for (uint32_t number = 0; number < KEYS; number++) {
        ck_assert_ptr_eq(zend_new_interned_string(colliding_key(number)), interned[number]);
    }
}
END_TEST

SUITE(colliding_strings_are_interned_in_short_chains)
