/* Starting and stopping, and the resources that shutdown closes. */
#include "shorthand.h"

static char events[100];
static int resource_type;

static void note(const char *event) { strncat(events, event, sizeof events - strlen(events) - 1); }

/* Stops the engine and starts the next. Returns what leaked. */
static size_t restart(void) {
    size_t leaked = mzv_shutdown();
    ck_assert_int_eq(mzv_startup(), SUCCESS);
    return leaked;
}

static void close_thing(zend_resource *resource) { note(resource->ptr); }

static zval open_thing(char *name) {
    zval thing;
    ZVAL_RES(&thing, zend_register_resource(name, resource_type));
    return thing;
}

static void start_with_things(void) {
    events[0] = '\0';
    resource_type = zend_register_list_destructors_ex(close_thing, NULL, "thing", 0);
}

START_TEST(a_resource_closes_once_and_its_handle_lives_on) {
    start_with_things();
    zval thing = open_thing("closed");
    ck_assert_str_eq(zend_rsrc_list_get_rsrc_type(Z_RES(thing)), "thing");
    ck_assert_str_eq(zend_fetch_resource(Z_RES(thing), "thing", resource_type), "closed");
    zend_list_close(Z_RES(thing));
    zend_list_close(Z_RES(thing));
    ck_assert_ptr_null(zend_rsrc_list_get_rsrc_type(Z_RES(thing)));
    ck_assert_ptr_null(zend_fetch_resource(Z_RES(thing), NULL, resource_type));
    ck_assert_int_eq(zend_list_delete(Z_RES(thing)), SUCCESS);
    ck_assert_str_eq(events, "closed");
}
END_TEST

static PHP_FUNCTION(note_and_throw) {
    note("destructed, ");
    zend_value_error("nobody catches this");
}

START_TEST(shutdown_destructs_collects_and_closes_in_that_order) {
    start_with_things();
    zval object = instance(class_with("__destruct", ZEND_FN(note_and_throw)));
    without_stress();
    set_property(object, "self", shared(object));
    set_property(object, "thing", open_thing("collected"));
    RELEASE(object);
    zend_type_error("pending");
    ck_assert_uint_eq(restart(), 0);
    ck_assert_str_eq(events, "destructed, collected");
}
END_TEST

static PHP_FUNCTION(note_and_bail_out) {
    note("bailed out, ");
    zend_bailout();
}

START_TEST(a_destructor_that_bails_out_does_not_keep_resources_from_closing_newest_first) {
    start_with_things();
    zend_class_entry *ce = class_with("__destruct", ZEND_FN(note_and_bail_out));
    allow_leaks();
    zval stuck = instance(ce), held = LIST(stuck, instance(ce));
    set_property(stuck, "older", open_thing("older"));
    set_property(stuck, "newer", open_thing("newer, "));
    zend_declare_property(define_class("Holder", NULL), ZEND_STRL("held"), &held, 0);
    restart();
    ck_assert_str_eq(events, "bailed out, bailed out, newer, older");
}
END_TEST

START_TEST(the_next_engine_remembers_nothing) {
    zval name = string("Sample");
    class_with("method", ZEND_FN(note_and_throw));
    define(NULL, "function", ZEND_FN(note_and_throw));
    ck_assert_ptr_nonnull(zend_lookup_class(Z_STR(name)));
    RELEASE(name, instance(zend_standard_class_def));
    zend_set_memory_limit(zend_memory_usage(false));
    gc_enable(false);
    ck_assert_uint_eq(restart(), 0);

    zval object = instance(zend_standard_class_def);
    ck_assert_uint_eq(Z_OBJ_HANDLE(object), 1);
    name = name_of("Sample");
    ck_assert_ptr_null(zend_lookup_class(Z_STR(name)));
    ck_assert_ptr_null(mzv_find_function(ZEND_STRL("function")));
    ck_assert(gc_enabled());
    RELEASE(object);
}
END_TEST

START_TEST(a_persistent_table_outlives_its_engine) {
    HashTable table;
    zval number = integer(7);
    zend_hash_init(&table, 0, NULL, ZVAL_PTR_DTOR, true);
    zend_hash_str_add(&table, ZEND_STRL("key"), &number);
    ck_assert_uint_eq(restart(), 0);
    ASSERT_HOLDS(*zend_hash_str_find(&table, ZEND_STRL("key")), "7");
    zend_hash_destroy(&table);
}
END_TEST

START_TEST(starting_twice_fails_and_stopping_twice_does_nothing) {
    ck_assert_int_eq(mzv_startup(), FAILURE);
    ck_assert_uint_eq(mzv_shutdown(), 0);
    ck_assert_uint_eq(restart(), 0);
    ck_assert_str_eq(mzv_version(), MZV_VERSION);
}
END_TEST

SUITE(a_resource_closes_once_and_its_handle_lives_on,
      shutdown_destructs_collects_and_closes_in_that_order,
      a_destructor_that_bails_out_does_not_keep_resources_from_closing_newest_first,
      the_next_engine_remembers_nothing, a_persistent_table_outlives_its_engine,
      starting_twice_fails_and_stopping_twice_does_nothing)
