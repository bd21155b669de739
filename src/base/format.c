/*
 * PHP's printf. Each directive becomes a field of up to five parts:
 *
 *   %+8.3d of 42     [padding "    "] [sign "+"] [prefix ""] [zeros "0"] [text "42"]
 *
 * The padding goes after the sign if it is zeros, and at the end if the flag is "-". Text goes
 * straight to a sink, so no width or precision needs a buffer of its size.
 */
#include "base/format.h"

#include "base/number_text.h"

#include <minizval/bailout.h>
#include <minizval/events.h>
#include <minizval/format.h>
#include <minizval/memory.h>
#include <minizval/output.h>

#include <limits.h>
#include <math.h>
#include <string.h>

enum { NO_PRECISION = INT_MIN, DEFAULT_PRECISION = 6 };

/* One directive, and where its field goes. */
typedef struct {
    mzv_format_sink sink;
    void *context;
    bool pad_after; /* "-" */
    bool alternate; /* "#" */
    char padding;   /* A space, or "0". */
    char plus;      /* What stands before a positive number: "+", a space, or nothing. */
    size_t width;
    int precision;
    bool is_wide;        /* An integer has 64 bits. */
    bool is_long_double; /* "L" */
    char conversion;
} directive;

typedef struct {
    char sign;
    const char *prefix;
    size_t zeros;
    const char *text;
    size_t length;
} field;

static MZV_THREAD_LOCAL mzv_format_hook zval_hook;
static MZV_THREAD_LOCAL mzv_format_hook string_hook;

void mzv_format_set_hooks(mzv_format_hook for_zval, mzv_format_hook for_string) {
    zval_hook = for_zval;
    string_hook = for_string;
}

/* ---- Reading a directive. Each function returns the rest of the format. ---- */

static const char *read_flags(directive *self, const char *format) {
    for (;; format++) {
        if (*format == '-') {
            self->pad_after = true;
        } else if (*format == '#') {
            self->alternate = true;
        } else if (*format == '0') {
            self->padding = '0';
        } else if (*format == '+' || *format == ' ') {
            self->plus = (char)(self->plus == '+' ? '+' : *format);
        } else {
            return format;
        }
    }
}

/* Digits, which saturate, or a "*" that takes an argument. */
static const char *read_count(int *count, const char *format, va_list *arguments) {
    if (*format == '*') {
        *count = va_arg(*arguments, int);
        return format + 1;
    }
    for (*count = 0; mzv_is_digit(*format); format++) {
        *count = *count > (INT_MAX - 9) / 10 ? INT_MAX : *count * 10 + (*format - '0');
    }
    return format;
}

static const char *read_size(directive *self, const char *format) {
    switch (*format) {
    case 'h': /* A short arrives as an int, and PHP prints it as one. */
        return format + (format[1] == 'h' ? 2 : 1);
    case 'l':
        self->is_wide = true;
        return format + (format[1] == 'l' ? 2 : 1);
    case 'L':
    case 'j':
    case 't':
    case 'z':
        self->is_wide = true;
        self->is_long_double = *format == 'L';
        return format + 1;
    default:
        return format;
    }
}

static const char *read_directive(directive *self, const char *format, va_list *arguments) {
    int count;
    format = read_count(&count, read_flags(self, format), arguments);
    self->pad_after |= count < 0;
    self->width = (size_t)(count < 0 ? -(int64_t)count : count);
    if (*format == '.') {
        format = read_count(&count, format + 1, arguments);
        self->precision = count < 0 ? MZV_SHORTEST_PRECISION : count;
    }
    format = read_size(self, format);
    self->conversion = *format;
    return *format ? format + 1 : format;
}

/* ---- Writing a field ---- */

static void put(const directive *self, const char *bytes, size_t length) {
    if (length > 0) {
        self->sink(self->context, bytes, length);
    }
}

static void put_repeated(const directive *self, char byte, size_t count) {
    char run[64];
    while (count > 0) {
        size_t length = count < sizeof run ? count : sizeof run;
        put(self, memset(run, byte, length), length);
        count -= length;
    }
}

