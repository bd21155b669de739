/*
 * From a callable value to a function and its `$this`.
 *
 *     $object ------------------------------> its get_closure handler
 *     "strlen" -----------------------------> the function table
 *     "Stack::create" ------.
 *     ["Stack", "create"] --+--> a class --.
 *     [$stack, "push"] --------------------+--> a method that the caller may see
 *
 * Each step fills in part of the cache, or gives a reason and returns false.
 */
#include <minizval/callable.h>
#include <minizval/closure.h>
#include <minizval/conversion.h>
#include <minizval/format.h>
#include <minizval/interning.h>
#include <minizval/pointer_table.h>

typedef struct {
    const char *bytes;
    size_t length;
} span;

typedef struct {
    zend_fcall_info_cache found;
    char **error;

    /* The PHP code that is asking. C functions between it and here do not count. */
    zend_class_entry *scope;
    zend_class_entry *called_scope;
    zend_object *this_object;

    bool class_was_named;      /* Then the caller's own private methods do not stand in. */
    const char *relative_name; /* "self", "parent" or "static", if one was used. */
} search;

static span span_of(const zend_string *string) {
    return (span){ZSTR_VAL(string), ZSTR_LEN(string)};
}

static void explain(const search *s, const char *format, ...) {
    if (s->error) {
        va_list arguments;
        va_start(arguments, format);
        vspprintf(s->error, 0, format, arguments);
        va_end(arguments);
    }
}

#define REFUSE(s, ...) (explain(s, __VA_ARGS__), false)

/* It may walk the whole stack, so it is left until a class is involved. */
static void note_caller(search *s) {
    const zend_execute_data *frame = EG(current_execute_data);
    while (frame && !(frame->func && frame->func->type == ZEND_USER_FUNCTION)) {
        frame = frame->prev_execute_data;
    }
    if (frame) {
        s->scope = frame->func->common.scope;
        s->this_object = Z_TYPE(frame->This) == IS_OBJECT ? Z_OBJ(frame->This) : NULL;
        s->called_scope = s->this_object ? s->this_object->ce : frame->mzv_called_scope;
    }
}

/* Classes */

/* `ce` is what the word means, or NULL. The caller's `static` and `$this` carry over. */
static bool use_relative_class(search *s, const char *word, zend_class_entry *ce) {
    if (!ce) {
        return REFUSE(s, "cannot access \"%s\" when no class scope is active", word);
    }
    bool keeps_static = s->called_scope && instanceof_function(s->called_scope, ce);
    s->relative_name = word;
    s->found.calling_scope = ce;
    s->found.called_scope = keeps_static ? s->called_scope : ce;
    if (!s->found.object && keeps_static) {
        s->found.object = s->this_object;
    }
    return true;
}

/* Inside a method, naming an ancestor calls it on the same `$this`. */
static bool use_named_class(search *s, zend_string *name) {
    zend_class_entry *ce = zend_lookup_class(name);
    if (!ce) {
        return REFUSE(s, "class \"%s\" not found", ZSTR_VAL(name));
    }
    if (!s->found.object && s->this_object && s->scope && instanceof_function(s->scope, ce)) {
        s->found.object = s->this_object;
    }
    s->found.calling_scope = s->found.called_scope = ce;
    return true;
}

/* `self` is the class that "self" and "parent" start from. */
static bool find_class(search *s, zend_string *name, zend_class_entry *self) {
    if (zend_string_equals_literal_ci(name, "self")) {
        return use_relative_class(s, "self", self);
    }
    s->class_was_named = true;
    if (zend_string_equals_literal_ci(name, "static")) {
        return use_relative_class(s, "static", s->called_scope);
    }
    if (!zend_string_equals_literal_ci(name, "parent")) {
        return use_named_class(s, name);
    }
    if (self && !self->parent) {
        return REFUSE(s, "cannot access \"parent\" when current class scope has no parent");
    }
    return use_relative_class(s, "parent", self ? self->parent : NULL);
}

/* Methods */

static zend_function *method_of(const zend_class_entry *ce, span name) {
    return zend_hash_str_find_ptr_lc(&ce->function_table, name.bytes, name.length);
}

/* A class reaches its own private method even on an object whose class has another of that name. */
static zend_function *look_up_method(const search *s, span name) {
    zend_class_entry *ce = s->found.calling_scope;
    if (!s->class_was_named && s->scope && s->scope != ce && instanceof_function(ce, s->scope)) {
        zend_function *own = method_of(s->scope, name);
        if (own && (own->common.fn_flags & ZEND_ACC_PRIVATE) && own->common.scope == s->scope) {
            return own;
        }
    }
    return method_of(ce, name);
}

