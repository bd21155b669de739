/* compact() and extract(), which reach into the variables of their caller. */
#include "php/builtins/builtins.h"

static void compact_variable(HashTable *result, zend_string *name) {
    zval *variable = runtime_find_variable(name);
    if (variable) {
        zval value;
        ZVAL_COPY_DEREF(&value, variable);
        zend_hash_update(result, name, &value);
    } else if (!zend_string_equals_literal(name, "this")) {
        zend_error(E_WARNING, "compact(): Undefined variable $%S", name);
    }
}

/* `names` is a name, or an array of what `names` can be. */
static void compact_names(HashTable *result, zval *names, uint32_t argument, uint32_t depth) {
    ZVAL_DEREF(names);
    if (Z_TYPE_P(names) == IS_STRING) {
        compact_variable(result, Z_STR_P(names));
        return;
    }
    if (Z_TYPE_P(names) != IS_ARRAY) {
        zend_error(E_WARNING,
                   "compact(): Argument #%u must be string or array of strings, %s given", argument,
                   zend_zval_value_name(names));
        return;
    }
    Entrance entrance = enter_container(names, depth);
    if (entrance == ALREADY_INSIDE) {
        zend_throw_error(NULL, "Recursion detected");
    }
    if (entrance == ENTERED) {
        zval *inner;
        ZEND_HASH_FOREACH_VAL(Z_ARRVAL_P(names), inner) {
            compact_names(result, inner, argument, depth + 1);
        }
        ZEND_HASH_FOREACH_END();
        leave_container(names);
    }
}

static PHP_FUNCTION(compact) {
    zval *names;
    uint32_t count;
    ZEND_PARSE_PARAMETERS_START(1, -1)
        Z_PARAM_VARIADIC('+', names, count)
    ZEND_PARSE_PARAMETERS_END();

    runtime_forbid_dynamic_call();
    array_init_size(return_value, count);
    for (uint32_t i = 0; i < count && !EG(exception); i++) {
        compact_names(Z_ARRVAL_P(return_value), &names[i], i + 1, 0);
    }
}

/* What extract() was asked for. */
typedef struct {
    zend_long type; /* EXTR_OVERWRITE and its kin, without EXTR_REFS. */
    bool binds;
    zend_string *prefix; /* NULL if none was given. */
} Extraction;

typedef enum { SKIPPED, PLAIN, PREFIXED } Naming;

static bool is_identifier(const zend_string *name) {
    for (size_t i = 0; i < ZSTR_LEN(name); i++) {
        unsigned char byte = (unsigned char)ZSTR_VAL(name)[i];
        bool is_letter = byte == '_' || byte >= 0x80 || (byte >= 'a' && byte <= 'z') ||
                         (byte >= 'A' && byte <= 'Z');
        if (!is_letter && (i == 0 || byte < '0' || byte > '9')) {
            return false;
        }
    }
    return ZSTR_LEN(name) > 0;
}

static Naming choose_naming(zend_string *key, zend_long type) {
    if (!key) {
        return type == EXTR_PREFIX_ALL || type == EXTR_PREFIX_INVALID ? PREFIXED : SKIPPED;
    }
    bool is_this = zend_string_equals_literal(key, "this");
    bool exists = !is_this && runtime_find_variable(key);
    bool may_overwrite = !zend_string_equals_literal(key, "GLOBALS");
    switch (type) {
    case EXTR_SKIP:
        return exists || is_this ? SKIPPED : PLAIN;
    case EXTR_PREFIX_SAME:
        return exists || is_this ? PREFIXED : PLAIN;
    case EXTR_PREFIX_ALL:
        return ZSTR_LEN(key) > 0 ? PREFIXED : SKIPPED;
    case EXTR_PREFIX_INVALID:
        return is_identifier(key) && !is_this ? PLAIN : PREFIXED;
    case EXTR_PREFIX_IF_EXISTS:
        return exists ? PREFIXED : runtime_mentions_variable(key) ? PLAIN : SKIPPED;
    case EXTR_IF_EXISTS:
        return exists && may_overwrite ? PLAIN : SKIPPED;
    default:
        return !exists || may_overwrite ? PLAIN : SKIPPED;
    }
}

