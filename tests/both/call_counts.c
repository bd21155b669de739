/* Which counts a call takes, which roots it buffers, and what a closure holds. */
#include "case.h"

static zend_class_entry *probe_ce;
static zend_object *watched;

static uint32_t roots(void) {
    zend_gc_status status;
    zend_gc_get_status(&status);
    return status.num_roots;
}

static PHP_FUNCTION(look) {
    const zval *self = getThis();
    php_printf("inside: $this %u, watched %u", self ? Z_REFCOUNT_P(self) : 0, GC_REFCOUNT(watched));
    if (ZEND_NUM_ARGS() > 0) {
        php_printf(", argument %u", Z_REFCOUNT_P(ZEND_CALL_ARG(execute_data, 1)));
    }
}

ZEND_BEGIN_ARG_INFO_EX(look_arginfo, 0, 0, 0)
    ZEND_ARG_INFO(0, value)
    ZEND_ARG_VARIADIC_INFO(1, rest)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry functions[] = {PHP_FE(look, look_arginfo) PHP_FE_END};
static const zend_function_entry methods[] = {
    ZEND_FENTRY(look, ZEND_FN(look), look_arginfo, ZEND_ACC_PUBLIC)
    ZEND_FENTRY(__invoke, ZEND_FN(look), look_arginfo, ZEND_ACC_PUBLIC)
    PHP_FE_END
};
// clang-format on

static void setup(void) {
    zend_class_entry ce;
    INIT_CLASS_ENTRY(ce, "Probe", methods);
    probe_ce = zend_register_internal_class(&ce);
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
}

static void call(const char *label, zval *object, zval *callable, zval *argument) {
    zval result;
    gc_collect_cycles();
    php_printf("%s, ", label);
    call_user_function(NULL, object, callable, &result, argument ? 1 : 0, argument);
    php_printf("; after: watched %u, roots %u\n", GC_REFCOUNT(watched), roots());
}

static zend_function *resolve(zval *callable) {
    zend_fcall_info info;
    zend_fcall_info_cache cache;
    zend_fcall_info_init(callable, 0, &info, &cache, NULL, NULL);
    return cache.function_handler;
}

static void show(zval *closure) {
    zend_string *name;
    zend_is_callable(closure, 0, &name);
    php_printf("named %s\n", ZSTR_VAL(name));
    zend_string_release(name);
    php_var_dump(closure, 1);
}

static void try_closures(zval *probe, zval *name) {
    zval closure, copy, other;

    php_printf("-- a closure of a method holds its object\n");
    zend_create_closure(&closure, resolve(probe), probe_ce, probe_ce, probe);
    watched = Z_OBJ(closure);
    call("closure", NULL, &closure, NULL);
    ZVAL_OBJ(&copy, Z_OBJ_HANDLER(closure, clone_obj)(Z_OBJ(closure)));
    php_printf("object %u, compares %d\n", Z_REFCOUNT_P(probe), zend_compare(&closure, &copy));
    zval_ptr_dtor(&copy);
    zval_ptr_dtor(&closure);

    php_printf("-- a closure of a function does not\n");
    zend_create_closure(&closure, resolve(name), probe_ce, probe_ce, probe);
    php_printf("object %u\n", Z_REFCOUNT_P(probe));
    zval_ptr_dtor(&closure);

    php_printf("-- first-class callables\n");
    zend_create_fake_closure(&closure, resolve(probe), probe_ce, probe_ce, probe);
    zend_create_fake_closure(&other, resolve(name), NULL, NULL, NULL);
    ZVAL_OBJ(&copy, Z_OBJ_HANDLER(closure, clone_obj)(Z_OBJ(closure)));
    show(&closure);
    php_printf("compares %d and %d\n", zend_compare(&closure, &copy),
               zend_compare(&closure, &other));
    zval_ptr_dtor(&other);
    zval_ptr_dtor(&copy);
    zval_ptr_dtor(&closure);
}

static void run(void) {
    zval probe, name, list, closure;
    object_init_ex(&probe, probe_ce);
    watched = Z_OBJ(probe);
    ZVAL_STRING(&name, "look");
    array_init(&list);

    php_printf("-- $this is borrowed, and an argument is shared\n");
    call("function", NULL, &name, &probe);
    call("array", NULL, &name, &list);
    call("method", &probe, &name, NULL);
    call("__invoke", NULL, &probe, NULL);
    ZVAL_MAKE_REF(&list);
    call("reference", NULL, &name, &list);
    zval_ptr_dtor(&list);

    try_closures(&probe, &name);

    php_printf("-- a cycle through $this\n");
    array_init(&list);
    zend_create_closure(&closure, resolve(&probe), probe_ce, probe_ce, &probe);
    add_next_index_zval(&list, &closure);
    probe_ce->ce_flags |= ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES;
    add_property_zval(&probe, "callbacks", &list);
    zval_ptr_dtor(&list);
    zval_ptr_dtor(&probe);
    php_printf("collected %d\n", gc_collect_cycles());
    zval_ptr_dtor(&name);
}
