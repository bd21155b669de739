#include "bugs/box.h"
#include "faults.h"

enum { VARIABLES = 8 };

static uint32_t below(uint32_t limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 33) % limit;
}

static void assign(zval *variable, zval value) {
    ZVAL_DEREF(variable);
    zval old = *variable;
    ZVAL_COPY_VALUE(variable, &value);
    zval_ptr_dtor(&old);
}

static void insert(zval *container, const zval *variable) {
    char key[] = {'k', (char)('a' + below(20)), '\0'};
    zval value = shared(*variable);
    ZVAL_DEREF(container);
    if (Z_TYPE_P(container) == IS_ARRAY) {
        SEPARATE_ARRAY(container);
        below(2) ? add_assoc_zval(container, key, &value)
                 : add_index_zval(container, below(20), &value);
        zend_hash_index_del(Z_ARR_P(container), below(20));
        return;
    }
    if (Z_TYPE_P(container) == IS_OBJECT) {
        add_property_zval(container, key, &value);
    }
    zval_ptr_dtor(&value);
}

static void change_at_random(zval *left, zval *right, zend_class_entry *ce) {
    zval copy;
    switch (below(14)) {
    case 0:
        assign(left, range(below(10)));
        break;
    case 1:
        assign(left, below(2) ? instance(ce) : string("text"));
        break;
    case 2:
        ZVAL_COPY_DEREF(&copy, right);
        assign(left, copy);
        break;
    case 3:
        ZVAL_MAKE_REF(left);
        break;
    case 4:
        ZVAL_COPY_DEREF(&copy, right);
        convert_to_array(&copy);
        assign(left, copy);
        break;
    case 5:
        gc_collect_cycles();
        break;
    default:
        insert(left, right);
    }
}

START_TEST(a_correct_program_passes_after_every_step) {
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "Node", NULL);
    zend_class_entry *ce = zend_register_internal_class(&description);
    ce->ce_flags |= ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES;
    zend_declare_property_null(ce, ZEND_STRL("ka"), ZEND_ACC_PUBLIC);
    zval variables[VARIABLES];
    for (size_t i = 0; i < VARIABLES; i++) {
        ZVAL_NULL(&variables[i]);
        mzv_name_variable("$v", &variables[i]);
    }
    for (int step = 0; step < 1500; step++) {
        zval *left = &variables[below(VARIABLES)];
        change_at_random(left, &variables[below(VARIABLES)], ce);
        ck_assert_uint_eq(mzv_audit(true), 0);
    }
    for (size_t i = 0; i < VARIABLES; i++) {
        mzv_forget_variable(&variables[i]);
        zval_ptr_dtor(&variables[i]);
    }
}
END_TEST

START_TEST(a_count_with_no_holder_is_a_fault_only_if_all_are_named) {
    zval word = string("word"), unnamed = shared(word);
    mzv_name_variable("$word", &word);
    catch_faults();
    ck_assert_uint_eq(mzv_audit(false), 0);
    ck_assert_uint_eq(mzv_audit(true), 1);
    ASSERT_ONE_FAULT(WRONG_COUNT, "refcount 2, one holder found");
    zval_ptr_dtor(&unnamed);
    ck_assert_uint_eq(mzv_audit(true), 0);
    mzv_forget_variable(&word);
    zval_ptr_dtor(&word);
}
END_TEST

START_TEST(a_holder_with_no_count_is_found_before_anything_is_freed) {
    zval word = string("word"), list = LIST(word, word, word, word, word, word, word);
    catch_faults();
    ck_assert_uint_eq(mzv_audit(false), 1);
    ASSERT_HAS(caught.text, "It is in 2 more.");
    ASSERT_ONE_FAULT(WRONG_COUNT, "refcount 1, 7 holders found");
    Z_COUNTED(word)->gc.refcount = 7;
    zval_ptr_dtor(&list);
}
END_TEST

START_TEST(a_container_that_holds_a_freed_value_is_found) {
    zval word = string("word"), list = LIST(word);
    zval_ptr_dtor(&word);
    catch_faults();
    ck_assert_uint_eq(mzv_audit(false), 1);
    ASSERT_ONE_FAULT(USE_AFTER_RELEASE, "\"word\" is still held after it was freed");
    ZVAL_NULL(zend_hash_index_find(Z_ARR(list), 0));
    zval_ptr_dtor(&list);
}
END_TEST

