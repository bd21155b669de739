/* The heap: what blocks hold, what they are charged, and what happens at the limit. */
#include "shorthand.h"

static void *block;
static size_t wanted;

static void allocate(void) { block = emalloc(wanted); }
static void resize(void) { block = erealloc(block, wanted); }

static bool is_filled_with(const void *bytes, size_t size, unsigned char byte) {
    const unsigned char *first = bytes;
    return size == 0 || (*first == byte && memcmp(first, first + 1, size - 1) == 0);
}

START_TEST(a_block_is_aligned_and_charged_at_most_a_quarter_more_than_its_size) {
    for (size_t size = 0; size < 100000; size += 1 + size / 16) {
        void *fresh = memset(emalloc(size), 1, size);
        ck_assert_uint_eq((uintptr_t)fresh % 8, 0);
        ck_assert_uint_ge(zend_memory_usage(false), size);
        ck_assert_uint_le(zend_memory_usage(false), size + size / 4 + 8);
        ck_assert_uint_ge(zend_memory_usage(true), zend_memory_usage(false));
        efree(fresh);
        ck_assert_uint_eq(zend_memory_usage(false), 0);
    }
}
END_TEST

START_TEST(blocks_keep_their_bytes_however_they_are_made_resized_and_freed) {
    struct {
        void *bytes;
        size_t size;
    } blocks[200] = {0};
    uint64_t state = 1;
    bool intact = true;
    for (int step = 0; step < 6000; step++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        size_t i = (state >> 33) % COUNT(blocks), size = (state >> 48) >> (state >> 20) % 14;
        size_t kept = size < blocks[i].size ? size : blocks[i].size;
        if (step % 3 == 0) {
            efree(blocks[i].bytes);
            blocks[i].bytes = NULL;
            kept = 0;
        }
        blocks[i].bytes = erealloc(blocks[i].bytes, blocks[i].size = size);
        intact &= is_filled_with(blocks[i].bytes, kept, (unsigned char)i);
        memset(blocks[i].bytes, (int)i, size);
    }
    for (size_t i = 0; i < COUNT(blocks); i++) {
        intact &= is_filled_with(blocks[i].bytes, blocks[i].size, (unsigned char)i);
        efree(blocks[i].bytes);
    }
    ck_assert(intact);
}
END_TEST

START_TEST(a_huge_block_keeps_its_bytes_as_it_grows_and_shrinks) {
    static const size_t sizes[] = {34 << 20, 60 << 20, 4000, 100};
    char *bytes = memset(emalloc(4000), 7, 4000);
    for (size_t i = 0; i < COUNT(sizes); i++) {
        bytes = erealloc(bytes, sizes[i]);
        ck_assert(is_filled_with(bytes, 100, 7));
        bytes[sizes[i] - 1] = 7;
    }
    efree(bytes);
}
END_TEST

START_TEST(freed_memory_is_used_again_and_can_be_given_back) {
    static void *blocks[5000];
    size_t held = 0;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < COUNT(blocks); i++) {
            blocks[i] = emalloc(i % 1000 ? 2000 : 50000);
        }
        ck_assert(round == 0 || zend_memory_usage(true) <= held);
        held = zend_memory_usage(true);
        for (size_t i = 0; i < COUNT(blocks); i++) {
            efree(blocks[i * 7 % COUNT(blocks)]);
        }
    }
    held = zend_memory_usage(true);
    ck_assert_uint_eq(mzv_trim_memory(), held);
    ck_assert_uint_eq(zend_memory_usage(true), 0);
}
END_TEST

START_TEST(the_other_forms_clear_multiply_and_copy) {
    efree(memset(emalloc(24), 1, 24));
    char *zeros = ecalloc(3, 8), *whole = estrdup("text"), *part = estrndup("a\0bc", 3);
    ck_assert(is_filled_with(zeros, 24, 0));
    ck_assert_str_eq(whole, "text");
    ck_assert_mem_eq(part, "a\0b", 4);
    efree(zeros), efree(whole), efree(part), efree(NULL);

    block = safe_emalloc(3, 8, 16);
    ck_assert_uint_eq(zend_memory_usage(false), 40);
    block = safe_erealloc(block, 2, 4, 8);
    ck_assert_uint_eq(zend_memory_usage(false), 16);
    ck_assert_uint_eq(zend_safe_address_guarded(2, 3, 4), 10);
    efree(block);
}
END_TEST

START_TEST(a_persistent_block_is_outside_the_figures_and_the_limit) {
    zend_set_memory_limit(64);
    char *lasting = perealloc(memset(pemalloc(100, true), 5, 100), 10000, true);
    char *passing = perealloc(pemalloc(8, false), 16, false);
    ck_assert(is_filled_with(lasting, 100, 5));
    ck_assert_uint_eq(zend_memory_usage(false), 16);
    pefree(lasting, true);
    pefree(passing, false);
}
END_TEST

