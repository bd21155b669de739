#include "bugs/box.h"
#include "faults.h"

static const char *why(zval value) {
    static char answer[2048];
    FILE *out = fmemopen(answer, sizeof answer, "w");
    mzv_why_alive(&value, out);
    fclose(out);
    return answer;
}

static void drop(zval *variable) {
    mzv_forget_variable(variable);
    zval_ptr_dtor(variable);
}

START_TEST(the_path_is_the_shortest_and_reads_as_php) {
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "Nest", NULL);
    zend_class_entry *ce = zend_register_internal_class(&description);
    zend_declare_property_null(ce, ZEND_STRL("egg"), ZEND_ACC_PRIVATE);
    zval egg = string("egg"), nest = instance(ce), tree = instance(zend_standard_class_def);
    zval map = range(0), far = LIST(LIST(LIST(LIST(LIST(LIST(egg))))));
    zend_update_property(ce, Z_OBJ(nest), ZEND_STRL("egg"), &egg);
    add_property_zval(&tree, "nest", &nest);
    zval_ptr_dtor(&nest);
    ZVAL_MAKE_REF(&tree);
    add_assoc_zval(&map, "oak", &tree);
    mzv_name_variable("$far", &far);
    ASSERT_HAS(why(egg), "Path: $far[0][0][0][0][0][0]\n");
    mzv_name_variable("$map", &map);
    mzv_name_variable("$wood", &map);
    ASSERT_HAS(why(egg), "refcount 2, 2 holders found");
    ASSERT_HAS(why(egg), "It is in property $egg of the Nest object #1 created at");
    ASSERT_HAS(why(egg), "Path: $wood[\"oak\"]->nest->egg\n");
    drop(&map);
    drop(&far);
}
END_TEST

START_TEST(a_key_is_held_by_its_table) {
    zval key = string("key"), map = range(0);
    zend_hash_add_empty_element(Z_ARR(map), Z_STR(key));
    zval_ptr_dtor(&key);
    mzv_name_variable("$map", &map);
    ASSERT_HAS(why(key), "It is in a key of the array");
    ASSERT_HAS(why(key), "Path: $map (as a key)\n");
    drop(&map);
}
END_TEST

START_TEST(an_owner_with_no_name_is_traced_to_c_code) {
    zval word = string("word"), list = LIST(integer(0), word);
    ASSERT_HAS(why(list), "C code owns it");
    ASSERT_HAS(why(word), "C code owns the array [0, \"word\"]");
    ASSERT_HAS(why(word), "Path: (that)[1]\n");
    zval_ptr_dtor(&list);
}
END_TEST

START_TEST(garbage_is_told_from_a_hidden_cycle) {
    register_box();
    zval node = instance(zend_standard_class_def), hider = instance(box_class);
    add_property_zval(&node, "self", &node);
    zval_ptr_dtor(&node);
    box_of(Z_OBJ(hider))->contents = hider;
    ASSERT_HAS(why(node), "It is garbage");
    ASSERT_HAS(why(hider), "no get_gc lists");
    ZVAL_NULL(&box_of(Z_OBJ(hider))->contents);
    zval_ptr_dtor(&hider);
}
END_TEST

START_TEST(the_engine_holds_the_pending_exception) {
    zval exception = {0};
    zend_throw_error(NULL, "pending");
    ZVAL_OBJ(&exception, EG(exception));
    ASSERT_HAS(why(exception), "It is in the engine");
    ASSERT_HAS(why(exception), "the pending exception does");
    zend_clear_exception();
}
END_TEST

START_TEST(what_has_no_holders_to_find_says_why) {
    zval empty = {0}, persistent = {0}, dead = string("dead");
    ZVAL_EMPTY_ARRAY(&empty);
    ZVAL_STR(&persistent, zend_string_init(ZEND_STRL("persistent"), true));
    zval_ptr_dtor(&dead);
    ASSERT_HAS(why(integer(5)), "the int 5 is not on the heap");
    ASSERT_HAS(why(empty), "is not counted");
    ASSERT_HAS(why(persistent), "is persistent");
    ASSERT_HAS(why(dead), "\"dead\" is not alive");
    zval_ptr_dtor(&persistent);
}
END_TEST

SUITE(the_path_is_the_shortest_and_reads_as_php, a_key_is_held_by_its_table,
      an_owner_with_no_name_is_traced_to_c_code, garbage_is_told_from_a_hidden_cycle,
      the_engine_holds_the_pending_exception, what_has_no_holders_to_find_says_why)
