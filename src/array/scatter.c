/*
 * Slots for a table whose keys collide. Strings with equal DJBX33A hashes stay equal under any
 * seed and any mixing of `h`, so their bytes are hashed afresh, by SipHash-1-3 with a secret key.
 */
#include "array/layout.h"
#include "value/string_hash.h"

#include <stdatomic.h>
#include <sys/random.h>

/* One for the process, because a persistent table can outlive an engine. */
static _Atomic uint64_t secret_halves[2];

static uint64_t secret(size_t half) {
    uint64_t known = atomic_load_explicit(&secret_halves[half], memory_order_relaxed);
    if (EXPECTED(known != 0)) {
        return known;
    }
    uint64_t drawn = (uintptr_t)&drawn; /* which stays if the system has no entropy to give */
    (void)!getentropy(&drawn, sizeof drawn);
    return atomic_compare_exchange_strong(&secret_halves[half], &known, drawn | 1) ? drawn | 1
                                                                                   : known;
}

static uint64_t rotate(uint64_t word, int bits) { return word << bits | word >> (64 - bits); }

static inline void half_round(uint64_t *a, uint64_t *b, uint64_t *c, uint64_t *d, int b_bits,
                              int d_bits) {
    *a += *b;
    *c += *d;
    *b = rotate(*b, b_bits) ^ *a;
    *d = rotate(*d, d_bits) ^ *c;
    *a = rotate(*a, 32);
}

static inline void stir(uint64_t state[4]) {
    half_round(&state[0], &state[1], &state[2], &state[3], 13, 16);
    half_round(&state[2], &state[1], &state[0], &state[3], 17, 21);
}

static inline void absorb(uint64_t state[4], uint64_t word) {
    state[3] ^= word;
    stir(state);
    state[0] ^= word;
}

static uint64_t sip_hash(const char *bytes, size_t length) {
    uint64_t first = secret(0), second = secret(1);
    uint64_t state[4] = {first ^ 0x736f6d6570736575, second ^ 0x646f72616e646f6d,
                         first ^ 0x6c7967656e657261, second ^ 0x7465646279746573};
    uint64_t last = (uint64_t)length << 56;
    for (; length >= 8; bytes += 8, length -= 8) {
        absorb(state, mzv_load_word(bytes));
    }
    for (size_t i = 0; i < length; i++) {
        last |= (uint64_t)(unsigned char)bytes[i] << 8 * i;
    }
    absorb(state, last);
    state[2] ^= 0xff;
    stir(state);
    stir(state);
    stir(state);
    return state[0] ^ state[1] ^ state[2] ^ state[3];
}

/* Every bit of `left` reaches the low bits of the result, through the high half of the product. */
static uint64_t fold_product(uint64_t left, uint64_t right) {
    unsigned __int128 product = (unsigned __int128)left * right;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

zend_ulong mzv_scatter(zend_ulong h, const char *bytes, size_t length) {
    /* Distinct integers are distinct already, so a keyed mix is enough for them, and cheaper. */
    return bytes ? sip_hash(bytes, length)
                 : fold_product(fold_product(h ^ secret(0), secret(1)), 0x9e3779b97f4a7c15);
}
