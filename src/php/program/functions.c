#include "php/program/program.h"

Routine *routine_of(const zend_function *function) {
    return function->type == ZEND_USER_FUNCTION ? function->common.reserved[0] : NULL;
}

void declare_function(Routine *routine) {
    if (mzv_register_function(NULL, &routine->function)) {
        return;
    }
    Script *script = routine->script;
    const char *name = ZSTR_VAL(routine->name);
    const Routine *first = routine_of(mzv_find_function(name, ZSTR_LEN(routine->name)));
    const char *where = first ? script_format(script, " (previously declared in %s:%u)",
                                              ZSTR_VAL(first->script->file), first->signature.line)
                              : "";
    script_reject(script, RUN_FATAL_ERROR, routine->signature.line,
                  "Cannot redeclare function %s()%s", name, where);
}

uint32_t access_flags(uint32_t modifiers) {
    uint32_t flags = modifiers & MODIFIER_PRIVATE     ? ZEND_ACC_PRIVATE
                     : modifiers & MODIFIER_PROTECTED ? ZEND_ACC_PROTECTED
                                                      : ZEND_ACC_PUBLIC;
    return flags | (modifiers & MODIFIER_STATIC ? ZEND_ACC_STATIC : 0) |
           (modifiers & MODIFIER_FINAL ? ZEND_ACC_FINAL : 0);
}

const char *visibility_name(uint32_t flags) {
    return flags & ZEND_ACC_PRIVATE     ? "private"
           : flags & ZEND_ACC_PROTECTED ? "protected"
                                        : "public";
}
