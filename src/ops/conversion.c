/*
 * Casts to bool, int, float and string. conversion.h has the table.
 *
 * A warning runs the program's callback, and a cast runs an object's handler. Either may free the
 * value being converted, so nothing here reads a value after that.
 */
#include <minizval/conversion.h>

#include "ops/operand.h"

#include <minizval/diagnostics.h>
#include <minizval/hashtable.h>
#include <minizval/interning.h>
#include <minizval/resource.h>
#include <minizval/string.h>

#include <math.h>
#include <string.h>

void mzv_warn_if_nan(const zval *value, const char *type) {
    if (Z_TYPE_P(value) == IS_DOUBLE && isnan(Z_DVAL_P(value))) {
        zend_error(E_WARNING, "unexpected NAN value was coerced to %s", type);
    }
}

/* `scalar` is left as 1 if the object refuses, or answers with something that is no scalar. */
static void object_to_scalar(zend_object *object, zval *scalar, int type, const char *type_name) {
    const zend_string *class_name = object->ce->name;
    if (mzv_object_cast(object, scalar, type) == FAILURE) {
        zend_error(E_WARNING, "Object of class %s could not be converted to %s",
                   ZSTR_VAL(class_name), type_name);
    } else if (Z_TYPE_P(scalar) <= IS_DOUBLE) {
        return;
    }
    zval_ptr_dtor(scalar);
    ZVAL_LONG(scalar, 1);
}

/* ---- To bool ---- */

static bool scalar_is_true(const zval *scalar) {
    return mzv_is_number(scalar) ? mzv_number_as_double(scalar) != 0 : Z_TYPE_P(scalar) == IS_TRUE;
}

bool zend_is_true(const zval *value) {
    zval scalar;
    value = mzv_dereferenced(value);
    switch (Z_TYPE_P(value)) {
    case IS_STRING:
        return Z_STRLEN_P(value) > 1 || (Z_STRLEN_P(value) == 1 && Z_STRVAL_P(value)[0] != '0');
    case IS_ARRAY:
        return zend_hash_num_elements(Z_ARRVAL_P(value)) > 0;
    case IS_OBJECT:
        object_to_scalar(Z_OBJ_P(value), &scalar, _IS_BOOL, "bool");
        return scalar_is_true(&scalar);
    case IS_RESOURCE:
        return true;
    default:
        ZVAL_COPY_VALUE(&scalar, value);
        mzv_warn_if_nan(&scalar, "bool");
        return scalar_is_true(&scalar);
    }
}

/* ---- To int ---- */

zend_long zend_dval_to_lval(double real) {
    if (mzv_double_fits_long(real)) {
        return (zend_long)real;
    }
    zend_error(E_WARNING, "The float %.*H is not representable as an int, cast occurred",
               MZV_SHORTEST_PRECISION, real);
    if (!isfinite(real)) {
        return 0;
    }
    zend_ulong low_bits = (zend_ulong)fmod(fabs(real), 0x1p64);
    return (zend_long)(real < 0 ? 0 - low_bits : low_bits);
}

void mzv_deprecate_lost_precision(double real, const zend_string *text) {
    if (text) {
        zend_error(E_DEPRECATED,
                   "Implicit conversion from float-string \"%s\" to int loses precision",
                   ZSTR_VAL(text));
    } else {
        zend_error(E_DEPRECATED, "Implicit conversion from float %.*H to int loses precision",
                   MZV_SHORTEST_PRECISION, real);
    }
}

zend_long zend_dval_to_lval_safe(double real) {
    zend_long integer = zend_dval_to_lval(real);
    if (trunc(real) != real) {
        mzv_deprecate_lost_precision(real, NULL);
    }
    return integer;
}

zend_long mzv_saturate_to_long(double real) {
    if (mzv_double_fits_long(real)) {
        return (zend_long)real;
    }
    if (!isfinite(real)) {
        return 0;
    }
    return real > 0 ? ZEND_LONG_MAX : ZEND_LONG_MIN;
}

static zend_long scalar_to_long(const zval *scalar) {
    if (Z_TYPE_P(scalar) == IS_DOUBLE) {
        return zend_dval_to_lval(Z_DVAL_P(scalar));
    }
    return Z_TYPE_P(scalar) == IS_LONG ? Z_LVAL_P(scalar) : Z_TYPE_P(scalar) == IS_TRUE;
}

zend_long zval_get_long(const zval *value) {
    zval scalar;
    value = mzv_dereferenced(value);
    switch (Z_TYPE_P(value)) {
    case IS_STRING:
        mzv_string_to_number(Z_STR_P(value), &scalar, true, NULL);
        return Z_TYPE(scalar) == IS_LONG ? Z_LVAL(scalar) : mzv_saturate_to_long(Z_DVAL(scalar));
    case IS_ARRAY:
        return zend_is_true(value);
    case IS_OBJECT:
        object_to_scalar(Z_OBJ_P(value), &scalar, IS_LONG, "int");
        return scalar_to_long(&scalar);
    case IS_RESOURCE:
        return Z_RES_HANDLE_P(value);
    default:
        return scalar_to_long(value);
    }
}

