/*
 * Engines one after another, and side by side. Each runs the machine from the same seed, so any
 * state that outlives an engine, or that threads share, changes a checksum.
 * usage: engines restarts|threads
 */
#include <minizval/minizval.h>

#include "machine/machine.h"
#include "require.h"
#include "system_memory.h"

#include <pthread.h>

enum { RESTARTS = 1000, THREADS = 4, ROUNDS = 4, STEPS = 250, COLLIDING_KEYS = 64 };

/* The secret that scatters keys is the one thing that engines share. */
static void scatter_a_table(void) {
    HashTable *table = zend_new_array(0);
    for (zend_ulong i = 1; i <= COLLIDING_KEYS; i++) {
        zend_hash_index_lookup(table, i << 32);
    }
    for (zend_ulong i = 1; i <= COLLIDING_KEYS; i++) {
        REQUIRE(zend_hash_index_exists(table, i << 32), "a key is lost");
    }
    zend_array_destroy(table);
}

static uint64_t run_an_engine(uint64_t seed, uint32_t length) {
    REQUIRE(mzv_startup() == SUCCESS, "no engine");
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){ignore_diagnostic, NULL});
    scatter_a_table();
    machine.unruly = true;
    machine_register_classes();
    machine_seed(seed);
    machine_run_episode(length);
    observe("peak", zend_memory_peak_usage(false));
    REQUIRE(mzv_shutdown() == 0, "the engine leaked");
#ifndef MZV_DEBUG /* which keeps the program's line tables for the life of the process */
    REQUIRE(system_bytes_held() == 0, "%zu bytes were kept", system_bytes_held());
#endif
    return machine.checksum;
}

static void restart(void) {
    uint64_t first[ROUNDS];
    for (uint64_t round = 0; round < RESTARTS; round++) {
        uint64_t checksum = run_an_engine(round % ROUNDS, 40);
        if (round < ROUNDS) {
            first[round] = checksum;
        }
        REQUIRE(checksum == first[round % ROUNDS], "restart %d differs", (int)round);
    }
}

static pthread_barrier_t start_together;

static void *run_rounds(void *checksums) {
    for (uint64_t round = 0; round < ROUNDS; round++) {
        pthread_barrier_wait(&start_together);
        ((uint64_t *)checksums)[round] = run_an_engine(round, STEPS);
    }
    return NULL;
}

static void run_side_by_side(void) {
    pthread_t threads[THREADS];
    uint64_t checksums[THREADS][ROUNDS];
    pthread_barrier_init(&start_together, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        REQUIRE(pthread_create(&threads[i], NULL, run_rounds, checksums[i]) == 0, "no thread");
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    for (uint64_t round = 0; round < ROUNDS; round++) {
        uint64_t alone = run_an_engine(round, STEPS);
        for (int i = 0; i < THREADS; i++) {
            REQUIRE(checksums[i][round] == alone, "thread %d differs in round %d", i, (int)round);
        }
    }
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "restarts") == 0) {
        restart();
    } else if (count == 2 && strcmp(arguments[1], "threads") == 0) {
        run_side_by_side();
    } else {
        fputs("usage: engines restarts|threads\n", stderr);
        return 2;
    }
    return 0;
}
