/* A whole program on libminizval, with no recorder: a reference, a cycle and a partial. */
#include <minizval/minizval.h>

static void print_counts(const char *statement, const zval *a) {
    php_printf("  %-20s $a -> ", statement);
    if (Z_ISREF_P(a)) {
        php_printf("reference, refcount %u -> ", Z_REFCOUNT_P(a));
    }
    ZVAL_DEREF(a);
    php_printf("array(%u), refcount %u\n", zend_array_count(Z_ARR_P(a)), Z_REFCOUNT_P(a));
}

static void share_and_write(void) {
    php_printf("A reference, a shared array, and a copy on write\n");
    zval a, b, c;

    array_init(&a);
    add_next_index_long(&a, 1);
    add_next_index_long(&a, 2);
    print_counts("$a = array(1, 2);", &a);

    ZVAL_MAKE_REF(&a);
    ZVAL_COPY(&b, &a);
    print_counts("$b = &$a;", &a);

    ZVAL_COPY_DEREF(&c, &a);
    print_counts("$c = $a;", &a);

    SEPARATE_ARRAY(Z_REFVAL(b));
    add_next_index_long(Z_REFVAL(b), 3);
    print_counts("$b[] = 3;", &a);
    php_printf("  %-20s $c -> array(%u), refcount %u\n", "", zend_array_count(Z_ARR(c)),
               Z_REFCOUNT(c));

    zval_ptr_dtor(&a);
    zval_ptr_dtor(&b);
    zval_ptr_dtor(&c);
}

static void collect_a_cycle(void) {
    php_printf("\nA cycle, and the collector\n");
    zval object;

    object_init(&object);
    php_printf("  %-20s object, refcount %u\n", "$o = new stdClass;", Z_REFCOUNT(object));

    add_property_zval(&object, "self", &object);
    php_printf("  %-20s object, refcount %u\n", "$o->self = $o;", Z_REFCOUNT(object));

    zend_object *orphan = Z_OBJ(object);
    zval_ptr_dtor(&object);
    php_printf("  %-20s object, refcount %u, held only by itself\n", "unset($o);",
               GC_REFCOUNT(orphan));

    php_printf("  %-20s collected %d\n", "gc_collect_cycles();", gc_collect_cycles());
}

static PHP_FUNCTION(add3) {
    zend_long a, b, c;
    ZEND_PARSE_PARAMETERS_START(3, 3)
        Z_PARAM_LONG(a)
        Z_PARAM_LONG(b)
        Z_PARAM_LONG(c)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_LONG(a + b + c);
}

ZEND_BEGIN_ARG_INFO_EX(add3_arginfo, 0, 0, 3)
    ZEND_ARG_INFO(0, a)
    ZEND_ARG_INFO(0, b)
    ZEND_ARG_INFO(0, c)
ZEND_END_ARG_INFO()

/* Of the three numbers from `first`, binds `bound` and passes the rest in the call. */
static void call_in_two_parts(const char *statement, zend_long first, uint32_t bound) {
    zval name, numbers[3], partial, sum;
    ZVAL_STRING(&name, "add3");
    for (int i = 0; i < 3; i++) {
        ZVAL_LONG(&numbers[i], first + i);
    }

    mzv_cufp(&partial, &name, bound, numbers, NULL);
    call_user_function(NULL, NULL, &partial, &sum, 3 - bound, numbers + bound);
    php_printf("  %s = %Z\n", statement, &sum);

    zval_ptr_dtor(&partial);
    zval_ptr_dtor(&name);
}

static void apply_partially(void) {
    static const zend_function_entry functions[] = { PHP_FE(add3, add3_arginfo) PHP_FE_END };
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);

    php_printf("\nPartial application of add3($a, $b, $c)\n");
    call_in_two_parts("cufp('add3', 1, 2)(3)", 1, 2);
    call_in_two_parts("cufp('add3', 2)(3, 4)", 2, 1);
    call_in_two_parts("cufp('add3', 3, 4, 5)()", 3, 3);
}

int main(void) {
    if (mzv_startup() == FAILURE) {
        return 1;
    }
    share_and_write();
    collect_a_cycle();
    apply_partially();
    return mzv_shutdown() == 0 ? 0 : 1;
}
