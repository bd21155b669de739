/* While its keys are small rising integers, an array drops the hashing and is a plain vector. */
#include "lesson.h"

const char lesson_title[] = "4. Packed arrays, numeric strings and the next index";

static void stay_packed(zval *list) {
    *list = range(1, 3);
    mzv_name_variable("$list", list);
    assert(HT_IS_PACKED(Z_ARR_P(list)));
    mzv_record_step("$list = range(1, 3);",
                    "This array is packed: an element's key is its position. It needs no slots, no "
                    "hashes and no stored keys, so an element is a bare zval of %zu bytes, not a "
                    "bucket of %zu.",
                    sizeof(zval), sizeof(Bucket));

    zend_hash_index_del(Z_ARR_P(list), 2);
    mzv_record_step("unset($list[2]);", "The last element is gone, and %u are left.",
                    zend_hash_num_elements(Z_ARR_P(list)));

    mzv_record_prediction("The keys are 0 and 1. Which key will the next append get?");
    zend_long next = zend_hash_next_free_element(Z_ARR_P(list));
    add_next_index_long(list, 4);
    assert(Z_LVAL_P(element(list, 3)) == 4 && HT_IS_PACKED(Z_ARR_P(list)));
    mzv_record_step("$list[] = 4;",
                    "Key %" PRId64 ". An array keeps its next index in a field, and unset() does "
                    "not lower it. The position that was skipped is a hole. Holes are allowed: the "
                    "array is still packed.",
                    next);

    mzv_record_prediction("Next comes the key '5', in quotes. Can the array stay packed?");
    zval six = integer(6);
    zend_symtable_str_update(Z_ARR_P(list), "5", 1, &six);
    assert(Z_LVAL_P(element(list, 5)) == 6 && HT_IS_PACKED(Z_ARR_P(list)));
    mzv_record_step("$list['5'] = 6;",
                    "Yes, for no string is stored. A string that is exactly how an integer prints "
                    "becomes that integer. In C, zend_symtable_str_update() does this and "
                    "zend_hash_str_update() does not.");
}

static void become_a_hash(zval *list) {
    mzv_record_prediction("There is a hole at position 2. Will key 2 drop into it?");
    size_t before = zend_memory_usage(false);
    add_index_long(list, 2, 3);
    assert(!HT_IS_PACKED(Z_ARR_P(list)));
    mzv_record_step("$list[2] = 3;",
                    "It cannot. The newest element must come last, and in a packed array key 2 "
                    "would come before key 3. So the array becomes a hash, at a cost of %zu more "
                    "bytes. An integer key is its own hash.",
                    zend_memory_usage(false) - before);

    add_assoc_long(list, "05", 7);
    echo_elements(list);
    assert(zend_hash_str_exists(Z_ARR_P(list), "05", 2));
    mzv_record_step(
        "$list['05'] = 7;\n"
        "echo implode(' ', $list), \"\\n\";",
        "No integer prints as '05', so that key stays a string, as would '5.0' or '+5'. "
        "And see the output: it follows the order of insertion, not of the keys.");

    unset(list);
    mzv_record_step("unset($list);", "Deleting the awkward keys would not have packed it again. "
                                     "That takes new keys, as array_values() and sort() give.");
}

static void start_below_zero(zval *list) {
    mzv_record_prediction("A new array starts with the key -5. Which key will an append get?");
    array_init(list);
    mzv_name_variable("$list", list);
    add_index_long(list, -5, 1);
    add_next_index_long(list, 2);
    assert(Z_LVAL_P(element(list, -4)) == 2 && !HT_IS_PACKED(Z_ARR_P(list)));
    mzv_record_step("$list = [];\n"
                    "$list[-5] = 1;\n"
                    "$list[] = 2;",
                    "Key -4: the next index follows the largest integer key, even below zero. No "
                    "position is negative, so this array was a hash from its first element.");
}

void lesson(void) {
    mzv_record_question("Most arrays are plain lists. Do they pay for hashes and chains that they "
                        "never use? And what does it take for a list to stop being one?");
    mzv_record_detail(MZV_DETAIL_BUCKETS);

    zval list;
    stay_packed(&list);
    become_a_hash(&list);
    start_below_zero(&list);
    unset(&list);

    mzv_record_summary("An array is packed while its keys are small integers that only rise. It "
                       "may have holes.");
    mzv_record_summary("A string key, a key out of order or one far past the end makes it a hash.");
    mzv_record_summary("'5' is the key 5, but '05' is a string. unset() does not lower the next "
                       "index.");
    mzv_record_reading("Packed or hash", "src/array/hashtable.c", "Zend/zend_hash.c");
    mzv_record_reading("Numeric-string keys", "src/array/symtable.c", "Zend/zend_hash.h");
}
