/*
 * Matching arguments to parameters. For `function f($a, &$b, $c = 3, $d = 4, ...$rest)`:
 *
 *     f(1, $x, d: 9, e: 10)      [ 1 | &$x | gap | 9 ]    extra_named_params { "e" => 10 }
 *                                             '--> 3, the default
 *
 * The frame owns every argument below its count at all times, so a call that fails halfway is
 * released like any other.
 */
#include "call/parts.h"

#include <minizval/bailout.h>
#include <minizval/coercion.h>
#include <minizval/foreach.h>
#include <minizval/numeric_string.h>
#include <minizval/smart_str.h>

uint32_t mzv_parameter_number(const zend_function *function, const zend_string *name) {
    for (uint32_t i = 0; i < function->common.num_args; i++) {
        const char *declared = function->common.arg_info[i].name;
        if (zend_string_equals_cstr(name, declared, strlen(declared))) {
            return i + 1;
        }
    }
    return 0;
}

zend_string *mzv_parameter_label(const zend_function *function, uint32_t number) {
    if (number == 0 || number > function->common.num_args) {
        return ZSTR_EMPTY_ALLOC();
    }
    return zend_strpprintf(0, " ($%s)", function->common.arg_info[number - 1].name);
}

/* By value or by reference */

static void warn_of_value(const zend_function *function, uint32_t number) {
    zend_string *name = get_function_or_method_name(function);
    zend_string *label = mzv_parameter_label(function, number);
    zend_error(E_WARNING, "%s(): Argument #%u%S must be passed by reference, value given",
               ZSTR_VAL(name), number, label);
    zend_string_release(label);
    zend_string_release(name);
}

/* Gives `argument`, which the frame owns, the form that its parameter wants. */
static bool fit(const zend_function *function, uint32_t number, zval *argument) {
    uint8_t mode = mzv_send_mode(function, number);
    if (Z_ISREF_P(argument)) {
        if (mode == ZEND_SEND_BY_VAL && !(function->common.fn_flags & MZV_ACC_KEEPS_REFERENCES)) {
            zval box = *argument;
            ZVAL_COPY_DEREF(argument, &box);
            zval_ptr_dtor_nogc(&box);
        }
    } else if (mode == ZEND_SEND_BY_REF && !Z_ISUNDEF_P(argument)) {
        warn_of_value(function, number);
        ZVAL_MAKE_REF(argument);
    }
    return !EG(exception);
}

/* By name */

/* Each of these returns an empty slot that the frame counts; or NULL, after throwing. */

static zval *slot_at(zend_execute_data *frame, uint32_t number) {
    while (ZEND_CALL_NUM_ARGS(frame) < number) {
        ZVAL_UNDEF(frame->mzv_arguments + ZEND_CALL_NUM_ARGS(frame)++);
    }
    return ZEND_CALL_ARG(frame, number);
}

static zval *declared_slot(zend_execute_data *frame, uint32_t number, const zend_string *name) {
    zval *slot = slot_at(frame, number);
    if (!Z_ISUNDEF_P(slot)) {
        zend_throw_error(NULL, "Named parameter $%s overwrites previous argument", ZSTR_VAL(name));
        return NULL;
    }
    return slot;
}

static zval *extra_slot(zend_execute_data *frame, zend_string *name) {
    if (!(frame->func->common.fn_flags & ZEND_ACC_VARIADIC)) {
        zend_throw_error(NULL, "Unknown named parameter $%s", ZSTR_VAL(name));
        return NULL;
    }
    if (!frame->extra_named_params) {
        frame->extra_named_params = zend_new_array(0);
    }
    return zend_hash_lookup(frame->extra_named_params, name);
}

static bool store(const zend_execute_data *frame, uint32_t number, zval *slot, const zval *value) {
    if (!slot) {
        return false;
    }
    ZVAL_COPY(slot, value);
    return fit(frame->func, number, slot);
}

static bool bind_by_name(zend_execute_data *frame, zend_string *name, const zval *value) {
    uint32_t number = mzv_parameter_number(frame->func, name);
    if (number == 0) {
        return store(frame, frame->func->common.num_args + 1, extra_slot(frame, name), value);
    }
    return store(frame, number, declared_slot(frame, number, name), value);
}

