/* What the two suites about cufp() share. */
#ifndef PARTIALS_H
#define PARTIALS_H

#include "shorthand.h"

/* Returns its arguments as an array. */
static PHP_FUNCTION(gather) {
    array_init(return_value);
    for (uint32_t number = 1; number <= ZEND_NUM_ARGS(); number++) {
        zval argument = shared(*ZEND_CALL_ARG(execute_data, number));
        add_next_index_zval(return_value, &argument);
    }
    if (EX(extra_named_params)) {
        php_array_merge(Z_ARR_P(return_value), EX(extra_named_params));
    }
}

static inline zval gather(void) {
    define(NULL, "gather", ZEND_FN(gather));
    return name_of("gather");
}

static inline zval placeholder(void) {
    zval value = {0};
    mzv_cufp_placeholder(&value);
    return value;
}

/* Returns the owned partial. The callable is borrowed and the arguments are taken. */
static inline zval bind_with(zval callable, HashTable *named, size_t count, zval *arguments) {
    zval partial = {0};
    zend_result status = mzv_cufp(&partial, &callable, (uint32_t)count, arguments, named);
    ck_assert_int_eq(status, EG(exception) ? FAILURE : SUCCESS);
    release_all(count, arguments);
    return partial;
}

#define CUFP(callable, ...) bind_with(callable, NULL, ZVALS(__VA_ARGS__))

static inline zval bind_nothing(zval callable) { return bind_with(callable, NULL, 0, NULL); }

/* An owned copy of a property. */
static inline zval property_of(zval object, const char *name) {
    zval scratch;
    zval *value = zend_read_property(NULL, Z_OBJ(object), name, strlen(name), false, &scratch);
    return value == &scratch ? scratch : shared(*value);
}

#endif
