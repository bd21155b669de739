/*
 * The Closure class.
 *
 * - The function lies inside the object, so the pointer in a frame leads back to its closure.
 * - A closure owns one count each of its `$this`, its variables, its function's name and its file.
 * - One that was made by object_init_ex() has no function, and cannot be called.
 */
#include "call/parts.h"

#include <minizval/array_builders.h>
#include <minizval/closure.h>
#include <minizval/comparison.h>
#include <minizval/parameters.h>
#include <minizval/smart_str.h>

typedef struct {
    zend_function function;
    zend_class_entry *called_scope;
    zval this_object;     /* An object, or IS_UNDEF. */
    HashTable *variables; /* Or NULL. */
    zend_string *file;    /* Or NULL. */
    uint32_t line;
    zend_object object;
} closure;

MZV_THREAD_LOCAL zend_class_entry *zend_ce_closure;
static MZV_THREAD_LOCAL zend_object_handlers closure_handlers;

static closure *closure_from(const zend_object *object) {
    return (closure *)((const char *)MZV_LIVE(object) - XtOffsetOf(closure, object));
}

static bool is_fake(const closure *self) {
    return self->function.common.fn_flags & ZEND_ACC_FAKE_CLOSURE;
}

static zend_object *this_of(const closure *self) {
    return Z_ISUNDEF(self->this_object) ? NULL : Z_OBJ(self->this_object);
}

/* Making one */

static zend_object *create_closure(zend_class_entry *ce) {
    closure *self = zend_object_alloc(sizeof *self, ce);
    zend_object_std_init(&self->object, ce);
    object_properties_init(&self->object, ce);
    return &self->object;
}

static void adopt_function(closure *self, const zend_function *function) {
    zend_string *name = function->common.function_name;
    self->function = *function;
    self->function.common.function_name = name ? zend_string_copy(name) : ZSTR_EMPTY_ALLOC();
    self->function.common.fn_flags |= ZEND_ACC_CLOSURE;
}

void zend_create_closure(zval *result, zend_function *function, zend_class_entry *scope,
                         zend_class_entry *called_scope, zval *this_object) {
    bool has_this = this_object && Z_TYPE_P(this_object) == IS_OBJECT;
    if (function->type == ZEND_INTERNAL_FUNCTION && !function->common.scope) {
        scope = NULL; /* A C function that is no method stays outside every class. */
    } else if (has_this && !scope) {
        scope = zend_ce_closure;
    }

    closure *self = closure_from(create_closure(zend_ce_closure));
    adopt_function(self, function);
    self->function.common.scope = scope;
    self->called_scope = called_scope;
    if (has_this && scope && !(function->common.fn_flags & ZEND_ACC_STATIC)) {
        ZVAL_COPY(&self->this_object, this_object);
    }
    ZVAL_OBJ(result, &self->object);
}

void zend_create_fake_closure(zval *result, zend_function *function, zend_class_entry *scope,
                              zend_class_entry *called_scope, zval *this_object) {
    zend_create_closure(result, function, scope, called_scope, this_object);
    closure_from(Z_OBJ_P(result))->function.common.fn_flags |= ZEND_ACC_FAKE_CLOSURE;
}

zend_object *mzv_closure_of(const zend_function *function) {
    ZEND_ASSERT(function->common.fn_flags & ZEND_ACC_CLOSURE);
    return &((closure *)function)->object;
}

void mzv_closure_capture(zend_object *object, HashTable *variables) {
    ZEND_ASSERT(!closure_from(object)->variables);
    closure_from(object)->variables = variables;
}

HashTable *mzv_closure_variables(const zend_object *object) {
    return closure_from(object)->variables;
}

void mzv_closure_set_source(zend_object *object, zend_string *file, uint32_t line) {
    closure *self = closure_from(object);
    zend_string *old = self->file;
    self->file = zend_string_copy(file);
    self->line = line;
    if (old) {
        zend_string_release(old);
    }
}

/* What it owns */

static void free_closure(zend_object *object) {
    closure *self = closure_from(object);
    zend_object_std_dtor(object);
    if (self->function.common.function_name) {
        zend_string_release(self->function.common.function_name);
    }
    if (self->file) {
        zend_string_release(self->file);
    }
    if (self->variables) {
        zval variables;
        ZVAL_ARR(&variables, self->variables);
        zval_ptr_dtor(&variables);
    }
    zval_ptr_dtor(&self->this_object);
}

static HashTable *list_children(zend_object *object, zval **table, int *count) {
    closure *self = closure_from(object);
    *table = &self->this_object;
    *count = 1;
    return self->variables;
}

static zend_object *clone_closure(zend_object *object) {
    const closure *original = closure_from(object);
    closure *copy = closure_from(create_closure(object->ce));
    adopt_function(copy, &original->function);
    copy->called_scope = original->called_scope;
    ZVAL_COPY(&copy->this_object, &original->this_object);
    if (original->file) {
        mzv_closure_set_source(&copy->object, original->file, original->line);
    }
    if (original->variables && is_fake(original)) {
        GC_ADDREF(original->variables);
        copy->variables = original->variables;
    } else if (original->variables) {
        copy->variables = zend_array_dup(original->variables);
    }
    return &copy->object;
}

