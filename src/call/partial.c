/*
 * PartialFunc, and a model of how to write a type: it uses nothing but the public API.
 *
 *     $p = cufp('f', $_, 2, c: 3);       [ PartialFunc ]
 *                                          fn ----------> "f"
 *                                          positional --> [ $_, 2 ]
 *                                          named -------> { "c" => 3 }
 *     $p(1, 9);                          f(1, 2, 9, c: 3)
 *
 * - It owns one count of each of those three. Four handlers must agree on that: create, free,
 *   get_gc and clone.
 * - Nothing writes to them once it is built. So a clone shares them, and a call borrows from them.
 * - `fn` is never itself a partial.
 *
 * The parts, in order: what it owns, combining arguments, calling, building, its properties, and
 * registering it all.
 */
#include "call/parts.h"

#include <minizval/array_builders.h>
#include <minizval/bulk.h>
#include <minizval/collector.h>
#include <minizval/comparison.h>
#include <minizval/conversion.h>
#include <minizval/foreach.h>
#include <minizval/memory.h>
#include <minizval/parameters.h>
#include <minizval/partial.h>
#include <minizval/standard_handlers.h>

typedef struct {
    zval fn;                      /* The callable. */
    zval positional;              /* A list of the bound values, placeholders among them. */
    zval named;                   /* An array of those that are bound by name. */
    uint32_t placeholders;        /* How many `positional` holds. */
    zend_fcall_info_cache target; /* `fn`, resolved. It borrows from `fn`. */
    zend_object object;           /* Last, because an object's slots run on past its end. */
} partial;

/* Each thread has an engine of its own, and so classes of its own. */
MZV_THREAD_LOCAL zend_class_entry *mzv_ce_partial;
static MZV_THREAD_LOCAL zend_class_entry *placeholder_ce;
static MZV_THREAD_LOCAL zend_object_handlers partial_handlers;

/* The engine knows only the zend_object. Step back to the struct around it. */
static partial *partial_from(zend_object *object) {
    return (partial *)((char *)object - XtOffsetOf(partial, object));
}

static bool is_instance(const zval *value, const zend_class_entry *ce) {
    return Z_TYPE_P(value) == IS_OBJECT && Z_OBJCE_P(value) == ce;
}

static bool is_empty(const zval *array) { return zend_hash_num_elements(Z_ARR_P(array)) == 0; }

/* 1. What it owns */

/* Whole from the start: a collection may look at it, or an error free it, before it is filled. */
static zend_object *create_partial(zend_class_entry *ce) {
    partial *self = zend_object_alloc(sizeof *self, ce);
    ZVAL_NULL(&self->fn);
    ZVAL_EMPTY_ARRAY(&self->positional);
    ZVAL_EMPTY_ARRAY(&self->named);
    zend_object_std_init(&self->object, ce);
    object_properties_init(&self->object, ce);
    return &self->object;
}

static void free_partial(zend_object *object) {
    partial *self = partial_from(object);
    zend_object_std_dtor(object);
    zval_ptr_dtor(&self->fn);
    zval_ptr_dtor(&self->positional);
    zval_ptr_dtor(&self->named);
}

/* Exactly what free_partial() releases. Omit one and cycles leak; add one and live values die. */
static HashTable *list_children(zend_object *object, zval **table, int *count) {
    partial *self = partial_from(object);
    zend_get_gc_buffer *children = zend_get_gc_buffer_create();
    zend_get_gc_buffer_add_zval(children, &self->fn);
    zend_get_gc_buffer_add_zval(children, &self->positional);
    zend_get_gc_buffer_add_zval(children, &self->named);
    zend_get_gc_buffer_use(children, table, count);
    return object->properties;
}

static zend_object *clone_partial(zend_object *object) {
    const partial *original = partial_from(object);
    partial *copy = partial_from(create_partial(object->ce));
    ZVAL_COPY(&copy->fn, &original->fn);
    ZVAL_COPY(&copy->positional, &original->positional);
    ZVAL_COPY(&copy->named, &original->named);
    copy->placeholders = original->placeholders;
    copy->target = original->target;
    return &copy->object;
}

/* 2. Combining bound arguments with new ones, for a call or for another partial */

/* Reads the two lists as one: new arguments stand in for placeholders, and the rest come last. */
typedef struct {
    const HashTable *bound;
    uint32_t bound_used;
    zval *given;
    uint32_t given_left;
} weave;

