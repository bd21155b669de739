/* The tables of functions and methods. Each maps a lowercase name to a zend_function. */
#include "object/hooks.h"

#include "base/heap.h"

#include <minizval/diagnostics.h>
#include <minizval/interning.h>
#include <minizval/pointer_table.h>

static MZV_THREAD_LOCAL HashTable global_functions;

void mzv_functions_startup(void) { zend_hash_init(&global_functions, 64, NULL, NULL, true); }
void mzv_functions_shutdown(void) { zend_hash_destroy(&global_functions); }

zend_function *mzv_find_function(const char *name, size_t length) {
    return zend_hash_str_find_ptr_lc(&global_functions, name, length);
}

zend_string *mzv_lowercase_key(const zend_string *name) {
    char *lowered = zend_str_tolower_copy(emalloc(ZSTR_LEN(name) + 1), name->val, name->len);
    zend_string *key = zend_string_init_interned(lowered, name->len, true);
    efree(lowered);
    return key;
}

static void note_magic_method(zend_class_entry *ce, zend_function *method) {
    const zend_string *name = method->common.function_name;
    if (zend_string_equals_literal_ci(name, "__construct")) {
        ce->constructor = method;
    } else if (zend_string_equals_literal_ci(name, "__destruct")) {
        ce->destructor = method;
    } else if (zend_string_equals_literal_ci(name, "__clone")) {
        ce->clone = method;
    } else if (zend_string_equals_literal_ci(name, "__toString")) {
        ce->__tostring = method;
    } else if (zend_string_equals_literal_ci(name, "__invoke")) {
        ce->mzv_invoke_method = method;
    }
}

static HashTable *table_of(zend_class_entry *scope) {
    return scope ? &scope->function_table : &global_functions;
}

/* An inherited method does not take its name: it is there to be overridden. */
static bool is_taken(const HashTable *table, const zend_class_entry *scope, const char *name,
                     size_t length) {
    const zend_function *present = zend_hash_str_find_ptr_lc(table, name, length);
    return present && present->common.scope == scope;
}

static zend_function *prototype_for(zend_function *overridden) {
    if (!overridden || overridden->common.fn_flags & ZEND_ACC_PRIVATE) {
        return NULL;
    }
    return overridden->common.prototype ? overridden->common.prototype : overridden;
}

static zend_function *add_function(HashTable *table, zend_class_entry *scope,
                                   const zend_function *model) {
    const zend_string *name = model->common.function_name;
    zend_string *key = mzv_lowercase_key(name);
    zend_function *function = mzv_allocate_permanent(sizeof *function);
    *function = *model;
    function->common.function_name = zend_string_init_interned(name->val, name->len, true);
    function->common.scope = scope;
    function->common.prototype = prototype_for(zend_hash_find_ptr(table, key));
    if (!(function->common.fn_flags & ZEND_ACC_PPP_MASK)) {
        function->common.fn_flags |= ZEND_ACC_PUBLIC;
    }
    zend_hash_update_ptr(table, key, function);
    if (scope) {
        note_magic_method(scope, function);
    }
    return function;
}

zend_function *mzv_register_function(zend_class_entry *scope, const zend_function *function) {
    const zend_string *name = function->common.function_name;
    bool taken = is_taken(table_of(scope), scope, ZSTR_VAL(name), ZSTR_LEN(name));
    return taken ? NULL : add_function(table_of(scope), scope, function);
}

static zend_function function_from(const zend_function_entry *entry) {
    zend_internal_function function = {
        .type = ZEND_INTERNAL_FUNCTION,
        .fn_flags = entry->flags,
        .function_name = zend_string_init_interned(entry->fname, strlen(entry->fname), true),
        .handler = entry->handler};
    const zend_internal_arg_info *header = entry->arg_info;
    if (header) {
        bool variadic = entry->num_args > 0 && header[entry->num_args].mzv_is_variadic;
        function.arg_info = header + 1;
        function.num_args = entry->num_args - variadic;
        function.required_num_args =
            header->mzv_required < 0 ? entry->num_args : (uint32_t)header->mzv_required;
        function.fn_flags |= (variadic ? ZEND_ACC_VARIADIC : 0) |
                             (header->mzv_send_mode ? ZEND_ACC_RETURN_REFERENCE : 0);
    }
    return (zend_function){.internal_function = function};
}

static bool repeats_earlier_entry(const zend_function_entry *first,
                                  const zend_function_entry *entry) {
    size_t length = strlen(entry->fname);
    const zend_string *name = zend_string_init_interned(entry->fname, length, true);
    while (first < entry && !mzv_string_equals_any_case(name, first->fname, strlen(first->fname))) {
        first++;
    }
    return first < entry;
}

zend_result zend_register_functions(zend_class_entry *scope, const zend_function_entry *functions,
                                    HashTable *table, int type) {
    (void)type;
    table = table ? table : table_of(scope);
    for (const zend_function_entry *entry = functions; entry->fname; entry++) {
        if (is_taken(table, scope, entry->fname, strlen(entry->fname)) ||
            repeats_earlier_entry(functions, entry)) {
            zend_error(E_WARNING, "Function registration failed - duplicate name - %s%s%s",
                       scope ? ZSTR_VAL(scope->name) : "", scope ? "::" : "", entry->fname);
            return FAILURE;
        }
    }
    for (const zend_function_entry *entry = functions; entry->fname; entry++) {
        zend_function function = function_from(entry);
        add_function(table, scope, &function);
    }
    return SUCCESS;
}
