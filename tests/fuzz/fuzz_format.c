/*
 * Formats one directive, however malformed, with an argument of the type that it asks for.
 *
 *   input:  [ 8 bytes: the argument ] [ what follows the "%" ... ]
 */
#include <minizval/minizval.h>

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { LONGEST_FORMAT = 16, MOST_DIGITS = 4, CUT = 7 };

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

/* A cut text is the start of the whole one, and both end with a NUL. */
static void check(const char *format, ...) {
    char *whole;
    char *start;
    va_list arguments;
    va_start(arguments, format);
    size_t length = vspprintf(&whole, 0, format, arguments);
    size_t cut = vspprintf(&start, CUT, format, arguments);
    va_end(arguments);
    require(cut == (length < CUT ? length : CUT) && memcmp(whole, start, cut) == 0);
    require(whole[length] == '\0' && start[cut] == '\0');
    efree(whole);
    efree(start);
}

/* `size` receives the letter before the conversion, if there is one. */
static char find_conversion(const char *format, char *size) {
    const char *cursor = format + 1;
    cursor += strspn(cursor, "-+ #0");
    cursor += strspn(cursor, "0123456789");
    cursor += *cursor == '.';
    cursor += strspn(cursor, "0123456789");
    *size = (char)(*cursor && strchr("hlLjtz", *cursor) ? *cursor++ : '\0');
    cursor += (*size == 'h' || *size == 'l') && *cursor == *size;
    return *cursor;
}

static void check_directive(const char *format, uint64_t bits) {
    char size;
    char conversion = find_conversion(format, &size);
    zval value;
    memcpy(&Z_DVAL(value), &bits, sizeof bits);
    ZVAL_DOUBLE(&value, Z_DVAL(value));
    if (conversion && strchr("eEfFgGH", conversion) && size == 'L') {
        check(format, (long double)Z_DVAL(value));
    } else if (conversion && strchr("eEfFgGH", conversion)) {
        check(format, Z_DVAL(value));
    } else if (conversion == 's') {
        check(format, bits ? format : NULL);
    } else if (conversion == 'S') {
        check(format, ZSTR_CHAR((unsigned char)bits));
    } else if (conversion == 'Z') {
        ZVAL_LONG(&value, (zend_long)bits);
        check(format, &value);
    } else if (conversion == 'p' || (size && size != 'h' && conversion != 'c')) {
        check(format, bits);
    } else {
        check(format, (int)bits);
    }
}

/* A second directive or a "*" would take more arguments, and a huge width only takes time. */
static bool is_one_small_directive(const char *format) {
    for (const char *cursor = format; *cursor; cursor++) {
        if (strspn(cursor, "0123456789") > MOST_DIGITS) {
            return false;
        }
    }
    return !strpbrk(format + 1, "%*");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t bits;
    char format[LONGEST_FORMAT + 2] = "%";
    if (size < sizeof bits || size > sizeof bits + LONGEST_FORMAT) {
        return 0;
    }
    memcpy(&bits, data, sizeof bits);
    memcpy(format + 1, data + sizeof bits, size - sizeof bits);
    if (is_one_small_directive(format)) {
        mzv_startup(); /* The first input starts an engine for all of them. */
        check_directive(format, bits);
        require(zend_memory_usage(false) == 0);
    }
    return 0;
}
