/*
 * printf() and sprintf(). Their language is not that of php_printf(), which takes C values:
 *
 *     %[number$][flags][width][.precision]letter
 *
 * The flags are `-`, `+`, and a padding byte: space, `0`, or any byte after `'`. A width or
 * precision of `*` or `*number$` is read from an argument.
 */
#include "php/builtins/builtins.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>

enum { DEFAULT_PRECISION = 6, MOST_DECIMALS = 53 };

typedef struct {
    smart_str out;
    const char *next; /* The rest of the format, which ends in NUL. */
    const char *end;
    zval *arguments;
    uint32_t count;
    zend_long next_argument;
    zend_long needed; /* How many arguments the format has asked for. */
} Printer;

typedef struct {
    char padding;
    bool pads_right;
    bool shows_plus;
    bool has_precision; /* A point with no digits is a precision of 0 that cuts nothing. */
    bool cuts_text;
    int width;
    int precision;
} Conversion;

static bool is_at_digit(const Printer *printer) { return isdigit((unsigned char)*printer->next); }

static bool accept(Printer *printer, char byte) {
    bool is_next = *printer->next == byte;
    printer->next += is_next;
    return is_next;
}

/* @return The number, or INT_MAX if it is that or more. */
static int read_number(Printer *printer) {
    zend_long number = 0;
    for (; is_at_digit(printer); printer->next++) {
        number = number * 10 + (*printer->next - '0');
        number = number < INT_MAX ? number : INT_MAX;
    }
    return (int)number;
}

/* Reads `number$`. @return That number, from 1; 0 if there is none or it is wrong. */
static int read_argument_number(Printer *printer) {
    const char *start = printer->next;
    int number = read_number(printer);
    if (!accept(printer, '$')) {
        printer->next = start;
        return 0;
    }
    if (number == 0 || number == INT_MAX) {
        zend_value_error("Argument number specifier must be greater than zero and less than %d",
                         INT_MAX);
    }
    return number;
}

/* @return The argument with this number, or for 0 the next one; NULL if it was not given. */
static zval *take_argument(Printer *printer, zend_long number) {
    number = number ? number : ++printer->next_argument;
    printer->needed = number > printer->needed ? number : printer->needed;
    return number <= printer->count ? &printer->arguments[number - 1] : NULL;
}

static bool read_flags(Printer *printer, Conversion *conversion) {
    for (;;) {
        if (*printer->next == ' ' || *printer->next == '0') {
            conversion->padding = *printer->next++;
        } else if (accept(printer, '-')) {
            conversion->pads_right = true;
        } else if (accept(printer, '+')) {
            conversion->shows_plus = true;
        } else if (!accept(printer, '\'')) {
            return true;
        } else if (printer->next < printer->end) {
            conversion->padding = *printer->next++;
        } else {
            zend_value_error("Missing padding character");
            return false;
        }
    }
}

/* Reads a width or a precision. One that is given as an argument may be as low as `lowest`. */
static bool read_amount(Printer *printer, const char *what, int lowest, int *amount) {
    if (!accept(printer, '*')) {
        *amount = read_number(printer);
        if (*amount == INT_MAX) {
            zend_value_error("%s must be between 0 and %d", what, INT_MAX);
        }
        return *amount != INT_MAX;
    }
    zval *argument = take_argument(printer, read_argument_number(printer));
    if (!argument || EG(exception)) {
        return false;
    }
    if (Z_TYPE_P(argument) != IS_LONG) {
        zend_value_error("%s must be an integer", what);
    } else if (Z_LVAL_P(argument) < lowest || Z_LVAL_P(argument) > INT_MAX) {
        zend_value_error("%s must be between %d and %d", what, lowest, INT_MAX);
    } else {
        *amount = (int)Z_LVAL_P(argument);
    }
    return !EG(exception);
}

/* Reads up to the letter. @return The value to print; NULL if it is missing or something threw. */
static zval *read_conversion(Printer *printer, Conversion *conversion) {
    int number = read_argument_number(printer);
    if (EG(exception) || !read_flags(printer, conversion) ||
        !read_amount(printer, "Width", 0, &conversion->width)) {
        return NULL;
    }
    conversion->has_precision = accept(printer, '.');
    if (conversion->has_precision) {
        conversion->cuts_text = is_at_digit(printer) || *printer->next == '*';
        if (!read_amount(printer, "Precision", MZV_SHORTEST_PRECISION, &conversion->precision)) {
            return NULL;
        }
    }
    accept(printer, 'l');
    return take_argument(printer, number);
}

