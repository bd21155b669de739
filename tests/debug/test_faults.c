/* The handler, and the faults that bugs/ has no program for. */
#include "faults.h"

#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

START_TEST(a_fault_aborts_by_default) {
    pid_t child = fork();
    if (child == 0) {
        zval number = integer(1);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        close(STDERR_FILENO);
        _exit(Z_STR(number) != NULL);
    }
    int status;
    waitpid(child, &status, 0);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}
END_TEST

START_TEST(a_handler_that_returns_lets_the_operation_go_ahead) {
    zval list = range(0), copy = shared(list);
    catch_faults();
    add_next_index_long(&copy, 1);
    ck_assert_ptr_eq(caught.subject, Z_ARR(list));
    ck_assert_int_eq(caught.kind, MZV_FAULT_SHARED_WRITE);
    ck_assert_uint_eq(zend_hash_num_elements(Z_ARR(list)), 1);
    ck_assert(mzv_set_fault_handler((mzv_fault_handler){0}).report == catch_fault);
    zval_ptr_dtor(&list);
    zval_ptr_dtor(&copy);
}
END_TEST

START_TEST(a_handler_that_bails_out_prevents_it_and_checks_go_on) {
    zval list = range(0), copy = shared(list);
    for (volatile int attempt = 0; attempt < 2; attempt++) {
        STOPPED(add_next_index_long(&copy, 1));
        ASSERT_ONE_FAULT(SHARED_WRITE, "2 owners");
    }
    ck_assert_uint_eq(zend_hash_num_elements(Z_ARR(list)), 0);
    zval_ptr_dtor(&list);
    zval_ptr_dtor(&copy);
}
END_TEST

START_TEST(faults_are_found_without_histories) {
    mzv_keep_histories(false);
    zval word = string("quiet");
    zval_ptr_dtor(&word);
    STOPPED(zval_ptr_dtor(&word));
    ASSERT_LACKS(caught.text, "History");
    ASSERT_ONE_FAULT(DOUBLE_RELEASE, "at test_faults.c:");
}
END_TEST

START_TEST(each_type_is_recognised_after_its_release) {
    int type = zend_register_list_destructors_ex(NULL, NULL, "thing", 0);
    zval values[] = {string("word"), range(2), instance(zend_standard_class_def), boxed(integer(1)),
                     integer(0)};
    const char *previews[] = {"the string \"word\"", "an array of 2 elements",
                              "the stdClass object #1", "a reference is", "the resource #"};
    ZVAL_RES(&values[4], zend_register_resource(NULL, type));
    for (volatile size_t i = 0; i < COUNT(values); i++) {
        zval_ptr_dtor(&values[i]);
        STOPPED(Z_ADDREF(values[i]));
        ASSERT_ONE_FAULT(USE_AFTER_RELEASE, previews[i]);
    }
}
END_TEST

START_TEST(a_freed_value_cannot_be_stored) {
    zval list = range(0), word = string("gone");
    zval_ptr_dtor(&word);
    Z_ARR(list)->pDestructor = NULL;
    STOPPED(add_next_index_zval(&list, &word));
    ASSERT_ONE_FAULT(USE_AFTER_RELEASE, "is stored after it was freed");
    zval_ptr_dtor(&list);
}
END_TEST

START_TEST(the_wrong_type_is_named_with_its_remedy) {
    zval slot = integer(1), indirect = {0}, pointer = {0}, real = {0}, junk = {.u1 = {99}};
    ZVAL_INDIRECT(&indirect, &slot);
    ZVAL_PTR(&pointer, NULL);
    ZVAL_DOUBLE(&real, 0.1);
    const struct {
        zval value;
        const char *said;
    } cases[] = {{indirect, "ZVAL_DEINDIRECT()"},   {pointer, "holds a C pointer"},
                 {real, "holds the float 0.1\n"},   {junk, "holds no valid type"},
                 {{.u1 = {IS_TRUE}}, "holds true"}, {{.u1 = {IS_NULL}}, "holds null"},
                 {{.u1 = {IS_UNDEF}}, "(IS_UNDEF)"}};
    catch_faults();
    for (size_t i = 0; i < COUNT(cases); i++) {
        (void)Z_LVAL(cases[i].value);
        ASSERT_ONE_FAULT(WRONG_TYPE, cases[i].said);
    }
}
END_TEST

START_TEST(a_preview_is_short_and_stays_text) {
    const char *cases[][2] = {
        {"\x1b[2J\n\t", "\"\\x1b[2J\\n\\t\""},
        {"čaj 茶 🍵", "\"čaj 茶 🍵\""},
        {"\xff\xc3(\xc2\x9b\xe2\x80", "\"\\xff\\xc3(\\xc2\\x9b\\xe2\\x80\""},
        {"0123456789012345678901234567890123456789", "\"01234567890123456789012345678901...\""}};
    catch_faults();
    for (size_t i = 0; i < COUNT(cases); i++) {
        zval text = string(cases[i][0]);
        (void)Z_LVAL(text);
        ASSERT_ONE_FAULT(WRONG_TYPE, cases[i][1]);
        zval_ptr_dtor(&text);
    }
    zval map = range(0);
    add_index_bool(&map, 5, false);
    add_assoc_string(&map, "key", "a rather long value");
    (void)Z_LVAL(map);
    ASSERT_ONE_FAULT(WRONG_TYPE, "[5 => false, \"key\" => \"a rather lon...\"]");
    zval_ptr_dtor(&map);
}
END_TEST