/* Returns the next argument, borrowed, or NULL at the end. */
static inline zval *next_argument(weave *lists) {
    if (lists->bound_used < zend_hash_num_elements(lists->bound)) {
        zval *bound = &lists->bound->arPacked[lists->bound_used++];
        if (lists->given_left == 0 || !is_instance(bound, placeholder_ce)) {
            return bound;
        }
    }
    if (lists->given_left == 0) {
        return NULL;
    }
    lists->given_left--;
    return lists->given++;
}

/* Unlike zval_add_ref(), this keeps a reference even if it has only one other owner. */
static void share(zval *element) { Z_TRY_ADDREF_P(element); }

/* Stores in `result` an owned array with the elements of both. Where keys clash, `second` wins. */
static void overlay(zval *result, const HashTable *first, const HashTable *second) {
    array_init(result);
    zend_hash_copy(Z_ARR_P(result), first, share);
    zend_hash_copy(Z_ARR_P(result), second, share);
}

/* 3. Calling */

enum { SHORT_LIST = 16 }; /* A call with no more arguments than this allocates nothing. */

static void call_target(const partial *self, zval *result, uint32_t count, zval *arguments,
                        HashTable *named) {
    if (is_empty(&self->named)) {
        zend_call_known_fcc(&self->target, result, count, arguments, named);
    } else if (!named) {
        zend_call_known_fcc(&self->target, result, count, arguments, Z_ARR(self->named));
    } else {
        zval both;
        overlay(&both, Z_ARR(self->named), named);
        zend_call_known_fcc(&self->target, result, count, arguments, Z_ARR(both));
        zval_ptr_dtor(&both);
    }
}

static bool can_call(const partial *self, uint32_t count) {
    if (!self->target.function_handler) {
        zend_throw_error(NULL, "This PartialFunc was not made by cufp(), and has nothing to call");
    } else if (count < self->placeholders) {
        zend_argument_count_error(
            "PartialFunc::__invoke() expects at least %u argument%s, %u given", self->placeholders,
            self->placeholders == 1 ? "" : "s", count);
    }
    return !EG(exception);
}

static PHP_METHOD(PartialFunc, __invoke) {
    zval *given;
    uint32_t given_count;
    HashTable *named;
    ZEND_PARSE_PARAMETERS_START(0, -1)
        Z_PARAM_VARIADIC_WITH_NAMED(given, given_count, named)
    ZEND_PARSE_PARAMETERS_END();

    const partial *self = partial_from(Z_OBJ_P(ZEND_THIS));
    if (!can_call(self, given_count)) {
        RETURN_THROWS();
    }

    /* The list only borrows, so it needs no counts: the partial and this frame outlive the call. */
    weave lists = {.bound = Z_ARR(self->positional), .given = given, .given_left = given_count};
    uint32_t count = zend_hash_num_elements(lists.bound) + given_count - self->placeholders;
    zval on_stack[SHORT_LIST];
    zval *arguments = count <= SHORT_LIST ? on_stack : safe_emalloc(count, sizeof(zval), 0);
    for (uint32_t i = 0; i < count; i++) {
        ZVAL_COPY_VALUE(&arguments[i], next_argument(&lists));
    }

    call_target(self, return_value, count, arguments, named);
    if (arguments != on_stack) {
        efree(arguments);
    }
    if (Z_ISREF_P(return_value)) {
        zend_unwrap_reference(return_value); /* __invoke returns by value, whatever `fn` does. */
    }
}

/* 4. Building */

/* `target` borrows from `fn`, so `fn` must not change under it. [&$object, 'method'] could, and so
 * a pair is rebuilt from its values. */
static void bind_callable(partial *self, const zval *callable,
                          const zend_fcall_info_cache *target) {
    ZVAL_DEREF(callable);
    self->target = *target;
    if (Z_TYPE_P(callable) != IS_ARRAY) {
        ZVAL_COPY(&self->fn, callable);
        return;
    }
    array_init(&self->fn);
    for (zend_ulong half = 0; half < 2; half++) {
        zval *member = zend_hash_index_lookup(Z_ARR(self->fn), half);
        ZVAL_COPY_DEREF(member, zend_hash_index_find(Z_ARR_P(callable), half));
    }
}

