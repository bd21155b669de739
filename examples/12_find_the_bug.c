/*
 * A first cufp, which compiles without a warning and passes its first test. The drafts come first
 * in this file: try to find their faults before the story does.
 */
#include "lesson.h"

const char lesson_title[] = "12. Find the bug: a first cufp, and six ways it goes wrong";

/* The drafts */

static zend_class_entry *partial_class; /* With the properties fn and params. */

static void first_cufp(zval *return_value, zval *fn, uint32_t count, zval *arguments) {
    zval object, params;
    array_init(&params);
    for (uint32_t i = 0; i < count; i++) {
        add_next_index_zval(&params, &arguments[i]);
    }
    object_init_ex(&object, partial_class);
    add_property_zval(&object, "fn", fn);
    add_property_zval(&object, "params", &params);
    RETVAL_ZVAL(&object, 1, 0);
}

static void second_cufp(zval *return_value, zval *fn, uint32_t count, zval *arguments) {
    zval params;
    array_init(&params);
    for (uint32_t i = 0; i < count; i++) {
        add_next_index_zval(&params, &arguments[i]);
    }
    object_init_ex(return_value, partial_class); /* Mended. */
    add_property_zval(return_value, "fn", fn);
    add_property_zval(return_value, "params", &params);
    zval_ptr_dtor(&params); /* Mended. */
}

static void third_cufp(zval *return_value, zval *fn, uint32_t count, zval *arguments) {
    zval params;
    array_init(&params);
    for (uint32_t i = 0; i < count; i++) {
        Z_TRY_ADDREF(arguments[i]); /* Mended. */
        add_next_index_zval(&params, &arguments[i]);
    }
    object_init_ex(return_value, partial_class);
    add_property_zval(return_value, "fn", fn);
    add_property_zval(return_value, "params", &params);
    zval_ptr_dtor(&params);
}

/* Stores in `list` an owned array of the arguments of a call. It is empty if this throws. */
static void list_arguments(zend_execute_data *execute_data, zval *list) {
    zval *arguments;
    uint32_t count;
    array_init(list);
    ZEND_PARSE_PARAMETERS_START(0, -1)
        Z_PARAM_VARIADIC('*', arguments, count)
    ZEND_PARSE_PARAMETERS_END();
    for (uint32_t i = 0; i < count; i++) {
        Z_TRY_ADDREF(arguments[i]);
        add_next_index_zval(list, &arguments[i]);
    }
}

static void call_fn(const zval *partial, const zval *arguments, zval *result) {
    call_user_function_named(NULL, NULL, property(partial, "fn"), result, 0, NULL,
                             Z_ARR_P(arguments));
}

static PHP_METHOD(FirstPartial, __invoke) {
    zval given;
    list_arguments(execute_data, &given);
    if (!EG(exception)) {
        zval *all = property(ZEND_THIS, "params");
        php_array_merge(Z_ARR_P(all), Z_ARR(given));
        call_fn(ZEND_THIS, all, return_value);
    }
}

static PHP_METHOD(SecondPartial, __invoke) {
    zval given, all;
    list_arguments(execute_data, &given);
    if (!EG(exception)) {
        ZVAL_DUP(&all, property(ZEND_THIS, "params")); /* Mended. */
        php_array_merge(Z_ARR(all), Z_ARR(given));
        call_fn(ZEND_THIS, &all, return_value);
        zval_ptr_dtor(&all);
    }
    zval_ptr_dtor(&given); /* Mended. */
}

ZEND_BEGIN_ARG_INFO_EX(invoke_arginfo, 0, 0, 0)
    ZEND_ARG_VARIADIC_INFO(0, args)
ZEND_END_ARG_INFO()

static const zend_function_entry first_methods[] = {
    PHP_ME(FirstPartial, __invoke, invoke_arginfo, ZEND_ACC_PUBLIC) PHP_FE_END};
static const zend_function_entry second_methods[] = {
    PHP_ME(SecondPartial, __invoke, invoke_arginfo, ZEND_ACC_PUBLIC) PHP_FE_END};

/* Surviving them */

