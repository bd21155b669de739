/* Every operator, cast and comparison on every kind of operand, and on every pair of them. */
#include "transcript.h"

#include <math.h>

static zend_class_entry *pair_ce;
static zend_class_entry *text_ce;
static zend_object_handlers number_handlers;
static int resource_type;

static zval operands[128];
static size_t operand_count;

static PHP_METHOD(Text, __toString) {
    NOTE("<__toString> ");
    RETURN_STRING("12");
}

static zend_result cast_to_number(zend_object *object, zval *result, int type) {
    (void)object;
    NOTE("<cast to %d> ", type);
    if (type == IS_LONG || type == _IS_NUMBER) {
        ZVAL_LONG(result, 3);
    } else if (type == IS_DOUBLE) {
        ZVAL_DOUBLE(result, 3.5);
    } else if (type == _IS_BOOL) {
        ZVAL_FALSE(result);
    } else {
        return FAILURE;
    }
    return SUCCESS;
}

ZEND_BEGIN_ARG_INFO_EX(no_arguments, 0, 0, 0)
ZEND_END_ARG_INFO()

static void setup(void) {
    static const zend_function_entry methods[] = {
        PHP_ME(Text, __toString, no_arguments, ZEND_ACC_PUBLIC) PHP_FE_END
    };
    zend_class_entry ce;
    start_transcript();
    INIT_CLASS_ENTRY(ce, "Text", methods);
    text_ce = zend_register_internal_class(&ce);
    INIT_CLASS_ENTRY(ce, "Pair", NULL);
    pair_ce = zend_register_internal_class(&ce);
    zend_declare_property_null(pair_ce, ZEND_STRL("first"), ZEND_ACC_PUBLIC);
    zend_declare_property_null(pair_ce, ZEND_STRL("second"), ZEND_ACC_PRIVATE);
    number_handlers = std_object_handlers;
    number_handlers.cast_object = cast_to_number;
    resource_type = zend_register_list_destructors_ex(NULL, NULL, "thing", 0);
    smart_str_free(&transcript); /* PHP wants a return type on __toString. */
}

/* ---- The operands ---- */

static zval *next_operand(void) { return &operands[operand_count++]; }

static void make_scalars(void) {
    static const zend_long integers[] = {
        0, 1, -1, 2, -7, 12, 63, 64, 3037000500, ZEND_LONG_MAX, ZEND_LONG_MIN};
    static const double reals[] = {0.0,     -0.0, 1.0,   1.5,      -2.5,      0x1p63,
                                   -0x1p63, 1e19, -1e30, INFINITY, -INFINITY, NAN};
    static const char *const strings[] = {"",
                                          " ",
                                          "0",
                                          "0.0",
                                          "-0",
                                          "1",
                                          "12",
                                          " 12",
                                          "12 ",
                                          "-7",
                                          "1.5",
                                          "1e3",
                                          "3x",
                                          "1.5x",
                                          "a",
                                          "Az",
                                          "zz",
                                          "Z9",
                                          "a-z",
                                          "9-",
                                          "INF",
                                          "NAN",
                                          "1e999",
                                          "2e999",
                                          "-1e30",
                                          "\xff\x80",
                                          "9223372036854775807",
                                          "9223372036854775808",
                                          "9223372036854775809",
                                          "-9223372036854775808",
                                          "-9223372036854775809",
                                          "100000000000000000000.0",
                                          "100000000000000000001"};
    ZVAL_NULL(next_operand());
    ZVAL_FALSE(next_operand());
    ZVAL_TRUE(next_operand());
    for (size_t i = 0; i < COUNT(integers); i++) {
        ZVAL_LONG(next_operand(), integers[i]);
    }
    for (size_t i = 0; i < COUNT(reals); i++) {
        ZVAL_DOUBLE(next_operand(), reals[i]);
    }
    for (size_t i = 0; i < COUNT(strings); i++) {
        ZVAL_STRING(next_operand(), strings[i]);
    }
}

