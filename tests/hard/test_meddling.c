/*
 * Every operation that can call out, against everything that the callee can do to its subject.
 * The subject's only owner is `subject`, so a callback really can free it. Most faults here are
 * memory errors, which ASan reports; the fixture adds the leaks.
 */
#include "hooked.h"

#include "fixture.h"

enum { ELEMENTS = 5 };

static zval subject, twin;
static void (*meddle)(zend_object *self);
static int patience; /* How many callbacks pass before the one that meddles. */

static void drop(zval *variable) {
    zval old = *variable;
    ZVAL_NULL(variable);
    zval_ptr_dtor(&old);
}

static void call_out(zend_object *self) {
    if (patience-- == 0) {
        meddle(self);
        ck_assert(!self || !(GC_FLAGS(self) & IS_OBJ_FREE_CALLED));
    }
}

/* What a callback can do */

static HashTable *writable_subject(void) {
    if (Z_TYPE(subject) != IS_ARRAY) {
        return NULL;
    }
    SEPARATE_ARRAY(&subject);
    return Z_ARR(subject);
}

static void free_both(zend_object *self) {
    (void)self;
    drop(&subject);
    drop(&twin);
}

static void grow(zend_object *self) {
    (void)self;
    for (int i = 0; i < 40; i++) {
        char name[] = {'p', (char)('0' + i), '\0'};
        if (writable_subject()) {
            add_assoc_long(&subject, name, i);
        } else if (Z_TYPE(subject) == IS_OBJECT && Z_OBJCE(subject) == hooked_ce) {
            add_property_long(&subject, name, i);
        }
    }
}

static void empty(zend_object *self) {
    (void)self;
    if (writable_subject()) {
        zend_hash_clean(Z_ARR(subject));
    }
    const char *const names[] = {"value", "0", "1", "2", "3", "4"};
    for (int i = 0; i <= ELEMENTS && Z_TYPE(subject) == IS_OBJECT; i++) {
        zend_unset_property(NULL, Z_OBJ(subject), names[i], strlen(names[i]));
    }
}

static void share(zend_object *self) {
    (void)self;
    zval old = twin;
    ZVAL_COPY(&twin, &subject);
    zval_ptr_dtor(&old);
}

static void throw_exception(zend_object *self) {
    (void)self;
    zend_throw_exception(NULL, "meddled", 0);
}

static void collect(zend_object *self) {
    (void)self;
    if (Z_REFCOUNTED(subject)) {
        gc_check_possible_root(Z_COUNTED(subject));
    }
    gc_collect_cycles();
}

static void free_and_collect(zend_object *self) {
    free_both(self);
    gc_collect_cycles();
}

static void look(zend_object *self) {
    (void)self;
    php_var_dump(&subject, 1);
    zend_compare(&subject, &twin);
}

static void resurrect(zend_object *self) {
    if (self) {
        zval old = twin;
        ZVAL_OBJ_COPY(&twin, self);
        zval_ptr_dtor(&old);
    }
}

static void (*const meddlings[])(zend_object *) = {
    free_both, grow, empty, share, throw_exception, collect, free_and_collect, look, resurrect};

/* The subjects */

static void make_element(zval *element) {
    ZVAL_STRING(element, "a string of its own");
    wrap_in_hooked(element);
}

static void make_list(zval *list) {
    zval element;
    array_init(list);
    for (int i = 0; i < ELEMENTS; i++) {
        make_element(&element);
        add_next_index_zval(list, &element);
    }
}

static void make_hash(zval *hash) {
    make_list(hash);
    add_assoc_string(hash, "name", "a string of its own");
}

static void make_object(zval *object) {
    make_element(object);
    wrap_in_hooked(object);
    for (int i = 0; i < ELEMENTS; i++) {
        zval element;
        make_element(&element);
        add_property_zval(object, (char[]){(char)('0' + i), '\0'}, &element);
        zval_ptr_dtor(&element);
    }
}

/* Compared with a list of objects, each of these calls __toString. */
static void make_strings(zval *list) {
    array_init(list);
    for (int i = 0; i < ELEMENTS; i++) {
        add_next_index_string(list, "12");
    }
}

static void make_callable(zval *callable) {
    make_list(callable);
    wrap_in_hooked(callable);
}

static void make_cyclic_callable(zval *callable) {
    make_callable(callable);
    add_property_zval(callable, "self", callable);
}

static void make_pair(zval *pair) {
    zval object;
    make_callable(&object);
    array_init(pair);
    add_next_index_zval(pair, &object);
    add_next_index_string(pair, "__invoke");
}

static void make_bound_closure(zval *closure) {
    zval object;
    make_callable(&object);
    make_closure(closure, &object);
    zval_ptr_dtor(&object);
}

static void make_partial(zval *partial) {
    zval pair, named;
    make_pair(&pair);
    array_init(&named);
    add_assoc_string(&named, "name", "a string of its own");
    mzv_cufp(partial, &pair, 1, &pair, Z_ARR(named));
    zval_ptr_dtor(&pair);
    zval_ptr_dtor(&named);
}

/* The operations */

static int visit(zval *element) {
    (void)element;
    call_out(NULL);
    return ZEND_HASH_APPLY_REMOVE;
}

static int order(Bucket *left, Bucket *right) {
    call_out(NULL);
    return Z_TYPE(left->val) == IS_OBJECT && Z_REFCOUNT(left->val) >= Z_REFCOUNT(right->val);
}