static void put_field(const directive *self, field parts) {
    size_t sign_length = parts.sign ? 1 : 0;
    size_t prefix_length = parts.prefix ? strlen(parts.prefix) : 0;
    size_t length = sign_length + prefix_length + parts.zeros + parts.length;
    size_t missing = self->width > length ? self->width - length : 0;
    size_t before = self->pad_after ? 0 : missing;

    put_repeated(self, ' ', self->padding == ' ' ? before : 0);
    put(self, &parts.sign, sign_length);
    put_repeated(self, '0', self->padding == '0' ? before : 0);
    put(self, parts.prefix, prefix_length);
    put_repeated(self, '0', parts.zeros);
    put(self, parts.text, parts.length);
    put_repeated(self, self->padding, missing - before);
}

static void put_text(directive *self, const char *text, size_t length) {
    self->padding = ' ';
    put_field(self, (field){.text = text, .length = length});
}

static void put_c_string(directive *self, const char *text) {
    MZV_EVENT(READ_BYTES, text, NULL, self->precision != 0);
    if (!text) {
        put_text(self, "(null)", strlen("(null)"));
    } else if (self->precision < 0) {
        put_text(self, text, strlen(text));
    } else {
        const char *end = memchr(text, '\0', (size_t)self->precision);
        put_text(self, text, end ? (size_t)(end - text) : (size_t)self->precision);
    }
}

/* The sink that a hook is given. */
static void put_hooked_text(void *context, const char *text, size_t length) {
    const directive *self = context;
    if (self->precision >= 0 && length > (size_t)self->precision) {
        length = (size_t)self->precision;
    }
    put_field(self, (field){.text = text, .length = length});
}

/* ---- Integers ---- */

static void put_integer(const directive *self, field parts, uint64_t magnitude, unsigned base) {
    const char *alphabet = self->conversion == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    char digits[sizeof "1777777777777777777777"];
    char *first = digits + sizeof digits;
    do {
        *--first = alphabet[magnitude % base];
        magnitude /= base;
        parts.length++;
    } while (magnitude > 0);
    parts.text = first;
    if (self->precision > (int)parts.length) {
        parts.zeros = (size_t)self->precision - parts.length;
    }
    if (base == 8 && self->alternate && parts.zeros == 0 && *first != '0') {
        parts.zeros = 1;
    }
    put_field(self, parts);
}

static void put_signed(const directive *self, int64_t value) {
    field parts = {.sign = (char)(value < 0 ? '-' : self->plus)};
    put_integer(self, parts, mzv_magnitude(value), 10);
}

static void put_unsigned(const directive *self, uint64_t value) {
    if (self->conversion == 'u' || self->conversion == 'o') {
        put_integer(self, (field){0}, value, self->conversion == 'u' ? 10 : 8);
        return;
    }
    field parts = {0};
    if (value != 0 && (self->alternate || self->conversion == 'p')) {
        parts.prefix = self->conversion == 'X' ? "0X" : "0x";
    }
    put_integer(self, parts, value, 16);
}

/* ---- Doubles ---- */

/* %f and %e. In PHP these drop the sign of -0.0 and of -INF. */
static void put_with_decimals(const directive *self, double value) {
    if (!isfinite(value)) {
        put_field(self, (field){.text = isnan(value) ? "nan" : "inf", .length = 3});
        return;
    }
    int decimals = self->precision < 0 ? DEFAULT_PRECISION : self->precision;
    if (decimals > MZV_MOST_DECIMALS) {
        decimals = MZV_MOST_DECIMALS;
    }
    bool has_exponent = self->conversion == 'e' || self->conversion == 'E';
    bool keep_point = self->alternate && (has_exponent || value != 0);
    char text[MZV_DOUBLE_TEXT_SIZE];
    field parts = {.sign = (char)(value < 0 ? '-' : self->plus), .text = text};
    parts.length = mzv_write_decimals(text, fabs(value), decimals, keep_point,
                                      (char)(has_exponent ? self->conversion : '\0'));
    put_field(self, parts);
}

/* %g, %G and %H. */
static void put_with_digits(const directive *self, double value) {
    int precision = self->precision == NO_PRECISION ? DEFAULT_PRECISION : self->precision;
    char text[MZV_DOUBLE_TEXT_SIZE];
    field parts = {.text = text};
    if (isfinite(value)) {
        parts.sign = (char)(signbit(value) ? '-' : self->plus);
        value = fabs(value);
    }
    zend_gcvt(value, precision, '.', self->conversion == 'g' ? 'e' : 'E', text);
    parts.length = strlen(text);
    if (self->alternate && isfinite(value) && !strchr(text, '.')) {
        text[parts.length++] = '.';
    }
    put_field(self, parts);
}

