/* Records one scene and writes it: scenes NAME text|html|dot|json|browse [STEP]. */
#include "scenes.h"

#include <assert.h>
#include <stdlib.h>

zval a, b, c;

void unset(zval *variable) {
    zval old = *variable;
    ZVAL_UNDEF(variable);
    zval_ptr_dtor(&old);
}

void name_variables(void) {
    mzv_name_variable("$a", &a);
    mzv_name_variable("$b", &b);
    mzv_name_variable("$c", &c);
}

static void sharing(void) {
    name_variables();
    mzv_record_question("When is an array copied?");

    array_init(&a);
    add_next_index_long(&a, 1);
    add_next_index_string(&a, "two");
    mzv_record_step("$a = [1, 'two'];", "The array has %u owner.", Z_REFCOUNT(a));

    ZVAL_COPY(&b, &a);
    assert(Z_REFCOUNT(a) == 2);
    mzv_record_step("$b = $a;", NULL);

    mzv_record_prediction("Does $a see the write?");
    SEPARATE_ARRAY(&b);
    add_next_index_double(&b, 3);
    mzv_record_step("$b[] = 3.0;", "A call to the recorder may run over several lines, and may "
                                   "have a ) in its text.");

    ZVAL_MAKE_REF(&a);
    ZVAL_COPY(&c, &a);
    php_printf("bound\n");
    mzv_record_step("$c = &$a;\necho \"bound\\n\";", NULL);

    unset(&b);
    mzv_record_step("unset($b);", NULL);

    mzv_record_summary("Assignment shares; a write copies.");
    mzv_record_reading("Separation", "include/minizval/array.h", "Zend/zend_types.h");
}

static void scalars(void) {
    name_variables();
    mzv_record_detail(MZV_DETAIL_ZVALS);
    ZVAL_LONG(&a, -1);
    ZVAL_DOUBLE(&b, 1.5);
    ZVAL_TRUE(&c);
    mzv_record_step("$a = -1; $b = 1.5; $c = true;", NULL);

    ZVAL_INTERNED_STR(&a, zend_string_init_interned(ZEND_STRL("name"), false));
    ZVAL_COPY(&b, &a);
    ZVAL_EMPTY_ARRAY(&c);
    mzv_record_step("$a = $b = 'name'; $c = [];", NULL);

    SEPARATE_ARRAY(&c);
    add_next_index_zval(&c, &a);
    add_next_index_double(&c, -1 / 0.0);
    ZVAL_STRING(&b, "fresh");
    mzv_record_step("$c[] = $a; $c[] = -INF; $b = strtolower('FRESH');", NULL);

    ZVAL_STR(&b, zend_new_interned_string(Z_STR(b)));
    mzv_record_step(NULL, NULL);
}

static void buckets(void) {
    mzv_name_variable("$a", &a);
    mzv_record_detail(MZV_DETAIL_BUCKETS);
    array_init(&a);
    mzv_record_step("$a = [];", NULL);

    add_next_index_long(&a, 10);
    mzv_record_step("$a[] = 10;", NULL);

    add_index_long(&a, 16, 20);
    add_assoc_long(&a, "x", 30);
    add_index_long(&a, -3, 40);
    mzv_record_step("$a[16] = 20; $a['x'] = 30; $a[-3] = 40;", NULL);

    zend_hash_str_del(Z_ARR(a), ZEND_STRL("x"));
    mzv_record_step("unset($a['x']);", NULL);

    for (int i = 0; i < 6; i++) {
        add_next_index_long(&a, i);
        mzv_record_step("$a[] = $i;", NULL);
    }

    add_assoc_long(&a, "only a key", 1);
    mzv_name_variable("$b", &b);
    mzv_name_variable("$c", &c);
    ZVAL_STRING(&c, "key");
    zend_hash_add_empty_element(Z_ARR(a), Z_STR(c));
    ZVAL_DUP(&b, &a);
    mzv_record_step(NULL, "Two tables share their keys.");
}

static void link_pair(zval *first, zval *second) {
    object_init(first);
    object_init(second);
    add_property_zval(first, "next", second);
    add_property_zval(second, "next", first);
}

