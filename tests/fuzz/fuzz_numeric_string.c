/* Reads any bytes as a number. libc, in the "C" locale, is the second opinion. */
#include <minizval/minizval.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static void check_printing(double real) {
    char text[32];
    if (isfinite(real)) {
        zend_gcvt(real, MZV_SHORTEST_PRECISION, '.', 'e', text);
        require(strtod(text, NULL) == real && zend_strtod(text, NULL) == real);
    }
}

/* `bytes` has no NUL after it, so the sanitizer sees a read past `length`. */
static void check_reading(const char *bytes, size_t length, const char *terminated) {
    zend_long integer = 0;
    double real = 0;
    bool trailing_data;
    const char *end;
    uint8_t type = is_numeric_string_ex(bytes, length, &integer, &real, true, NULL, &trailing_data);
    double read = zend_strtod(terminated, &end);
    require((type == 0) == (end == terminated));
    require(is_numeric_string(bytes, length, NULL, NULL, false) == (trailing_data ? 0 : type));

    char *number = estrndup(terminated, (size_t)(end - terminated));
    require(read == strtod(number, NULL));
    errno = 0;
    require(type != IS_LONG || (integer == strtoll(number, NULL, 10) && errno == 0));
    require(type != IS_DOUBLE || real == read);
    efree(number);
    check_printing(read);
}

static void check_operators(zval *string) {
    zval other;
    ZVAL_DOUBLE(&other, 1.5);
    require(zend_compare(string, string) == 0);
    require(zend_compare(string, &other) == -zend_compare(&other, string));
    require((mod_function(&other, &other, string) == FAILURE) == (EG(exception) != NULL));
    zend_clear_exception();
    require(increment_function(string) == SUCCESS && decrement_function(string) == SUCCESS);
}

static void ignore_diagnostic(void *context, int level, const char *message, size_t length) {
    (void)length;
    (void)context;
    (void)level;
    (void)message;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    zval string;
    mzv_startup(); /* The first input starts an engine for all of them. */
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){ignore_diagnostic, NULL});
    ZVAL_STRINGL(&string, (const char *)data, size);
    check_reading((const char *)data, size, Z_STRVAL(string));
    check_operators(&string);
    zval_ptr_dtor(&string);
    if (size >= sizeof(double)) {
        double real;
        memcpy(&real, data, sizeof real);
        check_printing(real);
    }
    require(zend_memory_usage(false) == 0);
    return 0;
}
