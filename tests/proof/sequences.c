/*
 * Runs the machine on either engine, and prints its checksum after each episode. The environment
 * sets it up, since PHP passes no arguments to a case:
 *
 *   SEED      which sequence (1)
 *   EPISODES  how many episodes (20)
 *   STEPS     how many steps in each (1000); a difference is easier to read in a short one
 *   EXPLAIN   the episode, from 1, of which to print every observation
 *   UNRULY    1 lets callbacks do what only libminizval survives
 *   STRESS    1 collects at every opportunity; libminizval only
 */
#include "case.h"

#include "machine/machine.h"

#include <stdlib.h>

static uint64_t setting(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

static void setup(void) { machine_register_classes(); }

static void prepare_engine(void) {
#ifdef CASE_ON_PHP
    EG(error_reporting) = 0;
    EG(exception_ignore_args) = true; /* A trace would hold a count of each argument. */
#else
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){ignore_diagnostic, NULL});
    mzv_set_collector_stress(setting("STRESS", 0));
    machine.unruly = setting("UNRULY", 0);
#endif
}

static void run(void) {
    uint64_t episodes = setting("EPISODES", 20), explained = setting("EXPLAIN", 0);
    prepare_engine();
    machine_seed(setting("SEED", 1));
    for (uint64_t episode = 1; episode <= episodes; episode++) {
        machine.verbose = episode == explained;
        machine_run_episode((uint32_t)setting("STEPS", 1000));
        php_printf("episode " ZEND_ULONG_FMT ": " ZEND_ULONG_FMT "\n", (zend_ulong)episode,
                   (zend_ulong)machine.checksum);
    }
}
