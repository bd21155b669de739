/*
 * Times common operations on either engine. tests/bench/run compares the two.
 *
 * Each workload prints `name operations nanoseconds_each held_bytes checksum`. The time is the
 * least CPU time of $REPETITIONS runs, and the bytes are what it holds at its fullest. $WORKLOAD
 * picks one.
 */
#include "array_work.h"
#include "object_work.h"
#include "program_work.h"
#include "string_work.h"

static void setup(void) {
    static const zend_function_entry functions[] = { PHP_FE(add2, add2_arginfo) PHP_FE_END };
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);

    zend_class_entry ce;
    INIT_CLASS_ENTRY(ce, "Node", NULL);
    node_ce = zend_register_internal_class(&ce);
    zend_declare_property_null(node_ce, ZEND_STRL("parent"), ZEND_ACC_PUBLIC);
    zend_declare_property_null(node_ce, ZEND_STRL("children"), ZEND_ACC_PUBLIC);
    zend_declare_property_null(node_ce, ZEND_STRL("weight"), ZEND_ACC_PUBLIC);

    for (int i = 0; i < 2 * KEYS; i++) {
        snprintf(keys[i], sizeof keys[i], "user:%" PRIu32, scatter(i));
    }
    for (size_t i = 0; i < sizeof filler; i++) {
        filler[i] = 'a' + scatter(i) % 26;
    }
}

#define WORKLOAD(function, ops)                                                                    \
    { #function, function, (ops)*SCALE }

static const struct workload {
    const char *name;
    uint64_t (*function)(int ops);
    int ops;
} workloads[] = {
    WORKLOAD(string_create, 2500000),
    WORKLOAD(string_append, 2500000),
    WORKLOAD(hash_long_keys, 300000),
    WORKLOAD(string_intern, 1000000),
    WORKLOAD(packed_append, 2000000),
    WORKLOAD(packed_iterate, 50000000),
    WORKLOAD(map_insert, 500000),
    WORKLOAD(map_hit, 500000),
    WORKLOAD(map_miss, 800000),
    WORKLOAD(sparse_integers, 500000),
    WORKLOAD(churn, 1200000),
    WORKLOAD(small_arrays, 800000),
    WORKLOAD(separate, 150000),
    WORKLOAD(sort, 200000),
    WORKLOAD(object_create, 1500000),
    WORKLOAD(gc_small_cycles, 200000),
    WORKLOAD(gc_live_graph, 4 * TREE_NODES),
    WORKLOAD(call_function, 1500000),
    WORKLOAD(count_words, 600000),
    WORKLOAD(record_tree, 150000),
    WORKLOAD(queue, 1000000),
    WORKLOAD(partial_call, 1000000),
};

static void measure(const struct workload *workload, long repetitions) {
    double best = 0;
    uint64_t checksum = 0;
    held_bytes = 0;
    for (long i = 0; i < repetitions; i++) {
        base_bytes = zend_memory_usage(false);
        checksum = checksum * 31 + workload->function(workload->ops);
        best = i == 0 || elapsed_ns < best ? elapsed_ns : best;
    }
    php_printf("%s %d %.3f %zu %016" PRIx64 "\n", workload->name, workload->ops,
               best / workload->ops, held_bytes, checksum);
}

static void run(void) {
    const char *only = getenv("WORKLOAD"), *repetitions = getenv("REPETITIONS");
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        if (!only || strcmp(only, workloads[i].name) == 0) {
            measure(&workloads[i], repetitions ? strtol(repetitions, NULL, 10) : 5);
        }
    }
}