/* ---- To float ---- */

double zval_get_double(const zval *value) {
    zval scalar;
    value = mzv_dereferenced(value);
    if (Z_TYPE_P(value) == IS_STRING) {
        return zend_strtod(Z_STRVAL_P(value), NULL);
    }
    if (Z_TYPE_P(value) == IS_OBJECT) {
        object_to_scalar(Z_OBJ_P(value), &scalar, IS_DOUBLE, "float");
        value = &scalar;
    }
    return Z_TYPE_P(value) == IS_DOUBLE ? Z_DVAL_P(value) : (double)zval_get_long(value);
}

/* ---- To string ---- */

static zend_string *object_to_string(zend_object *object) {
    const zend_string *class_name = object->ce->name;
    zval text;
    if (mzv_object_cast(object, &text, IS_STRING) == SUCCESS && Z_TYPE(text) == IS_STRING) {
        return Z_STR(text);
    }
    zval_ptr_dtor(&text);
    if (!EG(exception)) {
        zend_throw_error(NULL, "Object of class %s could not be converted to string",
                         ZSTR_VAL(class_name));
    }
    return NULL;
}

/* NULL only if an object could not be converted. */
static zend_string *to_string(const zval *value) {
    switch (Z_TYPE_P(value)) {
    case IS_TRUE:
        return ZSTR_CHAR('1');
    case IS_LONG:
        return zend_long_to_str(Z_LVAL_P(value));
    case IS_DOUBLE: {
        double real = Z_DVAL_P(value);
        mzv_warn_if_nan(value, "string");
        return zend_double_to_str(real);
    }
    case IS_STRING:
        return zend_string_copy(Z_STR_P(value));
    case IS_ARRAY:
        zend_error(E_WARNING, "Array to string conversion");
        return zend_string_init_interned(ZEND_STRL("Array"), false);
    case IS_OBJECT:
        return object_to_string(Z_OBJ_P(value));
    case IS_RESOURCE:
        return zend_strpprintf(0, "Resource id #" ZEND_LONG_FMT, (zend_long)Z_RES_HANDLE_P(value));
    default:
        return ZSTR_EMPTY_ALLOC();
    }
}

zend_string *zval_get_string(const zval *value) {
    zend_string *text = to_string(mzv_dereferenced(value));
    return text ? text : ZSTR_EMPTY_ALLOC();
}

zend_string *zval_try_get_string(const zval *value) {
    value = mzv_dereferenced(value);
    bool is_array = Z_TYPE_P(value) == IS_ARRAY;
    zend_string *text = to_string(value);
    return is_array && EG(exception) ? NULL : text; /* "Array" is interned: nothing to release. */
}

/* ---- In place ---- */

void convert_to_null(zval *value) {
    zval converted = {0};
    mzv_warn_if_nan(value, "null");
    ZVAL_NULL(&converted);
    mzv_replace(value, &converted);
}

void convert_to_boolean(zval *value) {
    zval converted = {0};
    ZVAL_BOOL(&converted, zend_is_true(value));
    mzv_replace(value, &converted);
}

void convert_to_long(zval *value) {
    zval converted;
    ZVAL_LONG(&converted, zval_get_long(value));
    mzv_replace(value, &converted);
}

void convert_to_double(zval *value) {
    zval converted;
    ZVAL_DOUBLE(&converted, zval_get_double(value));
    mzv_replace(value, &converted);
}

void convert_to_string(zval *value) {
    if (Z_TYPE_P(value) != IS_STRING) {
        zval converted;
        ZVAL_STR(&converted, zval_get_string(value));
        mzv_replace(value, &converted);
    }
}

/* ---- Types in messages ---- */

const char *zend_zval_type_name(const zval *value) {
    static const char *const names[] = {
        [IS_UNDEF] = "null",    [IS_NULL] = "null",   [IS_FALSE] = "bool",
        [IS_TRUE] = "bool",     [IS_LONG] = "int",    [IS_DOUBLE] = "float",
        [IS_STRING] = "string", [IS_ARRAY] = "array", [IS_RESOURCE] = "resource"};
    value = mzv_dereferenced(value);
    if (Z_TYPE_P(value) == IS_OBJECT) {
        return ZSTR_VAL(Z_OBJCE_P(value)->name);
    }
    return Z_TYPE_P(value) <= IS_RESOURCE ? names[Z_TYPE_P(value)] : "unknown";
}

const char *zend_zval_value_name(const zval *value) {
    switch (Z_TYPE_P(mzv_dereferenced(value))) {
    case IS_FALSE:
        return "false";
    case IS_TRUE:
        return "true";
    default:
        return zend_zval_type_name(value);
    }
}
