/* `&` does not point one variable at another. It moves the value into a box that both own. */
#include "lesson.h"

const char lesson_title[] = "6. References: a box that two variables share";

static void reference_meets_copy(zval *a, zval *b) {
    array_init(a);
    add_next_index_long(a, 1);
    add_next_index_long(a, 2);
    mzv_name_variable("$a", a);
    mzv_record_step("$a = array(1, 2);",
                    "An array with %u owner. (That is the count at PHP's prompt. In a script, the "
                    "compiled code would hold the literal too, as lesson 5 showed.)",
                    Z_REFCOUNT_P(a));

    mzv_record_prediction("$b is about to become a reference to $a. What will $b point to?");
    ZVAL_MAKE_REF(a);
    ZVAL_COPY(b, a);
    mzv_name_variable("$b", b);
    mzv_record_step("$b = &$a;",
                    "Not to $a. The value moved into a new box, a zend_reference, and both "
                    "variables point to that as equals. The box has %u owners. The array still has "
                    "%u: the box.",
                    Z_REFCOUNT_P(a), Z_REFCOUNT_P(Z_REFVAL_P(a)));

    mzv_record_prediction("$c = $a must not join the reference. Will PHP have to copy the array?");
    zval c;
    ZVAL_COPY_DEREF(&c, a);
    mzv_name_variable("$c", &c);
    assert(Z_ARR(c) == Z_ARR_P(Z_REFVAL_P(a)));
    mzv_record_step(
        "$c = $a;",
        "No. A plain assignment looks through the box, so the array has %u owners. The box counts "
        "who is bound together, and the array counts who shares storage.",
        Z_REFCOUNT(c));

    mzv_record_prediction("All three variables lead to one array. Which of them will see the 3?");
    zval *inside = Z_REFVAL_P(b);
    SEPARATE_ARRAY(inside);
    add_next_index_long(inside, 3);
    assert(zend_hash_num_elements(Z_ARR_P(Z_REFVAL_P(a))) == 3);
    assert(zend_hash_num_elements(Z_ARR(c)) == 2 && Z_REFCOUNT(c) == 1);
    mzv_record_step("$b[] = 3;",
                    "The write goes through the box and finds a shared array, so the box gets a "
                    "copy. $a and $b both see the 3, because they share the box. $c keeps the "
                    "original.");

    echo_elements(a);
    echo_elements(&c);
    unset(&c);
    mzv_record_step("echo implode(' ', $a), \"\\n\";\n"
                    "echo implode(' ', $c), \"\\n\";\n"
                    "unset($c);",
                    "$a changed, though no statement wrote to $a. The original array went with $c, "
                    "its last owner.");
}

static void unset_against_null(zval *a, zval *b) {
    mzv_record_prediction("$a and $b are the same variable in all but name. What does unset($b) do "
                          "to $a?");
    unset(b);
    assert(Z_TYPE_P(Z_REFVAL_P(a)) == IS_ARRAY);
    mzv_record_step("unset($b);",
                    "Nothing. unset() removes a name: it cuts one arrow and never looks inside the "
                    "box. The box stays, but with %u owner it acts like a plain value. (Purple is "
                    "the collector's mark: see lesson 9.)",
                    Z_REFCOUNT_P(a));

    ZVAL_MAKE_REF(a); /* It is one already. */
    ZVAL_COPY(b, a);
    mzv_name_variable("$b", b);
    mzv_record_step("$b = &$a;", "Bound again, through the same box. A box never holds a box.");

    mzv_record_prediction("And what does $b = null do to $a?");
    zval *inside = Z_REFVAL_P(b);
    zval_ptr_dtor(inside);
    ZVAL_NULL(inside);
    php_var_dump(Z_REFVAL_P(a), 1);
    mzv_record_step("$b = null;\n"
                    "var_dump($a);",
                    "It wipes it. Assignment writes inside the box, so both names are null and the "
                    "array is freed. They are still bound: the box has %u owners.",
                    Z_REFCOUNT_P(a));
}

void lesson(void) {
    mzv_record_question("After $b = &$a and $c = $a, three variables lead to one array. Two must "
                        "change together and one must not. How does PHP keep them apart?");

    zval a, b;
    reference_meets_copy(&a, &b);
    unset_against_null(&a, &b);
    unset(&a, &b);

    mzv_record_summary("A reference is a counted box around one zval. Neither variable is the "
                       "original.");
    mzv_record_summary("The box is never separated, and the array inside is copied on write as "
                       "usual. So & saves no copying.");
    mzv_record_summary("unset() lets go of the box. Assigning, even null, writes into it.");
    mzv_record_reading("zend_reference", "include/minizval/reference.h", "Zend/zend_types.h");
    mzv_record_reading("Binding and assigning", "src/value/reference.c", "Zend/zend_execute.c");
}