static size_t reports[MZV_FAULT_BROKEN_TABLE + 1]; /* How many there were of each kind. */

static const char *after_line(const char *text) { return strchr(text, '\n') + 1; }

/*
 * A whole report is too long for a step. This prints its headline, and from `blame` on to the line
 * of source that it quotes there. A build that cannot name lines quotes none.
 */
static void print_excerpt(const char *report, const char *blame) {
    const char *first = strstr(report, blame);
    const char *quote = first ? strstr(first, " | ") : NULL;
    PHPWRITE(report, after_line(report) - report);
    if (quote) {
        PHPWRITE(first, after_line(quote) - first);
    }
}

/* The debug library would print a report and abort. Here it becomes the output of a step. */
static void show_report(void *context, const mzv_fault *fault) {
    (void)context;
    reports[fault->kind]++;
    if (fault->kind != MZV_FAULT_SHARED_WRITE) {
        print_excerpt(fault->report, "  > "); /* The audit's own line is of no interest. */
    } else if (reports[fault->kind] == 1) {
        print_excerpt(fault->report, "  at ");
    }
}

/* Gives back a count that a draft forgot, so that the next experiment starts clean. */
static void sweep_up(zval leaked) { zval_ptr_dtor(&leaked); }

static void sweep_up_short_list(void *context, zend_refcounted *value) {
    (void)context;
    if (GC_TYPE(value) == IS_ARRAY && zend_hash_num_elements((zend_array *)value) == 1) {
        zend_array_release((zend_array *)value);
    }
}

/* The story */

static void leaks(zval *add3) {
    zval p;
    first_cufp(&p, add3, 2, (zval[]){integer(1), integer(2)});
    mzv_name_variable("$p", &p);
    mzv_record_step_at(__FILE__, end_of(__FILE__, "first_cufp"),
                       "function add3($a, $b, $c) {\n"
                       "    return $a + $b + $c;\n"
                       "}\n"
                       "$p = cufp('add3', 1, 2);",
                       "The obvious first draft stores the callable and the arguments in two "
                       "properties. Read the C, then count the arrows that reach each box.");

    mzv_record_prediction("$p is the only variable. What will unset($p) free?");
    zval object = p, params = *property(&p, "params");
    unset(&p);
    size_t faults = mzv_audit(true);
    assert(faults == 2 && reports[MZV_FAULT_WRONG_COUNT] == 2);
    mzv_record_step("unset($p);",
                    "Nothing. Fault 1: it leaks, and the audit finds %zu counts with no holder. "
                    "RETVAL_ZVAL(&object, 1, 0) and add_property_zval() each took a new count, and "
                    "the draft never gave its own back.",
                    faults);

    sweep_up(object);
    sweep_up(params);
    mzv_record_step(NULL, "We give the two counts back by hand, to start clean. Before mending the "
                          "draft, let us try it on something other than integers.");
}

static void a_missing_count(zval *add3) {
    zval text = repeat("7", 2), p;
    first_cufp(&p, add3, 1, &text);
    zval object = p, params = *property(&p, "params");
    zval_ptr_dtor(&p);
    php_printf("%Z\n", &text);
    mzv_name_variable("$text", &text);
    mzv_record_step("$text = str_repeat('7', 2);\n"
                    "cufp('add3', $text);\n"
                    "echo $text, \"\\n\";",
                    "With a string it seems to do no worse than leak. But fault 2 is in the "
                    "picture: two arrows reach the string, and its refcount is %u. Integers have "
                    "no count, so they could not show it.",
                    Z_REFCOUNT(text));

    Z_ADDREF(text); /* The count that is missing. */
    sweep_up(object);
    sweep_up(params);
    unset(&text);
    mzv_record_step(
        "unset($text);",
        "Swept up again. Suppose that we had seen only the leak, and went on to mend that.");
}

