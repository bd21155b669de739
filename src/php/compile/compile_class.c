/* A class on its own. How it fits its parent is checked when it is declared. */
#include "php/compile/compiler.h"
#include "php/program/program.h"

#include <strings.h>

static const char *class_label(const Compiler *compiler) {
    return ZSTR_VAL(compiler->class_node->class_->name);
}

static void compile_member_type(Compiler *compiler, const Node *node) {
    Type *type = &node->declared->type;
    if (!type->admits) {
        compile_type(compiler, type);
    }
    if (type->admits & (TYPE_VOID | TYPE_NEVER | TYPE_CALLABLE)) {
        compile_error(compiler,
                      node->kind == NODE_CONST ? "Class constant %s::%s cannot have type %s"
                                               : "Property %s::$%s cannot have type %s",
                      class_label(compiler), ZSTR_VAL(node->name), ZSTR_VAL(type_text(type, NULL)));
    }
}

static void check_member_value(Compiler *compiler, const Node *node) {
    Type nullable = node->declared->type;
    zval *value = &node->source->value;
    if (!nullable.admits || fit_default_value(&nullable, value)) {
        return;
    }
    const char *type = ZSTR_VAL(type_text(&nullable, NULL));
    if (node->kind == NODE_CONST) {
        compile_error(compiler, "Cannot use %s as value for class constant %s::%s of type %s",
                      zend_zval_type_name(value), class_label(compiler), ZSTR_VAL(node->name),
                      type);
    }
    if (Z_TYPE_P(value) == IS_NULL) {
        nullable.admits |= TYPE_NULL;
        compile_error(compiler,
                      "Default value for property of type %s may not be null. Use the nullable "
                      "type %s to allow null default value",
                      type, ZSTR_VAL(type_text(&nullable, NULL)));
    }
    compile_error(compiler, "Cannot use %s as default value for property %s::$%s of type %s",
                  zend_zval_value_name(value), class_label(compiler), ZSTR_VAL(node->name), type);
}

/* A first value that is not a literal is computed when it is needed, by a routine of its own. */
static void compile_member(const Compiler *outer, Node *node) {
    Routine *routine = script_allocate(outer->script, sizeof *routine);
    *routine = (Routine){.kind = ROUTINE_INITIALIZER,
                         .script = outer->script,
                         .signature = node->range,
                         .body = node->source};
    Compiler compiler = compiler_for(outer, routine);
    Member *member = node->declared;
    member->node = node;
    member->owner = outer->class_node->class_;
    if (member->type.name) {
        compile_member_type(&compiler, node);
    }
    if (!node->source) {
        return;
    }
    compile_constant_expression(&compiler, node->source, false);
    if (node->source->kind == NODE_LITERAL) {
        check_member_value(&compiler, node);
    } else {
        describe_routine(routine);
        member->initializer = routine;
    }
}

static bool is_final_and_private(uint32_t modifiers) {
    return (modifiers & MODIFIER_FINAL) && (modifiers & MODIFIER_PRIVATE);
}

static void compile_property(Compiler *compiler, Node *node) {
    Names *properties = &compiler->class_node->class_->properties;
    if (is_final_and_private(node->declared->modifiers)) {
        compile_error(compiler, "Property cannot be both final and private");
    }
    if (names_find(properties, node->name)) {
        compile_error(compiler, "Cannot redeclare %s::$%s", class_label(compiler),
                      ZSTR_VAL(node->name));
    }
    compile_member(compiler, node);
    names_add(compiler->script, properties, node->name, node);
}

void promote_parameter(Compiler *compiler, const Parameter *parameter) {
    const Routine *routine = compiler->routine;
    if (routine->kind != ROUTINE_METHOD ||
        !zend_string_equals_literal_ci(routine->name, "__construct")) {
        compile_error(compiler, "Cannot declare promoted property outside a constructor");
    }
    if (parameter->is_variadic) {
        compile_error(compiler, "Cannot declare variadic promoted property");
    }
    if (parameter->is_by_reference && parameter->type.name) {
        script_refuse(compiler->script, compiler->line, "a reference to a typed property is");
    }
    Node *node = script_new_node(compiler->script, NODE_DECLARED_PROPERTY, routine->signature);
    node->name = parameter->name;
    node->declared = script_allocate(compiler->script, sizeof(Member));
    node->declared->type = parameter->type;
    node->declared->modifiers =
        parameter->modifiers | (parameter->modifiers & MODIFIER_VISIBILITY ? 0 : MODIFIER_PUBLIC);
    compile_property(compiler, node);
}

static void compile_class_constant(Compiler *compiler, Node *node) {
    Names *constants = &compiler->class_node->class_->constants;
    if (is_final_and_private(node->declared->modifiers)) {
        compile_error(
            compiler,
            "Private constant %s::%s cannot be final as it is not visible to other classes",
            class_label(compiler), ZSTR_VAL(node->name));
    }
    compile_member(compiler, node);
    if (zend_string_equals_literal_ci(node->name, "class")) {
        compile_error(compiler, "A class constant must not be called 'class'; it is reserved for "
                                "class name fetching");
    }
    if (names_find(constants, node->name)) {
        compile_error(compiler, "Cannot redefine class constant %s::%s", class_label(compiler),
                      ZSTR_VAL(node->name));
    }
    names_add(compiler->script, constants, node->name, node);
}

typedef struct {
    const char *name;
    bool takes_arguments;
    bool must_be_public;
    const char *return_type; /* the only one it may declare: "" for none, NULL for any */
} MagicMethod;

