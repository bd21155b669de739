/*
 * The exception classes, throwing, and chaining.
 *
 *     Exception      Error
 *                      |-- TypeError ------- ArgumentCountError
 *                      |-- ValueError
 *                      '-- ArithmeticError - DivisionByZeroError
 *
 * - EG(exception) owns one count of the pending exception.
 * - Throwing never closes a ring of `previous` links. A second call of a constructor can, so no
 *   walk along a chain assumes that it ends.
 */
#include "base/hooks.h"
#include "call/parts.h"
#include "ops/operand.h"
#include "value/guard.h"

#include <minizval/exception.h>
#include <minizval/interning.h>
#include <minizval/pointer_table.h>
#include <minizval/smart_str.h>

static MZV_THREAD_LOCAL struct {
    zend_object_handlers handlers;
    zend_class_entry *unwind_exit_ce;
    mzv_origin (*locate)(void);
} exceptions;

bool mzv_is_throwable(const zend_class_entry *ce) {
    return instanceof_function(ce, zend_ce_exception) || instanceof_function(ce, zend_ce_error);
}

zval *mzv_exception_get(zend_object *exception, mzv_exception_field field) {
    return mzv_dereferenced(OBJ_PROP_NUM(exception, field));
}

void mzv_exception_set(zend_object *exception, mzv_exception_field field, zval *value) {
    mzv_replace(mzv_exception_get(exception, field), value);
}

/* Chaining */

zend_object *mzv_exception_previous(zend_object *exception) {
    zval *previous = mzv_exception_get(exception, MZV_EXCEPTION_PREVIOUS);
    bool is_link = Z_TYPE_P(previous) == IS_OBJECT && mzv_is_throwable(Z_OBJCE_P(previous));
    return is_link ? Z_OBJ_P(previous) : NULL;
}

/* NULL for a ring, where the walker meets a second one that goes at half its pace. */
static zend_object *last_link(zend_object *link) {
    zend_object *straggler = link, *next;
    for (size_t steps = 0; (next = mzv_exception_previous(link)); steps++) {
        link = next;
        if (link == straggler) {
            return NULL;
        }
        if (steps % 2 == 1) {
            straggler = mzv_exception_previous(straggler);
        }
    }
    return link;
}

/* If each link of the pending chain has one owner, no other chain can lead into it. */
static bool is_private_chain(zend_object *link) {
    if (link != EG(exception)) {
        return false;
    }
    while (link && GC_REFCOUNT(link) == 1) {
        link = mzv_exception_previous(link);
    }
    return !link;
}

/* Two chains that share any link share the last. Counts settle the usual case, a new exception in
 * front of a long chain, without a walk along that chain. */
static bool chains_meet(zend_object *first, zend_object *last, zend_object *other) {
    return !is_private_chain(first) && last_link(other) == last;
}

void zend_exception_set_previous(zend_object *exception, zend_object *previous) {
    if (!previous) {
        return;
    }
    bool both_throwable =
        exception && mzv_is_throwable(exception->ce) && mzv_is_throwable(previous->ce);
    zend_object *last = both_throwable ? last_link(exception) : NULL;
    if (!last || chains_meet(exception, last, previous)) {
        OBJ_RELEASE(previous);
        return;
    }
    zval link;
    ZVAL_OBJ(&link, previous);
    mzv_exception_set(last, MZV_EXCEPTION_PREVIOUS, &link);
}

/* Throwing */

/* Makes `exception`, which is taken, the pending one. */
static void raise_object(zend_object *exception) {
    zend_object *pending = EG(exception);
    if (pending && zend_is_unwind_exit(pending)) {
        OBJ_RELEASE(exception);
        return;
    }
    EG(exception) = exception;
    zend_exception_set_previous(exception, pending);
}

/* `message` is taken, or NULL for the default of the class. */
static zend_object *raise_new(zend_class_entry *ce, zend_string *message, zend_long code) {
    ZEND_ASSERT(!ce || mzv_is_throwable(ce));
    zval exception, field;
    mzv_cleanup guard;
    mzv_guard(&guard, message ? message : ZSTR_EMPTY_ALLOC());
    object_init_ex(&exception, ce ? ce : zend_ce_exception);
    mzv_cleanup_pop(&guard);
    if (message) {
        ZVAL_STR(&field, message);
        mzv_exception_set(Z_OBJ(exception), MZV_EXCEPTION_MESSAGE, &field);
    }
    if (code != 0) {
        ZVAL_LONG(&field, code);
        mzv_exception_set(Z_OBJ(exception), MZV_EXCEPTION_CODE, &field);
    }
    raise_object(Z_OBJ(exception));
    return EG(exception);
}

static void raise_for_lower_layers(zend_class_entry *ce, const char *message, size_t length) {
    raise_new(ce, zend_string_init(message, length, false), 0);
}

zend_object *zend_throw_exception(zend_class_entry *ce, const char *message, zend_long code) {
    return raise_new(ce, message ? zend_string_init(message, strlen(message), false) : NULL, code);
}