static void a_cure_that_kills(zval *add3) {
    zval text = repeat("8", 2), p;
    second_cufp(&p, add3, 1, &text);
    mzv_name_variable("$text", &text);
    mzv_name_variable("$p", &p);
    mzv_record_step_at(__FILE__, end_of(__FILE__, "second_cufp"),
                       "$text = str_repeat('8', 2);\n"
                       "$p = cufp('add3', $text);",
                       "The second draft mends only the leaks: the object and the "
                       "array each have %u owner, as they should.",
                       Z_REFCOUNT(p));

    mzv_record_prediction("This time unset($p) will free the object. What else?");
    zval_ptr_dtor(&p);
    mzv_forget_variable(&p);
    size_t faults = mzv_audit(true);
    assert(faults == 1 && reports[MZV_FAULT_USE_AFTER_RELEASE] == 1);
    mzv_record_step(
        "unset($p);",
        "The caller's string. The array gave back a count that it never took, and $text "
        "points to freed memory. Fault 3: the leak was hiding fault 2, so mending it "
        "made things worse.");

    text = repeat("9", 2);
    third_cufp(&p, add3, 1, &text);
    mzv_name_variable("$p", &p);
    assert(mzv_audit(true) == 0 && Z_REFCOUNT(text) == 2);
    mzv_record_step_at(__FILE__, end_of(__FILE__, "third_cufp"),
                       "$text = str_repeat('9', 2);\n"
                       "$p = cufp('add3', $text);",
                       "Mended: two arrows, refcount 2. Note the trap in the API. "
                       "add_property_zval() takes a count for itself, but add_next_index_zval() "
                       "takes over yours.");

    unset(&p, &text);
    mzv_record_step("unset($p, $text);",
                    "Each value is freed once. Making a partial is sound, so let us call one.");
}

static void a_call_that_remembers(zval *add3) {
    zval p, saved;
    third_cufp(&p, add3, 2, (zval[]){integer(1), integer(2)});
    mzv_name_variable("$p", &p);
    zend_long first = echo_call(&p, 3);
    mzv_record_step_at(__FILE__, end_of(__FILE__, "FirstPartial"),
                       "$p = cufp('add3', 1, 2);\n"
                       "echo $p(3), \"\\n\";",
                       "__invoke merges the two lists and calls. It prints %" PRId64
                       ", so a test would pass. The picture shows another leak: the list of "
                       "arguments, one for each call.",
                       first);

    mzv_record_prediction("What will $p(10) and $p(100) print?");
    zend_long second = echo_call(&p, 10);
    zend_long third = echo_call(&p, 100);
    ZVAL_COPY(&saved, property(&p, "params"));
    mzv_each_live_value(sweep_up_short_list, NULL);
    mzv_name_variable("$saved", &saved);
    assert(first == 6 && second == first && third == first && mzv_audit(true) == 0);
    mzv_record_step("echo $p(10), \"\\n\";\n"
                    "echo $p(100), \"\\n\";\n"
                    "$saved = $p->params;",
                    "%" PRId64 ", for ever. Fault 4: it merges into the stored array, so add3() "
                    "gets the first call's 3 every time. With the leaks swept up every count is "
                    "right, and no tool objects. Only a test that calls twice finds this.",
                    third);

    mzv_record_prediction("$saved is a copy of the params, by value. Can a call change it?");
    echo_call(&p, 4);
    assert(reports[MZV_FAULT_SHARED_WRITE] > 0 && Z_LVAL_P(element(&saved, 5)) == 4);
    mzv_each_live_value(sweep_up_short_list, NULL);
    mzv_record_step(
        "echo $p(4), \"\\n\";",
        "It did. Fault 5: a write with no SEPARATE_ARRAY, to an array with %u owners. "
        "Had params been a literal [], the write would have hit the engine's one read-only empty "
        "array, and crashed.",
        Z_REFCOUNT(saved));

    unset(&p, &saved);
    mzv_record_step("unset($p, $saved);",
                    "Separating would protect $saved, but the partial would still remember. A call "
                    "should not write to the stored array at all.");
}

