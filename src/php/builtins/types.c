/* What a value is, and what an object shows of itself. */
#include "php/builtins/builtins.h"

static PHP_FUNCTION(gettype) {
    static const char *const names[] = {
        [IS_NULL] = "NULL",    [IS_FALSE] = "boolean", [IS_TRUE] = "boolean",
        [IS_LONG] = "integer", [IS_DOUBLE] = "double", [IS_STRING] = "string",
        [IS_ARRAY] = "array",  [IS_OBJECT] = "object", [IS_RESOURCE] = "resource",
    };
    zval *value;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(value)
    ZEND_PARSE_PARAMETERS_END();

    const char *name = names[Z_TYPE_P(value)];
    RETURN_STR(zend_string_init_interned(name, strlen(name), false));
}

/* `types` has the bit 1 << type for each type that passes. */
static void test_type(INTERNAL_FUNCTION_PARAMETERS, unsigned types) {
    zval *value;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(value)
    ZEND_PARSE_PARAMETERS_END();

    RETURN_BOOL(types & (1U << Z_TYPE_P(value)));
}

static PHP_FUNCTION(is_null) { test_type(execute_data, return_value, 1U << IS_NULL); }
static PHP_FUNCTION(is_int) { test_type(execute_data, return_value, 1U << IS_LONG); }
static PHP_FUNCTION(is_float) { test_type(execute_data, return_value, 1U << IS_DOUBLE); }
static PHP_FUNCTION(is_string) { test_type(execute_data, return_value, 1U << IS_STRING); }
static PHP_FUNCTION(is_array) { test_type(execute_data, return_value, 1U << IS_ARRAY); }
static PHP_FUNCTION(is_object) { test_type(execute_data, return_value, 1U << IS_OBJECT); }

static PHP_FUNCTION(is_bool) {
    test_type(execute_data, return_value, 1U << IS_FALSE | 1U << IS_TRUE);
}

static PHP_FUNCTION(is_callable) {
    zval *value;
    bool syntax_only = false;
    zval *name_variable = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_ZVAL(value)
        Z_PARAM_OPTIONAL
        Z_PARAM_BOOL(syntax_only)
        Z_PARAM_ZVAL(name_variable)
    ZEND_PARSE_PARAMETERS_END();

    zend_string *name;
    uint32_t flags = syntax_only ? IS_CALLABLE_CHECK_SYNTAX_ONLY : 0;
    RETVAL_BOOL(zend_is_callable(value, flags, name_variable ? &name : NULL));
    if (name_variable) {
        zval text;
        ZVAL_STR(&text, name);
        assign_to_variable(name_variable, &text);
    }
}

static PHP_FUNCTION(get_class) {
    zend_object *object = NULL;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        Z_PARAM_OBJ(object)
    ZEND_PARSE_PARAMETERS_END();

    if (object) {
        RETURN_STR_COPY(object->ce->name);
    }
    if (!runtime_scope()) {
        zend_throw_error(NULL, "get_class() without arguments must be called from within a class");
        RETURN_THROWS();
    }
    zend_error(E_DEPRECATED, "Calling get_class() without arguments is deprecated");
    RETURN_STR_COPY(runtime_scope()->name);
}

static PHP_FUNCTION(spl_object_id) {
    zend_object *object;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_OBJ(object)
    ZEND_PARSE_PARAMETERS_END();

    RETURN_LONG(object->handle);
}

/* Of two properties with one plain name, the first stays. */
static void add_under_plain_name(HashTable *variables, Element property, bool is_declared) {
    zval *stored;
    if (is_declared && ZSTR_VAL(property.key)[0] == '\0') {
        const char *class_name;
        const char *name;
        size_t length;
        zend_unmangle_property_name_ex(property.key, &class_name, &name, &length);
        stored = zend_hash_str_add(variables, name, length, property.value);
    } else if (!property.key || ZEND_HANDLE_NUMERIC(property.key, property.index)) {
        stored = zend_hash_index_add(variables, property.index, property.value);
    } else {
        stored = zend_hash_add(variables, property.key, property.value);
    }
    if (stored) {
        zval_add_ref(stored);
    }
}

static PHP_FUNCTION(get_object_vars) {
    zend_object *object;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_OBJ(object)
    ZEND_PARSE_PARAMETERS_END();

    HashTable *properties = object->handlers->get_properties(object);
    if (object->ce->default_properties_count == 0 && object->ce != zend_ce_closure) {
        /* Nothing is hidden, so the table itself can be shared. */
        RETURN_ARR(zend_proptable_to_symtable(properties, false));
    }
    array_init_size(return_value, zend_hash_num_elements(properties));
    Element property;
    ZEND_HASH_FOREACH_KEY_VAL(properties, property.index, property.key, property.value) {
        bool is_declared = Z_TYPE_P(property.value) == IS_INDIRECT;
        ZVAL_DEINDIRECT(property.value);
        if (!Z_ISUNDEF_P(property.value) &&
            (!property.key || runtime_sees_property(object, property.key, is_declared))) {
            add_under_plain_name(Z_ARRVAL_P(return_value), property, is_declared);
        }
    }
    ZEND_HASH_FOREACH_END();
}

ZEND_BEGIN_ARG_INFO_EX(value_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, value)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(is_callable_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, value)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, syntax_only, "false")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(ZEND_SEND_BY_REF, callable_name, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(get_class_arginfo, 0, 0, 0)
    ZEND_ARG_INFO(0, object)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(object_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, object)
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry type_functions[] = {
    PHP_FE(gettype, value_arginfo)
    PHP_FE(is_null, value_arginfo)
    PHP_FE(is_bool, value_arginfo)
    PHP_FE(is_int, value_arginfo)
    PHP_FE(is_float, value_arginfo)
    PHP_FE(is_string, value_arginfo)
    PHP_FE(is_array, value_arginfo)
    PHP_FE(is_object, value_arginfo)
    PHP_FE(is_callable, is_callable_arginfo)
    PHP_FE(get_class, get_class_arginfo)
    PHP_FE(get_object_vars, object_arginfo)
    PHP_FE(spl_object_id, object_arginfo)
    PHP_FE_END
};
// clang-format on
