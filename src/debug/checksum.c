#include "debug/checksum.h"

#include "debug/elements.h"
#include "debug/poison.h"

enum { BYTE_LIMIT = 1024, ELEMENT_LIMIT = 64 };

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

static uint32_t checksum_of_array(const HashTable *table) {
    uint64_t sum = table->nNumOfElements;
    uint32_t skipped = table->nNumUsed > ELEMENT_LIMIT ? table->nNumUsed - ELEMENT_LIMIT : 0;
    for (uint32_t i = 0; i + skipped < table->nNumUsed; i++) {
        const zval *element = mzv_element_of(table, i < ELEMENT_LIMIT / 2 ? i : i + skipped).value;
        sum = mix(sum + Z_TYPE_P(element), Z_TYPE_P(element) > IS_TRUE ? element->value.lval : 0);
    }
    return finish(sum);
}

static uint32_t checksum_of(const mzv_account *account) {
    if (account->type == IS_ARRAY) {
        return checksum_of_array((const HashTable *)account->value);
    }
    const zend_string *string = (const zend_string *)account->value;
    return mzv_checksum_of_bytes(string->val, string->len, BYTE_LIMIT);
}

void mzv_guard(mzv_account *account) {
    account->checksum = checksum_of(account);
    account->guarded = true;
}

bool mzv_was_overwritten(const mzv_account *account) {
    return account->guarded && (account->interned || account->value->gc.refcount > 1) &&
           checksum_of(account) != account->checksum;
}