/* The arguments are the caller's, so each one that is stored takes a count of its own. */
static void bind_positional(partial *self, zval *given, uint32_t count) {
    zval earlier = self->positional; /* Another partial may share it, so it is only read. */
    weave lists = {.bound = Z_ARR(earlier), .given = given, .given_left = count};
    array_init_size(&self->positional, zend_hash_num_elements(lists.bound) + count);
    self->placeholders = 0;
    for (zval *argument; (argument = next_argument(&lists));) {
        share(zend_hash_next_index_insert(Z_ARR(self->positional), argument));
        self->placeholders += is_instance(argument, placeholder_ce);
    }
    zval_ptr_dtor_nogc(&earlier);
}

static void bind_named(partial *self, const HashTable *given) {
    zval earlier = self->named;
    overlay(&self->named, Z_ARR(earlier), given);
    zval_ptr_dtor_nogc(&earlier);
}

static bool check_names(HashTable *named) {
    zend_string *name;
    zval *value;
    ZEND_HASH_FOREACH_STR_KEY_VAL(named, name, value) {
        if (!name) {
            zend_value_error("cufp(): A named argument must have a string key");
            return false;
        }
        if (is_instance(value, placeholder_ce)) {
            zend_value_error("cufp(): Named argument $%S cannot be a placeholder", name);
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

static bool resolve(zval *callable, zend_fcall_info_cache *target) {
    char *reason;
    if (!zend_is_callable_ex(callable, NULL, 0, NULL, target, &reason)) {
        zend_type_error("cufp(): Argument #1 ($fn) must be a valid callback, %s", reason);
        efree(reason);
        return false;
    }
    return true;
}

/* The partial that `target` would call, however that was spelled; or NULL. */
static zend_object *partial_behind(const zend_fcall_info_cache *target) {
    bool is_partial = target->function_handler->common.handler == ZEND_MN(PartialFunc___invoke);
    return is_partial ? target->object : NULL;
}

zend_result mzv_cufp(zval *result, zval *callable, uint32_t count, zval *arguments,
                     HashTable *named) {
    zend_fcall_info_cache target;
    if (!resolve(callable, &target) || (named && !check_names(named))) {
        ZVAL_UNDEF(result);
        return FAILURE;
    }

    /* A partial of a partial starts as a clone of it, so that a call never goes through both. */
    zend_object *inner = partial_behind(&target);
    partial *self = partial_from(inner ? clone_partial(inner) : create_partial(mzv_ce_partial));
    if (!inner) {
        bind_callable(self, callable, &target);
    }
    bind_positional(self, arguments, count);
    if (named) {
        bind_named(self, named);
    }

    ZVAL_OBJ(result, &self->object); /* Our one count moves to the caller. */
    return SUCCESS;
}

void mzv_cufp_placeholder(zval *result) { object_init_ex(result, placeholder_ce); }

static PHP_FUNCTION(cufp) {
    zval *callable, *arguments;
    uint32_t count;
    HashTable *named;
    ZEND_PARSE_PARAMETERS_START(1, -1)
        Z_PARAM_ZVAL(callable)
        Z_PARAM_VARIADIC_WITH_NAMED(arguments, count, named)
    ZEND_PARSE_PARAMETERS_END();
    mzv_cufp(return_value, callable, count, arguments, named);
}

static PHP_FUNCTION(cufp_placeholder) {
    ZEND_PARSE_PARAMETERS_NONE();
    mzv_cufp_placeholder(return_value);
}

static PHP_METHOD(PartialFunc, __construct) {
    zend_throw_error(NULL,
                     "Direct instantiation of PartialFunc is not allowed, use cufp() instead");
}

/* 5. Looking, but not touching */

/* Stores in `result` an owned array of all that is bound: what `$partial->params` reads. */
static void list_params(zval *result, const partial *self) {
    if (is_empty(&self->named)) {
        ZVAL_COPY(result, &self->positional);
    } else {
        overlay(result, Z_ARR(self->positional), Z_ARR(self->named));
    }
}

/* What it keeps is lent as it is. What has to be built goes in `scratch`, for the caller to own. */
static zval *read_property(zend_object *object, zend_string *name, int type, void **cache_slot,
                           zval *scratch) {
    partial *self = partial_from(object);
    if (zend_string_equals_literal(name, "fn")) {
        return &self->fn;
    }
    if (!zend_string_equals_literal(name, "params")) {
        return zend_std_read_property(object, name, type, cache_slot, scratch);
    }
    if (is_empty(&self->named)) {
        return &self->positional;
    }
    list_params(scratch, self);
    return scratch;
}

static int has_property(zend_object *object, zend_string *name, int check, void **cache_slot) {
    (void)cache_slot;
    const partial *self = partial_from(object);
    if (zend_string_equals_literal(name, "params")) {
        return check != ZEND_PROPERTY_NOT_EMPTY || !is_empty(&self->positional) ||
               !is_empty(&self->named);
    }
    return zend_string_equals_literal(name, "fn") && Z_TYPE(self->fn) != IS_NULL;
}

static void refuse_change(zend_object *object, zend_string *name, void **cache_slot) {
    (void)cache_slot;
    zend_throw_error(NULL, "Cannot modify readonly property %S::$%S", object->ce->name, name);
}

static zval *refuse_write(zend_object *object, zend_string *name, zval *value, void **cache_slot) {
    refuse_change(object, name, cache_slot);
    return value;
}

static zval *refuse_pointer(zend_object *object, zend_string *name, int type, void **cache_slot) {
    (void)type;
    refuse_change(object, name, cache_slot);
    return NULL;
}

static HashTable *describe_partial(zend_object *object, int *is_temporary) {
    const partial *self = partial_from(object);
    zval shown, part;
    array_init(&shown);
    ZVAL_COPY(&part, &self->fn);
    add_assoc_zval(&shown, "fn", &part);
    list_params(&part, self);
    add_assoc_zval(&shown, "params", &part);
    *is_temporary = true;
    return Z_ARR(shown);
}

/* The standard handler would see no properties, and call all partials equal. */
static int compare_partials(zval *left, zval *right) {
    if (!is_instance(left, mzv_ce_partial) || !is_instance(right, mzv_ce_partial)) {
        return zend_std_compare_objects(left, right);
    }
    partial *a = partial_from(Z_OBJ_P(left)), *b = partial_from(Z_OBJ_P(right));
    bool equal = zend_compare(&a->fn, &b->fn) == 0 &&
                 zend_compare(&a->positional, &b->positional) == 0 &&
                 zend_compare(&a->named, &b->named) == 0;
    return equal ? 0 : ZEND_UNCOMPARABLE;
}

/* 6. Telling the engine */

ZEND_BEGIN_ARG_INFO_EX(cufp_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, fn)
    ZEND_ARG_VARIADIC_INFO(0, args)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(invoke_arginfo, 0, 0, 0)
    ZEND_ARG_VARIADIC_INFO(0, args)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(no_parameters, 0, 0, 0)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry functions[] = {
    ZEND_FENTRY(cufp, ZEND_FN(cufp), cufp_arginfo, MZV_ACC_KEEPS_REFERENCES)
    PHP_FE(cufp_placeholder, no_parameters)
    PHP_FE_END
};

static const zend_function_entry methods[] = {
    PHP_ME(PartialFunc, __construct, no_parameters, ZEND_ACC_PUBLIC)
    PHP_ME(PartialFunc, __invoke, invoke_arginfo, ZEND_ACC_PUBLIC | MZV_ACC_KEEPS_REFERENCES)
    PHP_FE_END
};
// clang-format on

static zend_class_entry *register_final_class(const char *name, const zend_function_entry *list) {
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, name, list);
    zend_class_entry *ce = zend_register_internal_class(&description);
    ce->ce_flags |= ZEND_ACC_FINAL | ZEND_ACC_NO_DYNAMIC_PROPERTIES;
    return ce;
}

void mzv_partials_startup(void) {
    partial_handlers = std_object_handlers;
    partial_handlers.offset = XtOffsetOf(partial, object);
    partial_handlers.free_obj = free_partial;
    partial_handlers.get_gc = list_children;
    partial_handlers.clone_obj = clone_partial;
    partial_handlers.read_property = read_property;
    partial_handlers.has_property = has_property;
    partial_handlers.write_property = refuse_write;
    partial_handlers.get_property_ptr_ptr = refuse_pointer;
    partial_handlers.unset_property = refuse_change;
    partial_handlers.get_debug_info = describe_partial;
    partial_handlers.compare = compare_partials;

    mzv_ce_partial = register_final_class("PartialFunc", methods);
    mzv_ce_partial->create_object = create_partial;
    mzv_ce_partial->default_object_handlers = &partial_handlers;
    placeholder_ce = register_final_class("PartialPlaceholder", NULL);
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
}