static HashTable *list_embedded_table(zend_object *object, zval **table, int *count) {
    *table = NULL;
    *count = 0;
    return Z_PTR(box_of(object)->contents);
}

START_TEST(owners_in_c_structs_and_in_the_engine_are_understood) {
    register_box();
    zval hider = instance(box_class), lister = instance(box_class), word = string("word");
    box_of(Z_OBJ(hider))->contents = shared(word);
    HashTable embedded;
    zend_hash_init(&embedded, 0, NULL, ZVAL_PTR_DTOR, false);
    zend_hash_next_index_insert(&embedded, &word);
    zend_object_handlers handlers = box_handlers;
    handlers.get_gc = list_embedded_table;
    Z_OBJ(lister)->handlers = &handlers;
    ZVAL_PTR(&box_of(Z_OBJ(lister))->contents, &embedded);
    zval both = LIST(hider, lister);
    mzv_name_variable("$both", &both);
    mzv_name_variable("$both[0]", zend_hash_index_find(Z_ARR(both), 0));
    zend_throw_error(NULL, "pending");

    ck_assert_uint_eq(mzv_audit(true), 0);

    zend_clear_exception();
    mzv_forget_variable(zend_hash_index_find(Z_ARR(both), 0));
    mzv_forget_variable(&both);
    zval_ptr_dtor(&both);
    zend_hash_destroy(&embedded);
}
END_TEST

#define ASSERT_BREAKS(field, value, flaw)                                                          \
    do {                                                                                           \
        __typeof__(field) sound = field;                                                           \
        field = value;                                                                             \
        ck_assert_uint_ge(mzv_audit(false), 1);                                                    \
        field = sound;                                                                             \
        ASSERT_ONE_FAULT(BROKEN_TABLE, flaw);                                                      \
    } while (0)

START_TEST(each_invariant_of_a_table_is_checked) {
    zval map = range(2);
    add_assoc_long(&map, "key", 1);
    HashTable *table = Z_ARR(map);
    uint32_t *slot_of_zero = (uint32_t *)table->arData + (int32_t)table->nTableMask;
    catch_faults();
    ASSERT_BREAKS(table->nTableSize, 12, "not a power of two");
    ASSERT_BREAKS(table->nNumUsed, 9, "nNumUsed is past the end");
    ASSERT_BREAKS(table->nTableMask, -2U, "nTableMask");
    ASSERT_BREAKS(table->arData, table->arData + 1, "not live storage");
    ASSERT_BREAKS(table->nNumOfElements, 2, "nNumOfElements");
    ASSERT_BREAKS(table->nNextFreeElement, 1, "nNextFreeElement");
    ASSERT_BREAKS(table->arData[2].key->val[0], 'K', "a key has changed");
    ASSERT_BREAKS(*slot_of_zero, HT_INVALID_IDX, "on no chain");
    ASSERT_BREAKS(*slot_of_zero, 1, "its key does not lead to");
    ASSERT_BREAKS(*slot_of_zero, 7, "from newer buckets to older");
    ZVAL_UNDEF(&table->arData[3].val);
    ASSERT_BREAKS(table->nNumUsed, 4, "is a hole");
    ck_assert_uint_eq(mzv_audit(false), 0);
    zval_ptr_dtor(&map);
}
END_TEST

START_TEST(a_changed_shared_string_is_found_at_either_end) {
    zend_string *text = zend_strpprintf(0, "%5000s", "");
    zend_string_addref(text);
    text->val[4999] = '!';
    catch_faults();
    ck_assert_uint_eq(mzv_audit(false), 1);
    ASSERT_ONE_FAULT(SHARED_WRITE, "has been changed while it has 2 owners");
    zend_string_release(text);
    zend_string_release(text);
}
END_TEST

SUITE(a_correct_program_passes_after_every_step,
      a_count_with_no_holder_is_a_fault_only_if_all_are_named,
      a_holder_with_no_count_is_found_before_anything_is_freed,
      a_container_that_holds_a_freed_value_is_found,
      owners_in_c_structs_and_in_the_engine_are_understood, each_invariant_of_a_table_is_checked,
      a_changed_shared_string_is_found_at_either_end)
