/* Colliding keys, through every way into a table. Cost is counted in probes, never in time. */
#include "colliding_keys.h"
#include "fixture.h"

static zend_ulong colliding_index(uint32_t number) { return (zend_ulong)(number + 1) << 40; }

enum { STRING_WAYS = 11, INTEGER_WAYS = 6 };

static void insert_string(HashTable *table, int way, zend_string *key, zval *value) {
    zval as_value;
    ZVAL_STR(&as_value, key);
    switch (way) {
    case 0:
        zend_hash_add(table, key, value);
        break;
    case 1:
        zend_hash_add_new(table, key, value);
        break;
    case 2:
        zend_hash_update(table, key, value);
        break;
    case 3:
        ZVAL_COPY_VALUE(zend_hash_lookup(table, key), value);
        break;
    case 4:
        ZVAL_COPY_VALUE(zend_hash_add_empty_element(table, key), value);
        break;
    case 5:
        zend_hash_str_add(table, ZSTR_VAL(key), ZSTR_LEN(key), value);
        break;
    case 6:
        zend_hash_str_add_new(table, ZSTR_VAL(key), ZSTR_LEN(key), value);
        break;
    case 7:
        zend_hash_str_update(table, ZSTR_VAL(key), ZSTR_LEN(key), value);
        break;
    case 8:
        zend_symtable_update(table, key, value);
        break;
    case 9:
        zend_symtable_str_update(table, ZSTR_VAL(key), ZSTR_LEN(key), value);
        break;
    default:
        array_set_zval_key(table, &as_value, value);
    }
}

static void insert_integer(HashTable *table, int way, zend_ulong index, zval *value) {
    zval key;
    ZVAL_LONG(&key, (zend_long)index);
    switch (way) {
    case 0:
        zend_hash_index_add(table, index, value);
        break;
    case 1:
        zend_hash_index_add_new(table, index, value);
        break;
    case 2:
        zend_hash_index_update(table, index, value);
        break;
    case 3:
        ZVAL_COPY_VALUE(zend_hash_index_lookup(table, index), value);
        break;
    case 4:
        array_set_zval_key(table, &key, value);
        break;
    default:
        convert_to_string(&key);
        zend_symtable_update(table, Z_STR(key), value);
        zval_ptr_dtor(&key);
    }
}

/* Gives the key numbered n the value n. */
static void fill(HashTable *table, int way) {
    for (uint32_t number = 0; number < KEYS; number++) {
        zval value;
        ZVAL_LONG(&value, number);
        if (way < STRING_WAYS) {
            zend_string *key = colliding_key(number);
            insert_string(table, way, key, &value);
            zend_string_release(key);
        } else {
            insert_integer(table, way - STRING_WAYS, colliding_index(number), &value);
        }
    }
}

/* The chains are short, and `h` and the order are what they are in PHP. */
static void check(const HashTable *table, uint32_t count) {
    ck_assert_uint_eq(zend_hash_num_elements(table), count);
    ck_assert_double_le(probes(table), MOST_PROBES);
    zend_long previous = -1;
    zend_ulong h;
    zend_string *key;
    zval *value;
    bool sound = true;
    ZEND_HASH_FOREACH_KEY_VAL(table, h, key, value) {
        sound &= Z_LVAL_P(value) > previous;
        sound &= value == (key ? zend_hash_find(table, key) : zend_hash_index_find(table, h));
        sound &= h == (key ? zend_hash_func(ZSTR_VAL(key), ZSTR_LEN(key))
                           : colliding_index((uint32_t)Z_LVAL_P(value)));
        previous = Z_LVAL_P(value);
    }
    ZEND_HASH_FOREACH_END();
    ck_assert(sound);
}

static void check_and_destroy(HashTable *table, uint32_t count) {
    check(table, count);
    zend_array_destroy(table);
}

START_TEST(every_kind_of_insertion_keeps_chains_short) {
    for (int way = 0; way < STRING_WAYS + INTEGER_WAYS; way++) {
        HashTable *table = zend_new_array(way % 2 ? KEYS : 0);
        fill(table, way);
        check_and_destroy(table, KEYS);
    }
}
END_TEST

static int remove_odd(zval *value) { return Z_LVAL_P(value) % 2 ? ZEND_HASH_APPLY_REMOVE : 0; }
static int by_value(Bucket *left, Bucket *right) { return Z_LVAL(left->val) > Z_LVAL(right->val); }