static void release(void) { drop(&subject); }
static void delete_element(void) { zend_hash_index_del(Z_ARR(subject), 2); }
static void overwrite_element(void) { add_index_long(&subject, 2, 0); }
static void clean(void) { zend_hash_clean(Z_ARR(subject)); }
static void apply(void) { zend_hash_apply(Z_ARR(subject), visit); }
static void sort(void) { zend_hash_sort(Z_ARR(subject), order, false); }
static void sort_and_renumber(void) { zend_hash_sort(Z_ARR(subject), order, true); }
static void copy_into(void) { zend_hash_copy(Z_ARR(subject), Z_ARR(twin), zval_add_ref); }
static void copy_from(void) { zend_hash_copy(Z_ARR(twin), Z_ARR(subject), zval_add_ref); }
static void compare(void) { zend_compare(&subject, &twin); }
static void compare_reversed(void) { zend_compare(&twin, &subject); }
static void var_dump(void) { php_var_dump(&subject, 1); }
static void debug_zval_dump(void) { php_debug_zval_dump(&subject, 1); }
static void print_r(void) { zend_print_zval_r(&subject, 0); }
static void to_null(void) { convert_to_null(&subject); }
static void to_long(void) { convert_to_long(&subject); }
static void to_string(void) { convert_to_string(&subject); }
static void to_array(void) { convert_to_array(&subject); }
static void format(void) { php_printf("%Z %Z", &subject, &twin); }
static void append_twin(void) { concat_function(&subject, &subject, &twin); }
static void append_to_twin(void) { concat_function(&twin, &twin, &subject); }
static void write_declared(void) { add_property_long(&subject, "value", 0); }
static void write_dynamic(void) { add_property_string(&subject, "2", "a string of its own"); }
static void unset(void) { zend_unset_property(NULL, Z_OBJ(subject), ZEND_STRL("2")); }
static void clone(void) { OBJ_RELEASE(Z_OBJ_HT(subject)->clone_obj(Z_OBJ(subject))); }

static void read_missing(void) {
    zval scratch;
    zend_read_property(NULL, Z_OBJ(subject), ZEND_STRL("missing"), false, &scratch);
}

static void collect_in_a_cycle(void) {
    add_property_zval(&subject, "self", &subject);
    drop(&subject);
    gc_collect_cycles();
}

static void call(void) {
    zval result;
    call_user_function(NULL, NULL, &subject, &result, 1, &twin);
    zval_ptr_dtor(&result);
}

static void on_output(void *context, const char *bytes, size_t length) {
    (void)context, (void)bytes, (void)length;
    call_out(NULL);
}

static void on_diagnostic(void *context, int level, const char *message, size_t length) {
    (void)level;
    on_output(context, message, length);
}

static void start(void) {
    register_hooked();
    for (int when = 0; when < HOOK_COUNT; when++) {
        hook[when] = call_out;
    }
    mzv_set_output_handler((mzv_output_handler){on_output, NULL});
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){on_diagnostic, NULL});
}

/* Returns whether the operation made enough callbacks to come to the one that meddles. */
static bool attempt(void (*make)(zval *), void (*make_twin)(zval *), void (*operation)(void),
                    int passed) {
    patience = -1;
    make(&subject);
    make_twin(&twin);
    patience = passed;
    operation();
    bool meddled = patience < 0;
    patience = -1;
    zend_clear_exception();
    free_and_collect(NULL);
    return meddled;
}

static void try_every_meddling(void (*make)(zval *), void (*make_twin)(zval *),
                               void (*const operations[])(void)) {
    for (; *operations; operations++) {
        for (size_t i = 0; i < sizeof meddlings / sizeof *meddlings; i++) {
            int passed = 0;
            meddle = meddlings[i];
            while (attempt(make, make_twin, *operations, passed)) {
                passed += 1 + passed / 8;
            }
            ck_assert_int_gt(passed, 0);
        }
    }
}

#define OPERATIONS(...) ((void (*const[])(void)){__VA_ARGS__, NULL})

START_TEST(callbacks_can_meddle_with_an_array) {
    start();
    for (int packed = 0; packed < 2; packed++) {
        try_every_meddling(packed ? make_list : make_hash, make_list,
                           OPERATIONS(release, delete_element, overwrite_element, clean, apply,
                                      sort, sort_and_renumber, copy_into, copy_from, var_dump,
                                      debug_zval_dump, print_r, to_null, to_long, to_string, format,
                                      append_twin, append_to_twin));
    }
    try_every_meddling(make_list, make_strings, OPERATIONS(compare, compare_reversed));
}
END_TEST

START_TEST(callbacks_can_meddle_with_an_object) {
    start();
    try_every_meddling(make_object, make_element,
                       OPERATIONS(release, write_declared, write_dynamic, unset, clone,
                                  read_missing, var_dump, debug_zval_dump, print_r, to_long,
                                  to_string, to_array, format, append_twin, append_to_twin,
                                  collect_in_a_cycle));
}
END_TEST

START_TEST(a_callee_can_meddle_with_its_callable_and_arguments) {
    void (*const makers[])(zval *) = {make_callable, make_cyclic_callable, make_pair,
                                      make_bound_closure, make_partial};
    start();
    for (size_t i = 0; i < sizeof makers / sizeof *makers; i++) {
        try_every_meddling(makers[i], make_list, OPERATIONS(call, var_dump));
    }
}
END_TEST

SUITE(callbacks_can_meddle_with_an_array, callbacks_can_meddle_with_an_object,
      a_callee_can_meddle_with_its_callable_and_arguments)
