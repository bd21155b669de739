/* Declared types: their names, and the values that fit them. */
#include "php/program/program.h"

#include <strings.h>

uint32_t builtin_type(const zend_string *name) {
    static const struct {
        const char *name;
        uint32_t admits;
    } types[] = {
        {"int", TYPE_INT},           {"float", TYPE_FLOAT},
        {"string", TYPE_STRING},     {"bool", TYPE_BOOL},
        {"array", TYPE_ARRAY},       {"object", TYPE_OBJECT},
        {"mixed", TYPE_MIXED},       {"null", TYPE_NULL},
        {"false", TYPE_FALSE},       {"true", TYPE_TRUE},
        {"void", TYPE_VOID},         {"never", TYPE_NEVER},
        {"callable", TYPE_CALLABLE}, {"iterable", TYPE_ARRAY | TYPE_TRAVERSABLE},
        {"static", TYPE_STATIC},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcasecmp(ZSTR_VAL(name), types[i].name) == 0) {
            return types[i].admits;
        }
    }
    return 0;
}

zend_string *type_text(const Type *type, const zend_class_entry *called_scope) {
    uint32_t admits = type->admits;
    bool is_nullable = (admits & TYPE_NULL) && admits != TYPE_NULL && admits != TYPE_MIXED;
    const zend_string *name =
        (admits & TYPE_STATIC) && called_scope ? called_scope->name : type->name;
    return zend_new_interned_string(
        admits & TYPE_TRAVERSABLE
            ? zend_strpprintf(0, "Traversable|array%s", is_nullable ? "|null" : "")
            : zend_strpprintf(0, "%s%s", is_nullable ? "?" : "", ZSTR_VAL(name)));
}

static const zend_class_entry *required_class(const Type *type, const TypeContext *context) {
    if (type->admits & TYPE_STATIC) {
        return context->called_scope;
    }
    if (zend_string_equals_literal_ci(type->name, "self")) {
        return context->scope;
    }
    if (zend_string_equals_literal_ci(type->name, "parent")) {
        return context->scope ? context->scope->parent : NULL;
    }
    return zend_lookup_class(type->name);
}

bool type_admits(const Type *type, zval *value, const TypeContext *context) {
    if (type->admits & 1U << Z_TYPE_P(value)) {
        return true;
    }
    if (type->admits & TYPE_CALLABLE) {
        return zend_is_callable(value, 0, NULL);
    }
    if (Z_TYPE_P(value) != IS_OBJECT || !(type->admits & (TYPE_CLASS | TYPE_STATIC))) {
        return false;
    }
    const zend_class_entry *required = required_class(type, context);
    return required && is_subtype(Z_OBJCE_P(value), required);
}

static bool coerce_to_number(zval *value, bool wants_integer) {
    zend_long integer = 0;
    double real = 0;
    uint8_t type = Z_TYPE_P(value);
    if (type == IS_STRING) {
        bool has_trailing_data = false;
        type = is_numeric_string_ex(Z_STRVAL_P(value), Z_STRLEN_P(value), &integer, &real, true,
                                    NULL, &has_trailing_data);
        if (!type || has_trailing_data) {
            return false;
        }
    } else if (type == IS_DOUBLE) {
        real = Z_DVAL_P(value);
    } else {
        integer = zval_get_long(value);
    }
    if (wants_integer && type == IS_DOUBLE) {
        if (!(real >= (double)ZEND_LONG_MIN && real < -(double)ZEND_LONG_MIN)) {
            return false;
        }
        integer = (zend_long)real;
        if ((double)integer != real && Z_TYPE_P(value) == IS_STRING) {
            zend_error(E_DEPRECATED,
                       "Implicit conversion from float-string \"%s\" to int loses precision",
                       Z_STRVAL_P(value));
        } else {
            zend_dval_to_lval_safe(real);
        }
    }
    zval_ptr_dtor(value);
    if (wants_integer) {
        ZVAL_LONG(value, integer);
    } else {
        ZVAL_DOUBLE(value, type == IS_DOUBLE ? real : (double)integer);
    }
    return true;
}

static bool coerce_object_to_string(zval *value) {
    zend_string *text = Z_OBJCE_P(value)->__tostring ? zval_try_get_string(value) : NULL;
    if (text) {
        zval old = *value; /* Through a reference, __toString() may have replaced the object. */
        ZVAL_STR(value, text);
        zval_ptr_dtor(&old);
    }
    return text != NULL;
}

bool type_coerces(const Type *type, zval *value, const TypeContext *context) {
    uint32_t admits = type->admits;
    if (type_admits(type, value, context)) {
        return true;
    }
    if (context->is_strict) {
        return (admits & TYPE_FLOAT) && Z_TYPE_P(value) == IS_LONG &&
               coerce_to_number(value, false);
    }
    if (Z_TYPE_P(value) == IS_OBJECT) {
        return (admits & TYPE_STRING) && coerce_object_to_string(value);
    }
    if (Z_TYPE_P(value) == IS_NULL || Z_TYPE_P(value) > IS_STRING) {
        return false;
    }
    if (admits & (TYPE_INT | TYPE_FLOAT)) {
        return coerce_to_number(value, admits & TYPE_INT);
    }
    if (admits & TYPE_STRING) {
        convert_to_string(value);
    } else if ((admits & TYPE_BOOL) == TYPE_BOOL) {
        convert_to_boolean(value);
    }
    return admits & 1U << Z_TYPE_P(value);
}
