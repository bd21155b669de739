/*
 * round(). The float 0.285 lies just below 0.285, yet PHP rounds it to 0.29, as its author meant.
 * So the value is not compared with the exact point halfway between the two results, but with the
 * float nearest to that point.
 */
#include "php/builtins/builtins.h"

#include <math.h>

/* "Up" is away from zero. Only the first four have a constant. */
typedef enum {
    HALF_UP = PHP_ROUND_HALF_UP,
    HALF_DOWN,
    HALF_EVEN,
    HALF_ODD,
    CEILING,
    FLOOR,
    DOWN,
    UP
} RoundingMode;

enum {
    EXACT_POWERS_OF_TEN = 22, /* A double holds 1e22 exactly, and not 1e23. */
    MOST_PLACES = 400         /* Beyond the range of a double, either way. */
};

/* From here on a double has no digits after the point that could be rounded. */
static const double TOO_MANY_DIGITS = 1e16;

/* The float nearest to number * 10^exponent, where `number` is whole or ends in .5. */
static double shift_point(double number, int exponent) {
    if (exponent < -EXACT_POWERS_OF_TEN || exponent > EXACT_POWERS_OF_TEN) {
        char *text;
        spprintf(&text, 0, "%.1Fe%d", number, exponent);
        number = zend_strtod(text, NULL);
        efree(text);
        return number;
    }
    return exponent < 0 ? number / pow(10, -exponent) : number * pow(10, exponent);
}

/* `units` is the whole number of steps of 10^-places in the size of `value`. */
static bool rounds_up(double value, double units, int places, RoundingMode mode) {
    double size = fabs(value);
    if (mode >= CEILING) {
        bool goes_up = mode == UP || mode == (value > 0 ? CEILING : FLOOR);
        return goes_up && size > shift_point(units, -places);
    }
    double halfway = shift_point(units + 0.5, -places);
    if (size != halfway) {
        return size > halfway;
    }
    return mode == HALF_UP || mode == (fmod(units, 2) == 1 ? HALF_EVEN : HALF_ODD);
}

static double round_to_places(double value, int places, RoundingMode mode) {
    double size = fabs(value);
    double units = floor(places < 0 ? size / pow(10, -places) : size * pow(10, places));
    if (!isfinite(units) || units >= TOO_MANY_DIGITS) {
        return value;
    }
    units += shift_point(units + 1, -places) == size; /* 0.29 * 100 falls just short of 29. */
    double rounded = shift_point(units + rounds_up(value, units, places, mode), -places);
    return isfinite(rounded) ? copysign(rounded, value) : value;
}

static PHP_FUNCTION(round) {
    zval *number;
    zend_long places = 0;
    zval *given_mode = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_NUMBER(number)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(places)
        Z_PARAM_ZVAL(given_mode)
    ZEND_PARSE_PARAMETERS_END();

    zend_long mode = HALF_UP;
    if (given_mode && !coerce_to_long(given_mode, 3, "RoundingMode|int", &mode)) {
        RETURN_THROWS();
    }
    if (mode < HALF_UP || mode > UP) {
        zend_argument_value_error(3, "must be a valid rounding mode (RoundingMode::*)");
        RETURN_THROWS();
    }
    if (Z_TYPE_P(number) == IS_LONG && places >= 0) {
        RETURN_DOUBLE((double)Z_LVAL_P(number));
    }
    int bounded_places = (int)fmax(-MOST_PLACES, fmin((double)places, MOST_PLACES));
    RETURN_DOUBLE(round_to_places(zval_get_double(number), bounded_places, (RoundingMode)mode));
}

ZEND_BEGIN_ARG_INFO_EX(round_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, num)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, precision, "0")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, mode, "1")
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry round_functions[] = {
    PHP_FE(round, round_arginfo)
    PHP_FE_END
};
// clang-format on
