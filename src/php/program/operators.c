/* From an Operation to the library's function for it. */
#include "php/program/program.h"

static zend_result (*const arithmetic[])(zval *result, zval *left, zval *right) = {
    [OP_ADD] = add_function,
    [OP_SUBTRACT] = sub_function,
    [OP_MULTIPLY] = mul_function,
    [OP_DIVIDE] = div_function,
    [OP_POWER] = pow_function,
    [OP_MODULO] = mod_function,
    [OP_SHIFT_LEFT] = shift_left_function,
    [OP_SHIFT_RIGHT] = shift_right_function,
    [OP_BITWISE_AND] = bitwise_and_function,
    [OP_BITWISE_OR] = bitwise_or_function,
    [OP_BITWISE_XOR] = bitwise_xor_function,
    [OP_CONCAT] = concat_function,
};

/* `a > b` is `b < a`: values that cannot be compared are neither less nor greater. */
static bool test(Operation operation, zval *left, zval *right) {
    switch (operation) {
    case OP_XOR: {
        bool first = zend_is_true(left);
        return first != zend_is_true(right);
    }
    case OP_IDENTICAL:
        return zend_is_identical(left, right);
    case OP_NOT_IDENTICAL:
        return !zend_is_identical(left, right);
    case OP_EQUAL:
        return zend_compare(left, right) == 0;
    case OP_NOT_EQUAL:
        return zend_compare(left, right) != 0;
    case OP_LESS:
        return zend_compare(left, right) < 0;
    case OP_LESS_OR_EQUAL:
        return zend_compare(left, right) <= 0;
    case OP_GREATER:
        return zend_compare(right, left) < 0;
    case OP_GREATER_OR_EQUAL:
        return zend_compare(right, left) <= 0;
    default:
        return zend_is_true(left) == (operation == OP_TO_BOOL);
    }
}

/* PHP's cast takes no count of its operand, so giving ours back must not leave a possible root. */
static void convert_copy(zval *result, const zval *value, void (*convert)(zval *value)) {
    bool could_become_root = Z_COLLECTABLE_P(value) && !GC_INFO(Z_COUNTED_P(value));
    ZVAL_COPY(result, value);
    convert(result);
    if (could_become_root) {
        gc_remove_from_buffer(Z_COUNTED_P(value));
    }
}

static void convert(Operation operation, zval *result, zval *value) {
    switch (operation) {
    case OP_TO_INT:
        ZVAL_LONG(result, zval_get_long(value));
        break;
    case OP_TO_FLOAT:
        ZVAL_DOUBLE(result, zval_get_double(value));
        break;
    case OP_TO_STRING:
        ZVAL_STR(result, zval_get_string(value));
        break;
    case OP_TO_ARRAY:
        ZVAL_EMPTY_ARRAY(result);
        if (Z_TYPE_P(value) != IS_NULL) {
            convert_copy(result, value, convert_to_array);
        }
        break;
    case OP_TO_OBJECT:
        convert_copy(result, value, convert_to_object);
        break;
    default:
        ZVAL_NULL(result);
    }
}

void operate(Operation operation, zval *result, zval *left, zval *right) {
    if (operation <= OP_CONCAT) {
        arithmetic[operation](result, left, right);
    } else if (operation == OP_SPACESHIP) {
        ZVAL_LONG(result, zend_compare(left, right));
    } else if (operation == OP_BITWISE_NOT) {
        bitwise_not_function(result, left);
    } else if (operation <= OP_TO_BOOL) {
        ZVAL_BOOL(result, test(operation, left, right));
    } else {
        convert(operation, result, left);
    }
}

zval *append_element(HashTable *target, zval *value) {
    zval *element = zend_hash_next_index_insert(target, value);
    if (!element) {
        zend_throw_error(NULL,
                         "Cannot add element to the array as the next element is already occupied");
        zval_ptr_dtor_nogc(value);
    }
    return element;
}

void spread_into_array(HashTable *target, HashTable *source) {
    zend_string *key = NULL;
    zval *element = NULL;
    ZEND_HASH_FOREACH_STR_KEY_VAL(source, key, element) {
        zval copy = *element;
        zval_add_ref(&copy);
        if (key) {
            zend_hash_update(target, key, &copy);
        } else if (!append_element(target, &copy)) {
            break;
        }
    }
    ZEND_HASH_FOREACH_END();
}
