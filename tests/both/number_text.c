/* Reading and printing numbers: edge cases and seeded random ones, and every printf format. */
#include "transcript.h"

#include <math.h>
#include <stdio.h>

#ifndef ROUNDS
#define ROUNDS 1000
#endif

static void setup(void) { start_transcript(); }

static uint64_t random_bits(void) {
    static uint64_t state = 88172645463325252U;
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state;
}

static void note_double(double real) {
    char text[64];
    NOTE("%.*H %.14G %.3g %.17g %.2F %.10e ", -1, real, real, real, real, real, real);
    NOTE("%s ", zend_gcvt(real, 15, ',', 'x', text));
    smart_str_append_double(&transcript, real, -1, true);
    end_line();
}

static void print_doubles(void) {
    for (int exponent = -1074; exponent < 1024; exponent++) {
        note_double(ldexp(1, exponent));
    }
    print_digest("powers of two");
    for (int i = 0; i < ROUNDS; i++) {
        uint64_t bits = random_bits();
        double real;
        memcpy(&real, &bits, sizeof real);
        note_double(real);
    }
    print_digest("random bits");
    for (int i = 0; i < ROUNDS; i++) {
        char text[64];
        zend_ulong digits = random_bits();
        digits >>= random_bits() % 64;
        snprintf(text, sizeof text, ZEND_ULONG_FMT "e%d", digits, (int)(random_bits() % 40) - 30);
        note_double(zend_strtod(text, NULL));
    }
    print_digest("short decimals");
    for (int halves = 0; halves < 400; halves++) {
        note_double(5.0 * halves + 1000);
        note_double(5.0 * halves + 1e14);
    }
    print_digest("ties");
}

static void note_reading(const char *text) {
    zend_long integer = 0;
    double real = 0;
    int overflow = 0;
    bool trailing_data = false;
    const char *end;
    zval string;
    ZVAL_STRING(&string, text);
    int strict = is_numeric_string(text, strlen(text), NULL, NULL, false);
    int type =
        is_numeric_string_ex(text, strlen(text), &integer, &real, true, &overflow, &trailing_data);
    NOTE("'%s' %d %d " ZEND_LONG_FMT " %.17g %d %d ", text, strict, type, integer, real, overflow,
         trailing_data);
    real = zend_strtod(text, &end);
    NOTE("%.17g %td " ZEND_LONG_FMT, real, end - text, zval_get_long(&string));
    end_line();
    zval_ptr_dtor(&string);
}

/* PHP takes some integers of 19 digits for floats if other bytes follow them. We do not. */
static bool is_misread_by_php(const char *text) {
    text += strspn(text, " \n+-0");
    return strspn(text, "0123456789") == 19 && text[19] != '\0';
}

static void read_strings(void) {
    static const char *const pieces[] = {"0",
                                         "1",
                                         "5",
                                         "9",
                                         "00",
                                         "308",
                                         ".",
                                         ".",
                                         "e",
                                         "E",
                                         "-",
                                         "+",
                                         " ",
                                         "\n",
                                         "x",
                                         "922337203685477580",
                                         "7",
                                         "8",
                                         "4503599627370497"};
    for (int i = 0; i < 5 * ROUNDS; i++) {
        smart_str text = {0};
        for (uint64_t count = 1 + random_bits() % 6; count > 0; count--) {
            smart_str_appends(&text, pieces[random_bits() % COUNT(pieces)]);
        }
        smart_str_0(&text);
        if (!is_misread_by_php(ZSTR_VAL(text.s))) {
            note_reading(ZSTR_VAL(text.s));
        }
        smart_str_free(&text);
    }
    print_digest("numeric strings");
}

static void raise_to_powers(void) {
    for (int i = 0; i < ROUNDS; i++) {
        zval base;
        zval other;
        zval result;
        zend_long bits = (zend_long)random_bits();
        ZVAL_LONG(&base, bits >> (random_bits() % 64));
        ZVAL_LONG(&other, (zend_long)(random_bits() % 70));
        pow_function(&result, &base, &other);
        note_value(&result, 0);
        ZVAL_LONG(&other, (zend_long)random_bits());
        mul_function(&result, &base, &other);
        note_value(&result, 0);
        add_function(&result, &base, &other);
        note_value(&result, 0);
        sub_function(&result, &base, &other);
        note_value(&result, 0);
        end_line();
    }
    print_digest("overflow");
}

static void note_directive(const char *start) {
    static const double reals[] = {0.0,  -0.0, 1.0,    0.5,       2.5,      -0.001,    1234.5678,
                                   1e15, 1e25, 1.5e-5, 9.9999999, INFINITY, -INFINITY, NAN};
    static const int integers[] = {0, 8, 255, -42, INT32_MIN};
    char format[32];
    for (const char *conversion = "fFeEgGHdiuoxXcs%y"; *conversion; conversion++) {
        snprintf(format, sizeof format, "%%%s%c|", start, *conversion);
        NOTE("%s ", format);
        if (strchr("fFeEgGH", *conversion)) {
            for (size_t i = 0; i < COUNT(reals); i++) {
                NOTE(format, reals[i]);
            }
        } else if (*conversion == 's') {
            NOTE(format, "-text");
            NOTE(format, NULL);
        } else {
            for (size_t i = 0; i < COUNT(integers); i++) {
                NOTE(format, integers[i]);
            }
        }
        end_line();
    }
}

static void try_formats(void) {
    static const char *const flags[] = {"", "-", "+", " ", "0", "#", "-0", "+0", "# 0"};
    static const char *const sizes[] = {"", "3", "12", ".0", ".1", "12.4", ".20", ".400"};
    for (size_t i = 0; i < COUNT(flags); i++) {
        for (size_t j = 0; j < COUNT(sizes); j++) {
            char start[16];
            snprintf(start, sizeof start, "%s%s", flags[i], sizes[j]);
            note_directive(start);
        }
    }
    print_digest("formats");
}

static void show_formats(void) {
    zval value;
    char *text;
    ZVAL_DOUBLE(&value, 1.5);
    php_printf("[%Z] [%6Z] [%.2Z] [%06Z]\n", &value, &value, &value, &value);
    php_printf("[%S] [%-3S]\n", ZSTR_CHAR('s'), ZSTR_EMPTY_ALLOC());
    php_printf("[%*d] [%*d] [%.*s] [%.*s]\n", -4, 1, 4, 2, 2, "abc", -1, "abc");
    php_printf("%zu %jd %td %lld %lx %hd %hhd %Lf\n", (size_t)-1, (intmax_t)-5, (ptrdiff_t)-6,
               (long long)ZEND_LONG_MIN, -1L, 70000, 300, 1.5L);
    php_printf("%p %p\n", (void *)255, NULL);
    size_t length = spprintf(&text, 3, "%s", "abcdef");
    php_printf("%zu %s\n", length, text);
    efree(text);
}

static void run(void) {
    print_doubles();
    read_strings();
    raise_to_powers();
    try_formats();
    show_formats();
}
