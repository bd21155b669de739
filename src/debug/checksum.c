#include "debug/checksum.h"

#include "debug/elements.h"
#include "debug/poison.h"

enum { BYTE_LIMIT = 1024, ELEMENT_LIMIT = 64 };

/* The allowance, in words. */
enum { ALLOWANCE = 1 << 22, TOP_UP = 16 };

static MZV_THREAD_LOCAL size_t spent;

static uint64_t mix(uint64_t sum, uint64_t word) {
    sum = (sum ^ word) * 0x9e3779b97f4a7c15U;
    return sum ^ sum >> 32;
}

static uint64_t mix_bytes(uint64_t sum, const char *bytes, size_t length) {
    uint64_t word;
    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        sum = mix(sum, word);
    }
    word = 0;
    memcpy(&word, bytes, length);
    return mix(sum, word);
}

/* Summing bytes that were never written is no error of the program's: valgrind must not say so. */
static uint32_t finish(uint64_t sum) {
    mzv_unpoison(&sum, sizeof sum);
    return (uint32_t)sum;
}

uint32_t mzv_checksum_of_bytes(const char *bytes, size_t length, size_t limit) {
    if (length <= limit) {
        return finish(mix_bytes(length, bytes, length));
    }
    size_t half = limit / 2;
    return finish(mix_bytes(mix_bytes(length, bytes, half), bytes + length - half, half));
}

static uint32_t checksum_of_array(const HashTable *table, uint32_t limit) {
    uint64_t sum = table->nNumOfElements;
    uint32_t skipped = table->nNumUsed > limit ? table->nNumUsed - limit : 0;
    for (uint32_t i = 0; i + skipped < table->nNumUsed; i++) {
        const zval *element = mzv_element_of(table, i < limit / 2 ? i : i + skipped).value;
        sum = mix(sum + Z_TYPE_P(element), Z_TYPE_P(element) > IS_TRUE ? element->value.lval : 0);
    }
    return finish(sum);
}

/* Only an interned string is sure to have its final NUL, which is all there is of the empty one. */
static uint32_t checksum_of(const mzv_account *account, bool whole) {
    if (account->type == IS_ARRAY) {
        return checksum_of_array((const HashTable *)account->value,
                                 whole ? UINT32_MAX : ELEMENT_LIMIT);
    }
    const zend_string *string = (const zend_string *)account->value;
    return mzv_checksum_of_bytes(string->val, string->len + account->interned,
                                 whole ? SIZE_MAX : BYTE_LIMIT);
}

/* In words; 0 if the two ends are all of it. */
static size_t cost_of_whole(const mzv_account *account) {
    if (account->type == IS_ARRAY) {
        uint32_t used = ((const HashTable *)account->value)->nNumUsed;
        return used > ELEMENT_LIMIT ? used : 0;
    }
    size_t length = ((const zend_string *)account->value)->len;
    return length >= BYTE_LIMIT ? length / sizeof(uint64_t) : 0;
}

static bool pay_for_whole(const mzv_account *account) {
    size_t cost = cost_of_whole(account);
    spent -= spent < TOP_UP ? spent : TOP_UP;
    bool is_affordable = cost > 0 && cost <= ALLOWANCE - spent;
    spent += is_affordable ? cost : 0;
    return is_affordable;
}

void mzv_guard_by_checksum(mzv_account *account) {
    account->checksum = checksum_of(account, false);
    account->is_summed_whole = pay_for_whole(account);
    account->whole_checksum = account->is_summed_whole ? checksum_of(account, true) : 0;
    account->guarded = true;
}

bool mzv_was_overwritten(mzv_account *account) {
    if (!mzv_must_not_change(account)) {
        return false;
    }
    account->is_summed_whole = account->is_summed_whole && pay_for_whole(account);
    return checksum_of(account, false) != account->checksum ||
           (account->is_summed_whole && checksum_of(account, true) != account->whole_checksum);
}
