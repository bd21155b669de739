/* var_export(): a value as the PHP source that would make it. */
#include "php/builtins/builtins.h"

static void export_value(smart_str *out, zval *value, uint32_t depth);

static void indent(smart_str *out, uint32_t width) {
    smart_str_append_printf(out, "%*s", (int)width, "");
}

/* Single quotes cannot spell a NUL. PHP works around that everywhere but in a property's name. */
static void export_text(smart_str *out, const char *bytes, size_t length, bool spells_nul) {
    smart_str_appendc(out, '\'');
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\0' && spells_nul) {
            smart_str_appends(out, "' . \"\\0\" . '");
            continue;
        }
        if (bytes[i] == '\'' || bytes[i] == '\\') {
            smart_str_appendc(out, '\\');
        }
        smart_str_appendc(out, bytes[i]);
    }
    smart_str_appendc(out, '\'');
}

static void export_key(smart_str *out, const Element *element, bool is_property) {
    if (!element->key) {
        smart_str_append_long(out, (zend_long)element->index);
        return;
    }
    const char *name = ZSTR_VAL(element->key);
    size_t length = ZSTR_LEN(element->key);
    if (is_property) {
        const char *class_name;
        zend_unmangle_property_name_ex(element->key, &class_name, &name, &length);
    }
    export_text(out, name, length, !is_property);
}

static void export_elements(smart_str *out, HashTable *table, bool are_properties, uint32_t depth) {
    Element element;
    FOREACH_ELEMENT(table, element) {
        if (EG(exception)) {
            return;
        }
        indent(out, 2 * depth + 2 + are_properties);
        export_key(out, &element, are_properties);
        smart_str_appends(out, " => ");
        export_value(out, element.value, depth + 1);
        smart_str_appends(out, ",\n");
    }
    ZEND_HASH_FOREACH_END();
    indent(out, 2 * depth);
}

static void export_container(smart_str *out, zval *value, uint32_t depth) {
    if (depth > 0) {
        smart_str_appendc(out, '\n');
        indent(out, 2 * depth);
    }
    if (Z_TYPE_P(value) == IS_ARRAY) {
        smart_str_appends(out, "array (\n");
        export_elements(out, Z_ARRVAL_P(value), false, depth);
    } else if (Z_OBJCE_P(value) == zend_standard_class_def) {
        smart_str_appends(out, "(object) array(\n");
        export_elements(out, Z_OBJPROP_P(value), true, depth);
    } else {
        smart_str_append_printf(out, "\\%S::__set_state(array(\n", Z_OBJCE_P(value)->name);
        export_elements(out, Z_OBJPROP_P(value), true, depth);
        smart_str_appendc(out, ')');
    }
    smart_str_appendc(out, ')');
}

static void export_scalar(smart_str *out, const zval *value) {
    switch (Z_TYPE_P(value)) {
    case IS_FALSE:
    case IS_TRUE:
        smart_str_appends(out, zend_zval_value_name(value));
        break;
    case IS_LONG: /* The digits of PHP_INT_MIN alone would read back as a float. */
        smart_str_append_long(out, Z_LVAL_P(value) + (Z_LVAL_P(value) == ZEND_LONG_MIN));
        smart_str_appends(out, Z_LVAL_P(value) == ZEND_LONG_MIN ? "-1" : "");
        break;
    case IS_DOUBLE:
        smart_str_append_double(out, Z_DVAL_P(value), MZV_SHORTEST_PRECISION, true);
        break;
    case IS_STRING:
        export_text(out, Z_STRVAL_P(value), Z_STRLEN_P(value), true);
        break;
    default:
        smart_str_appends(out, "NULL");
    }
}

static void export_value(smart_str *out, zval *value, uint32_t depth) {
    ZVAL_DEREF(value);
    if (Z_TYPE_P(value) != IS_ARRAY && Z_TYPE_P(value) != IS_OBJECT) {
        export_scalar(out, value);
        return;
    }
    Entrance entrance = enter_container(value, depth);
    if (entrance == ENTERED) {
        export_container(out, value, depth);
        leave_container(value);
    } else if (entrance == ALREADY_INSIDE) {
        smart_str_appends(out, "NULL");
        zend_error(E_WARNING, "var_export does not handle circular references");
    }
}

static PHP_FUNCTION(var_export) {
    zval *value;
    bool returns_text = false;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_ZVAL(value)
        Z_PARAM_OPTIONAL
        Z_PARAM_BOOL(returns_text)
    ZEND_PARSE_PARAMETERS_END();

    smart_str out = {0};
    export_value(&out, value, 0);
    if (returns_text) {
        RETURN_STR(smart_str_extract(&out));
    }
    if (!EG(exception)) {
        PHPWRITE(ZSTR_VAL(out.s), ZSTR_LEN(out.s));
    }
    smart_str_free(&out);
}

ZEND_BEGIN_ARG_INFO_EX(var_export_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, value)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, return, "false")
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry export_functions[] = {
    PHP_FE(var_export, var_export_arginfo)
    PHP_FE_END
};
// clang-format on
