/* A method's declaration, in the shortened form that PHP's errors quote. */
#include "php/program/program.h"

enum { LONGEST_STRING = 10 };

static void append_literal(smart_str *text, zval *value) {
    if (Z_TYPE_P(value) == IS_STRING) {
        smart_str_append_printf(text, "'%.*s%s'", LONGEST_STRING, Z_STRVAL_P(value),
                                Z_STRLEN_P(value) > LONGEST_STRING ? "..." : "");
    } else if (Z_TYPE_P(value) == IS_ARRAY) {
        smart_str_appends(text, zend_hash_num_elements(Z_ARR_P(value)) ? "[...]" : "[]");
    } else if (Z_TYPE_P(value) <= IS_TRUE) {
        smart_str_appends(text, zend_zval_value_name(value));
    } else {
        smart_str_append_printf(text, "%Z", value);
    }
}

static void append_default(smart_str *text, Node *value) {
    if (value->kind == NODE_LITERAL) {
        append_literal(text, &value->value);
    } else if (value->kind == NODE_CONSTANT) {
        smart_str_append(text, value->name);
    } else if (value->kind == NODE_CLASS_CONSTANT && value->base->kind == NODE_NAME &&
               node_is_string(value->member)) {
        smart_str_append_printf(text, "%S::%Z", value->base->name, &value->member->value);
    } else {
        smart_str_appends(text, "<expression>");
    }
}

static void append_parameter(smart_str *text, const Parameter *parameter) {
    if (parameter->type.admits) {
        smart_str_append_printf(text, "%S ", type_text(&parameter->type, NULL));
    }
    smart_str_append_printf(text, "%s%s$%S", parameter->is_by_reference ? "&" : "",
                            parameter->is_variadic ? "..." : "", parameter->name);
    if (parameter->default_value) {
        smart_str_appends(text, " = ");
        append_default(text, parameter->default_value);
    }
}

const char *signature_text(Script *script, const char *class_name, const Routine *method) {
    smart_str text = {0};
    smart_str_append_printf(&text, "%s%s::%S(", method->returns_reference ? "& " : "", class_name,
                            method->name);
    for (const Parameter *each = method->parameters; each; each = each->next) {
        append_parameter(&text, each);
        smart_str_appends(&text, each->next ? ", " : "");
    }
    smart_str_appendc(&text, ')');
    if (method->return_type.admits) {
        smart_str_append_printf(&text, ": %S", type_text(&method->return_type, NULL));
    }
    smart_str_0(&text);
    const char *kept = script_format(script, "%s", ZSTR_VAL(text.s));
    smart_str_free(&text);
    return kept;
}