static void mended_call(zval *add3, zval *p) {
    third_cufp(p, add3, 2, (zval[]){integer(1), integer(2)});
    mzv_name_variable("$p", p);
    zend_long first = echo_call(p, 10), second = echo_call(p, 100);
    assert(first == 13 && second == 103 && mzv_audit(true) == 0);
    mzv_record_step_at(__FILE__, end_of(__FILE__, "SecondPartial"),
                       "$p = cufp('add3', 1, 2);\n"
                       "echo $p(10), \"\\n\";\n"
                       "echo $p(100), \"\\n\";",
                       "Mended: __invoke merges into a copy of its own, and releases both lists. "
                       "The answers are right and the audit is silent.");
}

/* `$partial(c: 3)`. `result` is undefined if it throws. */
static void call_by_name(zval *partial, zval *result) {
    zval named;
    array_init(&named);
    add_assoc_long(&named, "c", 3);
    call_user_function_named(NULL, NULL, partial, result, 0, NULL, Z_ARR(named));
    zval_ptr_dtor(&named);
}

static void careless_callers(zval *add3, zval *p) {
    mzv_record_prediction("The memory is sound. What if a caller misspells the function, or passes "
                          "an argument by name?");
    zval typo, result, ad3 = literal("ad3");
    third_cufp(&typo, &ad3, 0, NULL);
    call_by_name(p, &result);
    catch_and_echo();
    mzv_name_variable("$typo", &typo);
    mzv_record_step(
        "try {\n"
        "    $typo = cufp('ad3');\n"
        "    echo $p(c: 3), \"\\n\";\n"
        "} catch (Error $e) {\n"
        "    echo $e->getMessage(), \"\\n\";\n"
        "}",
        "Fault 6. The typo is accepted, and will fail far from here, when it is called. "
        "And the call by name, which is correct, is refused.");

    unset(&typo, p);
    mzv_record_step("unset($e, $typo, $p);", "No audit finds faults of this kind. Test how a "
                                             "function is misused, and each way it can be called.");

    mzv_cufp(p, add3, 2, (zval[]){integer(1), integer(2)}, NULL);
    call_by_name(p, &result);
    php_printf("%Z\n", &result);
    mzv_cufp(&typo, &ad3, 0, NULL, NULL);
    catch_and_echo();
    mzv_name_variable("$p", p);
    mzv_record_step("$p = cufp('add3', 1, 2);\n"
                    "echo $p(c: 3), \"\\n\";\n"
                    "try { $typo = cufp('ad3'); }\n"
                    "catch (Error $e) {\n"
                    "    echo $e->getMessage(), \"\\n\";\n"
                    "}",
                    "The library's own cufp mends both. It resolves the callable at once, with "
                    "zend_is_callable_ex(), and its __invoke parses with "
                    "Z_PARAM_VARIADIC_WITH_NAMED.");
}

void lesson(void) {
    mzv_record_question("This cufp compiles without a warning, and cufp('add3', 1, 2)(3) gives 6. "
                        "It has six faults. How many can you find before the debug library does?");
    mzv_fault_handler usual = mzv_set_fault_handler((mzv_fault_handler){.report = show_report});
    declare_add3();
    zval add3 = literal("add3");

    partial_class = declare_class("FirstPartial", "fn params", first_methods);
    leaks(&add3);
    a_missing_count(&add3);
    a_cure_that_kills(&add3);
    a_call_that_remembers(&add3);

    partial_class = declare_class("SecondPartial", "fn params", second_methods);
    zval p;
    mended_call(&add3, &p);
    careless_callers(&add3, &p);
    unset(&p);
    mzv_set_fault_handler(usual);

    mzv_record_summary("For every call, know whether it borrows, shares or takes each value.");
    mzv_record_summary(
        "Test with strings built at run time. Integers and interned strings have no count "
        "to get wrong.");
    mzv_record_summary("A leak can hide a missing count. Call twice, and keep a copy of what "
                       "should not change.");
    mzv_record_reading("The finished cufp", "src/call/partial.c", "Zend/zend_closures.c");
    mzv_record_reading("Calls that take", "include/minizval/array_builders.h", "Zend/zend_API.c");
    mzv_record_reading("Calls that share", "include/minizval/properties.h", "Zend/zend_API.c");
}
