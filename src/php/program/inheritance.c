/* Whether a class may extend its parent: visibility, `final`, `static`, and compatible types. */
#include "php/program/program.h"

typedef enum { FITS, UNKNOWN, CONFLICTS } Fit;

typedef struct {
    const Class *class_; /* is not registered yet */
    zend_class_entry *parent;
    const zend_string *missing; /* the first class that a verdict of UNKNOWN waited for */
} Inheritance;

/* A type, and the class that `self` and `static` mean in it. */
typedef struct {
    const Type *type;
    zend_string *class_name;
} ScopedType;

#define reject_at(inheritance, line, ...)                                                          \
    script_reject((inheritance)->class_->script, RUN_FATAL_ERROR, line, __VA_ARGS__)

static Fit worse(Fit first, Fit second) { return first > second ? first : second; }

static zend_string *class_named_by(ScopedType scoped) {
    bool is_relative = (scoped.type->admits & TYPE_STATIC) ||
                       zend_string_equals_literal_ci(scoped.type->name, "self");
    return is_relative ? scoped.class_name : scoped.type->name;
}

/* The entry of a class; for the one being declared, its parent's. */
static const zend_class_entry *look_up(Inheritance *inheritance, zend_string *name) {
    if (zend_string_equals_ci(name, inheritance->class_->name)) {
        return inheritance->parent;
    }
    const zend_class_entry *ce = zend_lookup_class(name);
    if (!ce && !inheritance->missing) {
        inheritance->missing = name;
    }
    return ce;
}

static Fit class_fits(Inheritance *inheritance, ScopedType narrow, ScopedType wide) {
    uint32_t admits = wide.type->admits;
    zend_string *name = class_named_by(narrow);
    if (admits & narrow.type->admits & TYPE_STATIC) {
        return FITS;
    }
    if ((admits & TYPE_CLASS) && zend_string_equals_ci(name, class_named_by(wide))) {
        return FITS;
    }
    if (admits & TYPE_STATIC) {
        return (inheritance->class_->modifiers & MODIFIER_FINAL) &&
                       zend_string_equals_ci(name, inheritance->class_->name)
                   ? FITS
                   : CONFLICTS;
    }
    if (!(admits & (TYPE_OBJECT | TYPE_CLASS | TYPE_CALLABLE | TYPE_TRAVERSABLE))) {
        return CONFLICTS;
    }
    const zend_class_entry *ce = look_up(inheritance, name);
    if (!ce) {
        return UNKNOWN;
    }
    if (!(admits & TYPE_CLASS)) {
        return (admits & TYPE_OBJECT) || ((admits & TYPE_CALLABLE) && ce == zend_ce_closure)
                   ? FITS
                   : CONFLICTS;
    }
    const zend_class_entry *ancestor = look_up(inheritance, class_named_by(wide));
    if (!ancestor) {
        return UNKNOWN;
    }
    bool is_new = zend_string_equals_ci(class_named_by(wide), inheritance->class_->name);
    return !is_new && is_subtype(ce, ancestor) ? FITS : CONFLICTS;
}

/* Whether every value of `narrow` is one of `wide`. */
static Fit type_fits(Inheritance *inheritance, ScopedType narrow, ScopedType wide) {
    uint32_t admits = narrow.type->admits;
    if (admits == TYPE_NEVER || (wide.type->admits == TYPE_MIXED && admits != TYPE_VOID)) {
        return FITS;
    }
    if (admits & ~(wide.type->admits | TYPE_CLASS | TYPE_STATIC)) {
        return CONFLICTS;
    }
    return admits & (TYPE_CLASS | TYPE_STATIC) ? class_fits(inheritance, narrow, wide) : FITS;
}

static Fit parameter_fits(Inheritance *inheritance, const Parameter *own,
                          const Parameter *inherited, zend_string *parent_name) {
    if (own->is_by_reference != inherited->is_by_reference) {
        return CONFLICTS;
    }
    if (!own->type.admits || own->type.admits == TYPE_MIXED) {
        return FITS;
    }
    if (!inherited->type.admits) {
        return CONFLICTS;
    }
    return type_fits(inheritance, (ScopedType){&inherited->type, parent_name},
                     (ScopedType){&own->type, inheritance->class_->name});
}

static const Parameter *next_parameter(const Parameter *parameter) {
    return parameter->is_variadic ? parameter : parameter->next;
}

