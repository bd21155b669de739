/* WeakReference: it owns no count, and is cleared at the moment its object is freed. */
#include "shorthand.h"

static zval watcher, rescued;

static zval watch(zval object) {
    zval weak_reference;
    mzv_weak_reference_create(&weak_reference, Z_OBJ(object));
    return weak_reference;
}

START_TEST(it_gives_the_object_while_that_lives_and_null_afterwards) {
    zval object = instance(zend_standard_class_def);
    watcher = CALL(name_of("WeakReference::create"), shared(object));
    ck_assert_ptr_eq(Z_OBJCE(watcher), zend_ce_weakref);
    ck_assert_uint_eq(Z_REFCOUNT(object), 1);
    ck_assert_ptr_eq(mzv_weak_reference_get(Z_OBJ(watcher)), Z_OBJ(object));
    ASSERT_GIVES(call_method(watcher, "get"), "stdClass");
    RELEASE(object);

    object = instance(zend_standard_class_def); /* It takes the same handle. */
    ASSERT_GIVES(call_method(watcher, "get"), "NULL");
    php_var_dump(&watcher, 1);
    ASSERT_PRINTED("object(WeakReference)#2 (1) {\n  [\"object\"]=>\n  NULL\n}\n");
    RELEASE(object, watcher);
}
END_TEST

START_TEST(an_object_has_one_at_a_time) {
    zval object = instance(zend_standard_class_def), first = watch(object), second = watch(object);
    ck_assert_ptr_eq(Z_OBJ(first), Z_OBJ(second));
    RELEASE(first, second);
    ck_assert(!(GC_FLAGS(Z_OBJ(object)) & IS_OBJ_WEAKLY_REFERENCED));
    watcher = watch(object);
    ck_assert_ptr_eq(mzv_weak_reference_get(Z_OBJ(watcher)), Z_OBJ(object));
    RELEASE(watcher, object);
}
END_TEST

static PHP_FUNCTION(rescue) { rescued = call_method(watcher, "get"); }

START_TEST(a_destructor_can_still_reach_its_object_through_it) {
    zval object = instance(class_with("__destruct", ZEND_FN(rescue)));
    watcher = watch(object);
    RELEASE(object);
    ck_assert_ptr_eq(mzv_weak_reference_get(Z_OBJ(watcher)), Z_OBJ(rescued));
    RELEASE(rescued);
    ck_assert_ptr_null(mzv_weak_reference_get(Z_OBJ(watcher)));
    RELEASE(watcher);
}
END_TEST

START_TEST(the_destructor_of_a_property_finds_its_owner_gone) {
    zval owner = instance(zend_standard_class_def);
    set_property(owner, "part", instance(class_with("__destruct", ZEND_FN(rescue))));
    watcher = watch(owner);
    rescued = integer(0);
    RELEASE(owner, watcher);
    ASSERT_GIVES(rescued, "NULL");
}
END_TEST

START_TEST(a_dead_cycle_is_seen_until_it_is_collected) {
    zval object = instance(zend_standard_class_def);
    without_stress();
    watcher = watch(object);
    set_property(object, "self", shared(object));
    RELEASE(object);
    ck_assert_ptr_nonnull(mzv_weak_reference_get(Z_OBJ(watcher)));
    gc_collect_cycles();
    ck_assert_ptr_null(mzv_weak_reference_get(Z_OBJ(watcher)));
    RELEASE(watcher);
}
END_TEST

START_TEST(it_may_be_garbage_together_with_its_object) {
    zval object = instance(zend_standard_class_def);
    set_property(object, "watcher", watch(object));
    set_property(object, "self", shared(object));
    RELEASE(object);
    ck_assert_int_eq(gc_collect_cycles(), 2);
}
END_TEST

START_TEST(only_create_makes_one_and_only_for_an_object) {
    watcher = instance(zend_ce_weakref);
    call_method(watcher, "__construct");
    ASSERT_THROWN("Error: Direct instantiation of WeakReference is not allowed, "
                  "use WeakReference::create instead");
    CALL(name_of("WeakReference::create"), integer(1));
    ASSERT_THROWN("TypeError: WeakReference::create(): Argument #1 ($object) must be of type "
                  "object, int given");
    ck_assert(!Z_OBJ_HT(watcher)->clone_obj);
    RELEASE(watcher);
}
END_TEST

SUITE(it_gives_the_object_while_that_lives_and_null_afterwards, an_object_has_one_at_a_time,
      a_destructor_can_still_reach_its_object_through_it,
      the_destructor_of_a_property_finds_its_owner_gone, a_dead_cycle_is_seen_until_it_is_collected,
      it_may_be_garbage_together_with_its_object, only_create_makes_one_and_only_for_an_object)
