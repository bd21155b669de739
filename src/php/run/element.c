/* `$container[$key]`, for a container and a key of any type. */
#include "php/run/evaluate.h"

/* A key as a table keeps it. */
typedef struct {
    zend_string *name; /* Borrowed. NULL for an integer. */
    zend_ulong index;
} Key;

/* What a key is wanted for: the complaint about an illegal one. */
static const char *const to_access = "Cannot access offset of type %s on array";
static const char *const to_test = "Cannot access offset of type %s in isset or empty";
static const char *const to_unset = "Cannot unset offset of type %s on array";

static bool make_key(const zval *value, const char *complaint, Key *key) {
    *key = (Key){0};
    switch (Z_TYPE_P(value)) {
    case IS_LONG:
        key->index = (zend_ulong)Z_LVAL_P(value);
        return true;
    case IS_STRING:
        key->name = ZEND_HANDLE_NUMERIC(Z_STR_P(value), key->index) ? NULL : Z_STR_P(value);
        return true;
    case IS_NULL:
        if (complaint != to_unset) {
            zend_error(E_DEPRECATED, "Using null as an array offset is deprecated, use an empty "
                                     "string instead");
        }
        key->name = ZSTR_EMPTY_ALLOC();
        return true;
    case IS_FALSE:
    case IS_TRUE:
        key->index = Z_TYPE_P(value) == IS_TRUE;
        return true;
    case IS_DOUBLE:
        key->index = (zend_ulong)zend_dval_to_lval_safe(Z_DVAL_P(value));
        return true;
    default:
        zend_type_error(complaint, zend_zval_type_name(value));
        return false;
    }
}

static zval *find(const HashTable *array, Key key) {
    return key.name ? zend_hash_find(array, key.name) : zend_hash_index_find(array, key.index);
}

static zval *find_or_add(HashTable *array, Key key) {
    return key.name ? zend_hash_lookup(array, key.name) : zend_hash_index_lookup(array, key.index);
}

static void warn_of_missing(Key key) {
    if (key.name) {
        zend_error(E_WARNING, "Undefined array key \"%s\"", ZSTR_VAL(key.name));
    } else {
        zend_error(E_WARNING, "Undefined array key " ZEND_LONG_FMT, (zend_long)key.index);
    }
}

static void refuse_object(const zval *container) {
    zend_throw_error(NULL, "Cannot use object of type %s as array",
                     ZSTR_VAL(Z_OBJCE_P(container)->name));
}

void read_element(zval *container, zval *key_value, Access access, zval *result) {
    Key key;
    ZVAL_NULL(result);
    if (Z_TYPE_P(container) == IS_STRING) {
        read_string_offset(Z_STR_P(container), key_value, access, result);
    } else if (Z_TYPE_P(container) == IS_OBJECT) {
        refuse_object(container);
    } else if (Z_TYPE_P(container) != IS_ARRAY) {
        if (access == ACCESS_READ) {
            zend_error(E_WARNING, "Trying to access array offset on %s",
                       zend_zval_value_name(container));
        }
    } else if (make_key(key_value, to_access, &key)) {
        const zval *element = find(Z_ARR_P(container), key);
        if (element) {
            ZVAL_COPY_DEREF(result, element);
        } else if (access == ACCESS_READ) {
            warn_of_missing(key);
        }
    }
}

bool has_element(zval *container, zval *key_value, bool wants_truth) {
    Key key;
    if (Z_TYPE_P(container) == IS_STRING) {
        return has_string_offset(Z_STR_P(container), key_value, wants_truth);
    }
    if (Z_TYPE_P(container) == IS_OBJECT) {
        refuse_object(container);
    }
    if (Z_TYPE_P(container) != IS_ARRAY || !make_key(key_value, to_test, &key)) {
        return false;
    }
    const zval *element = find(Z_ARR_P(container), key);
    return element && passes_test(element, wants_truth);
}

static void warn_of_false(const zval *container) {
    if (Z_TYPE_P(container) == IS_FALSE) {
        zend_error(E_DEPRECATED, "Automatic conversion of false to array is deprecated");
    }
}

static bool may_hold_array(Place place) {
    return !place.typed || (property_type(place.typed).admits & TYPE_ARRAY);
}

