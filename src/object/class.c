/*
 * Registering a class. It begins as a copy of its parent's tables, so an inherited property keeps
 * its slot, and code written for the parent finds it there in every descendant.
 */
#include "object/hooks.h"

#include "base/heap.h"

#include <minizval/bulk.h>
#include <minizval/interning.h>
#include <minizval/pointer_table.h>

enum { INHERITED_FLAGS = ZEND_ACC_NO_DYNAMIC_PROPERTIES | ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES };

MZV_THREAD_LOCAL zend_class_entry *zend_standard_class_def;

/* Each class is under an integer key, and under its lowercase name until another takes that. */
static MZV_THREAD_LOCAL HashTable classes;

static void each_class(void (*visit)(zend_class_entry *ce, void *context), void *context) {
    zend_class_entry *ce;
    for (zend_ulong number = 0; (ce = zend_hash_index_find_ptr(&classes, number)); number++) {
        visit(ce, context);
    }
}

void mzv_describe_class(zend_class_entry *description, const char *name, size_t length,
                        const zend_function_entry *methods) {
    *description = (zend_class_entry){.name = zend_string_init_interned(name, length, true),
                                      .default_object_handlers = &std_object_handlers,
                                      .mzv_methods = methods};
}

static void inherit(zend_class_entry *ce, zend_class_entry *parent) {
    ce->parent = parent;
    ce->ce_flags |= parent->ce_flags & INHERITED_FLAGS;
    ce->constructor = parent->constructor;
    ce->destructor = parent->destructor;
    ce->clone = parent->clone;
    ce->__tostring = parent->__tostring;
    ce->mzv_invoke_method = parent->mzv_invoke_method;
    ce->create_object = parent->create_object ? parent->create_object : ce->create_object;
    ce->default_object_handlers = parent->default_object_handlers;
    zend_hash_copy(&ce->function_table, &parent->function_table, NULL);
    zend_hash_copy(&ce->properties_info, &parent->properties_info, NULL);
    for (int slot = 0; slot < parent->default_properties_count; slot++) {
        mzv_add_slot(ce, parent->properties_info_table[slot]);
        ZVAL_COPY(&ce->default_properties_table[slot], &parent->default_properties_table[slot]);
    }
}

zend_class_entry *zend_register_internal_class_ex(const zend_class_entry *description,
                                                  zend_class_entry *parent) {
    zend_class_entry *ce = mzv_allocate_permanent(sizeof *ce);
    *ce = *description;
    zend_hash_init(&ce->function_table, 0, NULL, NULL, true);
    zend_hash_init(&ce->properties_info, 0, NULL, NULL, true);
    zval entry;
    ZVAL_PTR(&entry, ce);
    zend_hash_next_index_insert(&classes,
                                &entry); /* First, so that shutdown finds it come what may. */
    if (parent) {
        inherit(ce, parent);
    }
    if (ce->mzv_methods) {
        zend_register_functions(ce, ce->mzv_methods, NULL, MODULE_PERSISTENT);
    }
    return zend_hash_update_ptr(&classes, mzv_lowercase_key(ce->name), ce);
}

zend_class_entry *zend_register_internal_class(const zend_class_entry *description) {
    return zend_register_internal_class_ex(description, NULL);
}

zend_class_entry *zend_lookup_class(zend_string *name) {
    size_t skipped = ZSTR_VAL(name)[0] == '\\';
    return zend_hash_str_find_ptr_lc(&classes, name->val + skipped, name->len - skipped);
}

bool instanceof_function(const zend_class_entry *ce, const zend_class_entry *ancestor) {
    while (ce && ce != ancestor) {
        ce = ce->parent;
    }
    return ce != NULL;
}

bool zend_check_protected(const zend_class_entry *ce, const zend_class_entry *scope) {
    return instanceof_function(ce, scope) || instanceof_function(scope, ce);
}

void mzv_classes_startup(void) {
    zend_hash_init(&classes, 64, NULL, NULL, true);
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "stdClass", NULL);
    description.ce_flags = ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES;
    zend_standard_class_def = zend_register_internal_class(&description);
}

typedef struct {
    mzv_visitor visit;
    void *context;
} value_visit;

static void visit_values(zend_class_entry *ce, void *context) {
    const value_visit *visitor = context;
    uint32_t count = (uint32_t)ce->default_properties_count;
    mzv_each_zval((mzv_children){ce->default_properties_table, count, sizeof(zval), NULL},
                  visitor->visit, visitor->context);
}

void mzv_each_class_value(mzv_visitor visit, void *context) {
    each_class(visit_values, &(value_visit){visit, context});
}

static void release_values(zend_class_entry *ce, void *unused) {
    (void)unused;
    for (int slot = 0; slot < ce->default_properties_count; slot++) {
        zval initial = ce->default_properties_table[slot];
        if (Z_REFCOUNTED(initial)) {
            ZVAL_NULL(&ce->default_properties_table[slot]);
            zval_ptr_dtor(&initial);
        }
    }
}

void mzv_release_class_values(void) { each_class(release_values, NULL); }

static void free_tables(zend_class_entry *ce, void *unused) {
    (void)unused;
    zend_hash_destroy(&ce->function_table);
    zend_hash_destroy(&ce->properties_info);
    pefree(ce->default_properties_table, true);
    pefree(ce->properties_info_table, true);
}

void mzv_classes_shutdown(void) {
    each_class(free_tables, NULL);
    zend_hash_destroy(&classes);
    zend_standard_class_def = NULL;
}
