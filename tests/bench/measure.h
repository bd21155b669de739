/* The clock, the data and the sizes that the workloads share. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "case.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Multiplies both the number of operations and the size of the data. */
#ifndef SCALE
#define SCALE 1
#endif

enum { KEYS = 50000 * SCALE, LARGE = 100000 * SCALE, SLOTS = 1024 * SCALE, WINDOW = 10000 * SCALE };
enum { PARENT, CHILDREN, WEIGHT }; /* property slots of Node */

static char keys[2 * KEYS][16]; /* the second half is never inserted */
static char filler[2048];
static zend_class_entry *node_ce;
static clock_t started;
static double elapsed_ns;
static size_t base_bytes, held_bytes;

static void note_held(void) {
    size_t used = zend_memory_usage(false);
    held_bytes = used > base_bytes + held_bytes ? used - base_bytes : held_bytes;
}

/* Out of line, so that callgrind can count from one to the other. */
static __attribute__((noinline)) void start(void) { started = clock(); }
static __attribute__((noinline)) void stop(void) {
    elapsed_ns = (double)(clock() - started) * (1e9 / CLOCKS_PER_SEC);
}

/* Maps distinct inputs to distinct, random-looking outputs. */
static uint32_t scatter(uint32_t x) {
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
}

static void fill_list(zval *list, int count) {
    array_init(list);
    for (int i = 0; i < count; i++) {
        add_next_index_long(list, scatter(i));
    }
}

static void fill_map(zval *map, int count) {
    array_init(map);
    for (int i = 0; i < count; i++) {
        add_assoc_long(map, keys[i], i);
    }
}

/* Releases an array at its fullest and returns how many elements it had. */
static uint32_t finish(zval *array) {
    uint32_t count = zend_hash_num_elements(Z_ARRVAL_P(array));
    note_held();
    zval_ptr_dtor(array);
    return count;
}

/* Replaces the oldest of SLOTS live values, `ops` times over. */
static inline uint64_t recycle(int ops, uint64_t (*make)(zval *, int)) {
    static zval live[SLOTS];
    memset(live, 0, sizeof live);
    uint64_t sum = 0;
    start();
    for (int i = 0; i < ops; i++) {
        zval_ptr_dtor_nogc(&live[i % SLOTS]);
        sum += make(&live[i % SLOTS], i);
    }
    stop();
    note_held();
    for (int i = 0; i < SLOTS; i++) {
        zval_ptr_dtor(&live[i]);
    }
    return sum;
}

#endif