static bool is_visible(const zend_function *method, const zend_class_entry *scope) {
    if (method->common.fn_flags & ZEND_ACC_PROTECTED) {
        const zend_function *root = method->common.prototype ? method->common.prototype : method;
        return zend_check_protected(root->common.scope, scope);
    }
    return !(method->common.fn_flags & ZEND_ACC_PRIVATE) || method->common.scope == scope;
}

static bool find_method(search *s, span name) {
    const char *class_name = ZSTR_VAL(s->found.calling_scope->name);
    zend_function *method = look_up_method(s, name);
    if (!method) {
        return REFUSE(s, "class %s does not have a method \"%s\"", class_name, name.bytes);
    }
    uint32_t flags = method->common.fn_flags;
    if (!s->found.object && !(flags & ZEND_ACC_STATIC)) {
        return REFUSE(s, "non-static method %s::%S() cannot be called statically", class_name,
                      method->common.function_name);
    }
    if (!is_visible(method, s->scope)) {
        return REFUSE(s, "cannot access %s method %s::%S()",
                      flags & ZEND_ACC_PRIVATE ? "private" : "protected", class_name,
                      method->common.function_name);
    }
    s->found.function_handler = method;
    if (s->found.object) {
        s->found.called_scope = s->found.object->ce;
    }
    if (flags & ZEND_ACC_STATIC) {
        s->found.object = NULL;
    }
    return true;
}

/* Strings */

/* Splits "Class::method" at its last "::". */
static bool split(const zend_string *text, span *class_name, span *method) {
    const char *bytes = ZSTR_VAL(text);
    size_t end = ZSTR_LEN(text);
    while (end > 0 && bytes[end - 1] != ':') {
        end--;
    }
    if (end < 2 || bytes[end - 2] != ':') {
        return false;
    }
    *class_name = (span){bytes, end - 2};
    *method = (span){bytes + end, ZSTR_LEN(text) - end};
    return true;
}

static bool find_class_in_text(search *s, span name, zend_class_entry *self) {
    if (name.length == 0) {
        return REFUSE(s, "invalid function name");
    }
    zend_string *copy = zend_string_init(name.bytes, name.length, false);
    bool found = find_class(s, copy, self);
    zend_string_release(copy);
    return found;
}

/* The second half of a pair. It may still name an ancestor, as in [$this, "parent::push"]. */
static bool resolve_member(search *s, zend_string *text) {
    span class_name, method;
    if (!split(text, &class_name, &method)) {
        return find_method(s, span_of(text));
    }
    zend_class_entry *ce = s->found.calling_scope;
    const char *relative_name = s->relative_name;
    if (!find_class_in_text(s, class_name, ce)) {
        return false;
    }
    s->relative_name = relative_name;
    if (!instanceof_function(ce, s->found.calling_scope)) {
        return REFUSE(s, "class %s is not a subclass of %s", ZSTR_VAL(ce->name),
                      ZSTR_VAL(s->found.calling_scope->name));
    }
    bool found = find_method(s, method);
    zend_error(E_DEPRECATED, "Callables of the form [\"%s\", \"%s\"] are deprecated",
               ZSTR_VAL(ce->name), ZSTR_VAL(text));
    return found;
}

static bool resolve_member_of_object(search *s, zend_object *object, zend_string *text) {
    s->found.object = object;
    s->found.calling_scope = object->ce;
    return resolve_member(s, text);
}

static bool resolve_string(search *s, const zend_string *text) {
    size_t skipped = ZSTR_VAL(text)[0] == '\\';
    s->found.function_handler =
        mzv_find_function(ZSTR_VAL(text) + skipped, ZSTR_LEN(text) - skipped);
    if (s->found.function_handler) {
        return true;
    }
    span class_name, method;
    if (!split(text, &class_name, &method)) {
        return REFUSE(s, "function \"%s\" not found or invalid function name", ZSTR_VAL(text));
    }
    note_caller(s);
    return find_class_in_text(s, class_name, s->scope) && find_method(s, method);
}

/* Arrays and objects */

/* Finds the two halves of [class or object, method]. Returns NULL, or what is wrong. */
static const char *take_pair_apart(const HashTable *pair, zval **holder, zval **method) {
    if (zend_hash_num_elements(pair) != 2) {
        return "array callback must have exactly two members";
    }
    *holder = zend_hash_index_find(pair, 0);
    *method = zend_hash_index_find(pair, 1);
    if (!*holder || !*method) {
        return "array callback has to contain indices 0 and 1";
    }
    ZVAL_DEREF(*holder);
    ZVAL_DEREF(*method);
    if (Z_TYPE_P(*holder) != IS_STRING && Z_TYPE_P(*holder) != IS_OBJECT) {
        return "first array member is not a valid class name or object";
    }
    return Z_TYPE_P(*method) == IS_STRING ? NULL : "second array member is not a valid method";
}