START_TEST(only_a_block_that_nothing_else_owns_may_be_freed) {
    static char outside[8];
    zend_string *interned = zend_string_init_interned(ZEND_STRL("kept"), false);
    STOPPED(efree(outside));
    ASSERT_ONE_FAULT(BAD_FREE, "that emalloc() did not return");
    STOPPED(efree(interned));
    ASSERT_ONE_FAULT(BAD_FREE, "belongs to the engine");
    STOPPED(zend_array_destroy((zend_array *)&zend_empty_array));
    ASSERT_ONE_FAULT(SHARED_WRITE, "immutable array");
    efree(zend_string_init(ZEND_STRL("mine"), false));
    ck_assert_uint_eq(caught.count, 0);
}
END_TEST

START_TEST(a_value_may_change_once_it_has_one_owner_again) {
    zval list = LIST(range(1)), word = string("word");
    zval copies[] = {shared(list), shared(word)};
    zval_ptr_dtor(&copies[0]);
    zval_ptr_dtor(&copies[1]);
    add_next_index_long(&list, 1);
    Z_STRVAL(word)[0] = 'W';
    add_next_index_zval(&list, &word);
    gc_collect_cycles();
    ck_assert_uint_eq(mzv_audit(false), 0);
    zval_ptr_dtor(&list);
}
END_TEST

static void *churn(void *persistent) {
    mzv_startup();
    for (int i = 0; i < 200; i++) {
        zval list = LIST(string("own"), instance(zend_standard_class_def));
        add_next_index_str(&list, ZSTR_CHAR(ZSTR_VAL((zend_string *)persistent)[0]));
        zval_ptr_dtor(&list);
    }
    return mzv_shutdown() == 0 ? persistent : NULL;
}

START_TEST(threads_may_read_persistent_and_short_strings_together) {
    zend_string *persistent = zend_string_init(ZEND_STRL("common"), true);
    pthread_t threads[3];
    for (size_t i = 0; i < COUNT(threads); i++) {
        pthread_create(&threads[i], NULL, churn, persistent);
    }
    for (size_t i = 0; i < COUNT(threads); i++) {
        void *result;
        pthread_join(threads[i], &result);
        ck_assert_ptr_eq(result, persistent);
    }
    zend_string_release(persistent);
}
END_TEST

START_TEST(a_value_of_the_previous_engine_is_refused) {
    zval list = range(2);
    ck_assert_uint_gt(catch_leaks(), 0);
    STOPPED(zval_ptr_dtor(&list));
    ASSERT_ONE_FAULT(OTHER_ENGINE, "the array [0, 1] is released after its engine has shut down");
}
END_TEST

#if __GLIBC_PREREQ(2, 33)
static size_t bytes_from_malloc(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }
#else
static size_t bytes_from_malloc(void) { return 0; }
#endif

START_TEST(freed_blocks_and_histories_are_bounded) {
    zval word = string("busy");
    size_t before = bytes_from_malloc();
    for (int i = 0; i < 600; i++) {
        efree(emalloc(256 << 10));
    }
    ck_assert_uint_le(bytes_from_malloc() - before, 33 << 20);
    for (int i = 0; i < 20000; i++) {
        before = i == 1 ? bytes_from_malloc() : before;
        zval copy = shared(word);
        zval_ptr_dtor(&copy);
    }
    ck_assert_uint_le(bytes_from_malloc(), before + 4096);
    zval_ptr_dtor(&word);
}
END_TEST

START_TEST(a_nested_array_may_not_change_while_one_around_it_is_shared) {
    zval inner = range(0), outer = LIST(LIST(inner)), copy = shared(outer);
    STOPPED(add_next_index_long(&inner, 1));
    ASSERT_ONE_FAULT(SHARED_WRITE, "the array [] is changed inside a shared array");
    zval_ptr_dtor(&copy);
    add_next_index_long(&inner, 1);

    Z_ADDREF(inner);
    zend_hash_clean(Z_ARR_P(zend_hash_index_find(Z_ARR(outer), 0)));
    copy = shared(outer);
    add_next_index_long(&inner, 2);
    ck_assert_uint_eq(caught.count, 0);
    zval_ptr_dtor(&inner);
    zval_ptr_dtor(&outer);
    zval_ptr_dtor(&copy);
}
END_TEST

START_TEST(a_table_can_allow_writes_while_it_is_shared_but_its_copy_does_not) {
    zval list = range(2), second = shared(list);
    catch_faults();
    HT_ALLOW_COW_VIOLATION(Z_ARR(list));
    add_next_index_long(&list, 2);
    ZVAL_LONG(zend_hash_index_find(Z_ARR(list), 0), 7);
    SEPARATE_ARRAY(&second);
    ck_assert_uint_eq(caught.count, 0);

    zval third = shared(second);
    STOPPED(add_next_index_long(&second, 3));
    ASSERT_ONE_FAULT(SHARED_WRITE, "is changed while it has 2 owners");
    zval_ptr_dtor(&list);
    zval_ptr_dtor(&second);
    zval_ptr_dtor(&third);
}
END_TEST

