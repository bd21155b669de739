/*
 * Fails each allocation of a PHP script in turn, from compiling it to its last destructor. The
 * interpreter must say that memory ran out, and the debug library must find no fault.
 * usage: failing_scripts SCRIPT...
 */
#include "php/interpreter.h"
#include "require.h"

#include <minizval/debug.h>

static InterpreterSource source;
static size_t nth;
static bool ran_out;

static void discard_output(void *context, const char *bytes, size_t length) {
    (void)context, (void)bytes, (void)length;
}

static void note_problem(void *context, const InterpreterProblem *problem) {
    (void)context;
    ran_out |= problem->kind == RUN_OUT_OF_MEMORY;
}

static void allow_only_leaks(void *context, const mzv_fault *fault) {
    (void)context;
    REQUIRE(fault->kind == MZV_FAULT_LEAK, "%s, allocation %zu: %s", source.name, nth,
            fault->report);
}

static void run_failing(void) {
    REQUIRE(mzv_startup() == SUCCESS, "no engine");
    mzv_keep_histories(false);
    mzv_set_output_handler((mzv_output_handler){discard_output, NULL});
    interpreter_start(&(InterpreterHooks){.problem = note_problem});
    mzv_set_fault_handler((mzv_fault_handler){allow_only_leaks, NULL});
    ran_out = false;
    mzv_fail_allocation(nth);
    interpreter_run(&source);
    int status = interpreter_finish();
    mzv_fail_allocation(0);
    REQUIRE(!ran_out || status == 255, "%s, allocation %zu: status %d", source.name, nth, status);
    interpreter_stop();
    mzv_shutdown();
}

static int fail_in_turn(void *paths) {
    static char text[1 << 16];
    size_t failures = 0;
    for (char **path = paths; *path; path++) {
        FILE *file = fopen(*path, "rb");
        REQUIRE(file, "cannot open %s", *path);
        source = (InterpreterSource){.name = *path, .text = text};
        source.length = fread(text, 1, sizeof text, file);
        REQUIRE(feof(file), "cannot read all of %s", *path);
        fclose(file);
        nth = 0;
        do {
            nth++;
            run_failing();
        } while (ran_out);
        REQUIRE(nth > 1, "%s never ran out of memory", *path);
        failures += nth - 1;
    }
    printf("%zu allocations failed in turn.\n", failures);
    return 0;
}

int main(int count, char **arguments) {
    REQUIRE(count > 1, "usage: failing_scripts SCRIPT...");
    return interpreter_with_stack(fail_in_turn, arguments + 1);
}
