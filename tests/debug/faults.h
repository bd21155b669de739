/* Catches reports, so that a test can read them. */
#ifndef FAULTS_H
#define FAULTS_H

#include "../unit/shorthand.h"

#include <minizval/debug.h>

static struct {
    size_t count;
    mzv_fault_kind kind; /* This and the next are those of the last. */
    const void *subject;
    char text[8192];
    bool bails_out;
} caught;

static inline void catch_fault(void *context, const mzv_fault *fault) {
    ck_assert_ptr_eq(context, &caught);
    size_t used = strlen(caught.text);
    snprintf(caught.text + used, sizeof caught.text - used, "%s", fault->report);
    caught.count++;
    caught.kind = fault->kind;
    caught.subject = fault->subject;
    if (caught.bails_out) {
        zend_bailout();
    }
}

static inline void catch_faults(void) {
    memset(&caught, 0, sizeof caught);
    mzv_set_fault_handler((mzv_fault_handler){catch_fault, &caught});
}

/* Shuts the engine down and starts another. Returns the bytes leaked. */
static inline size_t catch_leaks(void) {
    catch_faults();
    size_t leaked = mzv_shutdown();
    ck_assert_int_eq(mzv_startup(), SUCCESS);
    return leaked;
}

#define ASSERT_HAS(text, part) ck_assert_msg(strstr(text, part), "no '%s' in:\n%s", part, text)
#define ASSERT_LACKS(text, part) ck_assert_msg(!strstr(text, part), "'%s' in:\n%s", part, text)

#define ASSERT_ONE_FAULT(expected_kind, part)                                                      \
    do {                                                                                           \
        ck_assert_msg(caught.count == 1, "%zu faults:\n%s", caught.count, caught.text);            \
        ck_assert_int_eq(caught.kind, MZV_FAULT_##expected_kind);                                  \
        ASSERT_HAS(caught.text, part);                                                             \
        catch_faults();                                                                            \
    } while (0)

/* Runs a statement that is faulty, and that the handler stops before it does harm. */
#define STOPPED(statement)                                                                         \
    do {                                                                                           \
        catch_faults();                                                                            \
        caught.bails_out = true;                                                                   \
        zend_try { statement; }                                                                    \
        zend_end_try();                                                                            \
    } while (0)

#endif
