/* The input is the machine's choices: which steps it takes, on what, and what callbacks do. */
#include <minizval/minizval.h>

#include "../proof/machine/machine.h"
#include "../proof/require.h"

enum { MAX_STEPS = 300 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (length == 0) {
        return 0;
    }
    REQUIRE(mzv_startup() == SUCCESS, "no engine");
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){ignore_diagnostic, NULL});
    machine_register_classes();
    machine.unruly = true;
    machine.script = bytes;
    machine.script_end = bytes + length;
    mzv_set_collector_stress(one_in(4));
    machine_begin_episode();
    for (int step = 0; step < MAX_STEPS && machine.script < machine.script_end; step++) {
        machine_step();
    }
    machine_end_episode();
    REQUIRE(mzv_shutdown() == 0, "the engine leaked");
    return 0;
}