static Fit signature_fits(Inheritance *inheritance, const Routine *method,
                          const zend_function *overridden) {
    const Routine *model = routine_of(overridden);
    zend_string *parent_name = overridden->common.scope->name;
    if (method->function.common.required_num_args > overridden->common.required_num_args ||
        (model->returns_reference && !method->returns_reference)) {
        return CONFLICTS;
    }
    Fit fit = FITS;
    const Parameter *own = method->parameters;
    for (const Parameter *each = model->parameters; each; each = next_parameter(each)) {
        if (!own) {
            return CONFLICTS;
        }
        fit = worse(fit, parameter_fits(inheritance, own, each, parent_name));
        if (own->is_variadic && each->is_variadic) {
            break;
        }
        own = next_parameter(own);
    }
    if (!model->return_type.admits) {
        return fit;
    }
    if (!method->return_type.admits) {
        return CONFLICTS;
    }
    return worse(fit, type_fits(inheritance,
                                (ScopedType){&method->return_type, inheritance->class_->name},
                                (ScopedType){&model->return_type, parent_name}));
}

static bool is_narrower(uint32_t flags, uint32_t inherited_flags) {
    return (flags & ZEND_ACC_PPP_MASK) > (inherited_flags & ZEND_ACC_PPP_MASK);
}

/* `member` is like "name()", "$name" or "NAME". */
static void check_visibility(Inheritance *inheritance, uint32_t line, const char *member,
                             uint32_t modifiers, uint32_t inherited_flags,
                             const zend_string *parent_name) {
    if (is_narrower(access_flags(modifiers), inherited_flags)) {
        reject_at(inheritance, line, "Access level to %s::%s must be %s (as in class %s)%s",
                  ZSTR_VAL(inheritance->class_->name), member, visibility_name(inherited_flags),
                  ZSTR_VAL(parent_name), inherited_flags & ZEND_ACC_PUBLIC ? "" : " or weaker");
    }
}

static bool is_constructor(const zend_function *method) {
    return zend_string_equals_literal_ci(method->common.function_name, "__construct");
}

/* The parent's method that the one under `key` has to respect, or NULL. */
static const zend_function *find_overridden(const Inheritance *inheritance, zend_string *key) {
    const zend_function *method = zend_hash_find_ptr(&inheritance->parent->function_table, key);
    return method && (!(method->common.fn_flags & ZEND_ACC_PRIVATE) || is_constructor(method))
               ? method
               : NULL;
}

static void check_signature(Inheritance *inheritance, const Routine *method,
                            const zend_function *overridden) {
    Script *script = inheritance->class_->script;
    Fit fit = routine_of(overridden) ? signature_fits(inheritance, method, overridden) : FITS;
    if (fit == FITS) {
        return;
    }
    const char *own = signature_text(script, ZSTR_VAL(inheritance->class_->name), method);
    const char *model =
        signature_text(script, ZSTR_VAL(overridden->common.scope->name), routine_of(overridden));
    if (fit == UNKNOWN) {
        reject_at(inheritance, method->signature.line,
                  "Could not check compatibility between %s and %s, because class %s is not "
                  "available",
                  own, model, ZSTR_VAL(inheritance->missing));
    }
    reject_at(inheritance, method->signature.line, "Declaration of %s must be compatible with %s",
              own, model);
}

static void check_method(Inheritance *inheritance, const Routine *method,
                         const zend_function *overridden) {
    uint32_t flags = overridden->common.fn_flags;
    uint32_t line = method->signature.line;
    const zend_string *parent_name = overridden->common.scope->name;
    const char *name = ZSTR_VAL(method->name);
    if (flags & ZEND_ACC_FINAL) {
        reject_at(inheritance, line, "Cannot override final method %s::%s()", ZSTR_VAL(parent_name),
                  name);
    }
    if ((flags ^ access_flags(method->modifiers)) & ZEND_ACC_STATIC) {
        reject_at(inheritance, line,
                  flags & ZEND_ACC_STATIC
                      ? "Cannot make static method %s::%s() non static in class %s"
                      : "Cannot make non static method %s::%s() static in class %s",
                  ZSTR_VAL(parent_name), name, ZSTR_VAL(inheritance->class_->name));
    }
    if (!is_constructor(overridden)) {
        check_visibility(inheritance, line, script_format(method->script, "%s()", name),
                         method->modifiers, flags, parent_name);
        check_signature(inheritance, method, overridden);
    }
}

static Fit property_type_fits(Inheritance *inheritance, const Member *property,
                              const zend_property_info *inherited) {
    Type type = property_type(inherited);
    ScopedType own = {&property->type, inheritance->class_->name};
    ScopedType model = {&type, inherited->ce->name};
    if (!type.admits || !property->type.admits) {
        return type.admits == property->type.admits ? FITS : CONFLICTS;
    }
    return worse(type_fits(inheritance, own, model), type_fits(inheritance, model, own));
}

