/* Magic methods that throw or are hidden, resources inside functions, and bailouts. */
#include "statements.h"

static zend_class_entry *loud_ce, *shy_ce, *failure_ce;
static int resource_type;

static PHP_FUNCTION(fail) {
    const char *name = ZSTR_VAL(EX(func)->common.function_name);
    NOTE("<%s, pending %d> ", name, EG(exception) != NULL);
    zend_throw_exception(failure_ce, name, 7);
}

static PHP_FUNCTION(speak) {
    NOTE("<%s> ", ZSTR_VAL(EX(func)->common.function_name));
    RETURN_STRING("spoken");
}

static PHP_FUNCTION(fetch) {
    zval *thing;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_RESOURCE(thing)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_BOOL(zend_fetch_resource(Z_RES_P(thing), "Thing", resource_type) != NULL);
}

static void close_thing(zend_resource *resource) {
    NOTE("<closing %s, type %d> ", (char *)resource->ptr, resource->type == resource_type);
    efree(resource->ptr);
}

ZEND_BEGIN_ARG_INFO_EX(no_parameters, 0, 0, 0)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry loud_methods[] = {
    ZEND_FENTRY(__destruct, ZEND_FN(fail), no_parameters, ZEND_ACC_PUBLIC)
    ZEND_FENTRY(__clone, ZEND_FN(fail), no_parameters, ZEND_ACC_PUBLIC)
    ZEND_FENTRY(__toString, ZEND_FN(fail), no_parameters, ZEND_ACC_PUBLIC)
    PHP_FE(fetch, no_parameters)
    PHP_FE_END
};
static const zend_function_entry shy_methods[] = {
    ZEND_FENTRY(__destruct, ZEND_FN(speak), no_parameters, ZEND_ACC_PRIVATE)
    ZEND_FENTRY(__clone, ZEND_FN(speak), no_parameters, ZEND_ACC_PROTECTED)
    ZEND_FENTRY(__toString, ZEND_FN(speak), no_parameters, ZEND_ACC_PUBLIC)
    ZEND_FENTRY(__invoke, ZEND_FN(speak), no_parameters, ZEND_ACC_PRIVATE)
    PHP_FE_END
};
// clang-format on

static void setup(void) {
    zend_class_entry ce;
    start_transcript();
    INIT_CLASS_ENTRY(ce, "Loud", loud_methods);
    loud_ce = zend_register_internal_class(&ce);
    INIT_CLASS_ENTRY(ce, "Shy", shy_methods);
    shy_ce = zend_register_internal_class(&ce);
    INIT_CLASS_ENTRY(ce, "Failure", NULL);
    failure_ce = zend_register_internal_class_ex(&ce, zend_ce_exception);
    resource_type = zend_register_list_destructors_ex(close_thing, NULL, "thing", 0);
    smart_str_free(&transcript); /* PHP has views on these methods. */
}

static void note_chain(void) {
    zval scratch, *previous;
    for (zend_object *link = EG(exception); link;) {
        zend_class_entry *root =
            instanceof_function(link->ce, zend_ce_error) ? zend_ce_error : zend_ce_exception;
        NOTE("#%u %Z <- ", link->handle,
             zend_read_property(root, link, ZEND_STRL("message"), true, &scratch));
        previous = zend_read_property(root, link, ZEND_STRL("previous"), true, &scratch);
        link = Z_TYPE_P(previous) == IS_OBJECT ? Z_OBJ_P(previous) : NULL;
    }
}

#define THROWN_BY(statement)                                                                       \
    do {                                                                                           \
        statement;                                                                                 \
        NOTE("%s: ", #statement);                                                                  \
        note_chain();                                                                              \
        print_line();                                                                              \
    } while (0)

static void use_magic_methods(zend_class_entry *ce) {
    zval object, copy, text;
    php_printf("-- %s\n", ZSTR_VAL(ce->name));
    object_init_ex(&object, ce);
    ZVAL_STRING(&text, "text");
    OWNED_STRING(zval_get_string(&object));
    NUMBER(zend_compare(&object, &text));
    AFTER(concat_function(&text, &text, &object), &text);
    AFTER(ZVAL_COPY(&copy, &object); convert_to_string(&copy), &copy);
    zval_ptr_dtor(&copy);
    AFTER(call_user_function(NULL, NULL, &object, &copy, 0, NULL), &copy);
    zval_ptr_dtor(&copy);
    THROWN_BY(ZVAL_OBJ(&copy, Z_OBJ_HT(object)->clone_obj(Z_OBJ(object))));
    THROWN_BY(zval_ptr_dtor(&copy));

    zend_value_error("pending");
    OWNED_STRING(zval_get_string(&object));
    zend_value_error("pending");
    THROWN_BY(ZVAL_OBJ(&copy, Z_OBJ_HT(object)->clone_obj(Z_OBJ(object))));
    zval_ptr_dtor(&text);
    array_init(&text);
    add_next_index_zval(&text, &object);
    add_next_index_zval(&text, &copy);
    zend_type_error("pending");
    THROWN_BY(zval_ptr_dtor(&text));
}

static void collect_throwing_destructors(void) {
    zval ring, member;
    array_init(&ring);
    ZVAL_MAKE_REF(&ring);
    for (int i = 0; i < 2; i++) {
        object_init_ex(&member, loud_ce);
        add_next_index_zval(Z_REFVAL(ring), &member);
    }
    add_next_index_zval(Z_REFVAL(ring), &ring);
    NUMBER(gc_collect_cycles());
    gc_check_possible_root(Z_COUNTED(ring));
    THROWN_BY(gc_collect_cycles());
    NUMBER(gc_collect_cycles());
}

static void use_resources(void) {
    zval object, name, thing, result;
    php_printf("-- resources\n");
    object_init_ex(&object, loud_ce);
    ZVAL_STRING(&name, "fetch");
    ZVAL_RES(&thing, zend_register_resource(estrndup("first", 3), resource_type));
    AFTER(call_user_function(NULL, &object, &name, &result, 1, &thing), &result);
    Z_ADDREF(thing);
    NUMBER(zend_list_delete(Z_RES(thing)));
    AFTER(zend_list_close(Z_RES(thing)), &thing);
    AFTER(call_user_function(NULL, &object, &name, &result, 1, &thing), &result);
    TEXT(zend_zval_type_name(&thing));
    NUMBER(zend_is_true(&thing) && Z_RES(thing)->type == -1 && !Z_RES(thing)->ptr);
    NUMBER(zend_list_delete(Z_RES(thing)));
    NUMBER(zend_list_delete(zend_register_resource(estrdup("second"), resource_type)));
    zval_ptr_dtor(&name);
    THROWN_BY(zval_ptr_dtor(&object));
}

static void bail_out_twice(void) {
    zend_try {
        zend_try { zend_bailout(); }
        zend_end_try();
        php_printf("after the inner try\n");
        zend_bailout();
    }
    zend_catch { php_printf("in the outer catch\n"); }
    zend_end_try();
}

static void run(void) {
    use_magic_methods(loud_ce);
    use_magic_methods(shy_ce);
    collect_throwing_destructors();
    use_resources();
    bail_out_twice();
}
