/*
 * Turns a class declaration into a class entry. The entry takes over the literal defaults and
 * constants; one that must be computed is null until the class is first used.
 */
#include "php/program/program.h"
#include "php/runtime.h"

static MZV_THREAD_LOCAL HashTable classes;
static MZV_THREAD_LOCAL uint32_t anonymous_count;
static MZV_THREAD_LOCAL zend_class_entry *throwable, *unhandled_match;

zend_class_entry *throwable_interface(void) { return throwable; }

zend_class_entry *unhandled_match_error(void) { return unhandled_match; }

bool is_subtype(const zend_class_entry *ce, const zend_class_entry *ancestor) {
    return instanceof_function(ce, ancestor) || (ancestor == throwable && mzv_is_throwable(ce));
}

Class *class_of(const zend_class_entry *ce) { return ce->mzv_data; }

HashTable *declared_classes(void) { return &classes; }

uint32_t next_anonymous_class_number(void) { return anonymous_count++; }

static zend_class_entry *find_parent(const Node *node) {
    return node->base ? zend_lookup_class(node->base->name) : NULL;
}

static const Node *own_method(const Class *class_, const char *name) {
    return names_data(&class_->methods, intern_text(name));
}

/* __toString() brings the interface Stringable, and a class with an interface has to wait. */
bool can_declare_early(const Node *node) {
    zend_class_entry *parent = find_parent(node);
    if (own_method(node->class_, "__tostring")) {
        return false;
    }
    return !node->base || (parent && !inheritance_needs_missing_class(node, parent));
}

static void check_name_is_free(const Class *class_) {
    Script *script = class_->script;
    const zend_class_entry *existing = zend_lookup_class(class_->name);
    const Class *first = existing ? class_of(existing) : NULL;
    if (first) {
        script_reject(script, RUN_FATAL_ERROR, class_->line,
                      "Cannot redeclare class %s (previously declared in %s:%u)",
                      ZSTR_VAL(first->name), ZSTR_VAL(first->script->file), first->line);
    }
    if (existing || php_has_class(class_->name)) {
        script_reject(script, RUN_FATAL_ERROR, class_->line, "Cannot redeclare class %s",
                      ZSTR_VAL(existing ? existing->name : class_->name));
    }
}

static void check_string_conversion(const Class *class_) {
    const Node *method = own_method(class_, "__tostring");
    if (method && !(method->routine->modifiers & MODIFIER_PUBLIC)) {
        script_reject(class_->script, RUN_FATAL_ERROR, method->line,
                      "Access level to %s::%s() must be public (as in class Stringable)",
                      ZSTR_VAL(class_->name), ZSTR_VAL(method->routine->name));
    }
}

static void take_literal(zval *to, Node *literal) {
    ZVAL_COPY_VALUE(to, &literal->value);
    ZVAL_NULL(&literal->value);
    if (Z_TYPE_P(to) == IS_STRING) {
        ZVAL_STR(to, zend_new_interned_string(Z_STR_P(to)));
    }
}

static void declare_property(zend_class_entry *ce, Member *member) {
    const Node *node = member->node;
    zval initial;
    ZVAL_NULL(&initial);
    if (!node->source && member->type.admits) {
        ZVAL_UNDEF(&initial);
    } else if (node->source && !member->initializer && !(member->modifiers & MODIFIER_STATIC)) {
        take_literal(&initial, node->source);
    }
    zend_declare_property(ce, ZSTR_VAL(node->name), ZSTR_LEN(node->name), &initial,
                          (int)access_flags(member->modifiers));
    zend_property_info *info = zend_hash_find_ptr(&ce->properties_info, node->name);
    info->mzv_data = member;
    info->mzv_type_name = member->type.admits ? type_text(&member->type, NULL) : NULL;
}

static void declare_members(const Class *class_) {
    for (uint32_t i = 0; i < class_->constants.count; i++) {
        const Node *node = class_->constants.entries[i].data;
        if (!node->declared->initializer) {
            take_literal(&node->declared->value, node->source);
        }
    }
    for (uint32_t i = 0; i < class_->properties.count; i++) {
        const Node *node = class_->properties.entries[i].data;
        declare_property(class_->entry, node->declared);
    }
    for (uint32_t i = 0; i < class_->methods.count; i++) {
        const Node *node = class_->methods.entries[i].data;
        mzv_register_function(class_->entry, &node->routine->function);
    }
}

static void destruct(zend_object *object) {
    uint32_t flags = object->ce->destructor->common.fn_flags;
    if (!EG(current_execute_data) &&
        !(flags & ZEND_ACC_PUBLIC)) { /* There is no caller to throw at. */
        zend_error(E_WARNING,
                   "Call to %s %s::__destruct() from global scope during shutdown ignored",
                   visibility_name(flags), ZSTR_VAL(object->ce->name));
        return;
    }
    zval pending = {0}; /* The library sets it aside, where a picture would not find it. */
    if (EG(exception)) {
        ZVAL_OBJ(&pending, EG(exception));
    }
    runtime_hold(&pending, "exception in flight");
    zend_objects_destroy_object(object);
    runtime_let_go();
}

