/* Functions that set something for the rest of the script. */
#include "php/builtins/builtins.h"

/*
 * A constant must never change, so an array is copied all the way down without its references.
 * `copy` is owned afterwards, also if an exception is pending.
 */
static void copy_as_constant(zval *copy, zval *value, uint32_t depth) {
    ZVAL_DEREF(value);
    if (Z_TYPE_P(value) != IS_ARRAY || !Z_REFCOUNTED_P(value)) {
        ZVAL_COPY(copy, value);
        return;
    }
    array_init_size(copy, zend_hash_num_elements(Z_ARRVAL_P(value)));
    Entrance entrance = enter_container(value, depth);
    if (entrance == ALREADY_INSIDE) {
        zend_argument_value_error(2, "cannot be a recursive array");
    }
    if (entrance != ENTERED) {
        return;
    }
    Element element;
    FOREACH_ELEMENT(Z_ARRVAL_P(value), element) {
        copy_as_constant(move_element(Z_ARRVAL_P(copy), &element, true), element.value, depth + 1);
        if (EG(exception)) {
            break;
        }
    }
    ZEND_HASH_FOREACH_END();
    leave_container(value);
}

static bool names_class_constant(const zend_string *name) {
    for (size_t i = 0; i < ZSTR_LEN(name); i++) { /* strstr() would stop at a NUL. */
        if (strncmp(ZSTR_VAL(name) + i, "::", 2) == 0) {
            return true;
        }
    }
    return false;
}

static PHP_FUNCTION(define) {
    zend_string *name;
    zval *value;
    bool ignores_case = false;
    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_STR(name)
        Z_PARAM_ZVAL(value)
        Z_PARAM_OPTIONAL
        Z_PARAM_BOOL(ignores_case)
    ZEND_PARSE_PARAMETERS_END();

    if (names_class_constant(name)) {
        zend_argument_value_error(1, "cannot be a class constant");
        RETURN_THROWS();
    }
    if (ignores_case) {
        zend_error(E_WARNING, "define(): Argument #3 ($case_insensitive) is ignored since "
                              "declaration of case-insensitive constants is no longer supported");
    }
    zval constant;
    copy_as_constant(&constant, value, 0);
    RETVAL_BOOL(!EG(exception) && runtime_define_constant(name, &constant));
    zval_ptr_dtor_nogc(&constant);
}

static PHP_FUNCTION(error_reporting) {
    zend_long level = 0;
    bool only_reads = true;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG_OR_NULL(level, only_reads)
    ZEND_PARSE_PARAMETERS_END();

    RETVAL_LONG(runtime_error_reporting());
    if (!only_reads) {
        runtime_set_error_reporting((int)level); /* PHP keeps 32 bits of it. */
    }
}

ZEND_BEGIN_ARG_INFO_EX(define_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(0, constant_name)
    ZEND_ARG_INFO(0, value)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, case_insensitive, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(error_reporting_arginfo, 0, 0, 0)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, error_level, "null")
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry setting_functions[] = {
    PHP_FE(define, define_arginfo)
    PHP_FE(error_reporting, error_reporting_arginfo)
    PHP_FE_END
};
// clang-format on