static bool resolve_pair(search *s, const HashTable *pair, bool syntax_only) {
    zval *holder, *method;
    const char *fault = take_pair_apart(pair, &holder, &method);
    if (fault) {
        return REFUSE(s, "%s", fault);
    }
    if (syntax_only) {
        return true;
    }
    if (Z_TYPE_P(holder) == IS_OBJECT) {
        return resolve_member_of_object(s, Z_OBJ_P(holder), Z_STR_P(method));
    }
    return find_class(s, Z_STR_P(holder), s->scope) && resolve_member(s, Z_STR_P(method));
}

static bool resolve_object(zend_fcall_info_cache *found, zend_object *object) {
    if (!object->handlers->get_closure ||
        object->handlers->get_closure(object, &found->calling_scope, &found->function_handler,
                                      &found->object, true) == FAILURE) {
        return false;
    }
    found->called_scope = found->calling_scope;
    found->closure = object;
    return true;
}

static bool resolve(search *s, const zval *callable, zend_object *object, bool syntax_only) {
    if (Z_TYPE_P(callable) == IS_OBJECT && resolve_object(&s->found, Z_OBJ_P(callable))) {
        return true;
    }
    if (Z_TYPE_P(callable) == IS_ARRAY) {
        note_caller(s);
        return resolve_pair(s, Z_ARR_P(callable), syntax_only);
    }
    if (Z_TYPE_P(callable) != IS_STRING) {
        return REFUSE(s, "no array or string given");
    }
    if (syntax_only) {
        return true;
    }
    if (!object) {
        return resolve_string(s, Z_STR_P(callable));
    }
    note_caller(s);
    return resolve_member_of_object(s, object, Z_STR_P(callable));
}

/* Names */

static zend_string *member_name(const zend_string *class_name, span method) {
    return zend_string_concat3(ZSTR_VAL(class_name), ZSTR_LEN(class_name), ZEND_STRL("::"),
                               method.bytes, method.length);
}

static zend_string *pair_name(const HashTable *pair) {
    zval *holder, *method;
    if (take_pair_apart(pair, &holder, &method)) {
        return zend_string_init_interned(ZEND_STRL("Array"), true);
    }
    bool is_object = Z_TYPE_P(holder) == IS_OBJECT;
    return member_name(is_object ? Z_OBJCE_P(holder)->name : Z_STR_P(holder),
                       span_of(Z_STR_P(method)));
}

static zend_string *object_name(zend_object *object) {
    zend_fcall_info_cache inside;
    if (object->ce != zend_ce_closure || !resolve_object(&inside, object)) {
        return member_name(object->ce->name, (span){ZEND_STRL("__invoke")});
    }
    const zend_internal_function *function = &inside.function_handler->common;
    if ((function->fn_flags & ZEND_ACC_FAKE_CLOSURE) && function->scope) {
        return member_name(function->scope->name, span_of(function->function_name));
    }
    return zend_string_copy(function->function_name);
}

static zend_string *callable_name(const zval *callable, const zend_object *object) {
    if (Z_TYPE_P(callable) == IS_ARRAY) {
        return pair_name(Z_ARR_P(callable));
    }
    if (Z_TYPE_P(callable) == IS_OBJECT) {
        return object_name(Z_OBJ_P(callable));
    }
    if (Z_TYPE_P(callable) == IS_STRING && object) {
        return member_name(object->ce->name, span_of(Z_STR_P(callable)));
    }
    return zval_get_string(callable);
}

/* The public forms */

bool zend_is_callable_ex(zval *callable, zend_object *object, uint32_t flags, zend_string **name,
                         zend_fcall_info_cache *cache, char **error) {
    ZVAL_DEREF(callable);
    if (error) {
        *error = NULL;
    }
    if (name) {
        *name = callable_name(callable, object);
    }
    search s = {.error = error};
    bool is_callable = resolve(&s, callable, object, flags & IS_CALLABLE_CHECK_SYNTAX_ONLY);
    if (cache) {
        *cache = is_callable ? s.found : empty_fcall_info_cache;
    }
    if (s.relative_name) {
        zend_error(E_DEPRECATED, "Use of \"%s\" in callables is deprecated", s.relative_name);
    }
    return is_callable;
}

bool zend_is_callable(zval *callable, uint32_t flags, zend_string **name) {
    return zend_is_callable_ex(callable, NULL, flags, name, NULL, NULL);
}

zend_result zend_fcall_info_init(zval *callable, uint32_t flags, zend_fcall_info *call,
                                 zend_fcall_info_cache *cache, zend_string **name, char **error) {
    if (!zend_is_callable_ex(callable, NULL, flags, name, cache, error)) {
        return FAILURE;
    }
    *call = (zend_fcall_info){.size = sizeof *call, .object = cache ? cache->object : NULL};
    ZVAL_COPY_VALUE(&call->function_name, callable);
    return SUCCESS;
}