static void check_every_copy(zval *source, uint32_t count) {
    zval sum, empty;
    HashTable *target = zend_new_array(0);
    zend_hash_copy(target, Z_ARR_P(source), zval_add_ref);
    check_and_destroy(target, count);
    check_and_destroy(zend_array_dup(Z_ARR_P(source)), count);
    ZVAL_EMPTY_ARRAY(&empty);
    add_function(&sum, &empty, source);
    zend_hash_sort(Z_ARR(sum), by_value, false);
    check(Z_ARR(sum), count);
    zend_hash_extend(Z_ARR(sum), 4 * KEYS, false);
    check_and_destroy(Z_ARR(sum), count);
}

START_TEST(copies_sorts_and_rehashes_keep_chains_short) {
    for (int way = 0; way <= STRING_WAYS; way += STRING_WAYS) {
        zval source;
        array_init(&source);
        fill(Z_ARR(source), way);
        check_every_copy(&source, KEYS);
        zend_hash_apply(Z_ARR(source), remove_odd);
        check_every_copy(&source, KEYS / 2);
        zend_hash_rehash(Z_ARR(source));
        check(Z_ARR(source), KEYS / 2);
        zend_hash_clean(Z_ARR(source));
        fill(Z_ARR(source), way);
        check_and_destroy(Z_ARR(source), KEYS);
    }
}
END_TEST

START_TEST(property_tables_keep_chains_short_through_clones_and_casts) {
    zval object, copy, value;
    object_init(&object);
    for (uint32_t number = 0; number < KEYS; number++) {
        zend_string *name = colliding_key(number);
        ZVAL_LONG(&value, number);
        add_property_zval(&object, ZSTR_VAL(name), &value);
        zend_string_release(name);
    }
    check(Z_OBJPROP(object), KEYS);
    ZVAL_OBJ(&copy, Z_OBJ_HT(object)->clone_obj(Z_OBJ(object)));
    add_property_long(&copy, "5", KEYS);
    check(Z_OBJPROP(copy), KEYS + 1);
    convert_to_array(&copy);
    ck_assert_double_le(probes(Z_ARR(copy)), MOST_PROBES);
    convert_to_object(&copy);
    check(Z_OBJPROP(copy), KEYS + 1);
    zval_ptr_dtor(&copy);
    zval_ptr_dtor(&object);
}
END_TEST

START_TEST(a_persistent_table_keeps_chains_short_in_the_next_engine) {
    HashTable table;
    zend_hash_init(&table, 0, NULL, NULL, true);
    fill(&table, STRING_WAYS);
    ck_assert_uint_eq(mzv_shutdown(), 0);
    ck_assert_int_eq(mzv_startup(), SUCCESS);
    check(&table, KEYS);
    zend_hash_destroy(&table);
}
END_TEST

/* Many chains, each too short to look suspicious by itself. */
START_TEST(collisions_in_small_groups_cost_a_bounded_number_of_probes) {
    for (uint32_t group = 2; group <= 40; group++) {
        HashTable *table = zend_new_array(0);
        for (uint32_t number = 0; number < KEYS; number++) {
            zend_hash_index_lookup(table, colliding_index(number % group) + number / group);
        }
        ck_assert_double_le(probes(table), 9);
        zend_array_destroy(table);
    }
}
END_TEST

START_TEST(ordinary_keys_keep_phps_slots) {
    for (int kind = 0; kind < 3; kind++) {
        HashTable *table = zend_new_array(0);
        for (uint32_t number = 0; number < 16 * KEYS; number++) {
            zend_string *key = zend_strpprintf(0, kind == 0 ? "key%u" : "%x.example", number);
            if (kind < 2) {
                zend_hash_lookup(table, key);
            } else {
                zend_hash_index_lookup(table, (zend_ulong)number * 1000003);
            }
            zend_string_release(key);
        }
        uint32_t misplaced = 0, slots = 2 * table->nTableSize;
        for (uint32_t slot = 0; slot < slots; slot++) {
            uint32_t first = slots_of(table)[slot];
            misplaced += first != HT_INVALID_IDX && table->arData[first].h % slots != slot;
        }
        ck_assert_uint_eq(misplaced, 0);
        zend_array_destroy(table);
    }
}
END_TEST

SUITE(every_kind_of_insertion_keeps_chains_short, copies_sorts_and_rehashes_keep_chains_short,
      property_tables_keep_chains_short_through_clones_and_casts,
      a_persistent_table_keeps_chains_short_in_the_next_engine,
      collisions_in_small_groups_cost_a_bounded_number_of_probes, ordinary_keys_keep_phps_slots)
