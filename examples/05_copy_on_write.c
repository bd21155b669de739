/* Arrays behave as if every assignment copied them. The copy waits for a write, and is shallow. */
#include "lesson.h"

const char lesson_title[] = "5. Copy-on-write: when the copy really happens";

static void one_level(void) {
    zval a = range(1, 3), b;
    ZVAL_COPY(&b, &a);
    mzv_name_variable("$a", &a);
    mzv_name_variable("$b", &b);
    mzv_record_step(
        "$a = range(1, 3);\n"
        "$b = $a;",
        "PHP promises that $b is a copy, but makes none. While nobody writes, one array "
        "with %u owners cannot be told from two arrays.",
        Z_REFCOUNT(a));

    mzv_record_prediction("$a made the array, and $a is about to write. Who keeps the original?");
    const zend_array *original = Z_ARR(a);
    SEPARATE_ARRAY(&a);
    add_next_index_long(&a, 4);
    assert(Z_ARR(b) == original && Z_ARR(a) != original);
    mzv_record_step(
        "$a[] = 4;",
        "$b does. An array has a count of its owners, but no first owner. Whoever writes "
        "while the count is above 1 leaves with a copy. That is called separation.");

    const zend_array *copy = Z_ARR(a);
    SEPARATE_ARRAY(&a);
    add_next_index_long(&a, 5);
    assert(Z_ARR(a) == copy);
    mzv_record_step("$a[] = 5;",
                    "The same C, and no copy. SEPARATE_ARRAY comes before every write, but with a "
                    "refcount of %u it has nothing to do.",
                    Z_REFCOUNT(a));

    unset(&a, &b);
    mzv_record_step("unset($a, $b);",
                    "Each array goes with its one owner. Next, arrays inside an array.");
}

static void two_levels(void) {
    zval grid, copy, top = range(1, 2), bottom = range(3, 4);
    array_init(&grid);
    add_next_index_zval(&grid, &top);
    add_next_index_zval(&grid, &bottom);
    ZVAL_COPY(&copy, &grid);
    mzv_name_variable("$grid", &grid);
    mzv_name_variable("$copy", &copy);
    mzv_record_step("$grid = [range(1, 2), range(3, 4)];\n"
                    "$copy = $grid;",
                    "Only the outer array has %u owners. Each row still has %u: the element that "
                    "points to it. A refcount counts arrows, not the ways to get there.",
                    Z_REFCOUNT(grid), Z_REFCOUNT_P(element(&grid, 0)));

    mzv_record_prediction("One cell of $copy is about to change. How many of the three arrays will "
                          "be copied?");
    SEPARATE_ARRAY(&copy);
    mzv_record_step("$copy[0][0] = 9;",
                    "In slow motion. First the outer array is separated. The copy is shallow: it "
                    "points to the same rows, so each of them has %u owners.",
                    Z_REFCOUNT_P(element(&copy, 0)));

    zval *row = element(&copy, 0);
    SEPARATE_ARRAY(row);
    add_index_long(row, 0, 9);
    assert(Z_ARR_P(row) != Z_ARR_P(element(&grid, 0)));
    assert(Z_ARR_P(element(&copy, 1)) == Z_ARR_P(element(&grid, 1)));
    mzv_record_step(NULL, "That makes row 0 shared, so it is separated in turn. Two copies, then: "
                          "a write copies the path down to the element, and row 1 stays shared.");

    unset(&grid, &copy);
    mzv_record_step("unset($grid, $copy);", "Freeing an array releases its elements. The shared "
                                            "row outlived $grid, and went with $copy.");
}

static void a_hidden_owner(void) {
    zval constant = range(1, 3); /* Made by the compiler. */
    zval a;
    ZVAL_COPY(&a, &constant);
    mzv_name_variable("f()'s literal", &constant);
    mzv_name_variable("$a", &a);
    mzv_record_step("function f() { return [1, 2, 3]; }\n"
                    "$a = f();",
                    "One variable, but %u owners. A constant array is built once, at compile time, "
                    "and the compiled code keeps it for the next call. (Opcache makes it immutable "
                    "instead, to the same effect.)",
                    Z_REFCOUNT(a));

    SEPARATE_ARRAY(&a);
    add_next_index_long(&a, 4);
    assert(zend_hash_num_elements(Z_ARR(constant)) == 3);
    mzv_record_step("$a[] = 4;",
                    "So the first write to an array that came from a literal always copies it. "
                    "Otherwise f() would return something else the next time.");

    unset(&a, &constant);
}

static void what_it_saves(void) {
    mzv_keep_histories(false); /* The debug library need not remember each of these appends. */
    zval big = range(1, 100000), copy;
    size_t at_start = zend_memory_usage(false);
    ZVAL_COPY(&copy, &big);
    size_t after_assigning = zend_memory_usage(false);
    SEPARATE_ARRAY(&copy);
    add_next_index_long(&copy, 0);
    size_t after_writing = zend_memory_usage(false);
    unset(&big, &copy);

    assert(after_assigning == at_start);
    mzv_record_summary("Assigning or passing an array is free: %zu bytes for 100,000 elements. The "
                       "first write to it, while it is shared, costs %.1f MB.",
                       after_assigning - at_start, (double)(after_writing - at_start) / 1e6);
}

void lesson(void) {
    mzv_record_question("PHP passes and assigns arrays by value. Why, then, is it not ruinous to "
                        "hand a huge array to a function?");

    one_level();
    two_levels();
    a_hidden_owner();

    what_it_saves();
    mzv_record_summary("The copy is one level deep. A nested write copies only the arrays on its "
                       "path.");
    mzv_record_summary("In C, nothing separates for you: call SEPARATE_ARRAY before every write.");
    mzv_record_reading("SEPARATE_ARRAY", "include/minizval/array.h", "Zend/zend_types.h");
    mzv_record_reading("zend_array_dup()", "src/array/duplication.c", "Zend/zend_hash.c");
}
