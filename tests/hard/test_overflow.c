/* Each size that a caller can make wrap around must bail out, and change nothing. */
#include "fixture.h"

#include <limits.h>

static size_t huge;
static zend_string *text;
static smart_str builder;
static HashTable *list, *hash;
static void *small_block, *large_block;

static void request(int number) {
    char *printed;
    switch (number) {
    // clang-format off
    case 0: emalloc(huge); break;
    case 1: pemalloc(huge, true); break;
    case 2: ecalloc(huge, 1); break;
    case 3: ecalloc(huge / 2 + 9, 2); break;
    case 4: safe_emalloc(2, huge / 2, 64); break;
    case 5: safe_emalloc(1, 64, huge); break;
    case 6: erealloc(small_block, huge); break;
    case 7: erealloc(large_block, huge); break;
    case 8: safe_erealloc(large_block, huge / 4 + 9, 4, 0); break;
    case 9: estrndup("", huge); break;
    case 10: zend_string_alloc(huge, false); break;
    case 11: zend_string_alloc(huge, true); break;
    case 12: zend_string_init("", huge, false); break;
    case 13: zend_string_safe_alloc(huge / 2 + 9, 2, 0, false); break;
    case 14: zend_string_safe_alloc(1, 8, huge, false); break;
    case 15: zend_string_extend(text, huge, false); break;
    case 16: zend_string_realloc(text, huge, true); break;
    case 17: zend_string_concat2("", huge, "", 64); break;
    case 18: zend_string_concat3("", 32, "", 32, "", huge); break;
    case 19: zend_string_concat3("", huge, "", huge, "", 128); break;
    case 20: smart_str_appendl(&builder, "", huge); break;
    case 21: smart_str_appendl(&(smart_str){0}, "", huge); break;
    case 22: zend_object_alloc(huge, zend_ce_exception); break;
    case 23: zend_new_array(UINT32_MAX); break;
    case 24: zend_new_array(HT_MAX_SIZE + 1); break;
    case 25: zend_hash_init(&(HashTable){0}, 1U << 31, NULL, NULL, true); break;
    case 26: zend_hash_extend(list, UINT32_MAX, true); break;
    case 27: zend_hash_extend(hash, (1U << 31) + 1, false); break;
    case 28: spprintf(&printed, 0, "%*d%*d", INT_MAX, 1, INT_MAX, 2); break;
    default: mzv_cufp(&(zval){0}, zend_hash_index_find(list, 0), UINT32_MAX, NULL, NULL);
        // clang-format on
    }
}

enum { REQUESTS = 30, FIRST_THAT_ABANDONS = 28 };

static int current;

static void make_current_request(void) { request(current); }

static void prepare(void) {
    zval name;
    text = zend_string_init(ZEND_STRL("cufp"), false);
    smart_str_appends(&builder, "built");
    ZVAL_STR_COPY(&name, text);
    zend_hash_next_index_insert(list = zend_new_array(0), &name);
    zend_hash_lookup(hash = zend_new_array(0), text);
    small_block = estrdup("small");
    large_block = ecalloc(1, 100000);
}

static void check_and_release(void) {
    ck_assert_str_eq(ZSTR_VAL(text), "cufp");
    ck_assert_uint_eq(ZSTR_LEN(text), 4);
    ck_assert_uint_eq(ZSTR_LEN(builder.s), 5);
    ck_assert_uint_eq(list->nTableSize + hash->nTableSize, 16);
    ck_assert(zend_hash_exists(hash, text));
    ck_assert_str_eq(small_block, "small");
    zend_string_release(text);
    smart_str_free(&builder);
    zend_array_destroy(list);
    zend_array_destroy(hash);
    efree(small_block);
    efree(large_block);
}

static void expect_refusal(int number) {
    current = number;
    ck_assert_msg(bails_out(make_current_request), "request %d returned for %zu", number, huge);
    ck_assert_int_eq(strncmp(take_diagnostics(), ZEND_STRL("Fatal error: ")), 0);
}

START_TEST(sizes_near_the_top_bail_out_and_change_nothing) {
    const size_t gaps[] = {0, 1, 7, 8, 15, 23, 24, 25, 31, 32, 63, 4095, 4096, 65536, SIZE_MAX / 2};
    prepare();
    size_t before = zend_memory_usage(false);
    for (size_t i = 0; i < sizeof gaps / sizeof *gaps; i++) {
        huge = SIZE_MAX - gaps[i];
        for (int number = 0; number < FIRST_THAT_ABANDONS; number++) {
            expect_refusal(number);
        }
    }
    ck_assert_uint_eq(zend_memory_usage(false), before);
    check_and_release();
}
END_TEST

START_TEST(widths_and_counts_past_the_memory_limit_bail_out) {
    prepare();
    allow_leaks();
    zend_set_memory_limit(1 << 20);
    for (int number = FIRST_THAT_ABANDONS; number < REQUESTS; number++) {
        expect_refusal(number);
    }
    check_and_release();
}
END_TEST

START_TEST(appending_after_the_largest_index_fails) {
    zval array;
    array_init(&array);
    add_index_long(&array, ZEND_LONG_MAX, 1);
    ck_assert_int_eq(add_next_index_long(&array, 2), FAILURE);
    ck_assert_uint_eq(zend_hash_num_elements(Z_ARR(array)), 1);
    zval_ptr_dtor(&array);
}
END_TEST

SUITE(sizes_near_the_top_bail_out_and_change_nothing,
      widths_and_counts_past_the_memory_limit_bail_out, appending_after_the_largest_index_fails)
