#include "fixture.h"

#ifdef MZV_DEBUG
#include <minizval/debug.h>
#endif

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    FILE *stream;
    char *text, *taken;
    size_t length;
} capture;

static capture output, diagnostics;
static bool stress, leaks_allowed;

static void start_capture(capture *self) {
    self->stream = open_memstream(&self->text, &self->length);
}

static void end_capture(capture *self) {
    fclose(self->stream);
    free(self->taken);
    self->taken = self->text;
}

static const char *take(capture *self) {
    end_capture(self);
    start_capture(self);
    return self->taken;
}

const char *take_output(void) { return take(&output); }
const char *take_diagnostics(void) { return take(&diagnostics); }

static void capture_output(void *context, const char *bytes, size_t length) {
    (void)context;
    fwrite(bytes, 1, length, output.stream);
}

static void capture_diagnostic(void *context, int level, const char *message, size_t length) {
    (void)context;
    const char *label = level == E_ERROR     ? "Fatal error"
                        : level == E_WARNING ? "Warning"
                        : level == E_NOTICE  ? "Notice"
                                             : "Deprecated";
    fprintf(diagnostics.stream, "%s: %.*s\n", label, (int)length, message);
}

const char *take_exception(void) {
    static char text[1024];
    zend_object *error = EG(exception);
    if (!error) {
        return "";
    }
    zval scratch;
    zval *message = zend_read_property(error->ce, error, ZEND_STRL("message"), true, &scratch);
    snprintf(text, sizeof text, "%s: %s", ZSTR_VAL(error->ce->name), Z_STRVAL_P(message));
    zend_clear_exception();
    return text;
}

void without_stress(void) { mzv_set_collector_stress(false); }

#ifdef MZV_DEBUG
static void fail_unless_leak(void *context, const mzv_fault *fault) {
    (void)context;
    ck_assert_msg(fault->kind == MZV_FAULT_LEAK, "%s", fault->report);
}
#endif

void allow_leaks(void) {
    leaks_allowed = true;
#ifdef MZV_DEBUG
    mzv_set_fault_handler((mzv_fault_handler){fail_unless_leak, NULL});
#endif
}

bool bails_out(void (*work)(void)) {
    volatile bool finished = false;
    zend_try {
        work();
        finished = true;
    }
    zend_end_try();
    return !finished;
}

static void start_engine(void) {
    ck_assert_int_eq(mzv_startup(), SUCCESS);
    leaks_allowed = false;
    start_capture(&output);
    start_capture(&diagnostics);
    mzv_set_output_handler((mzv_output_handler){capture_output, NULL});
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){capture_diagnostic, NULL});
    mzv_set_collector_stress(stress);
}

static void stop_engine(void) {
    const char *exception = take_exception();
    size_t leaked = mzv_shutdown();
    end_capture(&output);
    end_capture(&diagnostics);
    ck_assert_str_eq(exception, "");
    ck_assert_str_eq(diagnostics.taken, "");
    ck_assert_msg(leaked == 0 || leaks_allowed, "%zu bytes leaked", leaked);
}

int main(int argument_count, char **arguments) {
    stress = argument_count > 1 && strcmp(arguments[1], "--stress") == 0;
    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, 300);
    tcase_add_checked_fixture(tests, start_engine, stop_engine);
    for (size_t i = 0; suite_test(i); i++) {
        tcase_add_test(tests, suite_test(i));
    }
    Suite *suite = suite_create(arguments[0]);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
