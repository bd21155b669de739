/* From the name of a type to the values that it admits. */
#include "php/compile/compiler.h"
#include "php/program/program.h"

bool is_relative_name(const zend_string *name) {
    return zend_string_equals_literal_ci(name, "self") ||
           zend_string_equals_literal_ci(name, "parent") ||
           zend_string_equals_literal_ci(name, "static");
}

static void warn_about_lookalike(Compiler *compiler, const char *name) {
    static const char *const lookalikes[][2] = {
        {"integer", "int"}, {"double", "float"}, {"boolean", "bool"}};
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++) {
        if (strcmp(name, lookalikes[i][0]) == 0) {
            compile_warning(compiler, E_WARNING,
                            "\"%s\" will be interpreted as a class name. Did you mean \"%s\"? "
                            "Write \"\\%s\" to suppress this warning",
                            name, lookalikes[i][1], name);
        }
    }
    if (strcmp(name, "resource") == 0) {
        compile_warning(compiler, E_WARNING,
                        "\"resource\" is not a supported builtin type and will be interpreted as a "
                        "class name. Write \"\\resource\" to suppress this warning");
    }
}

static void compile_class_type(Compiler *compiler, Type *type) {
    const Node *around = compiler_knows_scope(compiler) ? compiler->class_node : NULL;
    type->admits = TYPE_CLASS;
    if (zend_string_equals_literal_ci(type->name, "self")) {
        check_relative_name(compiler, "self");
        type->name = around ? around->class_->name : type->name;
    } else if (zend_string_equals_literal_ci(type->name, "parent")) {
        check_relative_name(compiler, "parent");
        type->name = around ? around->base->name : type->name;
    } else if (!type->is_qualified) {
        warn_about_lookalike(compiler, ZSTR_VAL(type->name));
    }
    refuse_missing_class(compiler->script, compiler->line, type->name);
}

static void add_null(Compiler *compiler, Type *type) {
    if (type->admits == TYPE_MIXED) {
        compile_error(compiler,
                      "Type mixed cannot be marked as nullable since mixed already includes null");
    }
    if (type->admits == TYPE_NULL) {
        compile_error(compiler, "null cannot be marked as nullable");
    }
    if (type->admits & (TYPE_VOID | TYPE_NEVER)) {
        compile_error(compiler, "%s can only be used as a standalone type",
                      type->admits == TYPE_VOID ? "Void" : "never");
    }
    type->admits |= TYPE_NULL;
}

void compile_type(Compiler *compiler, Type *type) {
    type->admits = builtin_type(type->name);
    if (!type->admits) {
        compile_class_type(compiler, type);
    } else {
        type->name = zend_new_interned_string(zend_string_tolower(type->name));
        if (type->is_qualified) {
            compile_error(compiler, "Type declaration '%s' must be unqualified",
                          ZSTR_VAL(type->name));
        }
    }
    if (type->admits == TYPE_STATIC) {
        check_relative_name(compiler, "static");
    }
    if (type->has_question) {
        add_null(compiler, type);
    }
}

bool fit_default_value(const Type *type, zval *value) {
    if (Z_TYPE_P(value) == IS_LONG && (type->admits & (TYPE_INT | TYPE_FLOAT)) == TYPE_FLOAT) {
        convert_to_double(value);
    }
    return type->admits & 1U << Z_TYPE_P(value);
}
