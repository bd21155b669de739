/* Every PHP value lives in the same 16 bytes: a payload, and a tag that says how to read it. */
#include "lesson.h"

const char lesson_title[] = "1. The zval: any value in 16 bytes";

static void values_that_fit(void) {
    zval n;
    ZVAL_LONG(&n, 42);
    mzv_name_variable("$n", &n);
    assert(sizeof(zval) == 16);
    mzv_record_step("$n = 42;",
                    "A variable is a zval: %zu bytes of value, %zu of type, and %zu that its "
                    "container may use. The type tag is %d, IS_LONG, so the value is read as an "
                    "integer.",
                    sizeof n.value, sizeof n.u1, sizeof n.u2, Z_TYPE(n));

    zval x;
    ZVAL_DOUBLE(&x, 42.0);
    mzv_name_variable("$x", &x);
    mzv_record_step("$x = 42.0;",
                    "The same number, with quite different bits. The value is a C union, and only "
                    "the tag, %d for IS_DOUBLE, says which member is meant.",
                    Z_TYPE(x));

    mzv_record_prediction("Next come true and false. What will their value bytes hold?");
    zval yes, no;
    ZVAL_TRUE(&yes);
    ZVAL_FALSE(&no);
    mzv_name_variable("$yes", &yes);
    mzv_name_variable("$no", &no);
    mzv_record_step("$yes = true;\n"
                    "$no = false;",
                    "Nothing: the value bytes are not even written. There is no boolean tag. False "
                    "is type %d and true is type %d, so testing one reads a single byte. Null, "
                    "type %d, needs no value either.",
                    Z_TYPE(no), Z_TYPE(yes), IS_NULL);

    zval m;
    ZVAL_COPY(&m, &n);
    increment_function(&m);
    mzv_name_variable("$m", &m);
    assert(!Z_REFCOUNTED(m));
    mzv_record_step("$m = $n;\n"
                    "$m++;",
                    "Assignment copies the value and the tag, and that is the whole integer. $m is "
                    "%" PRId64 " and $n is still %" PRId64 ". Nothing is shared, so there is "
                    "nothing to count.",
                    Z_LVAL(m), Z_LVAL(n));

    unset(&n, &x, &yes, &no, &m);
    mzv_record_step("unset($n, $x, $yes, $no, $m);",
                    "There was nothing to free. None of the five ever touched the heap.");
}

static void values_on_the_heap(void) {
    mzv_record_prediction("Next, a string of 1000 bytes. How large will its zval be?");
    zval text = repeat("ab", 500);
    mzv_name_variable("$text", &text);
    assert(Z_STRLEN(text) == 1000 && Z_TYPE_FLAGS(text) == IS_TYPE_REFCOUNTED);
    mzv_record_step("$text = str_repeat('ab', 500);",
                    "Still %zu bytes. What does not fit goes on the heap, and the value is a "
                    "pointer to it. A flag beside the tag, refcounted, says that this zval is one "
                    "of the string's owners.",
                    sizeof text);

    zval list;
    array_init(&list);
    for (zend_long i = 1; i <= 3; i++) {
        add_next_index_long(&list, i);
    }
    mzv_name_variable("$list", &list);
    assert(Z_COLLECTABLE(list) && Z_TYPE_P(element(&list, 0)) == IS_LONG);
    mzv_record_step("$list = range(1, 3);",
                    "Each element of an array is a zval too. So an array can hold other values, "
                    "and could come to hold itself. That earns it the second flag, collectable. "
                    "Tag and flags read as one word: %#x.",
                    Z_TYPE_INFO(list));

    mzv_record_prediction("$text is about to become an integer. What happens to the string?");
    size_t before = zend_memory_usage(false);
    zval_ptr_dtor(&text); /* ZVAL_LONG() only overwrites. */
    ZVAL_LONG(&text, 7);
    mzv_record_step(
        "$text = 7;",
        "The flag tells the engine to let go of the old value. The string had no other "
        "owner, so its block of %zu bytes was freed at once. The same zval has a new tag: a "
        "type belongs to the value, not to the variable.",
        before - zend_memory_usage(false));

    unset(&text, &list);
}

void lesson(void) {
    mzv_record_question("A PHP variable can be an integer on one line and an array on the next. "
                        "C has no such type. So what is a variable, underneath?");
    mzv_record_detail(MZV_DETAIL_ZVALS);

    values_that_fit();
    values_on_the_heap();

    mzv_record_summary("Every variable, element and property is a zval of %zu bytes: a value, a "
                       "type tag and flags.",
                       sizeof(zval));
    mzv_record_summary("Null, booleans, integers and floats fit inside it. They are copied, never "
                       "allocated and never counted.");
    mzv_record_summary("Everything else is on the heap. The zval points to it, and the refcounted "
                       "flag says whether it owns a count.");
    mzv_record_reading("The zval and its tags", "include/minizval/zval.h", "Zend/zend_types.h");
    mzv_record_reading("Letting go of a value", "src/value/release.c", "Zend/zend_variables.c");
}
