/* What each spelling of a callable resolves to, or why it does not. */
#include "case.h"

static zend_class_entry *base_ce, *child_ce;

static void explain(zval *callable, zend_object *object) {
    zend_fcall_info_cache found;
    zend_string *name;
    char *reason;
    bool has_shape = zend_is_callable(callable, IS_CALLABLE_CHECK_SYNTAX_ONLY, NULL);
    bool is_callable = zend_is_callable_ex(callable, object, 0, &name, &found, &reason);
    php_printf("\"%s\" %d: ", ZSTR_VAL(name), has_shape);
    if (is_callable) {
        php_printf("%s, static is %s, %s\n", ZSTR_VAL(found.function_handler->common.function_name),
                   found.called_scope ? ZSTR_VAL(found.called_scope->name) : "nothing",
                   found.object ? "with $this" : "no $this");
    } else {
        php_printf("%s\n", reason);
        efree(reason);
    }
    zend_string_release(name);
    zval_ptr_dtor(callable);
}

static void explain_text(const char *text, zend_object *object) {
    zval callable;
    ZVAL_STRING(&callable, text);
    explain(&callable, object);
}

static void explain_pair(const zval *holder, const char *method) {
    zval callable, first;
    array_init(&callable);
    ZVAL_COPY(&first, holder);
    add_next_index_zval(&callable, &first);
    add_next_index_string(&callable, method);
    explain(&callable, NULL);
}

static PHP_FUNCTION(plain) {}

static PHP_METHOD(Base, from_inside) {
    explain_pair(ZEND_THIS, "hidden");
    explain_text("self::make", NULL);
    explain_text("Base::open", NULL);
}

ZEND_BEGIN_ARG_INFO_EX(none, 0, 0, 0)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry functions[] = {PHP_FE(plain, none) PHP_FE_END};
static const zend_function_entry methods[] = {
    ZEND_FENTRY(open, ZEND_FN(plain), none, ZEND_ACC_PUBLIC)
    ZEND_FENTRY(make, ZEND_FN(plain), none, ZEND_ACC_PUBLIC | ZEND_ACC_STATIC)
    ZEND_FENTRY(family, ZEND_FN(plain), none, ZEND_ACC_PROTECTED)
    ZEND_FENTRY(hidden, ZEND_FN(plain), none, ZEND_ACC_PRIVATE)
    ZEND_FENTRY(makeHidden, ZEND_FN(plain), none, ZEND_ACC_PRIVATE | ZEND_ACC_STATIC)
    PHP_ME(Base, from_inside, none, ZEND_ACC_PUBLIC)
    PHP_FE_END
};
// clang-format on

static void setup(void) {
    zend_class_entry ce;
    INIT_CLASS_ENTRY(ce, "Base", methods);
    base_ce = zend_register_internal_class(&ce);
    INIT_CLASS_ENTRY(ce, "Child", NULL);
    child_ce = zend_register_internal_class_ex(&ce, base_ce);
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
}

static void explain_malformed(void) {
    zval value;
    ZVAL_EMPTY_ARRAY(&value);
    explain(&value, NULL);
    array_init(&value);
    add_index_string(&value, 0, "Base");
    add_index_string(&value, 2, "make");
    explain(&value, NULL);
    array_init(&value);
    add_next_index_string(&value, "Base");
    add_next_index_long(&value, 1);
    explain(&value, NULL);
    ZVAL_LONG(&value, 7);
    explain_pair(&value, "make");
    explain(&value, NULL);
    ZVAL_NULL(&value);
    explain(&value, NULL);
    object_init(&value);
    explain(&value, NULL);
}

static void run(void) {
    static const char *const texts[] = {"PLAIN",
                                        "\\plain",
                                        "",
                                        "::",
                                        "Base::",
                                        "::make",
                                        "Base:make",
                                        "child::MAKE",
                                        "\\Base::make",
                                        "Base::open",
                                        "Base::hidden",
                                        "Base::MAKEHIDDEN",
                                        "Base::nothing",
                                        "Nobody::make",
                                        "Base::make::make",
                                        "self::make",
                                        "parent::make",
                                        "static::make"};
    static const char *const members[] = {"OPEN",         "make",           "family",
                                          "HIDDEN",       "plain",          "",
                                          "Nobody::make", "stdClass::make", "static::make"};
    zval child, name, result;
    object_init_ex(&child, child_ce);

    php_printf("-- strings\n");
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        explain_text(texts[i], NULL);
    }

    php_printf("-- members of an object, and of a class\n");
    ZVAL_STRING(&name, "Child");
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        explain_pair(&child, members[i]);
        explain_text(members[i], Z_OBJ(child));
        explain_pair(&name, members[i]);
    }
    zval_ptr_dtor(&name);

    php_printf("-- references are looked through\n");
    ZVAL_COPY(&name, &child);
    ZVAL_MAKE_REF(&name);
    explain_pair(&name, "open");
    explain(&name, NULL);

    php_printf("-- the wrong shape\n");
    explain_malformed();

    php_printf("-- a method written in C gives no scope\n");
    ZVAL_STRING(&name, "from_inside");
    call_user_function(NULL, &child, &name, &result, 0, NULL);
    zval_ptr_dtor(&name);
    zval_ptr_dtor(&child);
}
