/* `$string[$offset]`. A byte is no zval, so it can be read and assigned, and nothing more. */
#include "php/run/evaluate.h"

/* Unlike `(int)`, it does not warn of a float that is out of range. */
static zend_long cast_silently(const zval *key) {
    zend_long mask = machine.error_reporting;
    machine.error_reporting = 0;
    zend_long offset = zval_get_long(key);
    machine.error_reporting = mask;
    return offset;
}

static bool make_offset(const zval *key, Access access, zend_long *offset) {
    bool has_trailing_data = false;
    if (Z_TYPE_P(key) == IS_LONG) {
        *offset = Z_LVAL_P(key);
        return true;
    }
    if (Z_TYPE_P(key) < IS_STRING) {
        if (access != ACCESS_TEST) {
            zend_error(E_WARNING, "String offset cast occurred");
        }
        *offset = cast_silently(key);
        return true;
    }
    if (Z_TYPE_P(key) == IS_STRING &&
        is_numeric_string_ex(Z_STRVAL_P(key), Z_STRLEN_P(key), offset, NULL, true, NULL,
                             &has_trailing_data) == IS_LONG) {
        if (has_trailing_data && access != ACCESS_UNSET) {
            zend_error(E_WARNING, "Illegal string offset \"%s\"", Z_STRVAL_P(key));
        }
        return true;
    }
    if (access != ACCESS_TEST || Z_TYPE_P(key) != IS_STRING) {
        zend_type_error("Cannot access offset of type %s on string", zend_zval_type_name(key));
    }
    return false;
}

/* A negative offset counts from the end. NULL if it is outside the string. */
static const char *byte_at(const zend_string *string, zend_long offset) {
    zend_long length = (zend_long)ZSTR_LEN(string);
    if (offset < -length || offset >= length) {
        return NULL;
    }
    return ZSTR_VAL(string) + (offset < 0 ? offset + length : offset);
}

void read_string_offset(const zend_string *string, zval *key, Access access, zval *result) {
    zend_long offset = 0;
    if (!make_offset(key, access, &offset)) {
        return;
    }
    const char *byte = byte_at(string, offset);
    if (byte) {
        ZVAL_CHAR(result, *byte);
    } else if (access == ACCESS_READ) {
        zend_error(E_WARNING, "Uninitialized string offset " ZEND_LONG_FMT, offset);
        ZVAL_EMPTY_STRING(result);
    }
}

bool has_string_offset(const zend_string *string, zval *key, bool wants_truth) {
    zend_long offset = 0;
    if (Z_TYPE_P(key) < IS_STRING) {
        offset = zval_get_long(key);
        if (Z_TYPE_P(key) == IS_DOUBLE && (double)offset != Z_DVAL_P(key)) {
            zend_error(E_DEPRECATED, "Implicit conversion from float %.*H to int loses precision",
                       MZV_SHORTEST_PRECISION, Z_DVAL_P(key));
        }
    } else if (Z_TYPE_P(key) != IS_STRING || is_numeric_string(Z_STRVAL_P(key), Z_STRLEN_P(key),
                                                               &offset, NULL, false) != IS_LONG) {
        return false;
    }
    const char *byte = byte_at(string, offset);
    return byte && !(wants_truth && *byte == '0');
}

static bool is_no_offset(const zval *key) {
    if (Z_TYPE_P(key) == IS_STRING) {
        return is_numeric_string(Z_STRVAL_P(key), Z_STRLEN_P(key), NULL, NULL, true) != IS_LONG;
    }
    return Z_TYPE_P(key) > IS_STRING;
}

void refuse_string_offset(zval *key, Access access, Purpose purpose) {
    static const char *const complaints[] = {
        [FOR_ASSIGNMENT] = "Cannot use string offset as an array",
        [FOR_COMPOUND_ASSIGNMENT] = "Cannot use assign-op operators with string offsets",
        [FOR_STEP] = "Cannot increment/decrement string offsets",
        [FOR_REFERENCE] = "Cannot create references to/from string offsets",
        [FOR_ELEMENT] = "Cannot use string offset as an array",
        [FOR_PROPERTY] = "Cannot use string offset as an object",
    };
    zend_long offset = 0;
    if (!key) {
        zend_throw_error(NULL, "[] operator not supported for strings");
    } else if (access == ACCESS_UNSET && is_no_offset(key)) {
        zend_throw_error(NULL, "Cannot unset string offsets");
    } else if (make_offset(key, access, &offset)) {
        zend_throw_error(NULL, "%s", complaints[purpose]);
    }
}

static bool first_byte(const zval *value, char *byte) {
    zend_string *text = zval_try_get_string(value);
    if (!text) {
        return false;
    }
    if (ZSTR_LEN(text) == 0) {
        zend_throw_error(NULL, "Cannot assign an empty string to a string offset");
    } else if (ZSTR_LEN(text) > 1) {
        zend_error(E_WARNING, "Only the first byte will be assigned to the string offset");
    }
    *byte = ZSTR_VAL(text)[0];
    zend_string_release(text);
    return is_running();
}

/* Writing past the end pads the string with spaces. */
static void write_byte(zval *string, size_t position, char byte) {
    size_t length = Z_STRLEN_P(string);
    if (position >= length) {
        ZVAL_STR(string, zend_string_extend(Z_STR_P(string), position + 1, false));
        memset(Z_STRVAL_P(string) + length, ' ', position - length);
        Z_STRVAL_P(string)[position + 1] = '\0';
    }
    SEPARATE_STRING(string);
    zend_string_forget_hash_val(Z_STR_P(string));
    Z_STRVAL_P(string)[position] = byte;
}

void assign_string_offset(Frame *frame, zval *string, Node *target, Node *source, zval *result) {
    zend_long offset = 0;
    char byte = 0;
    SEPARATE_STRING(string); /* PHP does so first, even if the write then fails. */
    if (!make_offset(value_of(frame, target->offset), ACCESS_WRITE, &offset)) {
        return;
    }
    if (offset < 0 && !byte_at(Z_STR_P(string), offset)) {
        zend_error(E_WARNING, "Illegal string offset " ZEND_LONG_FMT, offset);
        return;
    }
    size_t position = (size_t)offset + (offset < 0 ? Z_STRLEN_P(string) : 0);
    const zval *value = value_of(frame, source);
    bool runs_code = Z_TYPE_P(value) == IS_OBJECT;
    if (!first_byte(value, &byte)) {
        return;
    }
    if (runs_code) { /* __toString() may have moved or replaced the string. */
        string = fetch_place(frame, target->base, ACCESS_WRITE, FOR_ELEMENT).slot;
    }
    if (string) {
        ZVAL_DEREF(string);
    }
    if (string && Z_TYPE_P(string) == IS_STRING) {
        write_byte(string, position, byte);
        ZVAL_CHAR(result, byte);
    }
}
