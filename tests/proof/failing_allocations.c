/*
 * Fails each allocation of each scene in turn, in a new engine every time. Afterwards what the
 * scene was changing must be whole, a second attempt must give the undisturbed result, and
 * shutdown must give every byte back to the system.
 */
#include "require.h"
#include "scenario.h"
#include "system_memory.h"

typedef enum { IN_THE_HEAP, IN_THE_SYSTEM, IN_THE_SYSTEM_FOR_GOOD, FAILURE_KINDS } failure_kind;

static void discard_output(void *context, const char *bytes, size_t length) {
    (void)context, (void)bytes, (void)length;
}

static size_t fatal_errors;

static void count_fatal_errors(void *context, int level, const char *message, size_t length) {
    (void)context, (void)message, (void)length;
    fatal_errors += level == E_ERROR;
}

static void start(void) {
    REQUIRE(mzv_startup() == SUCCESS, "no engine");
    mzv_set_output_handler((mzv_output_handler){discard_output, NULL});
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){count_fatal_errors, NULL});
    fatal_errors = 0;
}

static void start_scene(const scene *scene) {
    start();
    register_scenario();
    ZVAL_NULL(&subject);
    ZVAL_NULL(&other);
    ZVAL_NULL(&result);
    scene->prepare();
    mzv_trim_memory(); /* so that the scene has to ask the system */
}

/* Returns the bytes that the engine counts as leaked. */
static size_t end_scene(const scene *scene) {
    zval_ptr_dtor(&subject);
    zval_ptr_dtor(&other);
    zval_ptr_dtor(&result);
    size_t leaked = mzv_shutdown();
    REQUIRE(system_bytes_held() == 0, "%s keeps %zu bytes", scene->name, system_bytes_held());
    return leaked;
}

static zend_ulong fingerprint(zval *value) {
    zend_string *text = zend_print_zval_r_to_str(value, 0);
    zend_ulong hash = zend_string_hash_val(text);
    zend_string_release(text);
    return hash;
}

static zend_ulong inputs(void) { return 3 * fingerprint(&subject) + fingerprint(&other); }
static zend_ulong outcome(void) { return 3 * inputs() + fingerprint(&result); }

static bool completes(void (*work)(void)) {
    volatile bool completed = false;
    zend_try {
        work();
        completed = true;
    }
    zend_end_try();
    return completed;
}

typedef struct {
    zend_ulong before, after;
} expectation;

static expectation run_undisturbed(const scene *scene) {
    start_scene(scene);
    expectation expected = {.before = inputs()};
    scene->perform();
    expected.after = outcome();
    REQUIRE(end_scene(scene) == 0, "%s leaks", scene->name);
    return expected;
}

/* Returns whether the scene makes as many as `nth` allocations. */
static bool run_failing(const scene *scene, expectation expected, failure_kind kind, size_t nth) {
    start_scene(scene);
    if (kind == IN_THE_HEAP) {
        mzv_fail_allocation(nth);
    } else {
        fail_system_allocation(nth, kind == IN_THE_SYSTEM_FOR_GOOD);
    }
    bool completed = completes(scene->perform);
    bool failed = !completed || system_allocation_failed();
    mzv_fail_allocation(0);
    fail_system_allocation(0, false);

    REQUIRE(fatal_errors == !completed, "%s, allocation %zu", scene->name, nth);
    if (!completed) {
        zend_clear_exception();
        bool is_unchanged = inputs() == expected.before;
        REQUIRE(is_unchanged || scene->after_failure == PARTLY_DONE, "%s, allocation %zu",
                scene->name, nth);
        scene->perform();
    }
    /* With no memory for a long message, the engine throws a shorter one. */
    REQUIRE(outcome() == expected.after || (completed && failed), "%s, allocation %zu", scene->name,
            nth);
    REQUIRE(end_scene(scene) == 0 || scene->after_failure != NO_TRACE, "%s, allocation %zu leaks",
            scene->name, nth);
    return failed;
}

/* Returns how many failures it tried. */
static size_t fail_startup_in_turn(void) {
    for (size_t nth = 1;; nth++) {
        mzv_set_diagnostic_handler((mzv_diagnostic_handler){count_fatal_errors, NULL});
        fail_system_allocation(nth, true);
        bool started = mzv_startup() == SUCCESS;
        REQUIRE(started != system_allocation_failed(), "allocation %zu", nth);
        REQUIRE(mzv_shutdown() == 0 && system_bytes_held() == 0, "allocation %zu", nth);
        fail_system_allocation(0, false);
        if (started) {
            return nth - 1;
        }
    }
}

int main(void) {
    size_t failures = fail_startup_in_turn();
    for (const scene *scene = scenes; scene->name; scene++) {
        expectation expected = run_undisturbed(scene);
        for (failure_kind kind = 0; kind < FAILURE_KINDS; kind++) {
            size_t nth = 1;
            while (run_failing(scene, expected, kind, nth)) {
                nth++;
            }
            REQUIRE(nth > 1 || kind != IN_THE_HEAP, "%s allocates nothing", scene->name);
            failures += nth - 1;
        }
    }
    printf("%zu allocations failed in turn.\n", failures);
    return 0;
}