static void cycles(void) {
    zval other;
    name_variables();
    link_pair(&a, &b);
    link_pair(&c, &other);
    zval_ptr_dtor(&other);
    mzv_record_step("$a->next = $b; $b->next = $a; $c->next->next = $c;", NULL);

    unset(&a);
    unset(&b);
    mzv_record_step("unset($a, $b);", NULL);

    mzv_record_prediction("Which pair survives?");
    int freed = gc_collect_cycles();
    mzv_record_step("gc_collect_cycles();", "It returns %d.", freed);
}

static void suspects(void) {
    zval second_owner, bound, temporary;
    name_variables();
    object_init(&a);
    ZVAL_COPY(&second_owner, &a);
    array_init(&b);
    add_next_index_long(&b, 7);
    ZVAL_MAKE_REF(zend_hash_index_find(Z_ARR(b), 0));
    ZVAL_MAKE_REF(&b);
    ZVAL_COPY(&bound, &b);
    object_init(&c);
    mzv_name_variable("$second", &second_owner);
    mzv_name_variable("$bound", &bound);
    mzv_record_step(NULL, NULL);

    unset(&second_owner);
    unset(&bound);
    ZVAL_COPY(&temporary, &c);
    unset(&temporary);
    mzv_forget_variable(&second_owner);
    mzv_forget_variable(&bound);
    mzv_record_step(NULL, NULL);
}

static void many_collections(void) {
    for (int i = 0; i < 10; i++) {
        link_pair(&a, &b);
        unset(&a);
        unset(&b);
        gc_collect_cycles();
    }
    mzv_record_step(NULL, NULL);
}

static PHP_METHOD(Noisy, __destruct) {
    mzv_record_call("Noisy::__destruct()");
    mzv_name_variable("$this", ZEND_THIS);
    php_printf("bye\n");
    mzv_record_step("echo 'bye';", NULL);
    mzv_record_return();
}

ZEND_BEGIN_ARG_INFO_EX(no_arguments, 0, 0, 0)
ZEND_END_ARG_INFO()

static void destructors(void) {
    static const zend_function_entry methods[] = {
        PHP_ME(Noisy, __destruct, no_arguments, ZEND_ACC_PUBLIC) PHP_FE_END
    };
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "Noisy", methods);
    zend_class_entry *noisy = zend_register_internal_class(&description);
    zend_declare_property_null(noisy, ZEND_STRL("secret"), ZEND_ACC_PRIVATE);
    zend_declare_property_null(noisy, ZEND_STRL("self"), ZEND_ACC_PUBLIC);
    name_variables();

    zval element;
    array_init(&a);
    object_init_ex(&element, noisy);
    add_next_index_zval(&a, &element);
    object_init_ex(&b, noisy);
    add_property_zval(&b, "self", &b);
    mzv_record_step("$a = [new Noisy]; $b = new Noisy; $b->self = $b;", NULL);

    unset(&a);
    mzv_record_step("unset($a);", NULL);

    unset(&b);
    gc_collect_cycles();
    mzv_record_step("unset($b); gc_collect_cycles();", NULL);
}

static PHP_METHOD(Quiet, __destruct) {}

static void farewells(void) {
    static const zend_function_entry methods[] = {
        PHP_ME(Quiet, __destruct, no_arguments, ZEND_ACC_PUBLIC) PHP_FE_END
    };
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "Quiet", methods);
    zend_class_entry *quiet = zend_register_internal_class(&description);
    name_variables();
    object_init_ex(&a, quiet);
    object_init_ex(&b, quiet);
    mzv_record_step(NULL, NULL);

    unset(&b);
    unset(&a);
    mzv_record_step(NULL, NULL);
}

static void namesakes(void) {
    mzv_name_variable("$a", &a);
    array_init(&a);
    mzv_record_call("f()");
    mzv_name_variable("$a", &b);
    ZVAL_COPY(&b, &a);
    mzv_record_step(NULL, NULL);
}

static void handles(void) {
    name_variables();
    object_init(&a);
    add_property_string(&a, "name", "text");
    ZVAL_OBJ(&b, Z_OBJ_HT(a)->clone_obj(Z_OBJ(a)));
    ZVAL_RES(&c,
             zend_register_resource(&c, zend_register_list_destructors_ex(NULL, NULL, "file", 0)));
    mzv_record_step("$b = clone $a; $c = fopen(...);", NULL);

    zend_list_close(Z_RES(c));
    mzv_record_step("fclose($c);", NULL);

    unset(&b);
    ZVAL_COPY_VALUE(&b, &c);
    ZVAL_COPY(&c, &a);
    add_property_long(&c, "name", 5);
    zend_throw_error(NULL, "thrown");
    mzv_record_step(NULL, NULL);
    zend_clear_exception();
}

