/*
 * Release and collection at a depth that no recursion on a 256 KB stack survives.
 *
 * Each level holds [before, the next level, after]. Recursion, and so PHP, destructs every
 * `before` on the way down and every `after` on the way up. They are numbered in that order.
 */
#include "hooked.h"
#include "small_stack.h"

enum { DEPTH = 10000, PARTS = 3 };

/* Makes a container that takes the parts, and releases them in order. */
typedef void (*level_maker)(zval *level, zval parts[PARTS]);

static zend_class_entry *triple_ce, *box_ce;
static zend_object_handlers box_handlers;
static int resource_type;

static const char *const names[PARTS] = {"before", "inner", "after"};

static void make_list(zval *level, zval parts[PARTS]) {
    array_init(level);
    for (int i = 0; i < PARTS; i++) {
        add_next_index_zval(level, &parts[i]);
    }
}

static void make_hash(zval *level, zval parts[PARTS]) {
    array_init(level);
    for (int i = 0; i < PARTS; i++) {
        add_assoc_zval(level, names[i], &parts[i]);
    }
}

static void make_references(zval *level, zval parts[PARTS]) {
    for (int i = 0; i < PARTS; i++) {
        ZVAL_MAKE_REF(&parts[i]);
    }
    make_list(level, parts);
}

static void make_declared(zval *level, zval parts[PARTS]) {
    object_init_ex(level, triple_ce);
    for (int i = 0; i < PARTS; i++) {
        ZVAL_COPY_VALUE(OBJ_PROP_NUM(Z_OBJ_P(level), i), &parts[i]);
    }
}

static void make_dynamic(zval *level, zval parts[PARTS]) {
    make_hash(level, parts);
    convert_to_object(level);
}

static void make_captured(zval *level, zval parts[PARTS]) {
    zval variables;
    make_hash(&variables, parts);
    make_closure(level, NULL);
    mzv_closure_capture(Z_OBJ_P(level), Z_ARR(variables));
}

static void make_bound(zval *level, zval parts[PARTS]) {
    zval self;
    make_declared(&self, parts);
    make_closure(level, &self);
    zval_ptr_dtor(&self);
}

static void make_partial(zval *level, zval parts[PARTS]) {
    zval name, list;
    ZVAL_STRING(&name, "hooked");
    mzv_cufp(level, &name, PARTS, parts, NULL);
    make_list(&list, parts);
    zval_ptr_dtor(&list);
    zval_ptr_dtor(&name);
}

static void make_partial_of_closure(zval *level, zval parts[PARTS]) {
    zval closure;
    make_captured(&closure, parts);
    mzv_cufp(level, &closure, 0, NULL, NULL);
    zval_ptr_dtor(&closure);
}

/* An extension's object, which ends its table with zend_array_destroy(). */
typedef struct {
    zval first;
    HashTable *rest;
    zend_object std;
} box;

static box *box_of(zend_object *object) { return (box *)((char *)object - box_handlers.offset); }

static void free_box(zend_object *object) {
    zval_ptr_dtor(&box_of(object)->first);
    zend_array_destroy(box_of(object)->rest);
    zend_object_std_dtor(object);
}

static HashTable *list_box_children(zend_object *object, zval **table, int *count) {
    *table = &box_of(object)->first;
    *count = 1;
    return box_of(object)->rest;
}

static void make_box(zval *level, zval parts[PARTS]) {
    box *self = zend_object_alloc(sizeof *self, box_ce);
    zend_object_std_init(&self->std, box_ce);
    self->std.handlers = &box_handlers;
    ZVAL_COPY_VALUE(&self->first, &parts[0]);
    self->rest = zend_new_array(0);
    zend_hash_next_index_insert(self->rest, &parts[1]);
    zend_hash_next_index_insert(self->rest, &parts[2]);
    ZVAL_OBJ(level, &self->std);
}

static void close_resource(zend_resource *resource) { zend_array_destroy(resource->ptr); }

static void make_resource(zval *level, zval parts[PARTS]) {
    zval list;
    make_list(&list, parts);
    ZVAL_RES(level, zend_register_resource(Z_ARR(list), resource_type));
}

