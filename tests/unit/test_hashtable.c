/* The table where PHP cannot vouch for it: failed allocations, meddling and colliding keys. */
#include "shorthand.h"

static zval array;
static zend_long next_key;

static void insert_a_number(void) { add_index_long(&array, (zend_ulong)next_key, next_key); }

static void insert_a_name(void) {
    char name[24];
    snprintf(name, sizeof name, "key " ZEND_LONG_FMT, next_key);
    add_assoc_long(&array, name, next_key);
}

static void check_every_element(void) {
    zend_long count = 0;
    ZEND_HASH_FOREACH_KEY_VAL(Z_ARR(array), zend_ulong index, zend_string * key, zval * value) {
        zval *found =
            key ? zend_hash_find(Z_ARR(array), key) : zend_hash_index_find(Z_ARR(array), index);
        count += found == value && Z_LVAL_P(value) == count;
    }
    ZEND_HASH_FOREACH_END();
    ck_assert_int_eq(count, next_key);
    ck_assert_int_eq(zend_hash_num_elements(Z_ARR(array)), next_key);
}

START_TEST(a_table_is_whole_after_any_allocation_fails) {
    size_t failures = 0;
    array_init(&array);
    for (next_key = 0; next_key < 100; next_key++) {
        failures += fail_each_allocation(
            next_key < 32 || next_key % 2 ? insert_a_number : insert_a_name, check_every_element);
    }
    ck_assert_uint_gt(failures, 34);
    RELEASE(array);
}
END_TEST

static void ask_for_too_much(void) { zend_hash_extend(Z_ARR(array), HT_MAX_SIZE + 1, true); }

START_TEST(a_table_past_the_largest_size_is_refused) {
    array = range(2);
    ck_assert(bails_out(ask_for_too_much));
    assert_starts_with(take_diagnostics(), "Fatal error: Possible integer overflow");
    ASSERT_GIVES(array, "[0, 1]");
}
END_TEST

START_TEST(storage_can_be_chosen_before_the_first_key) {
    array_init(&array);
    ck_assert(HT_FLAGS(Z_ARR(array)) & HASH_FLAG_UNINITIALIZED);
    zend_hash_real_init_packed(Z_ARR(array));
    ck_assert(HT_IS_PACKED(Z_ARR(array)));
    RELEASE(array);
}
END_TEST

START_TEST(an_element_can_be_stored_again_while_the_storage_moves) {
    array = range(8);
    zend_hash_next_index_insert(Z_ARR(array), zend_hash_index_find(Z_ARR(array), 7));
    zend_hash_str_update(Z_ARR(array), "a", 1, zend_hash_index_find(Z_ARR(array), 1));
    ASSERT_GIVES(array, "[0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 7, a: 1]");
}
END_TEST

static PHP_FUNCTION(look_and_grow) {
    php_printf("%s ", text_of(array));
    for (int i = 0; i < 20; i++) {
        add_next_index_string(&array, "added");
    }
}

static PHP_FUNCTION(free_the_table) { unset(&array); }

static void delete_first(void) { zend_hash_index_del(Z_ARR(array), 0); }
static void replace_first(void) { add_index_long(&array, 0, 5); }
static void clean(void) { zend_hash_clean(Z_ARR(array)); }

START_TEST(a_destructor_finds_the_table_whole_and_may_grow_or_free_it) {
    void (*const changes[])(void) = {delete_first, replace_first, clean};
    zend_class_entry *growing = class_with("__destruct", ZEND_FN(look_and_grow));
    zend_class_entry *freeing = class_with("__destruct", ZEND_FN(free_the_table));
    for (size_t i = 0; i < COUNT(changes); i++) {
        array = LIST(instance(growing), string("other"));
        changes[i]();
        ck_assert_uint_ge(zend_hash_num_elements(Z_ARR(array)), 20);
        RELEASE(array);
        array = LIST(instance(freeing), string("other"));
        changes[i]();
        ASSERT_HOLDS(array, "NULL");
    }
    ASSERT_PRINTED("[1: 'other'] [5, 'other'] [] ");
}
END_TEST