/* Calling and comparing */

static zend_result get_function(zend_object *object, zend_class_entry **called_scope,
                                zend_function **function, zend_object **this_object,
                                bool check_only) {
    (void)check_only;
    closure *self = closure_from(object);
    if (!self->function.common.handler) {
        return FAILURE;
    }
    *called_scope = self->called_scope;
    *function = &self->function;
    *this_object = this_of(self);
    return SUCCESS;
}

static bool is_closure(const zval *value) {
    return Z_TYPE_P(value) == IS_OBJECT && Z_OBJCE_P(value) == zend_ce_closure;
}

static int compare_closures(zval *left, zval *right) {
    if (!is_closure(left) || !is_closure(right)) {
        return zend_std_compare_objects(left, right);
    }
    const closure *a = closure_from(Z_OBJ_P(left)), *b = closure_from(Z_OBJ_P(right));
    bool same_call =
        is_fake(a) && is_fake(b) && this_of(a) == this_of(b) &&
        a->called_scope == b->called_scope &&
        a->function.common.scope == b->function.common.scope &&
        zend_string_equals(a->function.common.function_name, b->function.common.function_name);
    return same_call ? 0 : ZEND_UNCOMPARABLE;
}

/* Dumping */

static void show_identity(zval *shown, const closure *self) {
    if (is_fake(self)) {
        add_assoc_str(shown, "function", get_function_or_method_name(&self->function));
    } else if (self->function.common.function_name) {
        add_assoc_str(shown, "name", zend_string_copy(self->function.common.function_name));
    }
    if (self->file && !is_fake(self)) {
        add_assoc_str(shown, "file", zend_string_copy(self->file));
        add_assoc_long(shown, "line", self->line);
    }
}

static void show_parameters(zval *shown, const zend_internal_function *function) {
    uint32_t count = function->num_args + ((function->fn_flags & ZEND_ACC_VARIADIC) != 0);
    if (count == 0 || !function->arg_info) {
        return;
    }
    zval parameters;
    array_init(&parameters);
    for (uint32_t i = 0; i < count; i++) {
        const zend_internal_arg_info *parameter = &function->arg_info[i];
        zend_string *name =
            zend_strpprintf(0, "%s$%s", ZEND_ARG_SEND_MODE(parameter) ? "&" : "", parameter->name);
        add_assoc_string(&parameters, ZSTR_VAL(name),
                         i < function->required_num_args ? "<required>" : "<optional>");
        zend_string_release(name);
    }
    add_assoc_zval(shown, "parameter", &parameters);
}

static HashTable *describe_closure(zend_object *object, int *is_temporary) {
    const closure *self = closure_from(object);
    zval shown, part;
    array_init(&shown);
    show_identity(&shown, self);
    if (self->variables && zend_hash_num_elements(self->variables) > 0) {
        ZVAL_ARR(&part, zend_array_dup(self->variables));
        add_assoc_zval(&shown, "static", &part);
    }
    if (this_of(self)) {
        ZVAL_COPY(&part, &self->this_object);
        add_assoc_zval(&shown, "this", &part);
    }
    show_parameters(&shown, &self->function.common);
    *is_temporary = true;
    return Z_ARR(shown);
}

/* The class */

static PHP_METHOD(Closure, __construct) {
    zend_throw_error(NULL, "Instantiation of class Closure is not allowed");
}

static PHP_METHOD(Closure, __invoke) {
    call_user_function_named(NULL, NULL, ZEND_THIS, return_value, ZEND_NUM_ARGS(),
                             EX(mzv_arguments), EX(extra_named_params));
}

ZEND_BEGIN_ARG_INFO_EX(any_arguments, 0, 0, 0)
    ZEND_ARG_VARIADIC_INFO(0, args)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry methods[] = {
    PHP_ME(Closure, __construct, any_arguments, ZEND_ACC_PUBLIC)
    PHP_ME(Closure, __invoke, any_arguments, ZEND_ACC_PUBLIC | MZV_ACC_KEEPS_REFERENCES)
    PHP_FE_END
};
// clang-format on

void mzv_closures_startup(void) {
    closure_handlers = std_object_handlers;
    closure_handlers.offset = XtOffsetOf(closure, object);
    closure_handlers.free_obj = free_closure;
    closure_handlers.get_gc = list_children;
    closure_handlers.clone_obj = clone_closure;
    closure_handlers.get_closure = get_function;
    closure_handlers.compare = compare_closures;
    closure_handlers.get_debug_info = describe_closure;

    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "Closure", methods);
    zend_ce_closure = zend_register_internal_class(&description);
    zend_ce_closure->ce_flags |= ZEND_ACC_FINAL | ZEND_ACC_NO_DYNAMIC_PROPERTIES;
    zend_ce_closure->create_object = create_closure;
    zend_ce_closure->default_object_handlers = &closure_handlers;
}