/* The collector cannot see into the last one. */
static const level_maker makers[] = {
    make_list,    make_hash,  make_references,         make_declared, make_dynamic, make_captured,
    make_partial, make_bound, make_partial_of_closure, make_box,      make_resource};

enum { MAKERS = sizeof makers / sizeof *makers };

static zend_long destructed, out_of_order;
static void (*also_in_destructor)(zend_object *marker, zend_long number);

static void count_marker(zend_object *marker) {
    zend_long number = Z_LVAL_P(value_of(marker));
    out_of_order += number != destructed++;
    if (also_in_destructor) {
        also_in_destructor(marker, number);
    }
}

static void register_classes(void) {
    zend_class_entry ce;
    register_hooked();
    hook[ON_DESTRUCT] = count_marker;
    INIT_CLASS_ENTRY(ce, "Triple", NULL);
    triple_ce = zend_register_internal_class(&ce);
    for (int i = 0; i < PARTS; i++) {
        zend_declare_property_null(triple_ce, names[i], strlen(names[i]), ZEND_ACC_PUBLIC);
    }
    INIT_CLASS_ENTRY(ce, "Box", NULL);
    box_ce = zend_register_internal_class(&ce);
    box_handlers = std_object_handlers;
    box_handlers.offset = XtOffsetOf(box, std);
    box_handlers.free_obj = free_box;
    box_handlers.get_gc = list_box_children;
    resource_type = zend_register_list_destructors_ex(close_resource, NULL, "level", 0);
}

/* Buries `value` under levels from `count` makers, starting with the one numbered `first`. */
static void bury(zval *value, uint32_t first, uint32_t count) {
    uint32_t random = 1;
    gc_enable(false);
    for (zend_long level = 0; level < DEPTH; level++) {
        zval parts[PARTS];
        ZVAL_LONG(&parts[0], DEPTH - 1 - level);
        ZVAL_COPY_VALUE(&parts[1], value);
        ZVAL_LONG(&parts[2], DEPTH + level);
        wrap_in_hooked(&parts[0]);
        wrap_in_hooked(&parts[2]);
        random = random * 1664525 + 1013904223;
        makers[first + (random >> 16) % count](value, parts);
    }
    gc_enable(true);
    destructed = out_of_order = 0;
}

static void release_in_order(uint32_t first, uint32_t count) {
    zval nest;
    ZVAL_NULL(&nest);
    bury(&nest, first, count);
    zval_ptr_dtor(&nest);
    ck_assert_int_eq(destructed, 2 * DEPTH);
    ck_assert_int_eq(out_of_order, 0);
}

static void release_each_kind_and_a_mix(void) {
    register_classes();
    size_t before = zend_memory_usage(false);
    for (uint32_t maker = 0; maker < MAKERS; maker++) {
        release_in_order(maker, 1);
    }
    release_in_order(0, MAKERS);
    ck_assert_uint_eq(zend_memory_usage(false), before);
}

START_TEST(any_mix_is_released_in_phps_order) { on_small_stack(release_each_kind_and_a_mix); }
END_TEST

static void collect_a_ring(void) {
    register_classes();
    size_t before = zend_memory_usage(false);
    zval closing, nest;
    ZVAL_NULL(&closing);
    ZVAL_MAKE_REF(&closing);
    ZVAL_COPY(&nest, &closing);
    bury(&nest, 0, MAKERS - 1);
    ZVAL_COPY_VALUE(Z_REFVAL(closing), &nest);

    gc_check_possible_root(Z_COUNTED(closing));
    ck_assert_int_eq(gc_collect_cycles(), 0);
    ck_assert_int_eq(destructed, 0);
    zval_ptr_dtor(&closing);
    ck_assert_int_ge(gc_collect_cycles(), DEPTH);
    ck_assert_int_eq(destructed, 2 * DEPTH);
    ck_assert_uint_eq(zend_memory_usage(false), before);
}

START_TEST(a_ring_of_any_mix_is_collected_once_it_is_dead) { on_small_stack(collect_a_ring); }
END_TEST

static zval rescued;

static void rescue_every_hundredth(zend_object *marker, zend_long number) {
    if (number % 100 == 0) {
        zval copy;
        ZVAL_OBJ_COPY(&copy, marker);
        add_next_index_zval(&rescued, &copy);
    }
}