static bool bind_table(zend_execute_data *frame, HashTable *named) {
    bool after_a_name = false;
    zend_string *name;
    zval *value;
    ZEND_HASH_FOREACH_STR_KEY_VAL_IND(named, name, value) {
        if (!name && after_a_name) {
            zend_throw_error(NULL, "Cannot use positional argument after named argument");
            return false;
        }
        after_a_name = name != NULL;
        uint32_t next = ZEND_CALL_NUM_ARGS(frame) + 1;
        if (!(name ? bind_by_name(frame, name, value)
                   : store(frame, next, slot_at(frame, next), value))) {
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

/* Defaults */

static bool read_default(const char *source, zval *value) {
    size_t length = strlen(source);
    zend_long integer;
    double real;
    uint8_t number_type = is_numeric_string(source, length, &integer, &real, false);
    bool is_quoted = length >= 2 && strchr("\"'", source[0]) && source[length - 1] == source[0];
    if (number_type == IS_LONG) {
        ZVAL_LONG(value, integer);
    } else if (number_type == IS_DOUBLE) {
        ZVAL_DOUBLE(value, real);
    } else if (is_quoted && !strchr(source, '\\')) {
        ZVAL_STR(value,
                 length > 2 ? zend_string_init(source + 1, length - 2, false) : ZSTR_EMPTY_ALLOC());
    } else if (strcmp(source, "null") == 0) {
        ZVAL_NULL(value);
    } else if (strcmp(source, "true") == 0 || strcmp(source, "false") == 0) {
        ZVAL_BOOL(value, source[0] == 't');
    } else if (strcmp(source, "[]") == 0) {
        ZVAL_EMPTY_ARRAY(value);
    }
    return !Z_ISUNDEF_P(value);
}

/* The callee is made current meanwhile, so that the message and the trace name it. */
static zend_result refuse_gap(zend_execute_data *frame, uint32_t number, const char *complaint) {
    frame->prev_execute_data = EG(current_execute_data);
    EG(current_execute_data) = frame;
    zend_argument_error(zend_ce_argument_count_error, number, "%s", complaint);
    EG(current_execute_data) = frame->prev_execute_data;
    return FAILURE;
}

zend_result zend_handle_undef_args(zend_execute_data *frame) {
    const zend_internal_function *function = &frame->func->common;
    for (uint32_t number = 1; number <= ZEND_CALL_NUM_ARGS(frame); number++) {
        zval *argument = ZEND_CALL_ARG(frame, number);
        if (!Z_ISUNDEF_P(argument)) {
            continue;
        }
        if (number <= function->required_num_args) {
            return refuse_gap(frame, number, "not passed");
        }
        const char *source =
            number <= function->num_args ? function->arg_info[number - 1].default_value : NULL;
        if (!source || !read_default(source, argument)) {
            return refuse_gap(frame, number,
                              "must be passed explicitly, because the default value is not known");
        }
        if (mzv_send_mode(frame->func, number) == ZEND_SEND_BY_REF) {
            ZVAL_MAKE_REF(argument);
        }
    }
    return SUCCESS;
}

static bool bind_all(zend_execute_data *frame, HashTable *named) {
    for (uint32_t number = 1; number <= ZEND_CALL_NUM_ARGS(frame); number++) {
        if (!fit(frame->func, number, ZEND_CALL_ARG(frame, number))) {
            return false;
        }
    }
    return (!named || bind_table(frame, named)) &&
           (frame->func->type == ZEND_USER_FUNCTION || zend_handle_undef_args(frame) == SUCCESS);
}

static void give_back(void *table) { zend_array_release(table); }

bool mzv_bind_arguments(zend_execute_data *frame, HashTable *named) {
    if (!named || (GC_FLAGS(named) & IS_ARRAY_IMMUTABLE)) {
        return bind_all(frame, named);
    }
    /* A warning runs the program's handler, which could free the table or write to it. */
    mzv_cleanup cleanup;
    GC_ADDREF(named);
    mzv_cleanup_push(&cleanup, give_back, named);
    bool bound = bind_all(frame, named);
    mzv_cleanup_pop(&cleanup);
    give_back(named);
    return bound;
}
