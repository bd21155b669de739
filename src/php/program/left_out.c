/*
 * The names that PHP has. A script that uses one which the subset lacks must be told so, and not
 * be given PHP's error for a name that nobody has.
 *
 * The build turns each list in php_names/ into the lines of an array. They are sorted bytewise,
 * and those of functions and classes are in lower case.
 */
#include "php/program/program.h"

#include <stdlib.h>
#include <strings.h>

static const char *const php_functions[] = {
#include "php_names/functions.inc"
};

static const char *const php_classes[] = {
#include "php_names/classes.inc"
};

static const char *const php_constants[] = {
#include "php_names/constants.inc"
};

static MZV_THREAD_LOCAL zif_handler placeholder_handler;

static int compare_exactly(const void *name, const void *entry) {
    return strcmp(name, *(const char *const *)entry);
}

static int compare_in_any_case(const void *name, const void *entry) {
    return strcasecmp(name, *(const char *const *)entry);
}

bool php_has_constant(const zend_string *name) {
    return bsearch(ZSTR_VAL(name), php_constants, COUNT_OF(php_constants), sizeof *php_constants,
                   compare_exactly);
}

bool php_has_class(const zend_string *name) {
    return bsearch(ZSTR_VAL(name) + (ZSTR_VAL(name)[0] == '\\'), php_classes, COUNT_OF(php_classes),
                   sizeof *php_classes, compare_in_any_case);
}

bool php_has_superglobal(const zend_string *name) {
    static const char *const names[] = {"_COOKIE", "_ENV",     "_FILES",  "_GET",
                                        "_POST",   "_REQUEST", "_SERVER", "_SESSION"};
    return bsearch(ZSTR_VAL(name), names, COUNT_OF(names), sizeof *names, compare_exactly);
}

void refuse_missing_class(Script *script, uint32_t line, zend_string *name) {
    if (php_has_class(name) && !zend_lookup_class(name)) {
        script_refuse(script, line, script_format(script, "the class %s is", ZSTR_VAL(name)));
    }
}

static void add_placeholder(zend_class_entry *scope, const char *name, uint32_t flags) {
    static const zend_internal_arg_info any_arguments[] = {
        {0}, {.name = "arguments", .mzv_is_variadic = true}};
    zend_function function = {
        .internal_function = {.type = ZEND_INTERNAL_FUNCTION,
                              .fn_flags = flags | ZEND_ACC_PUBLIC | ZEND_ACC_VARIADIC,
                              .function_name = intern_text(name),
                              .arg_info = any_arguments + 1,
                              .handler = placeholder_handler}};
    mzv_register_function(scope, &function);
}

/* With a stand-in, even a name that is computed or used as a callback is refused. */
void register_placeholders(zif_handler refuse) {
    placeholder_handler = refuse;
    for (size_t i = 0; i < COUNT_OF(php_functions); i++) {
        add_placeholder(NULL, php_functions[i], 0);
    }
    add_placeholder(zend_ce_closure, "bind", ZEND_ACC_STATIC);
    add_placeholder(zend_ce_closure, "fromCallable", ZEND_ACC_STATIC);
    add_placeholder(zend_ce_closure, "getCurrent", ZEND_ACC_STATIC);
    add_placeholder(zend_ce_closure, "bindTo", 0);
    add_placeholder(zend_ce_closure, "call", 0);
}

bool is_placeholder(const zend_function *function) {
    return function->common.handler == placeholder_handler;
}

const char *describe_placeholder(Script *script, const zend_function *function) {
    const char *name = ZSTR_VAL(function->common.function_name);
    const zend_class_entry *scope = function->common.scope;
    return scope ? script_format(script, "the method %s::%s() is", ZSTR_VAL(scope->name), name)
                 : script_format(script, "the function %s() is", name);
}
