/*
 * What every Check suite shares. Each test gets an engine of its own, and fails if it leaks,
 * leaves an exception pending, or causes a diagnostic that it does not read.
 *
 *     START_TEST(a_sentence_about_behaviour) { ... }
 *     END_TEST
 *
 *     SUITE(a_sentence_about_behaviour, another_one)
 */
#ifndef FIXTURE_H
#define FIXTURE_H

#include <minizval/minizval.h>

#include <check.h>

extern const TTest *suite_test(size_t index);

#define SUITE(...)                                                                                 \
    const TTest *suite_test(size_t index) {                                                        \
        const TTest *tests[] = {__VA_ARGS__, NULL};                                                \
        return tests[index];                                                                       \
    }

/* What was printed since the last call. The text lasts until the next. */
const char *take_output(void);

/* The diagnostics since the last call, each as "Warning: message\n". */
const char *take_diagnostics(void);

/* Clears the pending exception. Returns "Class: message", or "" if there was none. */
const char *take_exception(void);

/* For a test that counts roots or collections, which the stress mode would change. */
void without_stress(void);

/* For a test that abandons values on purpose, as a bailout does. */
void allow_leaks(void);

/* Whether `work` bails out. Its diagnostic is left for take_diagnostics(). */
bool bails_out(void (*work)(void));

#endif