static zval *make_array(zend_ulong index, zend_long value) {
    zval *array = next_operand();
    array_init(array);
    add_index_long(array, index, value);
    return array;
}

static void make_arrays(void) {
    ZVAL_EMPTY_ARRAY(next_operand());
    make_array(0, 1);
    make_array(0, 2);
    make_array(1, 1);
    add_assoc_string(make_array(0, 1), "key", "12");

    zval *reversed = next_operand();
    zval alone;
    array_init(reversed);
    add_assoc_long(reversed, "key", 12);
    ZVAL_LONG(&alone, 1);
    ZVAL_MAKE_REF(&alone);
    add_index_zval(reversed, 0, &alone);

    zval *named = next_operand();
    array_init(named);
    add_assoc_double(named, "key", NAN);
}

static zval *make_object(zend_class_entry *ce) {
    zval *object = next_operand();
    object_init_ex(object, ce);
    return object;
}

static void make_objects(void) {
    make_object(zend_standard_class_def);
    add_property_long(make_object(zend_standard_class_def), "key", 1);
    add_property_long(make_object(zend_standard_class_def), "5", 2);
    add_property_long(make_object(pair_ce), "first", 1);
    add_property_long(make_object(pair_ce), "first", 2);
    zend_unset_property(pair_ce, Z_OBJ_P(make_object(pair_ce)), ZEND_STRL("first"));
    make_object(text_ce);
    Z_OBJ_P(make_object(text_ce))->handlers = &number_handlers;
}

/* ---- The operations ---- */

typedef zend_result (*binary_operator)(zval *result, zval *left, zval *right);

static void note_outcome(zend_result status, zval *result) {
    NOTE("status %d ", status);
    note_value(result, Z_TYPE_P(result) == IS_ARRAY);
    end_line();
    zval_ptr_dtor(result);
}

static void try_operator(const char *name, binary_operator apply) {
    zval result;
    for (size_t i = 0; i < operand_count; i++) {
        for (size_t j = 0; j < operand_count; j++) {
            NOTE("%zu %s %zu: ", i, name, j);
            note_outcome(apply(&result, &operands[i], &operands[j]), &result);
            if (!Z_ISREF(operands[i])) {
                NOTE("%zu %s= %zu: ", i, name, j);
                ZVAL_COPY(&result, &operands[i]);
                note_outcome(apply(&result, &result, i == j ? &result : &operands[j]), &result);
            }
        }
    }
    print_digest(name);
}

static void try_comparisons(const char *title) {
    for (size_t i = 0; i < operand_count; i++) {
        for (size_t j = 0; j < operand_count; j++) {
            NOTE("%zu <=> %zu: ", i, j);
            int order = zend_compare(&operands[i], &operands[j]);
            NOTE("%d %d", order, zend_is_identical(&operands[i], &operands[j]));
            end_line();
        }
    }
    print_digest(title);
}

/* Defines NAME, which does something to `value`, a copy of an operand. */
#define UNARY(name, statement)                                                                     \
    static void name(zval *value) { statement; }

static void note_string(zend_string *text) {
    if (text) {
        NOTE("'%S' interned=%d ", text, ZSTR_IS_INTERNED(text) != 0);
        zend_string_release(text);
    }
}

static void invert(zval *value) {
    zval result;
    note_outcome(bitwise_not_function(&result, value), &result);
}

static void use_as_key(zval *value) {
    zval array;
    array_init(&array);
    add_index_string(&array, 1, "replaced");
    zend_result status = array_set_zval_key(Z_ARRVAL(array), value, value);
    note_outcome(status, &array);
}

static void append_scalar(zval *value) {
    if (Z_TYPE_P(value) <= IS_STRING) {
        smart_str_append_scalar(&transcript, value, 5);
    }
}

