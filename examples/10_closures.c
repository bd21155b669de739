/* A call lends its arguments to a function. A closure is an object that keeps some for later. */
#include "lesson.h"

const char lesson_title[] = "10. Functions and closures: parameters, captures and $this";

/* str_repeat(), cut down to what this lesson needs. */
static PHP_FUNCTION(str_repeat) {
    zend_string *string;
    zend_long times;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_STR(string)
        Z_PARAM_LONG(times)
    ZEND_PARSE_PARAMETERS_END();
    zval result = repeat(ZSTR_VAL(string), times);
    RETVAL_COPY_VALUE(&result);
    mzv_record_call("str_repeat()");
    mzv_name_variable("$string", ZEND_CALL_ARG(execute_data, 1));
    mzv_name_variable("$times", ZEND_CALL_ARG(execute_data, 2));
    mzv_name_variable("return_value", return_value);
    mzv_record_step("$laugh = str_repeat($word, '3');",
                    "Inside the call. The frame owns a zval for each argument. Parsing turns them "
                    "into C values: Z_PARAM_STR borrows the string, and Z_PARAM_LONG reads '3' as "
                    "%" PRId64 ". The result goes in a zval of the caller's.",
                    times);
    mzv_record_return();
}

ZEND_BEGIN_ARG_INFO_EX(str_repeat_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(0, string)
    ZEND_ARG_INFO(0, times)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {PHP_FE(str_repeat, str_repeat_arginfo) PHP_FE_END};

static void parameters(void) {
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
    zval word = repeat("ha", 2);
    mzv_name_variable("$word", &word);
    mzv_record_step("$word = str_repeat('ha', 2);",
                    "A string with %u owner, about to be passed to a function written in C.",
                    Z_REFCOUNT(word));

    zval name = literal("str_repeat"), laugh;
    call_user_function(NULL, NULL, &name, &laugh, 2, ((zval[]){word, literal("3")}));
    mzv_name_variable("$laugh", &laugh);
    mzv_record_step(NULL,
                    "The frame is gone and has released its arguments, so $word is back to %u "
                    "owner. A function borrows its arguments, and its caller owns the result.",
                    Z_REFCOUNT(word));

    mzv_record_prediction("'3' passed for an integer. Will 'many'?");
    zval nothing;
    call_user_function(NULL, NULL, &name, &nothing, 2, ((zval[]){word, literal("many")}));
    assert(Z_ISUNDEF(nothing) && EG(exception)->ce == zend_ce_type_error);
    catch_and_echo();
    mzv_record_step("try { str_repeat($word, 'many'); }\n"
                    "catch (TypeError $e) {\n"
                    "    echo $e->getMessage(), \"\\n\";\n"
                    "    unset($e);\n"
                    "}",
                    "No. Parsing throws a TypeError and returns before the body runs. C has no "
                    "exceptions, so throwing only stores an object in EG(exception), for each "
                    "caller to check.");

    unset(&word, &laugh);
    mzv_record_step("unset($word, $laugh);",
                    "The failed call kept no count either, so both strings are freed. A call only "
                    "borrows. To keep a value for later takes a closure.");
}

/* `function () use ($n) { echo $n; }`, with or without the & */
static ZEND_NAMED_FUNCTION(echo_n) { php_printf("%Z", captured(execute_data, "n")); }

/* `use ($n)`. The value is taken. */
static void capture_n(zval *closure, zval *value) {
    HashTable *variables = zend_new_array(1);
    zend_hash_str_add(variables, "n", 1, value);
    mzv_closure_capture(Z_OBJ_P(closure), variables);
}

static void captures(void) {
    zval n = integer(1), by_value, by_reference, kept;
    make_closure(&by_value, echo_n, NULL);
    ZVAL_COPY_DEREF(&kept, &n);
    capture_n(&by_value, &kept);
    mzv_name_variable("$n", &n);
    mzv_name_variable("$f", &by_value);
    mzv_record_step("$n = 1;\n"
                    "$f = function () use ($n) { echo $n; };",
                    "A closure is an object with a function and a small array of variables. use "
                    "($n) is an assignment into that array, made when the closure is created.");

    make_closure(&by_reference, echo_n, NULL);
    ZVAL_MAKE_REF(&n);
    ZVAL_COPY(&kept, &n);
    capture_n(&by_reference, &kept);
    mzv_name_variable("$g", &by_reference);
    mzv_record_step("$g = function () use (&$n) { echo $n; };",
                    "use (&$n) is the & of lesson 6. $n moves into a box with %u owners, so the "
                    "variable can outlive the function that declared it.",
                    Z_REFCOUNT(n));

    mzv_record_prediction("$n is about to become 2. What will $f and $g print?");
    zval result;
    ZVAL_LONG(Z_REFVAL(n), 2);
    call_user_function(NULL, NULL, &by_value, &result, 0, NULL);
    php_printf(" and ");
    call_user_function(NULL, NULL, &by_reference, &result, 0, NULL);
    mzv_record_step("$n = 2;\n"
                    "$f(); echo ' and ';\n"
                    "$g();",
                    "$f has the value that $n had when $f was made, not when it is called. $g "
                    "looks in the box.");

    unset(&n, &by_value, &by_reference);
    mzv_record_step(
        "unset($n, $f, $g);",
        "A closure is counted like any object, and releases its variables when it is freed.");
}

static ZEND_NAMED_FUNCTION(return_42) { RETURN_LONG(42); }

static void holding_this(void) {
    zval page, callback;
    object_init_ex(&page, declare_class("Page", "html", NULL));
    make_closure(&callback, return_42, &page);
    mzv_name_variable("$page", &page);
    mzv_name_variable("$f", &callback);
    mzv_record_step("class Page {\n"
                    "    public $html;\n"
                    "    function callback() {\n"
                    "        return fn() => 42;\n"
                    "    }\n"
                    "}\n"
                    "$page = new Page;\n"
                    "$f = $page->callback();",
                    "This closure is made inside a method. It names no variable, and it never "
                    "mentions $this.");

    mzv_record_prediction("Will unset($page) free the page?");
    const zend_object *held = Z_OBJ(page);
    unset(&page);
    mzv_record_step("unset($page);",
                    "No, it has %u owner left. A closure made in a method holds $this, needed or "
                    "not. Stored in a property of the page, it would make a cycle. Write static fn "
                    "to leave $this out.",
                    GC_REFCOUNT(held));

    unset(&callback);
    mzv_record_step("unset($f);", "The page goes only when the closure does.");
}

void lesson(void) {
    mzv_record_question("A function's variables vanish when it returns. So where does a closure "
                        "keep the ones that it uses, and what else does it keep alive?");

    parameters();
    captures();
    holding_this();

    mzv_record_summary("A C function borrows its arguments from the frame. To keep one, it must "
                       "take a count.");
    mzv_record_summary("use ($x) assigns and use (&$x) binds, both when the closure is created.");
    mzv_record_summary("A closure made in a method owns $this, unless it is static.");
    mzv_record_reading("Parsing parameters", "include/minizval/parameters.h", "Zend/zend_API.h");
    mzv_record_reading("Making a call", "src/call/callable.c", "Zend/zend_execute_API.c");
    mzv_record_reading("Closures", "src/call/closure.c", "Zend/zend_closures.c");
}
