/* Unwinding to zend_try, and the diagnostics and output that lead up to it. */
#include "shorthand.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void say(void *text) { php_printf("%s ", (char *)text); }

START_TEST(the_catch_block_runs_only_after_a_bailout) {
    for (volatile int bails = 0; bails < 2; bails++) {
        zend_try {
            if (bails) {
                zend_bailout();
            }
            say("finished");
        }
        zend_catch { say("caught"); }
        zend_end_try();
    }
    ASSERT_PRINTED("finished caught ");
}
END_TEST

static void catch_and_bail_out_again(void) {
    zend_try { zend_bailout(); }
    zend_catch {
        say("inner");
        zend_bailout();
    }
    zend_end_try();
}

START_TEST(a_bailout_from_a_catch_block_goes_to_the_next_try) {
    ck_assert(bails_out(catch_and_bail_out_again));
    ASSERT_PRINTED("inner ");
}
END_TEST

static void arm_three_and_bail_out(void) {
    mzv_cleanup first, second, disarmed;
    mzv_cleanup_push(&first, say, "first");
    mzv_cleanup_push(&second, say, "second");
    mzv_cleanup_push(&disarmed, say, "disarmed");
    mzv_cleanup_pop(&disarmed);
    zend_bailout();
}

START_TEST(cleanups_run_innermost_first_and_only_as_far_as_the_try) {
    mzv_cleanup outside;
    mzv_cleanup_push(&outside, say, "outside");
    ck_assert(bails_out(arm_three_and_bail_out));
    mzv_cleanup_pop(&outside);
    ASSERT_PRINTED("second first ");
}
END_TEST

static void report_fatally(void) { zend_error(E_ERROR, "fatal %d", 1); }
static void warn_and_stop(void) { zend_error_noreturn(E_WARNING, "the last"); }

START_TEST(only_a_fatal_error_bails_out) {
    zend_error(E_NOTICE, "%s", "notice");
    zend_error(E_DEPRECATED, "old");
    ck_assert(bails_out(report_fatally));
    ck_assert(bails_out(warn_and_stop));
    ASSERT_REPORTED("Notice: notice\nDeprecated: old\nFatal error: fatal 1\nWarning: the last\n");
}
END_TEST

START_TEST(a_message_of_any_length_is_reported_whole_without_the_heap) {
    zend_set_memory_limit(0);
    zend_error(E_WARNING, "%s%5000d", "x", 1);
    ck_assert_uint_eq(strlen(take_diagnostics()), strlen("Warning: x\n") + 5000);
}
END_TEST

static void count_bytes(void *total, const char *bytes, size_t length) {
    (void)bytes;
    *(size_t *)total += length;
}

START_TEST(a_handler_that_was_replaced_can_be_put_back) {
    size_t total = 0;
    mzv_output_handler earlier = mzv_set_output_handler((mzv_output_handler){count_bytes, &total});
    ck_assert_uint_eq(php_output_write("a\0b", 3), 3);
    mzv_set_output_handler(earlier);
    say("back");
    ck_assert_uint_eq(total, 3);
    ASSERT_PRINTED("back ");
}
END_TEST

/* Runs `work` with the default handlers in a process of its own, which it must end. Returns the
 * exit status. `text` receives stdout and stderr. */
static int run_apart(void (*work)(void), char *text, size_t size) {
    int status;
    FILE *captured = tmpfile();
    fflush(NULL);
    if (fork() == 0) {
        dup2(fileno(captured), STDOUT_FILENO);
        dup2(fileno(captured), STDERR_FILENO);
        mzv_set_output_handler((mzv_output_handler){0});
        mzv_set_diagnostic_handler((mzv_diagnostic_handler){0});
        work();
        abort();
    }
    wait(&status);
    rewind(captured);
    text[fread(text, 1, size - 1, captured)] = '\0';
    fclose(captured);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void report_each_level(void) {
    php_printf("output\n");
    zend_error(E_WARNING, "a");
    zend_error(E_NOTICE, "b");
    zend_error(E_DEPRECATED, "c");
    zend_error(E_ERROR, "d");
}

START_TEST(with_no_try_a_fatal_error_says_why_and_exits) {
    char text[200];
    ck_assert_int_eq(run_apart(report_each_level, text, sizeof text), 255);
    assert_starts_with(text, "output\nWarning: a\nNotice: b\nDeprecated: c\nFatal error: d\n");
}
END_TEST

static void allocate_after_shutdown(void) {
    mzv_shutdown();
    efree(emalloc(8));
}

START_TEST(allocating_without_an_engine_says_how_to_start_one) {
    char text[200];
    ck_assert_int_eq(run_apart(allocate_after_shutdown, text, sizeof text), 255);
    assert_starts_with(text, "Fatal error: This thread has no engine: call mzv_startup() first\n");
}
END_TEST

static void break_an_invariant(void) {
    ZEND_ASSERT(EXPECTED(zend_memory_usage(false) > 0));
    exit(0);
}

START_TEST(an_assertion_is_checked_unless_assertions_are_off) {
    char text[200];
    int status = run_apart(break_an_invariant, text, sizeof text);
#ifdef NDEBUG
    ck_assert_int_eq(status, 0);
#else
    ck_assert_int_eq(status, -1);
#endif
}
END_TEST

SUITE(an_assertion_is_checked_unless_assertions_are_off, the_catch_block_runs_only_after_a_bailout,
      a_bailout_from_a_catch_block_goes_to_the_next_try,
      cleanups_run_innermost_first_and_only_as_far_as_the_try, only_a_fatal_error_bails_out,
      a_message_of_any_length_is_reported_whole_without_the_heap,
      a_handler_that_was_replaced_can_be_put_back, with_no_try_a_fatal_error_says_why_and_exits,
      allocating_without_an_engine_says_how_to_start_one)