static const MagicMethod magic_methods[] = {
    {"__construct", true, false, ""},  {"__destruct", false, false, ""},
    {"__clone", false, false, "void"}, {"__toString", false, true, "string"},
    {"__invoke", true, true, NULL},
};

static void check_magic_return_type(Compiler *compiler, const Routine *method, const char *label,
                                    const char *allowed) {
    const Type *type = &method->return_type;
    if (!allowed || !type->name) {
        return;
    }
    if (!*allowed) {
        compile_error(compiler, "Method %s cannot declare a return type", label);
    }
    if (type->admits != TYPE_NEVER && type->admits != builtin_type(intern_text(allowed))) {
        compile_error(compiler, "%s: Return type must be %s when declared", label, allowed);
    }
}

static void check_magic_method(Compiler *compiler, const Routine *method,
                               const MagicMethod *magic) {
    const char *label =
        script_format(compiler->script, "%s::%s()", class_label(compiler), ZSTR_VAL(method->name));
    if (!magic->takes_arguments && method->function.common.num_args > 0) {
        compile_error(compiler, "Method %s cannot take arguments", label);
    }
    if (method->modifiers & MODIFIER_STATIC) {
        compile_error(compiler, "Method %s cannot be static", label);
    }
    if (magic->must_be_public && !(method->modifiers & MODIFIER_PUBLIC)) {
        compile_warning(compiler, E_WARNING, "The magic method %s must have public visibility",
                        label);
    }
    check_magic_return_type(compiler, method, label, magic->return_type);
}

static void refuse_other_magic(Compiler *compiler, const char *name) {
    static const char *const left_out[] = {
        "__get",       "__set",   "__isset",  "__unset",     "__call",        "__callStatic",
        "__debugInfo", "__sleep", "__wakeup", "__serialize", "__unserialize", "__set_state"};
    for (size_t i = 0; i < COUNT_OF(left_out); i++) {
        if (strcasecmp(name, left_out[i]) == 0) {
            script_refuse(compiler->script, compiler->line,
                          script_format(compiler->script, "the magic method %s is", left_out[i]));
        }
    }
}

static void compile_method(Compiler *compiler, Node *node) {
    Routine *method = node->routine;
    Names *methods = &compiler->class_node->class_->methods;
    const char *name = ZSTR_VAL(method->name);
    zend_string *key = zend_new_interned_string(zend_string_tolower(method->name));
    refuse_other_magic(compiler, name);
    if (is_final_and_private(method->modifiers) &&
        !zend_string_equals_literal(key, "__construct")) {
        compile_warning(compiler, E_WARNING,
                        "Private methods cannot be final as they are never overridden by other "
                        "classes");
    }
    if (!method->body) {
        compile_error(compiler, "Non-abstract method %s::%s() must contain body",
                      class_label(compiler), name);
    }
    if (names_find(methods, key)) {
        compile_error(compiler, "Cannot redeclare %s::%s()", class_label(compiler), name);
    }
    if (zend_string_equals_literal(key, "__tostring") && !method->return_type.name) {
        method->return_type.name = intern_text("string");
    }
    names_add(compiler->script, methods, key, node);
    compile_routine(compiler, method);
    for (size_t i = 0; i < COUNT_OF(magic_methods); i++) {
        if (strcasecmp(name, magic_methods[i].name) == 0) {
            check_magic_method(compiler, method, &magic_methods[i]);
        }
    }
}

static zend_string *name_class(Compiler *compiler, const Node *node) {
    if (!node->name) {
        const char *prefix = node->base ? ZSTR_VAL(node->base->name) : "class";
        return zend_new_interned_string(zend_strpprintf(0, "%s@anonymous%c%S:%u$%x", prefix, '\0',
                                                        compiler->script->file, node->line,
                                                        next_anonymous_class_number()));
    }
    if (compiler->class_node) {
        compile_error(compiler, "Class declarations may not be nested");
    }
    if (builtin_type(node->name) || is_relative_name(node->name)) {
        compile_error(compiler, "Cannot use \"%s\" as a class name as it is reserved",
                      ZSTR_VAL(node->name));
    }
    if (zend_string_equals_literal(node->name, "_")) {
        compile_warning(compiler, E_DEPRECATED,
                        "Using \"_\" as a class name is deprecated since 8.4");
    }
    return node->name;
}

static void check_parent_name(Compiler *compiler, const Node *parent) {
    const char *name = ZSTR_VAL(parent->name);
    if (is_relative_name(parent->name)) {
        compile_error(compiler, "Cannot use \"%s\" as class name, as it is reserved", name);
    }
    refuse_missing_class(compiler->script, parent->line, parent->name);
}

void compile_class(Compiler *compiler, Node *node) {
    compiler->line = node->line;
    node->class_->name = name_class(compiler, node);
    if (node->base) {
        check_parent_name(compiler, node->base);
    }
    Compiler inner = *compiler;
    inner.class_node = node;
    for (Node *member = node->items; member; member = member->next) {
        inner.line = member->line;
        if (member->kind == NODE_FUNCTION) {
            compile_method(&inner, member);
        } else if (member->kind == NODE_CONST) {
            compile_class_constant(&inner, member);
        } else {
            compile_property(&inner, member);
        }
    }
    if (node_has(node, IS_TOP_LEVEL) && can_declare_early(node)) {
        declare_class(node);
        node->flags |= IS_DECLARED;
    } else if (node->name) {
        next_anonymous_class_number(); /* In PHP a class that waits takes a number too. */
    }
}