static void print_padding(Printer *printer, char padding, size_t length) {
    char chunk[256];
    memset(chunk, padding, sizeof chunk);
    for (size_t done = 0; done < length; done += sizeof chunk) {
        smart_str_appendl(&printer->out, chunk,
                          length - done < sizeof chunk ? length - done : sizeof chunk);
    }
}

/* Prints `text`, which is taken. Zeros go between a number's sign and its digits. */
static void print_padded(Printer *printer, const Conversion *conversion, zend_string *text,
                         bool is_number) {
    const char *bytes = ZSTR_VAL(text);
    size_t length = ZSTR_LEN(text);
    if (!is_number && conversion->cuts_text && (size_t)conversion->precision < length) {
        length = (size_t)conversion->precision;
    }
    size_t missing = (size_t)conversion->width > length ? (size_t)conversion->width - length : 0;
    bool sign_leads = is_number && conversion->padding == '0' && (*bytes == '-' || *bytes == '+');
    size_t before_padding = conversion->pads_right ? length : sign_leads;
    smart_str_appendl(&printer->out, bytes, before_padding);
    print_padding(printer, conversion->padding, missing);
    smart_str_appendl(&printer->out, bytes + before_padding, length - before_padding);
    zend_string_release(text);
}

static void print_decimal(Printer *printer, Conversion *conversion, zend_long integer,
                          bool is_signed) {
    if (conversion->pads_right && conversion->padding == '0') {
        conversion->padding = ' '; /* Zeros on the right would make it another number. */
    }
    const char *plus = conversion->shows_plus && integer >= 0 ? "+" : "";
    zend_string *text = is_signed ? zend_strpprintf(0, "%s" ZEND_LONG_FMT, plus, integer)
                                  : zend_strpprintf(0, ZEND_ULONG_FMT, (zend_ulong)integer);
    print_padded(printer, conversion, text, true);
}

static void print_bits(Printer *printer, Conversion *conversion, zend_ulong bits, char letter) {
    unsigned base = letter == 'b' ? 2 : letter == 'o' ? 8 : 16;
    const char *digits = letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    char text[sizeof bits * CHAR_BIT];
    size_t start = sizeof text;
    do {
        text[--start] = digits[bits % base];
        bits /= base;
    } while (bits > 0);
    conversion->precision = 0; /* In PHP any precision cuts away all the digits. */
    print_padded(printer, conversion, zend_string_init(text + start, sizeof text - start, false),
                 false);
}

static int float_precision(const Conversion *conversion) {
    if (conversion->precision <= MOST_DECIMALS) {
        return conversion->has_precision ? conversion->precision : DEFAULT_PRECISION;
    }
    zend_error(E_NOTICE,
               "%s(): Requested precision of %d digits was truncated to PHP maximum of %d digits",
               running_function_name(), conversion->precision, MOST_DECIMALS);
    return MOST_DECIMALS;
}

static void print_float(Printer *printer, const Conversion *conversion, double real, char letter) {
    int precision = float_precision(conversion);
    if (!isfinite(real)) {
        const char *word = isnan(real) ? "NaN" : real < 0 ? "-INF" : "INF";
        if (conversion->shows_plus && conversion->padding == '0' && !conversion->pads_right &&
            *word != '-') { /* PHP takes the first letter for a sign. */
            smart_str_appendc(&printer->out, '+');
            word++;
        }
        smart_str_appends(&printer->out, word);
        return;
    }
    bool is_general = strchr("gGhH", letter);
    bool is_negative = is_general ? signbit(real) : real < 0;
    const char *sign = is_negative ? "-" : conversion->shows_plus ? "+" : "";
    zend_string *text;
    if (is_general) {
        char digits[MOST_DECIMALS + 16];
        zend_gcvt(fabs(real), precision ? precision : 1, '.', strchr("GH", letter) ? 'E' : 'e',
                  digits);
        text = zend_strpprintf(0, "%s%s", sign, digits);
    } else {
        const char *format = letter == 'e' ? "%s%.*e" : letter == 'E' ? "%s%.*E" : "%s%.*F";
        text = zend_strpprintf(0, format, sign, precision, fabs(real));
    }
    print_padded(printer, conversion, text, true);
}

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

