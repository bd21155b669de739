/* Classes at run time: finding and declaring them, and their constants and static members. */
#include "php/run/evaluate.h"
#include "php/runtime.h"

bool is_visible(uint32_t flags, const zend_class_entry *owner, const zend_class_entry *scope) {
    if (flags & ZEND_ACC_PROTECTED) {
        return scope && zend_check_protected(owner, scope);
    }
    return !(flags & ZEND_ACC_PRIVATE) || owner == scope;
}

static zend_class_entry *find_class(zend_string *name, bool may_be_missing) {
    zend_class_entry *ce = zend_lookup_class(name);
    if (!ce && php_has_class(name)) {
        runtime_refuse("the class %s is", ZSTR_VAL(name));
    } else if (!ce && !may_be_missing) {
        zend_throw_error(NULL, "Class \"%s\" not found", ZSTR_VAL(name));
    }
    return ce;
}

zend_class_entry *require_class(zend_string *name) { return find_class(name, false); }

/* `is_for_name` is true of `self::class`, whose errors are worded differently. */
static zend_class_entry *relative_class(const Frame *frame, uint32_t flags, bool is_for_name) {
    const char *word = flags & IS_STATIC ? "static" : flags & IS_SELF ? "self" : "parent";
    zend_class_entry *scope =
        flags & IS_STATIC ? frame->data->mzv_called_scope : frame_scope(frame);
    if (!scope) {
        zend_throw_error(NULL,
                         is_for_name ? "Cannot use \"%s\" in the global scope"
                                     : "Cannot access \"%s\" when no class scope is active",
                         word);
        return NULL;
    }
    if ((flags & IS_PARENT) && !scope->parent) {
        zend_throw_error(NULL, "Cannot %s \"parent\" when current class scope has no parent",
                         is_for_name ? "use" : "access");
    }
    return flags & IS_PARENT ? scope->parent : scope;
}

static zend_class_entry *class_from_value(zval *value, bool may_be_missing) {
    if (Z_TYPE_P(value) == IS_OBJECT) {
        return Z_OBJCE_P(value);
    }
    if (Z_TYPE_P(value) != IS_STRING) {
        zend_throw_error(NULL, "Class name must be a valid object or a string");
        return NULL;
    }
    return find_class(Z_STR_P(value), may_be_missing);
}

zend_class_entry *evaluate_class(Frame *frame, Node *node, bool may_be_missing) {
    if (node->kind == NODE_CLASS) {
        return node->class_->entry || declare_late(frame, node) ? node->class_->entry : NULL;
    }
    if (node->kind != NODE_NAME) {
        if (!evaluate(frame, node)) {
            return NULL;
        }
        zend_class_entry *ce = class_from_value(value_of(frame, node), may_be_missing);
        release(frame, node);
        return is_running() ? ce : NULL;
    }
    if (node_has(node, IS_RELATIVE)) {
        return relative_class(frame, node->flags, false);
    }
    if (!node->resolved) {
        node->resolved = find_class(node->name, may_be_missing);
    }
    return node->resolved;
}

bool declare_late(Frame *frame, Node *node) {
    Script *script = frame->routine->script;
    frame->line = node->line;
    if (node->kind == NODE_CLASS && node->base && !require_class(node->base->name)) {
        return false;
    }
    if (setjmp(script->on_rejection) != 0) {
        report_rejection(script);
        halt();
        return false;
    }
    if (node->kind == NODE_CLASS) {
        declare_class(node);
    } else {
        declare_function(node->routine);
    }
    return true;
}

/* Runs the initializer of `member`. PHP blames the user of a lone constant, and not the class. */
static bool compute(const Member *member, zval *result) {
    const Node *source = member->node->source;
    if (source->kind == NODE_CONSTANT) {
        return read_constant(source->name, result);
    }
    zend_function *function = &member->initializer->function;
    function->common.scope = member->owner->entry;
    Call call = {
        .data = {.func = function, .mzv_called_scope = member->owner->entry, .mzv_data = &call}};
    mzv_invoke(&call.data, result);
    return is_running();
}

static bool compute_constant(Member *constant) {
    zval value = {0};
    TypeContext context = {constant->owner->entry, constant->owner->entry, true};
    if (!Z_ISUNDEF(constant->value) || !compute(constant, &value)) {
        return is_running();
    }
    if (constant->type.admits && !type_coerces(&constant->type, &value, &context)) {
        zend_type_error("Cannot assign %s to class constant %s::%S of type %S",
                        zend_zval_type_name(&value), ZSTR_VAL(constant->owner->name),
                        constant->node->name, type_text(&constant->type, NULL));
        clear(&value);
        return false;
    }
    store(&constant->value, &value, NULL);
    return true;
}

static bool compute_default(const zend_property_info *info, zval *slot) {
    const Member *member = info->mzv_data;
    zval value = {0};
    if (compute(member, &value) && (!member->type.admits || fit_property(info, &value, true))) {
        store(slot, &value, NULL);
    }
    clear(&value);
    return is_running();
}

static bool initialize_defaults(zend_class_entry *ce) {
    for (int slot = 0; slot < ce->default_properties_count && is_running(); slot++) {
        const zend_property_info *info = ce->properties_info_table[slot];
        const Member *member = info->mzv_data;
        if (member && member->initializer) {
            compute_default(info, &ce->default_properties_table[slot]);
        }
    }
    return is_running();
}

static void initialize_static(zend_class_entry *ce, Member *member) {
    const Node *node = member->node;
    if (member->initializer) {
        compute_default(zend_hash_find_ptr(&ce->properties_info, node->name), &member->value);
    } else if (node->source) {
        ZVAL_COPY(&member->value, &node->source->value);
    } else if (!member->type.admits) {
        ZVAL_NULL(&member->value);
    }
}

