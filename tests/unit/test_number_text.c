/* Reading and printing doubles. tests/both/number_text.c compares thousands more with PHP. */
#include "fixture.h"

#include <float.h>
#include <locale.h>
#include <math.h>

static const char *text_of(double value, int precision) {
    static char text[1100];
    return zend_gcvt(value, precision, '.', 'E', text);
}

/* `start`, a run of zeros, and `end`. */
static double read_with_zeros(const char *start, int zeros, const char *end) {
    zend_string *text = zend_strpprintf(0, "%s%.*d%s", start, zeros, 0, end);
    double value = zend_strtod(ZSTR_VAL(text), NULL);
    zend_string_release(text);
    return value;
}

START_TEST(fourteen_digits_hide_what_the_shortest_form_shows) {
    ck_assert_str_eq(text_of(0.1 + 0.2, MZV_STRING_PRECISION), "0.3");
    ck_assert_str_eq(text_of(0.1 + 0.2, MZV_SHORTEST_PRECISION), "0.30000000000000004");
}
END_TEST

START_TEST(the_shortest_form_holds_at_the_ends_of_the_range) {
    ck_assert_str_eq(text_of(DBL_MAX, -1), "1.7976931348623157E+308");
    ck_assert_str_eq(text_of(0x1p-1074, -1), "5.0E-324");
    ck_assert_str_eq(text_of(0x1p-44, -1), "5.684341886080802E-14");
    ck_assert_str_eq(text_of(-0.0, -1), "-0");
    ck_assert_str_eq(text_of(-INFINITY, 1), "-INF");
    ck_assert_str_eq(text_of(NAN, 1), "NAN");
}
END_TEST

START_TEST(a_large_precision_prints_the_exact_value) {
    ck_assert_str_eq(text_of(0.1, 1000),
                     "0.1000000000000000055511151231257827021181583404541015625");
}
END_TEST

START_TEST(a_digit_far_to_the_right_breaks_a_tie) {
    ck_assert(read_with_zeros("9007199254740993.", 5000, "") == 9007199254740992.0);
    ck_assert(read_with_zeros("9007199254740993.", 5000, "1") == 9007199254740994.0);
}
END_TEST

START_TEST(an_exponent_makes_up_for_any_number_of_zeros) {
    ck_assert(read_with_zeros("0.", 100000, "5e100001") == 5.0);
    ck_assert(read_with_zeros("5", 100000, "e-100000") == 5.0);
    ck_assert(isinf(zend_strtod("1e99999999999999999999999", NULL)));
    ck_assert(zend_strtod("1e-99999999999999999999999", NULL) == 0.0);
}
END_TEST

START_TEST(reading_stops_where_the_number_does) {
    const char *text = "1.5e+x";
    const char *end;
    ck_assert(zend_strtod(text, &end) == 1.5);
    ck_assert_str_eq(end, "e+x");
    ck_assert(zend_strtod("inf", &end) == 0.0);
    ck_assert_str_eq(end, "inf");
}
END_TEST

START_TEST(a_numeric_string_is_read_no_further_than_its_length) {
    zend_long integer;
    ck_assert_int_eq(is_numeric_string("123", 2, &integer, NULL, false), IS_LONG);
    ck_assert_int_eq(integer, 12);
    ck_assert_int_eq(is_numeric_string("1\0", 2, NULL, NULL, false), 0);
}
END_TEST

/* Run it with, say, LC_ALL=de_DE.UTF-8 to give it a decimal comma to resist. */
START_TEST(the_locale_of_the_environment_changes_nothing) {
    (void)setlocale(LC_ALL, "");
    php_printf("%.2f %.3e %.17g", 1234.5, 1234.5, zend_strtod("0.12345678901234568", NULL));
    (void)setlocale(LC_ALL, "C");
    ck_assert_str_eq(take_output(), "1234.50 1.234e+3 0.12345678901234568");
}
END_TEST

SUITE(fourteen_digits_hide_what_the_shortest_form_shows,
      the_shortest_form_holds_at_the_ends_of_the_range, a_large_precision_prints_the_exact_value,
      a_digit_far_to_the_right_breaks_a_tie, an_exponent_makes_up_for_any_number_of_zeros,
      reading_stops_where_the_number_does, a_numeric_string_is_read_no_further_than_its_length,
      the_locale_of_the_environment_changes_nothing)
