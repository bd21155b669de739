/*
 * Copying and comparing bytes. Most strings are short, and for those a call to the C library costs
 * more than the work. Eight to sixteen bytes are two words, the first and the last, which overlap.
 */
#ifndef MZV_VALUE_BYTES_H
#define MZV_VALUE_BYTES_H

#include "base/inlining.h"

#include <minizval/events.h>

/* Eight bytes, with the first of them in the lowest bits on any processor. */
static inline uint64_t mzv_load_word(const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

static MZV_INLINE bool mzv_same_bytes(const char *left, const char *right, size_t length) {
    if (length > 16) {
        return memcmp(left, right, length) == 0;
    }
    if (length >= 8) {
        return mzv_load_word(left) == mzv_load_word(right) &&
               mzv_load_word(left + length - 8) == mzv_load_word(right + length - 8);
    }
    while (length > 0 && left[length - 1] == right[length - 1]) {
        length--;
    }
    return length == 0;
}

/* Returns the end of the copy. Unlike memcpy, it allows NULL for no bytes. */
static MZV_INLINE char *mzv_put_bytes(char *to, const char *bytes, size_t length) {
    MZV_EVENT(READ_BYTES, bytes, NULL, length);
    if (length > 16) {
        memcpy(to, bytes, length);
    } else if (length >= 8) {
        memcpy(to, bytes, 8);
        memcpy(to + length - 8, bytes + length - 8, 8);
    } else if (length >= 4) {
        memcpy(to, bytes, 4);
        memcpy(to + length - 4, bytes + length - 4, 4);
    } else if (length > 0) {
        to[0] = bytes[0];
        to[length / 2] = bytes[length / 2];
        to[length - 1] = bytes[length - 1];
    }
    return to + length;
}

#endif