static void check_property(Inheritance *inheritance, const Member *property,
                           const zend_property_info *inherited) {
    const Class *class_ = inheritance->class_;
    const char *name = ZSTR_VAL(property->node->name);
    const char *parent_name = ZSTR_VAL(inherited->ce->name);
    bool was_static = inherited->flags & ZEND_ACC_STATIC;
    if (inherited->flags & ZEND_ACC_FINAL) {
        reject_at(inheritance, class_->line, "Cannot override final property %s::$%s", parent_name,
                  name);
    }
    if (was_static != !!(property->modifiers & MODIFIER_STATIC)) {
        reject_at(inheritance, class_->line,
                  "Cannot redeclare %sstatic %s::$%s as %sstatic %s::$%s", was_static ? "" : "non ",
                  parent_name, name, was_static ? "non " : "", ZSTR_VAL(class_->name), name);
    }
    check_visibility(inheritance, class_->line, script_format(class_->script, "$%s", name),
                     property->modifiers, inherited->flags, inherited->ce->name);
    if (property_type_fits(inheritance, property, inherited) == FITS) {
        return;
    }
    if (inherited->mzv_type_name) {
        reject_at(inheritance, class_->line, "Type of %s::$%s must be %s (as in class %s)",
                  ZSTR_VAL(class_->name), name, ZSTR_VAL(inherited->mzv_type_name), parent_name);
    }
    reject_at(inheritance, class_->line,
              "Type of %s::$%s must be omitted to match the parent definition in class %s",
              ZSTR_VAL(class_->name), name, parent_name);
}

static void check_constant(Inheritance *inheritance, const Member *constant,
                           const Member *inherited) {
    const Class *class_ = inheritance->class_;
    const char *name = ZSTR_VAL(constant->node->name);
    zend_string *parent_name = inherited->owner->name;
    check_visibility(inheritance, class_->line, name, constant->modifiers,
                     access_flags(inherited->modifiers), parent_name);
    if (inherited->modifiers & MODIFIER_FINAL) {
        reject_at(inheritance, class_->line, "%s::%s cannot override final constant %s::%s",
                  ZSTR_VAL(class_->name), name, ZSTR_VAL(parent_name), name);
    }
    if (inherited->type.admits &&
        (!constant->type.admits ||
         type_fits(inheritance, (ScopedType){&constant->type, class_->name},
                   (ScopedType){&inherited->type, parent_name}) != FITS)) {
        reject_at(inheritance, class_->line,
                  "Type of %s::%s must be compatible with %s::%s of type %s",
                  ZSTR_VAL(class_->name), name, ZSTR_VAL(parent_name), name,
                  ZSTR_VAL(type_text(&inherited->type, NULL)));
    }
}

/* PHP goes through the parent's members, so that is the order of its complaints. */
static void check_members(Inheritance *inheritance) {
    const Class *class_ = inheritance->class_;
    zend_string *key = NULL;
    const zend_property_info *info = NULL;
    ZEND_HASH_FOREACH_STR_KEY_PTR(&inheritance->parent->properties_info, key, info) {
        const Node *own = names_data(&class_->properties, key);
        if (own && !(info->flags & ZEND_ACC_PRIVATE)) {
            check_property(inheritance, own->declared, info);
        }
    }
    ZEND_HASH_FOREACH_END();
    for (uint32_t i = 0; i < class_->constants.count; i++) {
        const Node *own = class_->constants.entries[i].data;
        const Member *inherited = find_class_constant(inheritance->parent, own->name);
        if (inherited && !(inherited->modifiers & MODIFIER_PRIVATE)) {
            check_constant(inheritance, own->declared, inherited);
        }
    }
    ZEND_HASH_FOREACH_STR_KEY(&inheritance->parent->function_table, key) {
        const Node *own = names_data(&class_->methods, key);
        const zend_function *overridden = own ? find_overridden(inheritance, key) : NULL;
        if (overridden) {
            check_method(inheritance, own->routine, overridden);
        }
    }
    ZEND_HASH_FOREACH_END();
}

void check_inheritance(const Node *node, zend_class_entry *parent) {
    Inheritance inheritance = {node->class_, parent, NULL};
    if (parent == throwable_interface() || (parent->ce_flags & ZEND_ACC_FINAL)) {
        reject_at(&inheritance, node->class_->line, "Class %s cannot extend %s %s",
                  ZSTR_VAL(node->class_->name),
                  parent == throwable_interface() ? "interface" : "final class",
                  ZSTR_VAL(parent->name));
    }
    check_members(&inheritance);
}

bool inheritance_needs_missing_class(const Node *node, zend_class_entry *parent) {
    Inheritance inheritance = {node->class_, parent, NULL};
    const Names *methods = &node->class_->methods;
    for (uint32_t i = 0; i < methods->count; i++) {
        const Node *own = methods->entries[i].data;
        const zend_function *overridden = find_overridden(&inheritance, methods->entries[i].name);
        if (overridden && routine_of(overridden) && !is_constructor(overridden) &&
            signature_fits(&inheritance, own->routine, overridden) == UNKNOWN) {
            return true;
        }
    }
    return false;
}
