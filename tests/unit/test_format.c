/* What PHP cannot be asked about its printf: limits, bailouts and deliberate differences. */
#include "fixture.h"

START_TEST(a_long_text_is_built_whole) {
    char *text;
    ck_assert_uint_eq(spprintf(&text, 0, "%100000s|%.2000d", "a", 7), 102001);
    ck_assert_uint_eq(strspn(text, " "), 99999);
    ck_assert_str_eq(text + 101999, "07");
    efree(text);
    ck_assert_uint_eq(php_printf("%-2000s", "a"), 2000);
    ck_assert_uint_eq(strlen(take_output()), 2000);
}
END_TEST

START_TEST(a_limit_cuts_the_text_before_it_takes_memory) {
    char *text;
    size_t before = zend_memory_peak_usage(false);
    ck_assert_uint_eq(spprintf(&text, 4, "%-5000000s", "ab"), 4);
    ck_assert_str_eq(text, "ab  ");
    ck_assert_uint_lt(zend_memory_peak_usage(false), before + 100);
    efree(text);
}
END_TEST

START_TEST(short_text_is_printed_without_allocating) {
    mzv_fail_allocation(1);
    php_printf("%s %d %.*H", "still", 1, -1, 0.1 + 0.2);
    mzv_fail_allocation(0);
    ck_assert_str_eq(take_output(), "still 1 0.30000000000000004");
}
END_TEST

static void print_long_text(void) { php_printf("%100000s", ""); }

START_TEST(running_out_of_memory_prints_nothing_and_leaks_nothing) {
    mzv_fail_allocation(3);
    ck_assert(bails_out(print_long_text));
    ck_assert_str_ne(take_diagnostics(), "");
    ck_assert_str_eq(take_output(), "");
}
END_TEST

START_TEST(a_directive_that_is_unknown_prints_itself_and_writes_nowhere) {
    int untouched = -1;
    php_printf("a%n %y b%5", &untouched);
    ck_assert_str_eq(take_output(), "a%n %y b");
    ck_assert_int_eq(untouched, -1);
}
END_TEST

START_TEST(a_zval_prints_as_echo_prints_it) {
    zval array;
    ZVAL_EMPTY_ARRAY(&array);
    php_printf("<%Z>", &array);
    ck_assert_str_eq(take_output(), "<Array>");
    ck_assert_str_eq(take_diagnostics(), "Warning: Array to string conversion\n");
}
END_TEST

SUITE(a_long_text_is_built_whole, a_limit_cuts_the_text_before_it_takes_memory,
      short_text_is_printed_without_allocating,
      running_out_of_memory_prints_nothing_and_leaks_nothing,
      a_directive_that_is_unknown_prints_itself_and_writes_nowhere, a_zval_prints_as_echo_prints_it)
