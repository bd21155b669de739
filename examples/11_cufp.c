/* Partial application twice: as a closure, and as the class in C of src/call/partial.c. */
#include "lesson.h"

const char lesson_title[] = "11. cufp: from a closure in PHP to a class in C";

/* `fn(...$rest) => $fn(...$bound, ...$rest)` */
static ZEND_NAMED_FUNCTION(call_with_the_rest) {
    zval arguments;
    ZVAL_DUP(&arguments, captured(execute_data, "bound"));
    for (uint32_t i = 1; i <= ZEND_NUM_ARGS(); i++) {
        Z_TRY_ADDREF_P(ZEND_CALL_ARG(execute_data, i));
        add_next_index_zval(&arguments, ZEND_CALL_ARG(execute_data, i));
    }
    call_user_function_named(NULL, NULL, captured(execute_data, "fn"), return_value, 0, NULL,
                             Z_ARR(arguments));
    zval_ptr_dtor(&arguments);
}

static void as_a_closure(zval *add3) {
    zval closure, variables, bound = range(1, 2);
    array_init(&variables);
    add_assoc_zval(&variables, "fn", add3);
    add_assoc_zval(&variables, "bound", &bound);
    make_closure(&closure, call_with_the_rest, NULL);
    mzv_closure_capture(Z_OBJ(closure), Z_ARR(variables));
    echo_call(&closure, 3);
    mzv_name_variable("$f", &closure);
    mzv_record_step("function add3($a, $b, $c) {\n"
                    "    return $a + $b + $c;\n"
                    "}\n"
                    "function partial($fn, ...$bound) {\n"
                    "    return fn(...$rest) =>\n"
                    "        $fn(...$bound, ...$rest);\n"
                    "}\n"
                    "$f = partial('add3', 1, 2);\n"
                    "echo $f(3), \"\\n\";",
                    "In PHP, a closure does it. The picture is the specification for C: an object "
                    "that can be called, and that owns a callable and a list of arguments.");
    unset(&closure);
    mzv_record_step(
        "unset($f);",
        "The engine took every count here, and gave every one back. In C, that is our job.");
}

static void as_a_class(zval *add3) {
    zval p;
    mzv_cufp(&p, add3, 2, (zval[]){integer(1), integer(2)}, NULL);
    mzv_name_variable("$p", &p);
    mzv_record_step("$p = cufp('add3', 1, 2);",
                    "cufp() makes the same shape in C: a PartialFunc, which is a struct with zvals "
                    "for the callable and the arguments, and a zend_object at its end. It looks "
                    "'add3' up once, here.");

    mzv_record_prediction(
        "Each call has to join 1 and 2 with its own argument. How many bytes will "
        "that allocate?");
    size_t before = zend_memory_usage(false);
    zend_memory_reset_peak_usage();
    echo_call(&p, 3);
    echo_call(&p, 10);
    assert(zend_memory_peak_usage(false) == before);
    mzv_record_step("echo $p(3), \"\\n\";\n"
                    "echo $p(10), \"\\n\";",
                    "None. __invoke lines the arguments up on the C stack, and only borrows them. "
                    "It never writes to the stored list, so the second call starts from 1 and 2 "
                    "again.");

    zval twin;
    ZVAL_OBJ(&twin, Z_OBJ_HANDLER(p, clone_obj)(Z_OBJ(p)));
    mzv_name_variable("$twin", &twin);
    mzv_record_step_at(PARTIAL_C, end_of(PARTIAL_C, "clone_partial"), "$twin = clone $p;",
                       "The engine knows nothing of the struct, so it asks the class, through a "
                       "table of handlers. This C is the clone_obj handler. It shares each field, "
                       "so the list has %u owners.",
                       Z_REFCOUNT_P(property(&p, "params")));

    unset(&p, &twin);
    mzv_record_step_at(
        PARTIAL_C, end_of(PARTIAL_C, "free_partial"), "unset($p, $twin);",
        "And this is free_obj, which gives back a count for each field. The engine passes it the "
        "zend_object, and partial_from() steps back to the struct around that.");
}

static void partial_of_a_partial(zval *add3) {
    zval p, q;
    mzv_cufp(&p, add3, 1, (zval[]){integer(2)}, NULL);
    echo_call(&p, 3, 4);
    mzv_name_variable("$p", &p);
    mzv_record_step("$p = cufp('add3', 2);\n"
                    "echo $p(3, 4), \"\\n\";",
                    "Any number of arguments can be bound. And a partial is a callable, so it can "
                    "be given to cufp() in turn.");

    mzv_record_prediction("$q will be a partial of $p. Will it point to $p?");
    mzv_cufp(&q, &p, 1, (zval[]){integer(5)}, NULL);
    echo_call(&q, 5);
    mzv_name_variable("$q", &q);
    assert(Z_REFCOUNT(p) == 1);
    mzv_record_step("$q = cufp($p, 5);\n"
                    "echo $q(5), \"\\n\";",
                    "No. A partial never changes, so it is safe to flatten: $q calls 'add3' "
                    "directly, with a list of %u. Closures would nest, and pay for a call at each "
                    "level.",
                    zend_hash_num_elements(Z_ARR_P(property(&q, "params"))));

    unset(&p, &q);
    mzv_record_step("unset($p, $q);", "Neither depended on the other. One handler is left to meet, "
                                      "and it takes a cycle to show it.");
}

static void in_a_cycle(zval *add3) {
    zval job, p;
    object_init_ex(&job, declare_class("Job", "run", NULL));
    mzv_cufp(&p, add3, 1, &job, NULL);
    add_property_zval(&job, "run", &p);
    zval_ptr_dtor_nogc(&p);
    mzv_name_variable("$job", &job);
    mzv_record_step("class Job { public $run; }\n"
                    "$job = new Job;\n"
                    "$job->run = cufp('add3', $job);",
                    "A bound value is shared, so cufp() takes a count: the job has %u owners. This "
                    "one closes a cycle, which runs through a field of a C struct.",
                    Z_REFCOUNT(job));

    mzv_record_prediction("The collector cannot read that struct. Can it free this cycle?");
    unset(&job);
    int freed = gc_collect_cycles();
    php_printf("%d\n", freed);
    assert(freed == 3);
    mzv_record_step_at(
        PARTIAL_C, end_of(PARTIAL_C, "list_children"),
        "unset($job);\n"
        "echo gc_collect_cycles(), \"\\n\";",
        "It freed all %d, because the class tells it where to look. Its get_gc handler "
        "lists exactly the zvals that its free_obj handler releases. Leave one out, and "
        "cycles through it leak.",
        freed);
}

void lesson(void) {
    mzv_record_question("cufp('add3', 1, 2) returns something that waits for the last argument. In "
                        "PHP that takes one line. What does it take in C, where nobody counts for "
                        "you?");
    declare_add3();
    zval add3 = literal("add3");

    as_a_closure(&add3);
    as_a_class(&add3);
    partial_of_a_partial(&add3);
    in_a_cycle(&add3);

    mzv_record_summary("A class in C is a struct that ends in a zend_object, and a table of "
                       "handlers.");
    mzv_record_summary("Decide what it owns. Then create_object, free_obj, clone_obj and get_gc "
                       "must all agree on that list.");
    mzv_record_summary("What never changes can be shared, borrowed and flattened without a copy.");
    mzv_record_reading("A callable class in C", "src/call/partial.c", "Zend/zend_closures.c");
    mzv_record_reading("Object handlers", "include/minizval/object.h",
                       "Zend/zend_object_handlers.h");
}