/* The handlers outlive the script, as the objects that a bailout leaves behind do. */
static void install_destructor(zend_class_entry *ce) {
    static MZV_THREAD_LOCAL zend_object_handlers for_exceptions, for_others;
    if (ce->destructor) {
        zend_object_handlers *handlers = mzv_is_throwable(ce) ? &for_exceptions : &for_others;
        *handlers = *ce->default_object_handlers;
        handlers->dtor_obj = destruct;
        ce->default_object_handlers = handlers;
    }
}

void declare_class(const Node *node) {
    Class *class_ = node->class_;
    zend_class_entry *parent = find_parent(node);
    check_name_is_free(class_);
    if (parent) {
        check_inheritance(node, parent);
    }
    check_string_conversion(class_);
    zend_class_entry description;
    INIT_CLASS_ENTRY_EX(description, ZSTR_VAL(class_->name), ZSTR_LEN(class_->name), NULL);
    zend_class_entry *ce = class_->entry = zend_register_internal_class_ex(&description, parent);
    ce->mzv_data = class_;
    ce->ce_flags |= MZV_ACC_USER_CLASS;
    ce->ce_flags |= class_->modifiers & MODIFIER_FINAL ? ZEND_ACC_FINAL : 0;
    ce->ce_flags |= class_->modifiers & MODIFIER_DYNAMIC ? ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES : 0;
    ce->ce_flags |= node->name ? 0 : ZEND_ACC_ANON_CLASS;
    zend_hash_add_ptr(&classes, ce->name, class_);
    declare_members(class_);
    install_destructor(ce);
}

Member *find_class_constant(const zend_class_entry *ce, zend_string *name) {
    for (const zend_class_entry *owner = ce; owner && class_of(owner); owner = owner->parent) {
        const Node *node = names_data(&class_of(owner)->constants, name);
        if (node) {
            return owner == ce || !(node->declared->modifiers & MODIFIER_PRIVATE) ? node->declared
                                                                                  : NULL;
        }
    }
    return NULL;
}

Type property_type(const zend_property_info *info) {
    const Member *member = info->mzv_data;
    zend_string *name = info->mzv_type_name;
    if (member || !name) {
        return member ? member->type : (Type){0};
    }
    return (Type){.admits = builtin_type(name), .name = name};
}

static zend_class_entry *register_empty_class(const char *name, zend_class_entry *parent) {
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, name, NULL);
    return zend_register_internal_class_ex(&description, parent);
}

/* They belong to SPL, but add nothing to Exception, and most examples throw one of them. */
static void register_standard_exceptions(void) {
    static const struct {
        const char *name;
        const char *parent;
    } exceptions[] = {
        {"LogicException", "Exception"},
        {"BadFunctionCallException", "LogicException"},
        {"BadMethodCallException", "BadFunctionCallException"},
        {"DomainException", "LogicException"},
        {"InvalidArgumentException", "LogicException"},
        {"LengthException", "LogicException"},
        {"OutOfRangeException", "LogicException"},
        {"RuntimeException", "Exception"},
        {"OutOfBoundsException", "RuntimeException"},
        {"OverflowException", "RuntimeException"},
        {"RangeException", "RuntimeException"},
        {"UnderflowException", "RuntimeException"},
        {"UnexpectedValueException", "RuntimeException"},
    };
    for (size_t i = 0; i < COUNT_OF(exceptions); i++) {
        register_empty_class(exceptions[i].name,
                             zend_lookup_class(intern_text(exceptions[i].parent)));
    }
}

void classes_start(void) {
    throwable = register_empty_class("Throwable", NULL);
    unhandled_match = register_empty_class("UnhandledMatchError", zend_ce_error);
    register_standard_exceptions();
    zend_hash_init(&classes, 0, NULL, NULL, true);
    anonymous_count = 0;
}

static void release(zval *value) {
    zval old = *value;
    ZVAL_NULL(value);
    zval_ptr_dtor(&old);
}

static void release_members(const Names *members) {
    for (uint32_t i = 0; i < members->count; i++) {
        const Node *node = members->entries[i].data;
        release(&node->declared->value);
    }
}

void classes_stop(void) {
    const Class *class_ = NULL;
    ZEND_HASH_FOREACH_PTR(&classes, class_) {
        release_members(&class_->properties);
        release_members(&class_->constants);
        for (int i = 0; i < class_->entry->default_properties_count; i++) {
            release(&class_->entry->default_properties_table[i]);
        }
    }
    ZEND_HASH_FOREACH_END();
    zend_hash_destroy(&classes);
}
