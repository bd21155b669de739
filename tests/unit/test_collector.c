/* The root buffer and the collector: their controls, and destructors that interfere. */
#include "shorthand.h"

static zval rescued;

/* An object that holds itself. */
static zval ring(zend_class_entry *ce) {
    zval object = instance(ce);
    set_property(object, "self", shared(object));
    return object;
}

START_TEST(a_root_is_buffered_once_and_can_be_taken_out) {
    zval reference = boxed(range(1)), text = string("text");
    zend_refcounted *array = Z_COUNTED_P(Z_REFVAL(reference));
    without_stress();
    gc_check_possible_root(Z_COUNTED(text));
    ck_assert_uint_eq(collector_status().num_roots, 0);
    gc_check_possible_root(Z_COUNTED(reference));
    gc_check_possible_root(array);
    ck_assert_uint_eq(collector_status().num_roots, 1);
    ck_assert_uint_eq(GC_INFO(array), GC_TYPE_INFO(array) >> GC_INFO_SHIFT);
    gc_remove_from_buffer(array);
    gc_remove_from_buffer(array);
    ck_assert_uint_eq(GC_INFO(array), 0);
    gc_possible_root(array);
    RELEASE(reference, text);
    ck_assert_uint_eq(collector_status().num_roots, 0);
}
END_TEST

START_TEST(while_it_is_disabled_roots_pile_up_past_the_threshold) {
    ck_assert(gc_enable(false));
    ck_assert(!gc_enabled());
    uint32_t count = collector_status().threshold + 7000;
    for (uint32_t i = 0; i < count; i++) {
        zval loop = boxed(range(0)), self = shared(loop);
        add_next_index_zval(Z_REFVAL(loop), &self);
        RELEASE(loop);
    }
    ck_assert_uint_eq(collector_status().runs, 0);
    ck_assert_uint_ge(collector_status().buf_size, count);
    ck_assert_int_eq(gc_collect_cycles(), count);
    ck_assert_uint_eq(zend_memory_usage(false), 0);
}
END_TEST

START_TEST(under_stress_a_cycle_dies_as_soon_as_the_next_root_is_buffered) {
    zval list = range(0);
    mzv_set_collector_stress(true);
    RELEASE(ring(zend_standard_class_def), shared(list));
    ck_assert_uint_eq(collector_status().collected, 1);
    RELEASE(list);
}
END_TEST

static PHP_FUNCTION(collect_inside) {
    php_printf("active %d, collected %d", collector_status().active, gc_collect_cycles());
}

START_TEST(a_destructor_cannot_start_a_collection_inside_one) {
    RELEASE(ring(class_with("__destruct", ZEND_FN(collect_inside))));
    ck_assert_int_eq(gc_collect_cycles(), 1);
    ASSERT_PRINTED("active 1, collected 0");
}
END_TEST

static PHP_FUNCTION(rescue) { ZVAL_COPY(&rescued, ZEND_THIS); }

START_TEST(a_revived_cycle_is_freed_later_without_a_second_destructor) {
    RELEASE(ring(class_with("__destruct", ZEND_FN(rescue))));
    ck_assert_int_eq(gc_collect_cycles(), 0);
    ck_assert_uint_eq(Z_REFCOUNT(rescued), 2);
    unset(&rescued);
    ck_assert_int_eq(gc_collect_cycles(), 1);
    ASSERT_HOLDS(rescued, "NULL");
}
END_TEST

static PHP_FUNCTION(rescue_the_watched) {
    zval watcher = rescued;
    rescued = call_method(watcher, "get");
    RELEASE(watcher);
}

START_TEST(garbage_that_a_destructor_revives_through_a_weak_reference_is_spared) {
    zval owner = ring(zend_standard_class_def);
    set_property(owner, "part", instance(class_with("__destruct", ZEND_FN(rescue_the_watched))));
    mzv_weak_reference_create(&rescued, Z_OBJ(owner));
    RELEASE(owner);
    ck_assert_int_eq(gc_collect_cycles(), 0);
    ck_assert_uint_eq(zend_hash_num_elements(Z_OBJPROP(rescued)), 2);
    RELEASE(rescued);
    ck_assert_int_eq(gc_collect_cycles(), 2);
}
END_TEST