UNARY(get_bool, NOTE("%d ", zend_is_true(value)))
UNARY(get_long, NOTE(ZEND_LONG_FMT " ", zval_get_long(value)))
UNARY(get_double, NOTE("%.*H ", -1, zval_get_double(value)))
UNARY(get_string, note_string(zval_get_string(value)))
UNARY(try_string, note_string(zval_try_get_string(value)))
UNARY(names, NOTE("%s %s ", zend_zval_type_name(value), zend_zval_value_name(value)))
UNARY(to_null, convert_to_null(value))
UNARY(to_boolean, convert_to_boolean(value))
UNARY(to_long, convert_to_long(value))
UNARY(to_double, convert_to_double(value))
UNARY(to_string, convert_to_string(value))
UNARY(to_array, convert_to_array(value))
UNARY(to_object, convert_to_object(value))
UNARY(increment, NOTE("status %d ", increment_function(value)))
UNARY(decrement, NOTE("status %d ", decrement_function(value)))

static void try_unary(const char *name, void (*apply)(zval *value)) {
    for (size_t i = 0; i < operand_count; i++) {
        zval value;
        NOTE("%s %zu: ", name, i);
        ZVAL_COPY(&value, &operands[i]);
        apply(&value);
        note_value(&value, Z_TYPE(value) != Z_TYPE(operands[i]));
        end_line();
        zval_ptr_dtor(&value);
    }
    print_digest(name);
}

#define TRY_OPERATOR(name) try_operator(#name, name)
#define TRY_UNARY(name) try_unary(#name, name)

static void try_everything(void) {
    TRY_OPERATOR(add_function);
    TRY_OPERATOR(sub_function);
    TRY_OPERATOR(mul_function);
    TRY_OPERATOR(div_function);
    TRY_OPERATOR(mod_function);
    TRY_OPERATOR(pow_function);
    TRY_OPERATOR(concat_function);
    TRY_OPERATOR(shift_left_function);
    TRY_OPERATOR(shift_right_function);
    TRY_OPERATOR(bitwise_and_function);
    TRY_OPERATOR(bitwise_or_function);
    TRY_OPERATOR(bitwise_xor_function);
    try_comparisons("compare");
    TRY_UNARY(invert);
    TRY_UNARY(use_as_key);
    TRY_UNARY(append_scalar);
    TRY_UNARY(get_bool);
    TRY_UNARY(get_long);
    TRY_UNARY(get_double);
    TRY_UNARY(get_string);
    TRY_UNARY(try_string);
    TRY_UNARY(names);
    TRY_UNARY(to_null);
    TRY_UNARY(to_boolean);
    TRY_UNARY(to_long);
    TRY_UNARY(to_double);
    TRY_UNARY(to_string);
    TRY_UNARY(to_array);
    TRY_UNARY(to_object);
    TRY_UNARY(increment);
    TRY_UNARY(decrement);
}

/* Objects that have a property table compare, and convert, by another road. */
static void try_with_property_tables(void) {
    for (size_t i = 0; i < operand_count; i++) {
        if (Z_TYPE(operands[i]) == IS_OBJECT) {
            zend_std_get_properties(Z_OBJ(operands[i]));
        }
    }
    try_comparisons("compare, with tables");
    try_unary("to_array, with tables", to_array);
}

static void run(void) {
    make_scalars();
    make_arrays();
    make_objects();
    zval *reference = next_operand();
    ZVAL_STRING(reference, "5");
    ZVAL_MAKE_REF(reference);

    /* The engines number resources differently, so this one borrows an id. */
    zend_resource *resource = zend_register_resource(NULL, resource_type);
    zend_long id = resource->handle;
    resource->handle = 12;
    ZVAL_RES(next_operand(), resource);

    try_everything();
    try_with_property_tables();

    resource->handle = id;
    for (size_t i = 0; i < operand_count; i++) {
        zval_ptr_dtor(&operands[i]);
    }
}
