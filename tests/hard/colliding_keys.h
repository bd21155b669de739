/* Keys that collide, and what they cost a table. */
#ifndef COLLIDING_KEYS_H
#define COLLIDING_KEYS_H

#include "fixture.h"

enum { KEY_BITS = 12, KEYS = 1 << KEY_BITS };

/* "Ez" and "FY" hash alike, so every string of equally many such blocks does too. Owned. */
static zend_string *colliding_key(uint32_t number) {
    char text[2 * KEY_BITS];
    for (size_t bit = 0; bit < KEY_BITS; bit++) {
        memcpy(text + 2 * bit, number >> bit & 1 ? "FY" : "Ez", 2);
    }
    return zend_string_init(text, sizeof text, false);
}

/* Ordinary keys need about 1.3 probes each, and one long chain would need KEYS / 2. */
static const double MOST_PROBES = 2;

static const uint32_t *slots_of(const HashTable *table) {
    return (const uint32_t *)table->arData - 2 * table->nTableSize;
}

/* How many buckets a successful search looks at, on average. */
static double probes(const HashTable *table) {
    size_t total = 0, linked = 0;
    for (uint32_t slot = 0; slot < 2 * table->nTableSize; slot++) {
        size_t length = 0;
        for (uint32_t at = slots_of(table)[slot]; at != HT_INVALID_IDX; linked++) {
            total += ++length;
            at = Z_NEXT(table->arData[at].val);
        }
    }
    ck_assert_uint_eq(linked, zend_hash_num_elements(table));
    return (double)total / (double)linked;
}

#endif
