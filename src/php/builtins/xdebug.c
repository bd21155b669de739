/*
 * xdebug_debug_zval(), which PHP's manual and older articles use to show counts:
 *
 *     a: (refcount=2, is_ref=1)=array (0 => (refcount=0, is_ref=0)=7)
 *
 * It takes a variable's name, not its value, so it adds no count. For a reference, the count shown
 * is that of the reference.
 */
#include "php/builtins/builtins.h"

static void describe(zval *value, uint32_t depth);

static void describe_text(const zend_string *text) {
    static const char controls[] = "\a\b\t\n\v\f\r";
    php_printf("'");
    for (size_t i = 0; i < ZSTR_LEN(text); i++) {
        unsigned char byte = (unsigned char)ZSTR_VAL(text)[i];
        const char *control = memchr(controls, byte, sizeof controls - 1);
        if (control) {
            php_printf("\\%c", "abtnvfr"[control - controls]);
        } else if (byte < ' ') {
            php_printf("\\%03o", byte);
        } else {
            php_printf(byte == '\'' || byte == '\\' ? "\\%c" : "%c", byte);
        }
    }
    php_printf("'");
}

static void describe_key(const Element *element, bool is_property) {
    if (!element->key) {
        php_printf(is_property ? "public $" ZEND_LONG_FMT " = " : ZEND_LONG_FMT " => ",
                   (zend_long)element->index);
    } else if (is_property) {
        const char *owner;
        const char *name;
        zend_unmangle_property_name_ex(element->key, &owner, &name, NULL);
        php_printf("%s $%s = ", !owner ? "public" : *owner == '*' ? "protected" : "private", name);
    } else {
        describe_text(element->key);
        php_printf(" => ");
    }
}

static void describe_container(zval *value, uint32_t depth) {
    if (enter_container(value, depth) != ENTERED) {
        php_printf("...");
        return;
    }
    bool is_object = Z_TYPE_P(value) == IS_OBJECT;
    if (is_object) {
        php_printf("class %s { ", ZSTR_VAL(Z_OBJCE_P(value)->name));
    } else {
        php_printf("array (");
    }
    const char *separator = "";
    Element element;
    FOREACH_ELEMENT(is_object ? Z_OBJPROP_P(value) : Z_ARRVAL_P(value), element) {
        if (!EG(exception)) {
            php_printf("%s", separator);
            describe_key(&element, is_object);
            describe(element.value, depth + 1);
            separator = is_object ? "; " : ", ";
        }
    }
    ZEND_HASH_FOREACH_END();
    php_printf(is_object ? " }" : ")");
    leave_container(value);
}

static void describe(zval *value, uint32_t depth) {
    if (Z_REFCOUNTED_P(value)) {
        php_printf("(refcount=%u, is_ref=%d)=", Z_REFCOUNT_P(value), Z_ISREF_P(value));
    } else {
        php_printf("(%s, is_ref=0)=", Z_TYPE_P(value) == IS_STRING  ? "interned"
                                      : Z_TYPE_P(value) == IS_ARRAY ? "immutable"
                                                                    : "refcount=0");
    }
    ZVAL_DEREF(value);
    switch (Z_TYPE_P(value)) {
    case IS_NULL:
        php_printf("NULL");
        break;
    case IS_FALSE:
    case IS_TRUE:
        php_printf(Z_TYPE_P(value) == IS_TRUE ? "TRUE" : "FALSE");
        break;
    case IS_DOUBLE:
        php_printf("%.*G", MZV_STRING_PRECISION, Z_DVAL_P(value));
        break;
    case IS_STRING:
        describe_text(Z_STR_P(value));
        break;
    case IS_ARRAY:
    case IS_OBJECT:
        describe_container(value, depth);
        break;
    default:
        php_printf("%Z", value);
    }
}

static void describe_variable(const zend_string *text) {
    if (strpbrk(ZSTR_VAL(text), "[>:")) {
        runtime_refuse("an element or property in xdebug_debug_zval() is");
        return;
    }
    size_t dollar = ZSTR_VAL(text)[0] == '$';
    zend_string *name = zend_string_init(ZSTR_VAL(text) + dollar, ZSTR_LEN(text) - dollar, false);
    zval *variable = runtime_find_variable(name);
    zend_string_release(name);
    php_printf("%S: ", text);
    if (variable) {
        describe(variable, 0);
    }
    php_printf(variable ? "\n" : "no such symbol\n");
}

static PHP_FUNCTION(xdebug_debug_zval) {
    zval *names;
    uint32_t count;
    ZEND_PARSE_PARAMETERS_START(1, -1)
        Z_PARAM_VARIADIC('+', names, count)
    ZEND_PARSE_PARAMETERS_END();

    for (uint32_t i = 0; i < count && !EG(exception); i++) {
        if (Z_TYPE(names[i]) == IS_STRING) { /* Xdebug passes over anything else. */
            describe_variable(Z_STR(names[i]));
        }
    }
}

ZEND_BEGIN_ARG_INFO_EX(xdebug_debug_zval_arginfo, 0, 0, 0)
    ZEND_ARG_VARIADIC_INFO(0, varname)
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry xdebug_functions[] = {
    PHP_FE(xdebug_debug_zval, xdebug_debug_zval_arginfo)
    PHP_FE_END
};
// clang-format on