bool initialize_class(zend_class_entry *ce) {
    Class *class_ = ce ? class_of(ce) : NULL;
    if (!class_ || class_->is_initialized) {
        return true;
    }
    initialize_class(ce->parent);
    for (uint32_t i = 0; i < class_->constants.count && is_running(); i++) {
        compute_constant(((Node *)class_->constants.entries[i].data)->declared);
    }
    initialize_defaults(ce);
    for (uint32_t i = 0; i < class_->properties.count && is_running(); i++) {
        Member *member = ((Node *)class_->properties.entries[i].data)->declared;
        if ((member->modifiers & MODIFIER_STATIC) && Z_ISUNDEF(member->value)) {
            initialize_static(ce, member);
        }
    }
    class_->is_initialized = is_running();
    return is_running();
}

static void read_class_constant(Frame *frame, const Node *node, zend_class_entry *ce,
                                zend_string *name) {
    Member *constant = find_class_constant(ce, name);
    bool is_in_constant = node_has(node, IS_IN_CONSTANT);
    const char *class_name =
        ZSTR_VAL(is_in_constant && node->base->kind == NODE_NAME ? node->base->name : ce->name);
    uint32_t flags = constant ? access_flags(constant->modifiers) : 0;
    if (!constant) {
        zend_throw_error(NULL, "Undefined constant %s::%s", class_name, ZSTR_VAL(name));
    } else if (!is_visible(flags, constant->owner->entry, frame_scope(frame))) {
        zend_throw_error(NULL, "Cannot access %s constant %s::%s", visibility_name(flags),
                         class_name, ZSTR_VAL(name));
    } else if (constant->is_computing) {
        zend_throw_error(NULL, "Cannot declare self-referencing constant %s::%s", class_name,
                         ZSTR_VAL(name));
    } else {
        constant->is_computing = is_in_constant;
        if (compute_constant(constant)) {
            ZVAL_COPY(temporary(frame, node), &constant->value);
        }
        constant->is_computing = false;
    }
}

bool evaluate_class_constant(Frame *frame, Node *node) {
    zend_class_entry *ce = evaluate_class(frame, node->base, false);
    if (!ce || !evaluate(frame, node->member)) {
        return false;
    }
    const zval *name = value_of(frame, node->member);
    if (Z_TYPE_P(name) != IS_STRING) {
        zend_type_error("Cannot use value of type %s as class constant name",
                        zend_zval_type_name(name));
    } else if (!node_is_string(node->member) &&
               zend_string_equals_literal_ci(Z_STR_P(name), "class")) {
        ZVAL_STR(temporary(frame, node), ce->name);
    } else {
        read_class_constant(frame, node, ce, Z_STR_P(name));
    }
    release(frame, node->member);
    return is_running();
}

bool evaluate_class_name(Frame *frame, Node *node) {
    const zend_class_entry *ce = NULL;
    if (node->base->kind == NODE_NAME) {
        ce = relative_class(frame, node->base->flags, true);
    } else if (evaluate(frame, node->base)) {
        const zval *value = value_of(frame, node->base);
        if (Z_TYPE_P(value) == IS_OBJECT) {
            ce = Z_OBJCE_P(value);
        } else {
            zend_type_error("Cannot use \"::class\" on %s", zend_zval_value_name(value));
        }
        release(frame, node->base);
    }
    if (ce) {
        ZVAL_STR(temporary(frame, node), ce->name);
    }
    return is_running();
}

/* The topmost class that declares a property decides who sees a protected one. */
static const zend_class_entry *root_of(const zend_property_info *info, zend_string *name) {
    while ((info->flags & ZEND_ACC_PROTECTED) && info->ce->parent) {
        const zend_property_info *above =
            zend_hash_find_ptr(&info->ce->parent->properties_info, name);
        if (!above || (above->flags & ZEND_ACC_PRIVATE)) {
            break;
        }
        info = above;
    }
    return info->ce;
}

static const zend_property_info *find_static(const Frame *frame, const zend_class_entry *ce,
                                             zend_string *name, bool is_silent) {
    const zend_property_info *info = zend_hash_find_ptr(&ce->properties_info, name);
    bool is_hidden = info && !is_visible(info->flags, root_of(info, name), frame_scope(frame));
    if (info && !is_hidden && (info->flags & ZEND_ACC_STATIC)) {
        return info;
    }
    if (is_hidden && !is_silent) {
        zend_throw_error(NULL, "Cannot access %s property %s::$%s", visibility_name(info->flags),
                         ZSTR_VAL(ce->name), ZSTR_VAL(name));
    } else if (!is_silent) {
        zend_throw_error(NULL, "Access to undeclared static property %s::$%s", ZSTR_VAL(ce->name),
                         ZSTR_VAL(name));
    }
    return NULL;
}

Place fetch_static_property(Frame *frame, zend_class_entry *ce, zend_string *name, Access access) {
    const zend_property_info *info = find_static(frame, ce, name, access == ACCESS_TEST);
    if (!info || !initialize_class(ce)) {
        return (Place){0};
    }
    Member *member = info->mzv_data;
    if (Z_ISUNDEF(member->value) && (access == ACCESS_READ || access == ACCESS_UPDATE)) {
        zend_throw_error(NULL,
                         "Typed static property %s::$%s must not be accessed before initialization",
                         ZSTR_VAL(info->ce->name), ZSTR_VAL(name));
        return (Place){0};
    }
    return (Place){&member->value, member->type.admits ? info : NULL};
}
