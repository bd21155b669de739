/* Counting cannot free values that own each other. The collector finds them by subtraction. */
#include "lesson.h"

const char lesson_title[] = "9. Cycles and the collector, phase by phase";

static zend_gc_status collector(void) {
    zend_gc_status status;
    zend_gc_get_status(&status);
    return status;
}

/* Stores in `first` one of two new nodes that point to each other. */
static void make_ring(zval *first, zend_class_entry *node) {
    zval second;
    object_init_ex(first, node);
    object_init_ex(&second, node);
    add_property_zval(first, "next", &second);
    add_property_zval(&second, "next", first);
    zval_ptr_dtor(&second);
}

static void two_rings(zval *kept) {
    zend_class_entry *node = declare_class("Node", (const char *[]){"next", NULL}, NULL);
    zval lost;
    make_ring(&lost, node);
    mzv_name_variable("$lost", &lost);
    mzv_record_step("class Node { public $next; }\n"
                    "function ring() {\n"
                    "    $a = new Node;\n"
                    "    $b = new Node;\n"
                    "    $a->next = $b;\n"
                    "    $b->next = $a;\n"
                    "    return $a;\n"
                    "}\n"
                    "$lost = ring();",
                    "Two nodes that own each other. The first has %u owners, $lost and its "
                    "neighbour. The second lost an owner when ring() returned, and the engine has "
                    "marked it purple. Soon we will see why.",
                    Z_REFCOUNT(lost));

    mzv_record_prediction("$lost is the only way to reach the ring. Will unset($lost) free it?");
    const zend_object *orphan = Z_OBJ(lost);
    unset(&lost);
    mzv_record_step(
        "unset($lost);",
        "No: each node still has %u owner, the other one. This is the only way that a "
        "cycle dies: a count drops, but not to 0. So whenever that happens, the array or "
        "object is noted in the root buffer, in purple.",
        GC_REFCOUNT(orphan));

    make_ring(kept, node);
    mzv_name_variable("$kept", kept);
    assert(Z_REFCOUNT_P(property(kept, "next")) == 1 && GC_REFCOUNT(orphan) == 1);
    mzv_record_step("$kept = ring();",
                    "A second ring, and this one is in use. The buffer holds %u suspects, and they "
                    "look alike: purple, with refcount 1. You can see which are garbage. The "
                    "collector cannot, for it never looks at variables.",
                    collector().num_roots);
}

static void collect(const zval *kept) {
    mzv_record_prediction("The collector will subtract every arrow between nodes from the counts. "
                          "Which of the four nodes will have anything left?");
    int freed = gc_collect_cycles();
    php_printf("%d\n", freed);
    assert(freed == 2 && collector().num_roots == 0);
    mzv_record_step(
        "echo gc_collect_cycles(), \"\\n\";",
        "It freed %d nodes. One count that no suspect could account for, that of $kept, "
        "saved the other ring. Its counts are back at %u and %u, as if nothing had "
        "happened.",
        freed, Z_REFCOUNT_P(kept), Z_REFCOUNT_P(property(kept, "next")));
}

static void break_the_ring(zval *kept) {
    mzv_record_prediction("This time we cut one link before letting go. Will the collector be "
                          "needed?");
    add_property_null(kept, "next");
    unset(kept);
    assert(collector().num_roots == 0 && collector().runs == 1);
    mzv_record_step("$kept->next = null;\n"
                    "unset($kept);",
                    "No. Without a cycle, counting frees both nodes at once. A suspect that is "
                    "freed leaves the root buffer, so most never meet the collector.");
}

void lesson(void) {
    mzv_record_question("Two objects point to each other, and nothing else points to them. Their "
                        "counts can never reach 0. How does PHP find out that they are garbage?");

    zval kept;
    two_rings(&kept);
    collect(&kept);
    break_the_ring(&kept);

    mzv_record_summary("An array or object that loses an owner and lives is a possible root of a "
                       "dead cycle. It goes in the root buffer.");
    mzv_record_summary("Mark subtracts the arrows among the suspects. Scan restores whatever still "
                       "has a count, and all that it reaches. The rest is garbage.");
    mzv_record_summary("No timer starts a run. It starts when you ask, or when the number of roots "
                       "reaches a threshold, at first %u.",
                       collector().threshold);
    mzv_record_reading("The root buffer", "src/value/root_buffer.c", "Zend/zend_gc.c");
    mzv_record_reading("Mark and scan", "src/gc/trial.c", "Zend/zend_gc.c");
    mzv_record_reading("A whole run", "src/gc/collector.c", "Zend/zend_gc.c");
}
