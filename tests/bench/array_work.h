/* Workloads on arrays. */
#ifndef BENCH_ARRAY_WORK_H
#define BENCH_ARRAY_WORK_H

#include "measure.h"

static uint64_t make_small_array(zval *out, int i) {
    array_init(out);
    if (i % 2) {
        add_assoc_long(out, "x", i);
        add_assoc_long(out, "y", -i);
    } else {
        add_next_index_long(out, i);
        add_next_index_long(out, -i);
    }
    return zend_hash_num_elements(Z_ARRVAL_P(out));
}

static uint64_t small_arrays(int ops) { return recycle(ops, make_small_array); }

static inline uint64_t build(int ops, int count, void (*fill)(zval *, int)) {
    uint64_t sum = 0;
    start();
    for (int round = 0; round < ops / count; round++) {
        zval array;
        fill(&array, count);
        sum += finish(&array);
    }
    stop();
    return sum;
}

static uint64_t packed_append(int ops) { return build(ops, 5 * LARGE, fill_list); }
static uint64_t map_insert(int ops) { return build(ops, KEYS, fill_map); }

static uint64_t packed_iterate(int ops) {
    uint64_t sum = 0;
    zval list, *value;
    fill_list(&list, LARGE);
    start();
    for (int round = 0; round < ops / LARGE; round++) {
        ZEND_HASH_FOREACH_VAL(Z_ARRVAL(list), value) { sum += Z_LVAL_P(value) ^ round; }
        ZEND_HASH_FOREACH_END();
    }
    stop();
    return sum + finish(&list);
}

static uint64_t look_up(int ops, int first_key) {
    uint64_t sum = 0;
    zval map;
    fill_map(&map, KEYS);
    start();
    for (int i = 0; i < ops; i++) {
        const char *key = keys[first_key + scatter(i) % KEYS];
        zval *found = zend_hash_str_find(Z_ARRVAL(map), key, strlen(key));
        sum += found ? Z_LVAL_P(found) : 1;
    }
    stop();
    return sum + finish(&map);
}

static uint64_t map_hit(int ops) { return look_up(ops, 0); }
static uint64_t map_miss(int ops) { return look_up(ops, KEYS); }

/* One op is an insert and a look-up. */
static uint64_t sparse_integers(int ops) {
    uint64_t sum = 0;
    start();
    for (int round = 0; round < ops / LARGE; round++) {
        zval map;
        array_init(&map);
        for (int i = 1; i <= LARGE; i++) {
            add_index_long(&map, scatter(i), i);
        }
        for (int i = 0; i < LARGE; i++) {
            sum += Z_LVAL_P(zend_hash_index_find(Z_ARRVAL(map), scatter(1 + scatter(i) % LARGE)));
        }
        sum += finish(&map);
    }
    stop();
    return sum;
}

/* A cache of WINDOW entries: one op adds the newest and deletes the oldest. */
static uint64_t churn(int ops) {
    uint64_t sum = 0;
    zval map;
    array_init(&map);
    start();
    for (int i = 1; i <= ops; i++) {
        add_index_long(&map, scatter(i), i);
        sum += i > WINDOW && zend_hash_index_del(Z_ARRVAL(map), scatter(i - WINDOW)) == SUCCESS;
    }
    stop();
    return sum + finish(&map);
}

/* One op copies, writes to and releases a list or a map of 100 elements. */
static uint64_t separate(int ops) {
    uint64_t sum = 0;
    zval shared[2], copy;
    fill_list(&shared[0], 100);
    fill_map(&shared[1], 100);
    start();
    for (int i = 0; i < ops; i++) {
        ZVAL_COPY(&copy, &shared[i % 2]);
        SEPARATE_ARRAY(&copy);
        add_next_index_long(&copy, i);
        sum += finish(&copy);
    }
    stop();
    return sum + finish(&shared[0]) + finish(&shared[1]);
}

static int by_value(Bucket *a, Bucket *b) { return zend_compare(&a->val, &b->val); }

static uint64_t sort(int ops) {
    uint64_t sum = 0;
    zval list, *value;
    fill_list(&list, ops);
    start();
    zend_hash_sort(Z_ARRVAL(list), by_value, true);
    stop();
    ZEND_HASH_FOREACH_VAL(Z_ARRVAL(list), value) { sum = sum * 31 + Z_LVAL_P(value); }
    ZEND_HASH_FOREACH_END();
    return sum + finish(&list);
}

#endif
