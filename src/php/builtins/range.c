/* range(): integers, floats or single bytes, depending on all three arguments. */
#include "php/builtins/builtins.h"

#include <math.h>

/* One end of a range. "7" can be a digit or a byte, and the other end decides which. */
typedef struct {
    enum { INTEGER, REAL, BYTE, DIGIT } kind;
    zend_long integer; /* 0 for a BYTE. */
    double real;       /* The same number. */
    unsigned char byte;
} Bound;

typedef struct {
    bool is_whole;
    bool is_negative;
    zend_ulong integer; /* Its size, if it is whole. */
    double real;        /* Its size. */
} Step;

static const char *const bound_names[] = {NULL, "#1 ($start)", "#2 ($end)"};

static bool is_finite_argument(double real, uint32_t argument) {
    if (!isfinite(real)) {
        zend_argument_value_error(argument, "must be a finite number, %s provided",
                                  isnan(real) ? "NAN" : "INF");
    }
    return isfinite(real);
}

static Bound integer_bound(zend_long integer) {
    return (Bound){.kind = INTEGER, .integer = integer, .real = (double)integer};
}

static Bound string_bound(const zend_string *string, uint32_t argument) {
    if (ZSTR_LEN(string) == 0) {
        zend_error(E_WARNING, "range(): Argument %s must not be empty, casted to 0",
                   bound_names[argument]);
        return integer_bound(0);
    }
    zend_long integer = 0;
    double real;
    uint8_t type = is_numeric_string(ZSTR_VAL(string), ZSTR_LEN(string), &integer, &real, false);
    if (type == IS_DOUBLE) {
        return (Bound){.kind = REAL, .real = real};
    }
    if (!type && ZSTR_LEN(string) > 1) {
        zend_error(E_WARNING,
                   "range(): Argument %s must be a single byte, subsequent bytes are ignored",
                   bound_names[argument]);
    }
    Bound bound = integer_bound(type ? integer : 0);
    bound.kind = !type ? BYTE : ZSTR_LEN(string) == 1 ? DIGIT : INTEGER;
    bound.byte = (unsigned char)ZSTR_VAL(string)[0];
    return bound;
}

/* Makes the argument a string, an int or a float. */
static bool coerce_bound(zval *value, uint32_t argument) {
    static const char type[] = "string|int|float";
    zend_long integer;
    if (Z_TYPE_P(value) == IS_STRING || Z_TYPE_P(value) == IS_DOUBLE) {
        return true;
    }
    if (Z_TYPE_P(value) == IS_OBJECT) {
        return mzv_coerce_to_string(value, argument, type);
    }
    if (coerce_to_long(value, argument, type, &integer)) {
        ZVAL_LONG(value, integer);
    }
    return !EG(exception);
}

static bool read_bound(const zval *value, uint32_t argument, Bound *bound) {
    if (Z_TYPE_P(value) == IS_STRING) {
        *bound = string_bound(Z_STR_P(value), argument);
    } else if (Z_TYPE_P(value) == IS_DOUBLE) {
        *bound = (Bound){.kind = REAL, .real = Z_DVAL_P(value)};
    } else {
        *bound = integer_bound(Z_LVAL_P(value));
    }
    return is_finite_argument(bound->real, argument);
}

static bool read_step(const zval *value, Step *step) {
    double real = zval_get_double(value);
    *step = (Step){.is_negative = real < 0, .real = fabs(real)};
    if (!is_finite_argument(real, 3)) {
        return false;
    }
    if (real == 0) {
        zend_argument_value_error(3, "cannot be 0");
        return false;
    }
    if (Z_TYPE_P(value) == IS_DOUBLE) {
        step->is_whole = step->real == floor(step->real) && step->real < (double)ZEND_LONG_MAX;
        step->integer = step->is_whole ? (zend_ulong)step->real : 0;
        return true;
    }
    if (Z_LVAL_P(value) == ZEND_LONG_MIN) {
        zend_argument_value_error(3, "must be greater than " ZEND_LONG_FMT, ZEND_LONG_MIN);
        return false;
    }
    step->is_whole = true;
    step->integer = step->is_negative ? -Z_LVAL_P(value) : Z_LVAL_P(value);
    return true;
}

static bool step_fits(const Step *step, bool rises, bool overshoots) {
    if (rises && step->is_negative) {
        zend_argument_value_error(3, "must be greater than 0 for increasing ranges");
    } else if (overshoots) {
        zend_argument_value_error(3, "must be less than the range spanned by argument #1 ($start) "
                                     "and argument #2 ($end)");
    }
    return !EG(exception);
}

