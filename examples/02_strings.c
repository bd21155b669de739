/* A string is shared by counting its owners, unless it is interned: then nobody counts. */
#include "lesson.h"

const char lesson_title[] = "2. Strings: counts, interning, and a refcount that is one too high";

/* A call gives the function a zval of its own for each argument. */
static void call_debug_zval_dump(const zval *argument) {
    mzv_record_call("debug_zval_dump()");
    zval value;
    ZVAL_COPY(&value, argument);
    php_debug_zval_dump(&value, 1);
    mzv_name_variable("$value", &value);
    mzv_record_step("debug_zval_dump($a);",
                    "It prints %u, and it is right. Here is the heap during the call: passing $a "
                    "made the parameter an owner too. Merely asking has raised the count, and the "
                    "answer includes the one who asks.",
                    Z_REFCOUNT(value));
    unset(&value);
    mzv_record_return();
}

static void let_go(zval *a, zval *b) {
    size_t before = zend_memory_usage(false);
    zval_ptr_dtor(a);
    zval_ptr_dtor(b);
    mzv_forget_variable(a);
    mzv_forget_variable(b);
    mzv_record_step(
        "unset($a, $b);",
        "The call has returned its count, and so have both variables. A string is freed "
        "the moment its count reaches 0: here, %zu bytes in all.",
        before - zend_memory_usage(false));
}

static void counted_strings(void) {
    zval a;
    ZVAL_STR(&a, zend_string_init("nananana", 8, false));
    mzv_name_variable("$a", &a);
    mzv_record_step("$a = str_repeat('na', 4);",
                    "A zend_string is one block: a header of %zu bytes with the refcount, a cached "
                    "hash and the length, then the %zu bytes of text and a NUL. It has %u owner.",
                    offsetof(zend_string, val), Z_STRLEN(a), Z_REFCOUNT(a));

    zval b;
    ZVAL_COPY(&b, &a);
    mzv_name_variable("$b", &b);
    assert(Z_STR(a) == Z_STR(b));
    mzv_record_step("$b = $a;",
                    "Despite its name, ZVAL_COPY copies no text. It copies the pointer and raises "
                    "the count to %u. That costs the same for a word or a gigabyte.",
                    Z_REFCOUNT(a));

    mzv_record_prediction("$a and $b are one string. How can $b grow without changing $a?");
    zval ending = literal(" Batman");
    concat_function(&b, &b, &ending);
    assert(Z_STR(a) != Z_STR(b) && Z_REFCOUNT(a) == 1 && Z_REFCOUNT(b) == 1);
    mzv_record_step(
        "$b .= ' Batman';",
        "A count above 1 means that someone else is looking. So $b gets a string of its "
        "own and gives back its count of the old one. With one owner, PHP would have "
        "extended the string in place.");

    mzv_record_prediction("The string in $a has %u owner. What will debug_zval_dump($a) print?",
                          Z_REFCOUNT(a));
    call_debug_zval_dump(&a);
    let_go(&a, &b);
}

static void interned_strings(void) {
    mzv_record_prediction("Two variables get the same literal, written twice. How many strings "
                          "will there be, and with what refcount?");
    zval x, y;
    ZVAL_INTERNED_STR(&x, zend_string_init_interned("nana", 4, false));
    ZVAL_INTERNED_STR(&y, zend_string_init_interned("nana", 4, false));
    mzv_name_variable("$x", &x);
    mzv_name_variable("$y", &y);
    assert(Z_STR(x) == Z_STR(y) && !Z_REFCOUNTED(x));
    mzv_record_step("$x = 'nana';\n"
                    "$y = 'nana';",
                    "One string, and no count at all. The compiler interns every literal: it keeps "
                    "one copy of each text until the script ends. These zvals lack the refcounted "
                    "flag, so their arrows hold no count.");

    zval z;
    ZVAL_STRING(&z, "nana");
    php_debug_zval_dump(&x, 1);
    php_printf("%s", zend_is_identical(&x, &z) ? "same" : "different");
    mzv_name_variable("$z", &z);
    assert(Z_STR(x) != Z_STR(z) && Z_REFCOUNTED(z));
    mzv_record_step("$z = str_repeat('na', 2);\n"
                    "debug_zval_dump($x);\n"
                    "echo $x === $z ? 'same' : 'different';",
                    "Text that is built at run time is not interned, even if it equals a literal. "
                    "Comparing $x with $y takes one look at the pointers. Comparing it with $z has "
                    "to read the bytes.");

    unset(&x, &y, &z);
}

void lesson(void) {
    mzv_record_question("You assign a long string to a second variable. Does PHP copy it? And if "
                        "not, who frees it, and when?");

    counted_strings();
    interned_strings();

    mzv_record_summary("Assigning or passing a string shares it and raises its refcount. The last "
                       "owner to let go frees it.");
    mzv_record_summary("debug_zval_dump($a) prints one more than you expect, because its own "
                       "parameter is an owner.");
    mzv_record_summary("Literals are interned: one copy of each, never counted and never changed.");
    mzv_record_reading("zend_string", "include/minizval/string.h", "Zend/zend_string.h");
    mzv_record_reading("Counting", "include/minizval/refcount.h", "Zend/zend_types.h");
    mzv_record_reading("Interning", "src/array/interning.c", "Zend/zend_string.c");
}