START_TEST(what_a_destructor_adds_to_a_dying_table_is_released_too) {
    array = LIST(instance(class_with("__destruct", ZEND_FN(look_and_grow))));
    zend_hash_destroy(Z_ARR(array));
    ASSERT_GIVES(array, "[]");
}
END_TEST

/* "Ez" and "FY" have one hash, and so have all strings of the same number of them. */
static zend_string *colliding_string(unsigned number) {
    smart_str text = {0};
    for (int bit = 0; bit < 9; bit++) {
        smart_str_appends(&text, number >> bit & 1 ? "Ez" : "FY");
    }
    return smart_str_extract(&text);
}

static uint32_t longest_chain(const HashTable *ht) {
    uint32_t longest = 0;
    for (uint32_t start = 0; start < ht->nNumUsed; start++) {
        uint32_t length = 0;
        for (uint32_t at = start; at != HT_INVALID_IDX; at = Z_NEXT(ht->arData[at].val)) {
            length++;
        }
        longest = length > longest ? length : longest;
    }
    return longest;
}

static void assert_scattered(const HashTable *ht) {
    ck_assert(HT_FLAGS(ht) & MZV_HASH_FLAG_SCATTERED);
    ck_assert_uint_lt(longest_chain(ht), 16);
}

START_TEST(colliding_strings_keep_their_hash_and_order_but_not_their_chain) {
    array_init(&array);
    for (unsigned number = 0; number < 512; number++) {
        zval value = integer(number);
        zend_string *key = colliding_string(number);
        zend_hash_add_new(Z_ARR(array), key, &value);
        zend_string_release(key);
    }
    ck_assert_uint_eq(Z_ARR(array)->arData[0].h, Z_ARR(array)->arData[511].h);
    assert_scattered(Z_ARR(array));
    next_key = 512;
    check_every_element();

    zval original = shared(array);
    SEPARATE_ARRAY(&array);
    ck_assert_int_eq(zend_hash_del(Z_ARR(array), Z_ARR(original)->arData[--next_key].key), SUCCESS);
    assert_scattered(Z_ARR(array));
    check_every_element();
    RELEASE(array, original);
}
END_TEST

START_TEST(colliding_integers_are_scattered_and_ordinary_keys_are_not) {
    zval ordinary = entry("name", integer(0));
    array_init(&array);
    for (next_key = 0; next_key < 512; next_key++) {
        add_index_long(&array, (zend_ulong)next_key << 32, next_key);
        add_index_long(&ordinary, (zend_ulong)next_key * 3, next_key);
    }
    assert_scattered(Z_ARR(array));
    check_every_element();
    ck_assert(!(HT_FLAGS(Z_ARR(ordinary)) & MZV_HASH_FLAG_SCATTERED));
    RELEASE(array, ordinary);
}
END_TEST

START_TEST(the_whole_key_decides_whether_it_is_an_integer) {
    zend_ulong index = 0;
    ck_assert(mzv_is_integer_key("123", 2, &index) && index == 12);
    ck_assert(!mzv_is_integer_key("1\0", 2, &index));
    ck_assert(!mzv_is_integer_key("-1", 1, &index));
}
END_TEST

SUITE(a_table_is_whole_after_any_allocation_fails, a_table_past_the_largest_size_is_refused,
      storage_can_be_chosen_before_the_first_key,
      an_element_can_be_stored_again_while_the_storage_moves,
      a_destructor_finds_the_table_whole_and_may_grow_or_free_it,
      what_a_destructor_adds_to_a_dying_table_is_released_too,
      colliding_strings_keep_their_hash_and_order_but_not_their_chain,
      colliding_integers_are_scattered_and_ordinary_keys_are_not,
      the_whole_key_decides_whether_it_is_an_integer)