START_TEST(the_peak_stays_until_it_is_reset) {
    zend_memory_reset_peak_usage();
    efree(emalloc(64));
    block = emalloc(8);
    ck_assert_uint_eq(zend_memory_peak_usage(false), 64);
    ck_assert_uint_ge(zend_memory_peak_usage(true), 64);
    zend_memory_reset_peak_usage();
    ck_assert_uint_eq(zend_memory_peak_usage(false), 8);
    efree(block);
}
END_TEST

START_TEST(the_limit_allows_its_last_byte_and_no_more) {
    void *first = emalloc(64);
    ck_assert_int_eq(zend_set_memory_limit(63), FAILURE);
    ck_assert_int_eq(zend_set_memory_limit(128), SUCCESS);
    wanted = 64;
    ck_assert(!bails_out(allocate));
    wanted = 1;
    ck_assert(bails_out(allocate));
    ASSERT_REPORTED("Fatal error: Allowed memory size of 128 bytes exhausted "
                    "(tried to allocate 1 bytes)\n");
    efree(first);
    wanted = 128; /* Only the growth counts, though the block has to move. */
    ck_assert(!bails_out(resize));
    efree(block);
}
END_TEST

START_TEST(a_block_that_cannot_grow_is_unchanged) {
    static const size_t sizes[] = {16, 5000}, refused[] = {20000, (size_t)1 << 60, SIZE_MAX};
    zend_set_memory_limit(10000);
    for (size_t i = 0; i < COUNT(sizes) * COUNT(refused); i++) {
        block = memset(emalloc(sizes[i % 2]), 3, sizes[i % 2]);
        wanted = refused[i / 2];
        ck_assert(bails_out(resize));
        assert_starts_with(take_diagnostics(), "Fatal error: ");
        ck_assert(is_filled_with(block, sizes[i % 2], 3));
        efree(block);
    }
}
END_TEST

static void wrap_by_product(void) { block = ecalloc(SIZE_MAX / 2, 3); }
static void wrap_by_sum(void) { block = safe_emalloc(1, SIZE_MAX, 1); }
static void allocate_persistently(void) { block = pemalloc(SIZE_MAX, true); }

START_TEST(a_size_that_would_wrap_is_fatal) {
    ck_assert(bails_out(wrap_by_product));
    ASSERT_REPORTED("Fatal error: Possible integer overflow in memory allocation "
                    "(9223372036854775807 * 3 + 0)\n");
    ck_assert(bails_out(wrap_by_sum));
    assert_starts_with(take_diagnostics(), "Fatal error: Possible integer overflow");
    ck_assert(bails_out(allocate_persistently));
    assert_starts_with(take_diagnostics(), "Fatal error: Out of memory");
}
END_TEST

START_TEST(a_planned_failure_strikes_once) {
    wanted = 8;
    efree(emalloc(8));
    mzv_fail_allocation(2);
    efree(emalloc(8));
    ck_assert(bails_out(allocate));
    assert_starts_with(take_diagnostics(), "Fatal error: Out of memory");
    ck_assert(!bails_out(allocate));
    efree(block);
}
END_TEST

static void print_a_copy(void *context, int level, const char *message, size_t length) {
    (void)context, (void)level;
    char *copy = estrndup(message, length);
    php_printf("%.19s", copy);
    efree(copy);
}

START_TEST(the_diagnostic_handler_may_allocate_when_the_heap_is_full) {
    mzv_set_diagnostic_handler((mzv_diagnostic_handler){print_a_copy, NULL});
    zend_set_memory_limit(0);
    wanted = 8;
    ck_assert(bails_out(allocate));
    ck_assert(bails_out(allocate));
    ASSERT_PRINTED("Allowed memory sizeAllowed memory size");
}
END_TEST

SUITE(a_block_is_aligned_and_charged_at_most_a_quarter_more_than_its_size,
      blocks_keep_their_bytes_however_they_are_made_resized_and_freed,
      a_huge_block_keeps_its_bytes_as_it_grows_and_shrinks,
      freed_memory_is_used_again_and_can_be_given_back, the_other_forms_clear_multiply_and_copy,
      a_persistent_block_is_outside_the_figures_and_the_limit, the_peak_stays_until_it_is_reset,
      the_limit_allows_its_last_byte_and_no_more, a_block_that_cannot_grow_is_unchanged,
      a_size_that_would_wrap_is_fatal, a_planned_failure_strikes_once,
      the_diagnostic_handler_may_allocate_when_the_heap_is_full)