static void release_with_rescues(void) {
    register_classes();
    array_init(&rescued);
    also_in_destructor = rescue_every_hundredth;
    release_in_order(0, MAKERS);
    zend_ulong index;
    zval *marker;
    ck_assert_uint_eq(zend_hash_num_elements(Z_ARR(rescued)), 2 * DEPTH / 100);
    ZEND_HASH_FOREACH_NUM_KEY_VAL(Z_ARR(rescued), index, marker) {
        ck_assert_uint_eq(Z_REFCOUNT_P(marker), 1);
        ck_assert_int_eq(Z_LVAL_P(value_of(Z_OBJ_P(marker))), 100 * index);
    }
    ZEND_HASH_FOREACH_END();
    zval_ptr_dtor(&rescued);
    ck_assert_int_eq(destructed, 2 * DEPTH);
}

START_TEST(objects_can_be_resurrected_deep_down) { on_small_stack(release_with_rescues); }
END_TEST

static void collect_a_new_cycle(zend_object *marker, zend_long number) {
    (void)marker;
    if (number % 100 == 0) {
        zval cycle;
        object_init(&cycle);
        add_property_zval(&cycle, "self", &cycle);
        zval_ptr_dtor(&cycle);
        ck_assert_int_eq(gc_collect_cycles(), 1);
    }
}

static void release_with_collections(void) {
    register_classes();
    also_in_destructor = collect_a_new_cycle;
    release_in_order(0, MAKERS);
}

START_TEST(a_collection_can_run_deep_down) { on_small_stack(release_with_collections); }
END_TEST

static void release_another_nest(zend_object *marker, zend_long number) {
    (void)marker;
    if (number == DEPTH) {
        also_in_destructor = NULL;
        release_in_order(0, MAKERS);
        destructed = DEPTH + 1;
    }
}

static void release_within_a_release(void) {
    register_classes();
    also_in_destructor = release_another_nest;
    release_in_order(0, MAKERS);
    ck_assert(!also_in_destructor);
}

START_TEST(a_release_inside_a_deep_destructor_is_complete_when_it_returns) {
    on_small_stack(release_within_a_release);
}
END_TEST

static void throw_its_number(zend_object *marker, zend_long number) {
    (void)marker;
    zend_throw_exception(NULL, "from a destructor", number);
}

static zval *field_of(zend_object *exception, const char *name) {
    zval scratch;
    return zend_read_property(zend_ce_exception, exception, name, strlen(name), true, &scratch);
}

static void release_with_throws(void) {
    register_classes();
    also_in_destructor = throw_its_number;
    release_in_order(0, MAKERS);
    zend_long expected = 2 * DEPTH;
    zend_object *link = EG(exception);
    while (link && Z_LVAL_P(field_of(link, "code")) == expected - 1) {
        zval *previous = field_of(link, "previous");
        link = Z_TYPE_P(previous) == IS_OBJECT ? Z_OBJ_P(previous) : NULL;
        expected--;
    }
    ck_assert_int_eq(expected, 0);
    zend_clear_exception();
}

START_TEST(every_destructor_can_throw_and_no_exception_is_lost) {
    on_small_stack(release_with_throws);
}
END_TEST

static void release_at_the_memory_limit(void) {
    zval nest;
    register_classes();
    ZVAL_NULL(&nest);
    bury(&nest, 0, MAKERS);
    zend_set_memory_limit(zend_memory_usage(false));
    mzv_fail_allocation(1);
    zval_ptr_dtor(&nest);
    ck_assert_int_eq(destructed, 2 * DEPTH);
    ck_assert_int_eq(out_of_order, 0);
}

START_TEST(a_deep_release_needs_no_room_in_the_heap) {
    on_small_stack(release_at_the_memory_limit);
}
END_TEST

SUITE(any_mix_is_released_in_phps_order, a_ring_of_any_mix_is_collected_once_it_is_dead,
      objects_can_be_resurrected_deep_down, a_collection_can_run_deep_down,
      a_release_inside_a_deep_destructor_is_complete_when_it_returns,
      every_destructor_can_throw_and_no_exception_is_lost, a_deep_release_needs_no_room_in_the_heap)
