/* Strings, the builder and interning, where they go beyond what PHP promises. */
#include "shorthand.h"

static zend_string *subject;
static smart_str builder;

static void allocate_the_most(void) { subject = zend_string_alloc(SIZE_MAX - 8, false); }
static void allocate_a_product(void) {
    subject = zend_string_safe_alloc(SIZE_MAX / 2, 2, 2, false);
}
static void extend_to_the_most(void) { subject = zend_string_extend(subject, SIZE_MAX, false); }
static void join_too_much(void) { zend_string_concat3("", SIZE_MAX, "", 1, "", 1); }
static void append_too_much(void) { smart_str_appendl(&builder, "", SIZE_MAX - 1); }

START_TEST(a_length_that_would_wrap_is_fatal_and_changes_nothing) {
    void (*const attempts[])(void) = {allocate_the_most, allocate_a_product, extend_to_the_most,
                                      join_too_much, append_too_much};
    subject = zend_string_init(ZEND_STRL("text"), false);
    smart_str_append(&builder, subject);
    for (size_t i = 0; i < COUNT(attempts); i++) {
        ck_assert(bails_out(attempts[i]));
        assert_starts_with(take_diagnostics(), "Fatal error: Possible integer overflow");
    }
    ck_assert_str_eq(ZSTR_VAL(subject), "text");
    ck_assert(zend_string_equals(builder.s, subject));
    zend_string_release(subject);
    smart_str_free(&builder);
}
END_TEST

START_TEST(the_hash_takes_bytes_as_signed_at_every_length_and_alignment) {
    char bytes[48];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (char)(i * 77);
    }
    for (size_t start = 0; start < 8; start++) {
        zend_ulong expected = 5381;
        for (size_t end = start; end < sizeof bytes; end++) {
            ck_assert_uint_eq(zend_hash_func(bytes + start, end - start), expected | 1ULL << 63);
            expected = expected * 33 + (zend_ulong)(signed char)bytes[end];
        }
    }
}
END_TEST

START_TEST(every_string_of_one_byte_is_interned_and_hashed) {
    for (int byte = 0; byte < 256; byte++) {
        zend_string *one = ZSTR_CHAR(byte);
        ck_assert(ZSTR_IS_INTERNED(one) && ZSTR_LEN(one) == 1 && ZSTR_VAL(one)[1] == '\0');
        ck_assert_uint_eq(ZSTR_H(one), zend_hash_func(&(char){(char)byte}, 1));
    }
}
END_TEST

START_TEST(separating_an_interned_string_gives_one_that_can_be_written) {
    zval name = name_of("name");
    SEPARATE_STRING(&name);
    Z_STRVAL(name)[0] = 'g';
    ASSERT_GIVES(name, "'game'");
    ASSERT_HOLDS(name_of("name"), "'name'");
}
END_TEST

START_TEST(resizing_can_move_a_string_between_the_two_heaps) {
    subject = zend_string_truncate(zend_string_init(ZEND_STRL("text"), false), 2, true);
    ck_assert_uint_eq(zend_memory_usage(false), 0);
    ck_assert_str_eq(ZSTR_VAL(subject), "te");
    zend_string_release(subject);
}
END_TEST

START_TEST(a_builder_can_append_its_own_text_as_it_grows) {
    smart_str_appends(&builder, "ab");
    for (int doubling = 0; doubling < 14; doubling++) {
        smart_str_append(&builder, builder.s);
    }
    subject = smart_str_extract(&builder);
    ck_assert_uint_eq(ZSTR_LEN(subject), 2 << 14);
    ck_assert_mem_eq(ZSTR_VAL(subject), ZSTR_VAL(subject) + 2, ZSTR_LEN(subject) - 2);
    zend_string_release(subject);
}
END_TEST

static zend_string *format_twice(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    zend_string_release(zend_vstrpprintf(0, format, arguments));
    zend_string *text = zend_vstrpprintf(4, format, arguments);
    va_end(arguments);
    return text;
}

START_TEST(a_list_of_arguments_can_be_formatted_more_than_once) {
    subject = format_twice("%d%s", 12, "345");
    ck_assert_str_eq(ZSTR_VAL(subject), "1234");
    zend_string_release(subject);
}
END_TEST

START_TEST(interned_strings_stay_where_they_are_as_more_are_added) {
    zend_string *first[1000];
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < COUNT(first); i++) {
            zend_string *interned = zend_new_interned_string(zend_strpprintf(0, "name %zu", i));
            ck_assert(round == 0 || interned == first[i]);
            first[i] = interned;
        }
    }
}
END_TEST

static void intern_the_subject(void) { subject = zend_new_interned_string(subject); }
static void check_the_subject(void) { ck_assert_uint_eq(GC_REFCOUNT(subject), 2); }

START_TEST(a_string_that_could_not_be_interned_is_still_its_owners) {
    zval other = string("shared text");
    subject = zend_string_copy(Z_STR(other));
    ck_assert_uint_gt(fail_each_allocation(intern_the_subject, check_the_subject), 0);
    ck_assert(ZSTR_IS_INTERNED(subject) && !ZSTR_IS_INTERNED(Z_STR(other)));
    RELEASE(other);
}
END_TEST

SUITE(a_length_that_would_wrap_is_fatal_and_changes_nothing,
      the_hash_takes_bytes_as_signed_at_every_length_and_alignment,
      every_string_of_one_byte_is_interned_and_hashed,
      separating_an_interned_string_gives_one_that_can_be_written,
      resizing_can_move_a_string_between_the_two_heaps,
      a_builder_can_append_its_own_text_as_it_grows,
      a_list_of_arguments_can_be_formatted_more_than_once,
      interned_strings_stay_where_they_are_as_more_are_added,
      a_string_that_could_not_be_interned_is_still_its_owners)
