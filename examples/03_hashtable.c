/* A PHP array is two things in one block: buckets that keep the order, and slots that find them. */
#include "lesson.h"

const char lesson_title[] = "3. The hashtable: buckets, slots, collisions and tombstones";

static uint32_t slot_count(const zval *array) { return -Z_ARR_P(array)->nTableMask; }

/* The low bits of a key's hash pick its slot. */
static uint32_t slot_of(const zval *array, const char *key) {
    return zend_hash_func(key, strlen(key)) % slot_count(array);
}

static uint32_t bucket_of(const zval *array, const char *key) {
    Bucket *bucket = (Bucket *)zend_hash_str_find(Z_ARR_P(array), key, strlen(key));
    return (uint32_t)(bucket - Z_ARR_P(array)->arData);
}

static void add_and_find(zval *stock) {
    array_init(stock);
    add_assoc_long(stock, "apple", 5);
    mzv_name_variable("$stock", stock);
    mzv_record_step("$stock = [];\n"
                    "$stock['apple'] = 5;",
                    "The first key brings room for %u buckets, and an index of %u slots. The "
                    "element goes in bucket %u. The hash of 'apple' picks slot %u, which notes "
                    "that bucket's number.",
                    Z_ARR_P(stock)->nTableSize, slot_count(stock), bucket_of(stock, "apple"),
                    slot_of(stock, "apple"));

    add_assoc_long(stock, "plum", 8);
    assert(slot_of(stock, "plum") < slot_of(stock, "apple"));
    mzv_record_step("$stock['plum'] = 8;",
                    "'plum' hashes to an earlier slot, %u, yet takes the next bucket, %u. Buckets "
                    "fill in order, whatever the hash. That is why foreach, which just walks the "
                    "buckets, gives you the order of insertion.",
                    slot_of(stock, "plum"), bucket_of(stock, "plum"));

    mzv_record_prediction("'mango' hashes to slot %u too, and 'apple' is there. Where will it go?",
                          slot_of(stock, "mango"));
    add_assoc_long(stock, "mango", 2);
    assert(slot_of(stock, "mango") == slot_of(stock, "apple"));
    assert(Z_NEXT(Z_ARR_P(stock)->arData[2].val) == bucket_of(stock, "apple"));
    mzv_record_step("$stock['mango'] = 2;",
                    "In the next bucket, as ever. The slot points to the newcomer, bucket %u, and "
                    "that links on to bucket %u: a chain. The link takes no extra room: it is in "
                    "u2, the spare word of the zval.",
                    bucket_of(stock, "mango"), bucket_of(stock, "apple"));

    zval *apples = zend_hash_str_find(Z_ARR_P(stock), "apple", 5);
    php_printf("%Z\n", apples);
    mzv_record_step("echo $stock['apple'], \"\\n\";",
                    "Follow the search: hash the key, read slot %u, try bucket %u. Its hash "
                    "differs, so follow the link to bucket %u. Found, without a glance at 'plum'.",
                    slot_of(stock, "apple"), bucket_of(stock, "mango"), bucket_of(stock, "apple"));
}

static void delete_and_return(zval *stock) {
    mzv_record_prediction("'plum' is about to be deleted. Will 'mango' move up to close the gap?");
    zend_hash_str_del(Z_ARR_P(stock), "plum", 4);
    assert(Z_ISUNDEF(Z_ARR_P(stock)->arData[1].val));
    mzv_record_step("unset($stock['plum']);",
                    "Nothing moves. The bucket leaves its chain and is marked IS_UNDEF: a "
                    "tombstone, which loops skip. The array counts %u elements but has used %u "
                    "buckets.",
                    Z_ARR_P(stock)->nNumOfElements, Z_ARR_P(stock)->nNumUsed);

    add_assoc_long(stock, "plum", 1);
    mzv_record_step("$stock['plum'] = 1;",
                    "'plum' does not get its old bucket back. It is the newest element, so it must "
                    "come last, in bucket %u. The tombstone stays.",
                    bucket_of(stock, "plum"));
}

static void run_out_of_room(zval *stock) {
    const HashTable *table = Z_ARR_P(stock);
    add_assoc_long(stock, "fig", 4);
    add_assoc_long(stock, "kiwi", 6);
    add_assoc_long(stock, "lime", 9);
    add_assoc_long(stock, "pear", 3);
    assert(table->nNumUsed == table->nTableSize);
    mzv_record_step("$stock['fig'] = 4;\n"
                    "$stock['kiwi'] = 6;\n"
                    "$stock['lime'] = 9;\n"
                    "$stock['pear'] = 3;",
                    "All %u buckets are used: %u elements and the tombstone.", table->nNumUsed,
                    table->nNumOfElements);

    mzv_record_prediction("The last bucket is taken. Will one more key make the table grow?");
    add_assoc_long(stock, "date", 7);
    assert(table->nTableSize == 8 && table->nNumUsed == table->nNumOfElements);
    mzv_record_step("$stock['date'] = 7;",
                    "Not yet. A full table first looks for tombstones. If they come to more than "
                    "1/32 of its elements, it slides the buckets together and rebuilds the chains. "
                    "The size is still %u.",
                    table->nTableSize);

    uint32_t old_slot = slot_of(stock, "fig");
    add_assoc_long(stock, "lemon", 2);
    assert(table->nTableSize == 16 && slot_of(stock, "fig") != old_slot);
    mzv_record_step("$stock['lemon'] = 2;",
                    "With nothing to reclaim, it doubles to %u buckets and %u slots. The order is "
                    "kept, but one more bit of each hash counts: 'fig' goes from slot %u to %u.",
                    table->nTableSize, slot_count(stock), old_slot, slot_of(stock, "fig"));
}

void lesson(void) {
    mzv_record_question("A PHP array finds any key at once, like a hash table, yet remembers the "
                        "order of its keys, like a list. How can it do both?");
    mzv_record_detail(MZV_DETAIL_BUCKETS);

    zval stock;
    add_and_find(&stock);
    delete_and_return(&stock);
    run_out_of_room(&stock);
    unset(&stock);

    mzv_record_summary("Buckets of %zu bytes hold the elements in the order of insertion. Slots "
                       "are only an index into them.",
                       sizeof(Bucket));
    mzv_record_summary("Keys that pick the same slot form a chain, newest first.");
    mzv_record_summary("Deleting leaves a tombstone. A full table reclaims its tombstones if that "
                       "is worth it, and otherwise doubles.");
    mzv_record_reading("Buckets and slots", "src/array/layout.h", "Zend/zend_types.h");
    mzv_record_reading("Finding and adding", "src/array/hashtable.c", "Zend/zend_hash.c");
    mzv_record_reading("Compacting and growing", "src/array/storage.c", "Zend/zend_hash.c");
}