static void integer_range(zval *result, zend_long start, zend_long end, const Step *step,
                          bool as_bytes) {
    bool rises = start < end;
    zend_long low = rises ? start : end;
    zend_long high = rises ? end : start;
    zend_ulong span = (zend_ulong)high - (zend_ulong)low;
    if (!step_fits(step, rises, span != 0 && span < step->integer)) {
        return;
    }
    zend_ulong steps = span / step->integer;
    if (steps >= HT_MAX_SIZE - 1) {
        zend_value_error("The supplied range exceeds the maximum array size by " ZEND_ULONG_FMT
                         " elements: start=" ZEND_LONG_FMT ", end=" ZEND_LONG_FMT
                         ", step=" ZEND_ULONG_FMT ". Calculated size: " ZEND_ULONG_FMT
                         ". Maximum size: %u.",
                         steps - (HT_MAX_SIZE - 1), low, high, step->integer, steps, HT_MAX_SIZE);
        return;
    }
    array_init_size(result, (uint32_t)steps + 1);
    zend_ulong stride = rises ? step->integer : -step->integer;
    for (zend_ulong i = 0; i <= steps; i++) {
        zend_long value = (zend_long)((zend_ulong)start + i * stride);
        if (as_bytes) {
            add_next_index_str(result, ZSTR_CHAR(value));
        } else {
            add_next_index_long(result, value);
        }
    }
}

static void real_range(zval *result, double start, double end, const Step *step) {
    bool rises = start < end;
    double span = fabs(end - start);
    if (!step_fits(step, rises, span != 0 && span < step->real)) {
        return;
    }
    double size = span / step->real + 1;
    if (size >= HT_MAX_SIZE) {
        zend_value_error("The supplied range exceeds the maximum array size by %.1f elements: "
                         "start=%.1f, end=%.1f, step=%.1f. Max size: %u",
                         size - HT_MAX_SIZE, fmin(start, end), fmax(start, end), step->real,
                         HT_MAX_SIZE);
        return;
    }
    uint32_t count = (uint32_t)round(size);
    array_init_size(result, count);
    add_next_index_double(result, start); /* Adding 0 to it would turn -0.0 into 0.0. */
    for (uint32_t i = 1; i < count; i++) {
        double value = rises ? start + i * step->real : start - i * step->real;
        if (rises ? value <= end : value >= end) {
            add_next_index_double(result, value);
        }
    }
}

/* In a range of numbers, a byte counts as 0. */
static void warn_of_bytes_as_numbers(const Bound *start, const Bound *end) {
    if (start->kind < BYTE || end->kind < BYTE) {
        const char *byte = bound_names[start->kind == BYTE ? 1 : 2];
        const char *number = bound_names[start->kind == BYTE ? 2 : 1];
        zend_error(E_WARNING,
                   "range(): Argument %s must be a single byte string if argument %s is a single "
                   "byte string, argument %s converted to 0",
                   number, byte, byte);
    } else {
        zend_error(E_WARNING, "range(): Argument #3 ($step) must be of type int when generating an "
                              "array of characters, inputs converted to 0");
    }
}

static PHP_FUNCTION(range) {
    zval *first;
    zval *last;
    zval one;
    zval *stride = &one;
    ZVAL_LONG(&one, 1);
    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_ZVAL(first)
        Z_PARAM_ZVAL(last)
        if (!coerce_bound(first, 1) || !coerce_bound(last, 2)) {
            RETURN_THROWS();
        }
        Z_PARAM_OPTIONAL
        Z_PARAM_NUMBER(stride)
    ZEND_PARSE_PARAMETERS_END();

    Step step;
    Bound start;
    Bound end;
    if (!read_step(stride, &step) || !read_bound(first, 1, &start) || !read_bound(last, 2, &end)) {
        RETURN_THROWS();
    }
    if (start.kind >= BYTE && end.kind >= BYTE && step.is_whole) {
        integer_range(return_value, start.byte, end.byte, &step, true);
        return;
    }
    if (start.kind == BYTE || end.kind == BYTE) {
        warn_of_bytes_as_numbers(&start, &end);
    }
    if (start.kind == REAL || end.kind == REAL || !step.is_whole) {
        real_range(return_value, start.real, end.real, &step);
    } else {
        integer_range(return_value, start.integer, end.integer, &step, false);
    }
}

ZEND_BEGIN_ARG_INFO_EX(range_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(0, start)
    ZEND_ARG_INFO(0, end)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, step, "1")
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry range_functions[] = {
    PHP_FE(range, range_arginfo)
    PHP_FE_END
};
// clang-format on
