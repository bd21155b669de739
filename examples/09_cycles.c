/* Counting cannot free values that own each other. The collector finds them by subtraction. */
#include "lesson.h"

const char lesson_title[] = "9. Cycles and the collector, phase by phase";

static zend_gc_status collector(void) {
    zend_gc_status status;
    zend_gc_get_status(&status);
    return status;
}

static void lose_a_ring(zend_class_entry *node) {
    zval a, b;
    object_init_ex(&a, node);
    object_init_ex(&b, node);
    add_property_zval(&a, "next", &b);
    add_property_zval(&b, "next", &a);
    mzv_name_variable("$a", &a);
    mzv_name_variable("$b", &b);
    mzv_record_step("class Node { public $next; }\n"
                    "$a = new Node;\n"
                    "$b = new Node;\n"
                    "$a->next = $b;\n"
                    "$b->next = $a;",
                    "A ring of two nodes. Each has %u owners: a variable, and the other node.",
                    Z_REFCOUNT(a));

    mzv_record_prediction("Both variables are about to go. Will that free the nodes?");
    const zend_object *orphan = Z_OBJ(a);
    unset(&a, &b);
    mzv_record_step("unset($a, $b);",
                    "No: each still has %u owner. This is the only way that a cycle dies: a count "
                    "drops, but not to 0. So whenever that happens, the engine notes the array or "
                    "object in the root buffer, and colours it purple.",
                    GC_REFCOUNT(orphan));
}

static void keep_a_ring(zend_class_entry *node, zval *kept) {
    zval other;
    object_init_ex(kept, node);
    object_init_ex(&other, node);
    add_property_zval(kept, "next", &other);
    add_property_zval(&other, "next", kept);
    unset(&other);
    mzv_name_variable("$kept", kept);
    assert(Z_REFCOUNT_P(property(kept, "next")) == 1);
    mzv_record_step("$kept = new Node;\n"
                    "$other = new Node;\n"
                    "$kept->next = $other;\n"
                    "$other->next = $kept;\n"
                    "unset($other);",
                    "A second ring, and this one is in use. The buffer holds %u suspects that look "
                    "alike: purple, with refcount 1. You can see which are garbage. The collector "
                    "cannot, for it never looks at variables.",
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

    zend_class_entry *node = declare_class("Node", "next", NULL);
    zval kept;
    lose_a_ring(node);
    keep_a_ring(node, &kept);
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
