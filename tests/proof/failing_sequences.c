/*
 * Runs the machine at its most unruly while allocations fail at random, inside destructors and
 * collections too, and carries on with the same variables after each bailout.
 * usage: failing_sequences [EPISODES [SEED]]
 */
#include <minizval/minizval.h>

#include "machine/machine.h"
#include "require.h"

#ifdef MZV_DEBUG
#include <minizval/debug.h>

/* A bailout abandons values, and nothing else is allowed to go wrong. */
static void allow_only_leaks(void *context, const mzv_fault *fault) {
    (void)context;
    REQUIRE(fault->kind == MZV_FAULT_LEAK, "%s", fault->report);
}

static void watch_for_faults(void) {
    mzv_keep_histories(false);
    mzv_set_fault_handler((mzv_fault_handler){allow_only_leaks, NULL});
}

static void audit(void) { mzv_audit(false); }
#else
static void watch_for_faults(void) {}
static void audit(void) {}
#endif

enum { STEPS = 500 };

static size_t bailouts;

static void take_step_that_may_fail(void) {
    mzv_fail_allocation(1 + below(6));
    zend_try { machine_step(); }
    zend_catch {
        bailouts++;
        machine.fragile = 0;
        audit();
    }
    zend_end_try();
    mzv_fail_allocation(0);
}

int main(int count, char **arguments) {
    uint64_t episodes = count > 1 ? strtoull(arguments[1], NULL, 10) : 20;
    uint64_t seed = count > 2 ? strtoull(arguments[2], NULL, 10) : 1;
    machine.unruly = true;
    for (uint64_t episode = 0; episode < episodes; episode++) {
        REQUIRE(mzv_startup() == SUCCESS, "no engine");
        watch_for_faults();
        mzv_set_diagnostic_handler((mzv_diagnostic_handler){ignore_diagnostic, NULL});
        mzv_set_collector_stress(episode % 4 == 0);
        machine_register_classes();
        machine_seed(seed + episode);
        machine_begin_episode();
        for (int step = 0; step < STEPS; step++) {
            take_step_that_may_fail();
        }
        machine_end_episode();
        mzv_shutdown();
    }
    REQUIRE(bailouts > episodes, "only %zu allocations failed", bailouts);
    printf("%zu bailouts survived.\n", bailouts);
    return 0;
}