/* @return The name of the variable that `element` goes to, owned; NULL if it is skipped. */
static zend_string *name_for(const Element *element, const Extraction *extraction) {
    Naming naming = choose_naming(element->key, extraction->type);
    if (naming == SKIPPED) {
        return NULL;
    }
    zval key;
    element_key(element, &key);
    zend_string *name = naming == PLAIN ? zval_get_string(&key)
                                        : zend_strpprintf(0, "%S_%Z", extraction->prefix, &key);
    if (is_identifier(name)) {
        return name;
    }
    zend_string_release(name);
    return NULL;
}

static void extract_value(zval *variable, zval *value, bool binds) {
    if (binds) {
        zval old = *variable;
        ZVAL_COPY(variable, value);
        zval_ptr_dtor(&old);
    } else {
        zval shared;
        ZVAL_COPY_DEREF(&shared, value);
        assign_to_variable(variable, &shared);
    }
}

/* It writes to the array, so it comes before anything takes a count of that. */
static void make_references(zval *array, const Extraction *extraction) {
    Element element;
    FOREACH_ELEMENT(Z_ARRVAL_P(array), element) {
        zend_string *name = name_for(&element, extraction);
        if (name) {
            ZVAL_MAKE_REF(element.value);
            zend_string_release(name);
        }
    }
    ZEND_HASH_FOREACH_END();
}

static zend_long extract_elements(zval *array, const Extraction *extraction) {
    if (extraction->binds) {
        make_references(array, extraction);
    }
    zval held; /* One of the variables may be the array's only other holder. */
    ZVAL_COPY(&held, array);
    runtime_hold(&held, "array being extracted");
    zend_long count = 0;
    Element element;
    FOREACH_ELEMENT(Z_ARRVAL(held), element) {
        zend_string *name = EG(exception) ? NULL : name_for(&element, extraction);
        if (name && zend_string_equals_literal(name, "this")) {
            zend_throw_error(NULL, "Cannot re-assign $this");
            zend_string_release(name);
        } else if (name) {
            zval *variable = runtime_make_variable(name);
            zend_string_release(name);
            extract_value(variable, element.value, extraction->binds);
            count++;
        }
    }
    ZEND_HASH_FOREACH_END();
    runtime_let_go();
    if (extraction->binds) {
        zval_ptr_dtor_nogc(&held); /* Here PHP holds no count, so it leaves no possible root. */
    } else {
        zval_ptr_dtor(&held);
    }
    return count;
}

static PHP_FUNCTION(extract) {
    zval *array;
    zend_long flags = EXTR_OVERWRITE;
    zend_string *prefix = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 3)
        PARAM_ARRAY_UNSEPARATED(array);
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(flags)
        Z_PARAM_STR(prefix)
    ZEND_PARSE_PARAMETERS_END();

    if (flags & EXTR_REFS) { /* PHP separates it even if the flags then turn out wrong. */
        SEPARATE_ARRAY(array);
    }
    zend_long type = flags & (EXTR_REFS - 1);
    if (type > EXTR_IF_EXISTS) {
        zend_argument_value_error(2, "must be a valid extract type");
    } else if (type >= EXTR_PREFIX_SAME && type <= EXTR_PREFIX_IF_EXISTS && !prefix) {
        zend_argument_value_error(3, "is required when using this extract type");
    } else if (prefix && ZSTR_LEN(prefix) > 0 && !is_identifier(prefix)) {
        zend_argument_value_error(3, "must be a valid identifier");
    } else {
        runtime_forbid_dynamic_call();
    }
    if (!EG(exception)) {
        RETURN_LONG(extract_elements(array, &(Extraction){type, flags & EXTR_REFS, prefix}));
    }
}

ZEND_BEGIN_ARG_INFO_EX(compact_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, var_name)
    ZEND_ARG_VARIADIC_INFO(0, var_names)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(extract_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(ZEND_SEND_PREFER_REF, array)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, flags, "0")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, prefix, "\"\"")
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry variable_functions[] = {
    PHP_FE(compact, compact_arginfo)
    PHP_FE(extract, extract_arginfo)
    PHP_FE_END
};
// clang-format on