static PHP_FUNCTION(nothing) { RETURN_NULL(); }

static void functions(void) {
    zend_function function = {.type = ZEND_INTERNAL_FUNCTION};
    function.internal_function.handler = ZEND_FN(nothing);
    function.internal_function.scope = zend_standard_class_def;
    name_variables();
    zval variables;
    array_init(&variables);
    add_assoc_long(&variables, "count", 1);
    add_assoc_string(&variables, "label", "text");
    object_init(&a);
    zend_create_closure(&b, &function, NULL, NULL, &a);
    mzv_closure_capture(Z_OBJ(b), Z_ARR(variables));
    mzv_record_step("$b = function () use ($count, $label) {};", NULL);

    mzv_cufp(&c, &b, 1, &a, NULL);
    unset(&b);
    mzv_record_step("$c = cufp($b, $a); unset($b);", NULL);

    unset(&c);
    mzv_weak_reference_create(&b, Z_OBJ(a));
    mzv_record_step("unset($c); $b = WeakReference::create($a);", NULL);

    unset(&a);
    zval name;
    ZVAL_INTERNED_STR(&name, zend_string_init_interned(ZEND_STRL("cufp"), false));
    mzv_cufp(&c, &name, 0, NULL, NULL);
    mzv_record_step("unset($a); $c = cufp('cufp');", NULL);
}

static void quiet(void) {
    mzv_record_step(NULL, NULL);

    zend_string_release(zend_string_init(ZEND_STRL("temporary"), false));
    mzv_record_step(NULL, NULL);

    zend_string_init_interned(ZEND_STRL("kept by the engine"), false);
    mzv_record_step(NULL, NULL);

    mzv_name_variable("$a", &a);
    ZVAL_LONG(&a, 7);
    mzv_record_step(NULL, NULL);
}

static void bugs(void) {
    name_variables();
    ZVAL_STRING(&a, "uncounted");
    ZVAL_COPY_VALUE(&b, &a);
    ZVAL_STRING(&c, "leaked");
    zend_string *leaked = zend_string_copy(Z_STR(c));
    mzv_record_step(NULL, NULL);

    unset(&a);
    unset(&c);
    mzv_record_step(NULL, NULL);
    ZVAL_UNDEF(&b);
    zend_string_release(leaked);
}

static void fill(zval *array, int count) {
    array_init(array);
    for (int i = 0; i < count; i++) {
        zval inner;
        array_init(&inner);
        add_next_index_string(&inner, "leaf");
        add_next_index_zval(array, &inner);
    }
}

static void large(void) {
    mzv_name_variable("$a", &a);
    fill(&a, 100);
    link_pair(&b, &c);
    unset(&b);
    unset(&c);
    mzv_record_step(NULL, NULL);

    unset(&a);
    fill(&a, 11000);
    for (int i = 0; i < 2000; i++) {
        php_printf("ten bytes\n");
    }
    mzv_record_step(NULL, NULL);
}

static void crowded(void) {
    name_variables();
    array_init(&a);
    object_init(&b);
    for (int i = 0; i < 2000; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        add_property_null(&b, name);
        add_index_null(&a, (zend_ulong)i << 32); /* These keys all collide. */
    }
    mzv_record_step(NULL, NULL);
}

static void long_tail(void) {
    name_variables();
    array_init(&a);
    for (int i = 0; i < 3000; i++) {
        add_next_index_long(&a, i);
    }
    link_pair(&b, &c);
    unset(&c);
    mzv_record_step(NULL, NULL);

    add_next_index_zval(&a, &b);
    ZVAL_UNDEF(&b);
    mzv_record_step(NULL, NULL);

    ZVAL_COPY(&c, zend_hash_index_find(Z_ARR(a), 3000));
    mzv_record_step(NULL, NULL);

    add_index_string(&a, 2000, "far from the start");
    mzv_record_step(NULL, NULL);
}