static void print_value(Printer *printer, Conversion *conversion, const zval *value, char letter) {
    if (conversion->precision == MZV_SHORTEST_PRECISION && !is_one_of(letter, "gGhH")) {
        zend_value_error("Precision -1 is only supported for %%g, %%G, %%h and %%H");
    } else if (letter == 's') {
        print_padded(printer, conversion, string_after(printer->out.s, value), false);
    } else if (is_one_of(letter, "du")) {
        print_decimal(printer, conversion, zval_get_long(value), letter == 'd');
    } else if (is_one_of(letter, "boxX")) {
        print_bits(printer, conversion, (zend_ulong)zval_get_long(value), letter);
    } else if (is_one_of(letter, "eEfFgGhH")) {
        print_float(printer, conversion, zval_get_double(value), letter);
    } else if (is_one_of(letter, "c%")) {
        smart_str_appendc(&printer->out, letter == 'c' ? (char)zval_get_long(value) : '%');
    } else if (printer->next > printer->end) {
        zend_value_error("Missing format specifier at end of string");
    } else { /* A NUL ends PHP's message. */
        zend_value_error("Unknown format specifier \"%s", (char[]){letter, '"', '\0'});
    }
}

/* It reads on after a missing argument, so that the error can say how many are needed. */
static void print_format(Printer *printer) {
    while (printer->next < printer->end && !EG(exception)) {
        char byte = *printer->next++;
        if (byte != '%' || accept(printer, '%')) {
            smart_str_appendc(&printer->out, byte);
            continue;
        }
        Conversion conversion = {.padding = ' '};
        zval *value = read_conversion(printer, &conversion);
        if (value) {
            print_value(printer, &conversion, value, *printer->next++);
        }
    }
    if (printer->needed > printer->count && !EG(exception)) {
        zend_argument_count_error(ZEND_LONG_FMT " arguments are required, %u given",
                                  printer->needed + 1, printer->count + 1);
    }
}

/* PHP compiles the simplest formats to a constant, a cast or a `.`, which can share a string. */
static bool print_as_operator(zend_string *format, zval *arguments, zval *result) {
    if (!memchr(ZSTR_VAL(format), '%', ZSTR_LEN(format))) {
        ZVAL_STR_COPY(result, format);
    } else if (zend_string_equals_literal(format, "%s")) {
        ZVAL_STR(result, zval_get_string(&arguments[0]));
    } else if (zend_string_equals_literal(format, "%d")) {
        ZVAL_STR(result, zend_long_to_str(zval_get_long(&arguments[0])));
    } else if (zend_string_equals_literal(format, "%s%s")) {
        concat_function(result, &arguments[0], &arguments[1]);
    } else {
        return false;
    }
    return true;
}

static PHP_FUNCTION(sprintf) {
    zend_string *format;
    Printer printer = {0};
    ZEND_PARSE_PARAMETERS_START(1, -1)
        Z_PARAM_STR(format)
        Z_PARAM_VARIADIC('*', printer.arguments, printer.count)
    ZEND_PARSE_PARAMETERS_END();

    if (runtime_is_inlined_call() && print_as_operator(format, printer.arguments, return_value)) {
        return;
    }
    printer.next = ZSTR_VAL(format);
    printer.end = printer.next + ZSTR_LEN(format);
    print_format(&printer);
    smart_str_appends(&printer.out, ""); /* Even an empty result is a string of its own. */
    RETURN_STR(smart_str_extract(&printer.out));
}

static PHP_FUNCTION(printf) {
    ZEND_FN(sprintf)(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    if (!EG(exception)) {
        zend_string *text = Z_STR_P(return_value);
        RETVAL_LONG((zend_long)PHPWRITE(ZSTR_VAL(text), ZSTR_LEN(text)));
        zend_string_release(text);
    }
}

ZEND_BEGIN_ARG_INFO_EX(format_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, format)
    ZEND_ARG_VARIADIC_INFO(0, values)
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry printf_functions[] = {
    PHP_FE(printf, format_arginfo)
    PHP_FE(sprintf, format_arginfo)
    PHP_FE_END
};
// clang-format on
