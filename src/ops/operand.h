/*
 * What the operators share: reading an operand, and handing over a result.
 *
 * Reading can warn or cast, and so run the program's own code, which may change any zval. So an
 * operator reads both operands into values of its own, computes, and only then touches `result`.
 */
#ifndef MZV_OPS_OPERAND_H
#define MZV_OPS_OPERAND_H

#include <minizval/object.h>
#include <minizval/refcount.h>
#include <minizval/reference.h>
#include <minizval/zval.h>

/** The value inside a reference, or the value itself. Borrowed until the program's code runs. */
static inline zval *mzv_dereferenced(const zval *value) {
    MZV_EVENT(READ_ZVAL, value, NULL, 0);
    return Z_ISREF_P(value) ? Z_REFVAL_P(value) : (zval *)value;
}

static inline bool mzv_is_number(const zval *value) {
    return Z_TYPE_P(value) == IS_LONG || Z_TYPE_P(value) == IS_DOUBLE;
}

/** An IS_LONG or IS_DOUBLE as a double. */
static inline double mzv_number_as_double(const zval *number) {
    return Z_TYPE_P(number) == IS_LONG ? (double)Z_LVAL_P(number) : Z_DVAL_P(number);
}

/** Moves `value` into `slot`. The old value goes last, because its destructor may look at `slot`.
 */
static inline void mzv_replace(zval *slot, zval *value) {
    zval old;
    ZVAL_COPY_VALUE(&old, slot);
    ZVAL_COPY_VALUE(slot, value);
    zval_ptr_dtor(&old);
}

/** Ends an operator: `value` is taken. */
static inline zend_result mzv_operator_succeed(zval *result, const zval *left, zval *value) {
    if (result == left && Z_REFCOUNTED_P(result)) {
        mzv_replace(result, value);
    } else {
        ZVAL_COPY_VALUE(result, value);
    }
    return SUCCESS;
}

/** Ends an operator that threw. */
static inline zend_result mzv_operator_fail(zval *result, const zval *left) {
    if (result != left) {
        ZVAL_UNDEF(result);
    }
    return FAILURE;
}

/** Reads a string into `number`, as is_numeric_string_ex() does. False if it is not a number. */
bool mzv_string_to_number(const zend_string *string, zval *number, bool allow_errors,
                          bool *trailing_data);

/** Reads `operand` as an IS_LONG or IS_DOUBLE. False if it is neither, or if something threw. */
bool mzv_operand_to_number(const zval *operand, zval *number);

/** Reads `operand` as an IS_LONG. False if it is not a number, or if something threw. */
bool mzv_operand_to_integer(const zval *operand, zval *integer);

/** One of the two functions above. */
typedef bool (*mzv_operand_reader)(const zval *operand, zval *number);

/** Reads both operands into `numbers`, or throws the TypeError for the operator `symbol`. */
bool mzv_operands_read(mzv_operand_reader read, const zval *left, const char *symbol,
                       const zval *right, zval numbers[2]);

/** Asks an object for its value as `type`. `result` is owned on success. */
static inline zend_result mzv_object_cast(zend_object *object, zval *result, int type) {
    ZVAL_UNDEF(result);
    return object->handlers->cast_object(object, result, type);
}

/** Whether cutting `real` towards zero gives a zend_long. */
static inline bool mzv_double_fits_long(double real) { return real >= -0x1p63 && real < 0x1p63; }

/** The integer for a float that was read from a string: it saturates, but infinity gives 0. */
zend_long mzv_saturate_to_long(double real);

/** Says that `real` is not the integer that it became. `text` is what it was read from, or NULL. */
void mzv_deprecate_lost_precision(double real, const zend_string *text);

/** Gives PHP's warning if `value` is NAN, which is about to become a `type`. */
void mzv_warn_if_nan(const zval *value, const char *type);

#endif