static PHP_FUNCTION(break_the_ring_and_throw) {
    zend_unset_property(NULL, Z_OBJ_P(ZEND_THIS), ZEND_STRL("self"));
    zend_value_error("from a destructor");
}

START_TEST(a_destructor_may_break_its_cycle_and_throw) {
    RELEASE(ring(class_with("__destruct", ZEND_FN(break_the_ring_and_throw))));
    gc_collect_cycles();
    ASSERT_THROWN("ValueError: from a destructor");
    ck_assert_uint_eq(zend_memory_usage(false), 0);
}
END_TEST

static PHP_FUNCTION(bail_out) { zend_bailout(); }
static void collect(void) { gc_collect_cycles(); }

START_TEST(it_goes_on_working_after_a_destructor_bails_out) {
    without_stress();
    allow_leaks();
    RELEASE(ring(class_with("__destruct", ZEND_FN(bail_out))), ring(zend_standard_class_def));
    ck_assert(bails_out(collect));
    ck_assert(!collector_status().active);
    ck_assert_int_eq(gc_collect_cycles(), 1);
}
END_TEST

START_TEST(it_works_when_the_heap_is_at_its_limit) {
    zval owner = ring(zend_standard_class_def), parts = range(0);
    for (int i = 0; i < 2000; i++) {
        zval part = LIST(shared(owner));
        add_next_index_zval(&parts, &part);
    }
    set_property(owner, "parts", parts);
    RELEASE(owner);
    zend_set_memory_limit(zend_memory_usage(false));
    ck_assert_int_eq(gc_collect_cycles(), 2002);
}
END_TEST

/* An object that holds many counts of itself in C. */
enum { HIDDEN_COUNTS = 100 };

static HashTable *list_hidden_counts(zend_object *object, zval **table, int *count) {
    HashTable *properties = zend_std_get_gc(object, table, count);
    zend_get_gc_buffer *buffer = zend_get_gc_buffer_create();
    zend_get_gc_buffer_add_zval(buffer, &(zval){.u1 = {IS_NULL}});
    for (int i = 0; i < HIDDEN_COUNTS; i++) {
        zend_get_gc_buffer_add_obj(buffer, object);
    }
    zend_get_gc_buffer_use(buffer, table, count);
    return properties;
}

static void release_hidden_counts(zend_object *object) {
    for (int i = 0; i < HIDDEN_COUNTS; i++) {
        OBJ_RELEASE(object);
    }
    zend_object_std_dtor(object);
}

START_TEST(a_handler_can_report_any_number_of_children) {
    zend_object_handlers handlers = std_object_handlers;
    handlers.get_gc = list_hidden_counts;
    handlers.free_obj = release_hidden_counts;
    zval object = ring(zend_standard_class_def);
    Z_OBJ(object)->handlers = &handlers;
    for (int i = 0; i < HIDDEN_COUNTS; i++) {
        Z_ADDREF(object);
    }
    RELEASE(object);
    ck_assert_int_eq(gc_collect_cycles(), 1);
}
END_TEST

SUITE(a_root_is_buffered_once_and_can_be_taken_out,
      while_it_is_disabled_roots_pile_up_past_the_threshold,
      under_stress_a_cycle_dies_as_soon_as_the_next_root_is_buffered,
      a_destructor_cannot_start_a_collection_inside_one,
      a_revived_cycle_is_freed_later_without_a_second_destructor,
      garbage_that_a_destructor_revives_through_a_weak_reference_is_spared,
      a_destructor_may_break_its_cycle_and_throw, it_goes_on_working_after_a_destructor_bails_out,
      it_works_when_the_heap_is_at_its_limit, a_handler_can_report_any_number_of_children)