zend_object *zend_throw_exception_ex(zend_class_entry *ce, zend_long code, const char *format,
                                     ...) {
    va_list arguments;
    va_start(arguments, format);
    zend_string *message = zend_vstrpprintf(0, format, arguments);
    va_end(arguments);
    return raise_new(ce, message, code);
}

void zend_throw_exception_object(zval *exception) {
    if (Z_TYPE_P(exception) == IS_OBJECT && mzv_is_throwable(Z_OBJCE_P(exception))) {
        raise_object(Z_OBJ_P(exception));
        return;
    }
    zend_throw_error(NULL, "Cannot throw objects that do not implement Throwable");
    zval_ptr_dtor(exception);
}

void zend_clear_exception(void) {
    zend_object *exception = EG(exception);
    if (exception) {
        EG(exception) = NULL; /* Its destructor may throw again. */
        OBJ_RELEASE(exception);
    }
}

void zend_throw_unwind_exit(void) { raise_object(zend_objects_new(exceptions.unwind_exit_ce)); }

bool zend_is_unwind_exit(const zend_object *exception) {
    return exception->ce == exceptions.unwind_exit_ce;
}

/* The classes */

void mzv_set_exception_locator(mzv_origin (*locate)(void)) { exceptions.locate = locate; }

static void record_origin(zend_object *exception, mzv_origin origin) {
    zval field;
    ZVAL_LONG(&field, origin.line);
    mzv_exception_set(exception, MZV_EXCEPTION_LINE, &field);
    if (origin.file) {
        ZVAL_STR(&field, origin.file);
        mzv_exception_set(exception, MZV_EXCEPTION_FILE, &field);
    }
    if (origin.trace && origin.trace != &zend_empty_array) {
        ZVAL_ARR(&field, origin.trace);
        mzv_exception_set(exception, MZV_EXCEPTION_TRACE, &field);
    }
}

static zend_object *create_exception(zend_class_entry *ce) {
    zend_object *exception = zend_objects_new(ce);
    object_properties_init(exception, ce);
    if (exceptions.locate) {
        record_origin(exception, exceptions.locate());
    }
    return exception;
}

static void declare(zend_class_entry *ce, const char *name, const char *type, zval *initial,
                    int visibility) {
    zend_declare_property(ce, name, strlen(name), initial, visibility);
    if (type) {
        zend_property_info *info = zend_hash_str_find_ptr(&ce->properties_info, name, strlen(name));
        info->mzv_type_name = zend_string_init_interned(type, strlen(type), true);
    }
}

static zend_class_entry *register_root(const char *name) {
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, name, mzv_exception_methods);
    zend_class_entry *ce = zend_register_internal_class(&description);
    ce->create_object = create_exception;
    ce->default_object_handlers = &exceptions.handlers;

    zval empty, zero, no_calls, null;
    ZVAL_EMPTY_STRING(&empty);
    ZVAL_LONG(&zero, 0);
    ZVAL_EMPTY_ARRAY(&no_calls);
    ZVAL_NULL(&null);
    declare(ce, "message", NULL, &empty, ZEND_ACC_PROTECTED);
    declare(ce, "string", "string", &empty, ZEND_ACC_PRIVATE);
    declare(ce, "code", NULL, &zero, ZEND_ACC_PROTECTED);
    declare(ce, "file", "string", &empty, ZEND_ACC_PROTECTED);
    declare(ce, "line", "int", &zero, ZEND_ACC_PROTECTED);
    declare(ce, "trace", "array", &no_calls, ZEND_ACC_PRIVATE);
    declare(ce, "previous", "?Throwable", &null, ZEND_ACC_PRIVATE);
    return ce;
}

static zend_class_entry *register_plain(const char *name, zend_class_entry *parent) {
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, name, NULL);
    return zend_register_internal_class_ex(&description, parent);
}

void mzv_exceptions_startup(void) {
    exceptions.handlers = std_object_handlers;
    exceptions.handlers.clone_obj = NULL;

    zend_ce_exception = register_root("Exception");
    zend_ce_error = register_root("Error");
    zend_ce_type_error = register_plain("TypeError", zend_ce_error);
    zend_ce_argument_count_error = register_plain("ArgumentCountError", zend_ce_type_error);
    zend_ce_value_error = register_plain("ValueError", zend_ce_error);
    zend_ce_arithmetic_error = register_plain("ArithmeticError", zend_ce_error);
    zend_ce_division_by_zero_error =
        register_plain("DivisionByZeroError", zend_ce_arithmetic_error);
    /* No script can spell this name, so none can catch it, and `UnwindExit` stays free. */
    exceptions.unwind_exit_ce = register_plain("{exit}", NULL);

    mzv_set_exception_hooks((mzv_exception_hooks){.raise = raise_for_lower_layers,
                                                  .chain = zend_exception_set_previous});
}
