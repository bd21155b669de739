/* Two famous surprises with one cause: an array element that is still a reference. */
#include "lesson.h"

const char lesson_title[] = "7. Reference traps: foreach, and a copy that is not one";

/* `$variable = &$target` */
static void bind(zval *variable, zval *target) {
    ZVAL_MAKE_REF(target);
    zval_ptr_dtor(variable);
    ZVAL_COPY(variable, target);
}

static void loop_by_reference(zval *a, zval *v) {
    ZVAL_MAKE_REF(a); /* The loop binds to $a too. */
    for (zend_ulong i = 0; i < 3; i++) {
        bind(v, element(a, i));
        Z_LVAL_P(Z_REFVAL_P(v)) *= 10;
    }
    assert(Z_LVAL_P(Z_REFVAL_P(v)) == 30);
    assert(Z_REF_P(v) == Z_REF_P(element(a, 2)) && Z_REFCOUNT_P(element(a, 0)) == 1);
    mzv_record_step("foreach ($a as &$v) { $v *= 10; }",
                    "The loop put $a in a box, then each element, binding $v to one after another. "
                    "Boxes with one owner are harmless. But a loop has no scope of its own: $v "
                    "lives on, and the last box has %u owners.",
                    Z_REFCOUNT_P(v));
}

static const char *const remarks[] = {
    "It is not empty: each round assigns an element to $v. And $v is another name for $a[2].",
    "The second round overwrites $a[2] again.",
    "The last round reads $a[2], whose 30 is long gone, and assigns it to itself.",
};

static void loop_by_value(zval *a, zval *v) {
    zval looped; /* The loop is an owner too. */
    ZVAL_COPY_DEREF(&looped, a);
    mzv_name_variable("the loop", &looped);
    for (zend_ulong i = 0; i < 3; i++) {
        ZVAL_COPY_DEREF(Z_REFVAL_P(v), element(&looped, i));
        mzv_record_step("foreach ($a as $v) {}", "%s It holds %" PRId64 ".", remarks[i],
                        Z_LVAL_P(Z_REFVAL_P(v)));
    }
    mzv_forget_variable(&looped);
    zval_ptr_dtor_nogc(&looped);
}

static void the_cure(zval *a, zval *v) {
    echo_elements(a);
    unset(v);
    assert(Z_LVAL_P(Z_REFVAL_P(element(a, 2))) == 20);
    mzv_record_step(
        "echo implode(' ', $a), \"\\n\";\n"
        "unset($v);",
        "The 30 is lost. The cure is this unset($v), but straight after the first loop. "
        "It cuts the arrow, and leaves the last box with %u owner like the others.",
        Z_REFCOUNT_P(element(a, 2)));

    unset(a);
    mzv_record_step("unset($a);", "Each box goes with its last owner. On to the second trap.");
}

static void what_foreach_leaves(void) {
    zval a = range(1, 3), v = {0};
    mzv_name_variable("$a", &a);
    mzv_record_step("$a = range(1, 3);", "Three plain integers, to be multiplied by ten in place.");

    mzv_record_prediction("When the loop is over, what is left of $v?");
    mzv_name_variable("$v", &v);
    loop_by_reference(&a, &v);

    mzv_record_prediction("The array is 10, 20, 30. What is it after a second, empty loop?");
    loop_by_value(&a, &v);
    the_cure(&a, &v);
}

static void a_reference_in_a_copy(void) {
    zval a = range(1, 2), first = {0}, b;
    bind(&first, element(&a, 0));
    ZVAL_COPY(&b, &a);
    mzv_name_variable("$a", &a);
    mzv_name_variable("$first", &first);
    mzv_name_variable("$b", &b);
    mzv_record_step("$a = range(1, 2);\n"
                    "$first = &$a[0];\n"
                    "$b = $a;",
                    "Taking a reference to an element changes the array too: "
                    "$a[0] is a box. Then $b shares the array, by a plain assignment.");

    mzv_record_prediction("Both elements of $b are about to be set. What will $a hold?");
    SEPARATE_ARRAY(&b);
    ZVAL_LONG(Z_REFVAL_P(element(&b, 0)), 99);
    ZVAL_LONG(element(&b, 1), 99);
    echo_elements(&a);
    mzv_record_step("$b[0] = $b[1] = 99;\n"
                    "echo implode(' ', $a), \"\\n\";",
                    "$b got its copy, but a copy is shallow: it shares the box, which has %u "
                    "owners. So the write to $b[0] shows in $a, and the write to $b[1] does not.",
                    Z_REFCOUNT(first));

    unset(&first, &b);
    ZVAL_COPY(&b, &a);
    mzv_name_variable("$b", &b);
    mzv_record_step("unset($first, $b);\n"
                    "$b = $a;",
                    "Once more, without $first. $a[0] is still a box, but its refcount is %u.",
                    Z_REFCOUNT_P(element(&a, 0)));

    mzv_record_prediction("Will writing to $b[0] reach $a this time?");
    SEPARATE_ARRAY(&b);
    assert(!Z_ISREF_P(element(&b, 0)));
    ZVAL_LONG(element(&b, 0), 7);
    echo_elements(&a);
    mzv_record_step("$b[0] = 7;\n"
                    "echo implode(' ', $a), \"\\n\";",
                    "No. A box with one owner binds nothing together, so zend_array_dup() copies "
                    "the value out of it. The same two lines do different things, depending on a "
                    "variable that neither of them mentions.");

    unset(&a, &b);
}

void lesson(void) {
    mzv_record_question("Can a loop with an empty body change an array? Can writing to a copy "
                        "change the original?");

    what_foreach_leaves();
    a_reference_in_a_copy();

    mzv_record_summary("After foreach ($a as &$v), $v is still bound to the last element. Follow "
                       "the loop with unset($v).");
    mzv_record_summary("An element that is a reference stays one in a copy of the array, unless "
                       "its box has a single owner.");
    mzv_record_reading("Copying an array", "src/array/duplication.c", "Zend/zend_hash.c");
    mzv_record_reading("Following a loop", "src/array/iterators.c", "Zend/zend_vm_def.h");
}
