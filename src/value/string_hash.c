/*
 * Hashing a word at a time. Byte by byte, each step waits for the one before. But eight steps are
 *
 *   hash * 33^8  +  b0 * 33^7 + b1 * 33^6 + ... + b7
 *
 * and the sum on the right does not depend on the hash, so the processor works ahead on it.
 */
#include "value/string_hash.h"

static const zend_ulong power_of_33[] = {1,        33,         1089,        35937,        1185921,
                                         39135393, 1291467969, 42618442977, 1406408618241};

/* That sum reads the bytes as digits in base 33, and the word holds them as digits in base 256. So
 * take the excess weight off the first half of each pair, then of each four, then of all eight.
 * The bytes are signed, so each gets 128 added first, and all of that is taken off at the end. */
static MZV_INLINE zend_ulong weighted_sum(uint64_t word) {
    uint64_t sum = __builtin_bswap64(word) ^ 0x8080808080808080;
    sum -= (sum >> 8 & 0x00ff00ff00ff00ff) * ((1ULL << 8) - power_of_33[1]);
    sum -= (sum >> 16 & 0x0000ffff0000ffff) * ((1ULL << 16) - power_of_33[2]);
    sum -= (sum >> 32) * ((1ULL << 32) - power_of_33[4]);
    return sum - 128 * (power_of_33[8] - 1) / 32;
}

MZV_INLINE zend_ulong zend_hash_func(const char *bytes, size_t length) {
    zend_ulong hash = MZV_HASH_START;
    if (length < 8) {
        for (size_t i = 0; i < length; i++) {
            hash = MZV_HASH_STEP(hash, bytes[i]);
        }
        return hash | MZV_HASH_MARK;
    }
    for (; length > 8; bytes += 8, length -= 8) {
        hash = hash * power_of_33[8] + weighted_sum(mzv_load_word(bytes));
    }
    /* The last word overlaps the one before. Bytes that are cleared add nothing to the sum. */
    uint64_t rest = mzv_load_word(bytes + length - 8) & UINT64_MAX << (64 - 8 * length);
    return (hash * power_of_33[length] + weighted_sum(rest)) | MZV_HASH_MARK;
}