/* Writing to an element of null, or of nothing, makes an array. */
static bool create_array(zval *container, Place place) {
    const zend_property_info *typed = place.typed;
    if (!may_hold_array(place)) {
        zend_type_error("Cannot auto-initialize an array inside property %s::$%s of type %S",
                        ZSTR_VAL(typed->ce->name), plain_property_name(typed),
                        typed->mzv_type_name);
        return false;
    }
    array_init(container);
    return true;
}

static zval *fetch_from_array(HashTable *array, const zval *key_value, Access access) {
    Key key;
    if (!key_value) {
        return append_element(array, borrowed_null());
    }
    if (!make_key(key_value, to_access, &key)) {
        return NULL;
    }
    zval *element = access == ACCESS_WRITE ? NULL : find(array, key);
    if (element || access == ACCESS_UNSET) {
        return element ? element : borrowed_null();
    }
    if (access == ACCESS_UPDATE) {
        warn_of_missing(key);
    }
    return find_or_add(array, key);
}

static void refuse_container(const zval *container, zval *key, Access access, Purpose purpose) {
    if (Z_TYPE_P(container) == IS_STRING) {
        refuse_string_offset(key, access, purpose);
    } else if (Z_TYPE_P(container) == IS_OBJECT) {
        refuse_object(container);
        if (purpose == FOR_COMPOUND_ASSIGNMENT) { /* PHP throws for the read and for the write. */
            refuse_object(container);
        }
    } else {
        zend_throw_error(NULL, access == ACCESS_UNSET
                                   ? "Cannot unset offset in a non-array variable"
                                   : "Cannot use a scalar value as an array");
    }
}

zval *fetch_element(Frame *frame, Place place, Node *key, Access access, Purpose purpose) {
    zval *container = place.slot;
    ZVAL_DEREF(container);
    /* Behind a reference, only an assignment gets PHP's deprecation. */
    if (may_hold_array(place) && (!Z_ISREF_P(place.slot) || is_assignment(purpose))) {
        warn_of_false(container);
    }
    if (Z_TYPE_P(container) <= IS_FALSE && access == ACCESS_UNSET) {
        value_of(frame, key);
        return borrowed_null();
    }
    if (Z_TYPE_P(container) <= IS_FALSE && !create_array(container, place)) {
        return NULL;
    }
    zval *key_value = key ? value_of(frame, key) : NULL;
    if (Z_TYPE_P(container) != IS_ARRAY) {
        refuse_container(container, key_value, access, purpose);
        return NULL;
    }
    SEPARATE_ARRAY(container);
    return fetch_from_array(Z_ARR_P(container), key_value, access);
}

zval *fetch_assigned_element(Frame *frame, Place place, Node *key, Node *source, Purpose purpose) {
    Access access = purpose == FOR_ASSIGNMENT ? ACCESS_WRITE : ACCESS_UPDATE;
    zval *element = fetch_element(frame, place, key, access, purpose);
    ZVAL_DEREF(place.slot);
    if (!element && Z_TYPE_P(place.slot) == IS_OBJECT) {
        value_of(frame, source); /* An undefined variable warns, though the object refuses. */
    }
    return element;
}

void unset_element(zval *container, zval *key_value) {
    Key key;
    ZVAL_DEREF(container);
    if (Z_TYPE_P(container) <= IS_FALSE) {
        warn_of_false(container);
    } else if (Z_TYPE_P(container) == IS_STRING) {
        zend_throw_error(NULL, "Cannot unset string offsets");
    } else if (Z_TYPE_P(container) != IS_ARRAY) {
        refuse_container(container, key_value, ACCESS_UNSET, FOR_ELEMENT);
    } else {
        SEPARATE_ARRAY(container);
        if (!make_key(key_value, to_unset, &key)) {
            return;
        }
        if (key.name) {
            zend_hash_del(Z_ARR_P(container), key.name);
        } else {
            zend_hash_index_del(Z_ARR_P(container), key.index);
        }
    }
}

void add_element(HashTable *array, zval *key_value, zval *value) {
    Key key;
    if (make_key(key_value, to_access, &key)) {
        rebind(find_or_add(array, key), value);
    } else {
        clear_temporary(value);
    }
}