static void hostile(void) {
    static const char text[] = "</script>\"&lt;\\N\0\033[2J\xff\xc2\x9b\xe2\x80\xae\n\t";
    static const char wide[] =
        "日本語日本語日本語日本語日本語日本語日本語日本語日本語日本語日本語日本語日本"
        "語日本語日本語e\xcc\x81";
    mzv_name_variable("$<b>\033]0;x\a", &a);
    mzv_name_variable(wide, &b);
    mzv_record_detail(MZV_DETAIL_BUCKETS);
    mzv_record_question("%s", text);
    ZVAL_STRINGL(&a, text, sizeof text - 1);
    array_init(&b);
    add_assoc_string(&b, wide, wide);
    add_assoc_string(&b, "", "\xc0\x80\xed\xa0\x80\xf4\x90\x80\x80\xef\xbf\xbf\xe6\x97");
    zend_hash_add_empty_element(Z_ARR(b), Z_STR(a));
    PHPWRITE(text, sizeof text - 1);
    mzv_record_prediction("%s", wide);
    mzv_record_step("echo '\033[31m<i>\\G';", "%s \033[0m\r\n\n%s", wide, wide);
    mzv_record_summary("\033[5m%s", wide);
    mzv_record_reading("\033c", wide, NULL);
}

static void describe_frames(void *depth, mzv_scene *scene) {
    mzv_scene_variable(scene, ZEND_STRL("$a\0b"), &a);
    mzv_scene_holder(scene, "literal, line 2", &b);
    mzv_scene_holder(scene, "holds no count", &c);
    for (int i = 0; i < *(int *)depth; i++) {
        mzv_scene_frame(scene, "f()", 3);
    }
}

static void interpreter(void) {
    int depth = 0;
    mzv_record_source("script.php", ZEND_STRL("\xEF\xBB\xBF<?php\r\n$a = [1];\r\n"));
    mzv_record_source("ignored", ZEND_STRL("\tf();\nend();"));
    mzv_record_scene(describe_frames, &depth);
    mzv_record_limit(7);
    array_init(&b);
    ZVAL_COPY(&a, &b);
    ZVAL_LONG(&c, 1);
    mzv_record_lines(2, 2, NULL);

    depth = 20;
    zval first, second;
    link_pair(&first, &second);
    zval_ptr_dtor(&first);
    zval_ptr_dtor(&second);
    gc_collect_cycles();
    mzv_record_lines(3, 99, "Deep.");
    while (mzv_record_lines(99, 99, NULL) == SUCCESS) {
    }
}

static void nothing(void) {}

static const struct {
    const char *name;
    void (*run)(void);
} scenes[] = {{"sharing", sharing},
              {"scalars", scalars},
              {"buckets", buckets},
              {"cycles", cycles},
              {"many_collections", many_collections},
              {"suspects", suspects},
              {"destructors", destructors},
              {"farewells", farewells},
              {"namesakes", namesakes},
              {"handles", handles},
              {"functions", functions},
              {"quiet", quiet},
              {"bugs", bugs},
              {"large", large},
              {"crowded", crowded},
              {"long_tail", long_tail},
              {"hostile", hostile},
              {"interpreter", interpreter},
              {"tangle", tangle},
              {"nothing", nothing}};

static zend_result show(const mzv_trace *trace, const char *view, const char *step) {
    static const char *const views[] = {[MZV_VIEW_TEXT] = "text",
                                        [MZV_VIEW_HTML] = "html",
                                        [MZV_VIEW_DOT] = "dot",
                                        [MZV_VIEW_JSON] = "json"};
    for (mzv_view i = 0; i < sizeof views / sizeof *views; i++) {
        if (strcmp(view, views[i]) == 0) {
            return step ? mzv_trace_write_step(trace, strtoul(step, NULL, 10), i, stdout)
                        : mzv_trace_write(trace, i, stdout);
        }
    }
    return mzv_trace_browse(trace);
}

int main(int argc, char **argv) {
    if (argc < 3 || mzv_startup() != SUCCESS) {
        return 2;
    }
    mzv_trace *trace = mzv_record_start(argv[1]);
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        if (strcmp(argv[1], scenes[i].name) == 0) {
            scenes[i].run();
        }
    }
    mzv_record_stop(NULL);
    unset(&a);
    unset(&b);
    unset(&c);
    size_t leaked = mzv_shutdown();

    zend_result result = show(trace, argv[2], argv[3]);
    mzv_trace_free(trace);
    return leaked != 0 || result != SUCCESS;
}