static double next_double(const directive *self, va_list *arguments) {
    if (self->is_long_double) {
        return (double)va_arg(*arguments, long double);
    }
    return va_arg(*arguments, double);
}

/* ---- The formatter ---- */

static void convert(directive *self, va_list *arguments) {
    switch (self->conversion) {
    case 'd':
    case 'i':
        put_signed(self, self->is_wide ? va_arg(*arguments, int64_t) : va_arg(*arguments, int));
        break;
    case 'u':
    case 'o':
    case 'x':
    case 'X':
        put_unsigned(self,
                     self->is_wide ? va_arg(*arguments, uint64_t) : va_arg(*arguments, unsigned));
        break;
    case 'p':
        put_unsigned(self, (uintptr_t)va_arg(*arguments, void *));
        break;
    case 'e':
    case 'E':
    case 'f':
    case 'F':
        put_with_decimals(self, next_double(self, arguments));
        break;
    case 'g':
    case 'G':
    case 'H':
        put_with_digits(self, next_double(self, arguments));
        break;
    case 'c':
        put_text(self, &(char){(char)va_arg(*arguments, int)}, 1);
        break;
    case 's':
        put_c_string(self, va_arg(*arguments, const char *));
        break;
    case 'S':
        string_hook(va_arg(*arguments, const void *), put_hooked_text, self);
        break;
    case 'Z':
        zval_hook(va_arg(*arguments, const void *), put_hooked_text, self);
        break;
    case '%':
        put_text(self, "%", 1);
        break;
    case '\0': /* The format ended inside the directive. */
        break;
    default:
        put_text(self, (char[]){'%', self->conversion}, 2);
    }
}

void mzv_format(mzv_format_sink sink, void *context, const char *format, va_list arguments) {
    va_list remaining; /* Only a local va_list can be passed on by address. */
    va_copy(remaining, arguments);
    while (*format) {
        directive next = {
            .sink = sink, .context = context, .padding = ' ', .precision = NO_PRECISION};
        size_t plain_length = strcspn(format, "%");
        put(&next, format, plain_length);
        format += plain_length;
        if (*format == '%') {
            format = read_directive(&next, format + 1, &remaining);
            convert(&next, &remaining);
        }
    }
    va_end(remaining);
}

/* ---- Formatting into memory ---- */

/* Short text stays on the stack, so a program can still print when memory has run out. */
typedef struct {
    char *bytes;
    size_t length;
    size_t capacity;
    size_t maximum;
    mzv_cleanup cleanup;
    char small[512];
} buffer;

static void release(void *context) {
    buffer *text = context;
    if (text->bytes != text->small) {
        efree(text->bytes);
    }
}

static void append(void *context, const char *bytes, size_t length) {
    buffer *text = context;
    if (length > text->maximum - text->length) {
        length = text->maximum - text->length;
    }
    if (length > text->capacity - text->length) {
        char *larger = safe_emalloc(text->capacity, 2, length);
        memcpy(larger, text->bytes, text->length);
        release(text);
        text->bytes = larger;
        text->capacity = text->capacity * 2 + length;
    }
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
}

/* The caller pops the cleanup. */
static void fill(buffer *text, size_t maximum, const char *format, va_list arguments) {
    text->bytes = text->small;
    text->length = 0;
    text->capacity = sizeof text->small;
    text->maximum = maximum == 0 ? SIZE_MAX : maximum;
    mzv_cleanup_push(&text->cleanup, release, text);
    mzv_format(append, text, format, arguments);
}

size_t php_printf(const char *format, ...) {
    buffer text;
    va_list arguments;
    va_start(arguments, format);
    fill(&text, 0, format, arguments);
    va_end(arguments);
    php_output_write(text.bytes, text.length);
    mzv_cleanup_pop(&text.cleanup);
    release(&text);
    return text.length;
}

size_t vspprintf(char **text, size_t maximum, const char *format, va_list arguments) {
    buffer built;
    fill(&built, maximum, format, arguments);
    if (built.bytes == built.small) {
        *text = memcpy(emalloc(built.length + 1), built.small, built.length);
    } else {
        *text = erealloc(built.bytes, built.length + 1);
    }
    mzv_cleanup_pop(&built.cleanup);
    (*text)[built.length] = '\0';
    return built.length;
}

size_t spprintf(char **text, size_t maximum, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = vspprintf(text, maximum, format, arguments);
    va_end(arguments);
    return length;
}