START_TEST(a_write_to_the_middle_of_a_long_shared_array_is_found) {
    zval list = range(1000), copy = shared(list);
    catch_faults();
    Z_LVAL_P(zend_hash_index_find(Z_ARR(copy), 500))++;
    zval_ptr_dtor(&copy);
    ASSERT_ONE_FAULT(SHARED_WRITE, "has been changed while it has 2 owners");
    zval_ptr_dtor(&list);
}
END_TEST

START_TEST(a_deleted_element_tells_of_the_value_that_it_had) {
    zval list = LIST(string("gone"), integer(1));
    zval *element = zend_hash_index_find(Z_ARR(list), 0);
    zend_hash_index_del(Z_ARR(list), 0);
    STOPPED((void)Z_STR_P(element));
    ASSERT_ONE_FAULT(USE_AFTER_RELEASE, "the string \"gone\" is read after it was freed");
    zval_ptr_dtor(&list);
}
END_TEST

#define ASSERT_REFUSES_DEAD_BYTES(statement)                                                       \
    do {                                                                                           \
        zval word = string("dead");                                                                \
        const char *bytes = Z_STRVAL(word);                                                        \
        zval_ptr_dtor(&word);                                                                      \
        STOPPED(statement);                                                                        \
        ASSERT_ONE_FAULT(USE_AFTER_RELEASE, "\"dead\" is read after it was freed");                \
    } while (0)

START_TEST(the_bytes_of_a_freed_string_are_refused) {
    zval list = range(0);
    smart_str builder = {0};
    ASSERT_REFUSES_DEAD_BYTES(PHPWRITE(bytes, 4));
    ASSERT_REFUSES_DEAD_BYTES(php_printf("%s", bytes));
    ASSERT_REFUSES_DEAD_BYTES(zend_string_init(bytes, 4, false));
    ASSERT_REFUSES_DEAD_BYTES(smart_str_appendl(&builder, bytes, 4));
    ASSERT_REFUSES_DEAD_BYTES(zend_hash_str_find(Z_ARR(list), bytes, 4));
    zval_ptr_dtor(&list);
    catch_leaks(); /* The bailout abandoned the new string. */
}
END_TEST

START_TEST(a_cast_refuses_an_element_of_a_freed_array) {
    zval list = range(1), *element = zend_hash_index_find(Z_ARR(list), 0);
    zval_ptr_dtor(&list);
    STOPPED(zval_get_long(element));
    ASSERT_ONE_FAULT(USE_AFTER_RELEASE, "a pointer leads into the storage of a table");
}
END_TEST

START_TEST(the_result_of_a_failed_look_up_is_no_zval) {
    STOPPED((void)Z_LVAL_P(zend_hash_index_find(&zend_empty_array, 0)));
    ASSERT_ONE_FAULT(WRONG_TYPE, "the pointer to it is NULL");
}
END_TEST

START_TEST(a_shared_value_may_not_be_appended_to_or_emptied) {
    smart_str builder = {0};
    zval list = range(1), copy = shared(list);
    smart_str_appends(&builder, "text");
    zend_string *text = zend_string_copy(builder.s);
    STOPPED(smart_str_appendc(&builder, 's'));
    ASSERT_ONE_FAULT(SHARED_WRITE, "\"text\" is changed");
    STOPPED(zend_hash_destroy(Z_ARR(list)));
    ASSERT_ONE_FAULT(SHARED_WRITE, "is changed");
    zend_string_release(text);
    smart_str_free(&builder);
    zval_ptr_dtor(&list);
    zval_ptr_dtor(&copy);
}
END_TEST

SUITE(a_fault_aborts_by_default, a_handler_that_returns_lets_the_operation_go_ahead,
      a_handler_that_bails_out_prevents_it_and_checks_go_on, faults_are_found_without_histories,
      each_type_is_recognised_after_its_release, a_freed_value_cannot_be_stored,
      the_wrong_type_is_named_with_its_remedy, a_preview_is_short_and_stays_text,
      only_a_block_that_nothing_else_owns_may_be_freed,
      a_value_may_change_once_it_has_one_owner_again,
      threads_may_read_persistent_and_short_strings_together,
      a_value_of_the_previous_engine_is_refused, freed_blocks_and_histories_are_bounded,
      a_nested_array_may_not_change_while_one_around_it_is_shared,
      a_table_can_allow_writes_while_it_is_shared_but_its_copy_does_not,
      a_write_to_the_middle_of_a_long_shared_array_is_found,
      a_deleted_element_tells_of_the_value_that_it_had, the_bytes_of_a_freed_string_are_refused,
      a_cast_refuses_an_element_of_a_freed_array, the_result_of_a_failed_look_up_is_no_zval,
      a_shared_value_may_not_be_appended_to_or_emptied)
