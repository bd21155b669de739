/* Workloads on strings. */
#ifndef BENCH_STRING_WORK_H
#define BENCH_STRING_WORK_H

#include "measure.h"

static uint64_t make_string(zval *out, int i) {
    ZVAL_STRINGL(out, filler + i % 61, 4 + i % 61);
    return Z_STRLEN_P(out) + Z_STRVAL_P(out)[0];
}

static uint64_t string_create(int ops) { return recycle(ops, make_string); }

/* Builds strings of about 1 MB with PHP's `.=`. */
static uint64_t string_append(int ops) {
    uint64_t sum = 0;
    zval text, piece;
    ZVAL_STRING(&piece, "0123456789");
    start();
    for (int round = 0; round < ops / LARGE; round++) {
        ZVAL_EMPTY_STRING(&text);
        for (int i = 0; i < LARGE; i++) {
            concat_function(&text, &text, &piece);
        }
        sum += Z_STRLEN(text) + Z_STRVAL(text)[round];
        note_held();
        zval_ptr_dtor(&text);
    }
    stop();
    zval_ptr_dtor(&piece);
    return sum;
}

static uint64_t hash_long_keys(int ops) {
    uint64_t sum = 0;
    zend_string *key = zend_string_init(filler, 256, false);
    start();
    for (int i = 0; i < ops; i++) {
        ZSTR_VAL(key)[i % 256] = filler[i % 1009];
        zend_string_forget_hash_val(key);
        sum += zend_string_hash_val(key);
    }
    stop();
    note_held();
    zend_string_release(key);
    return sum;
}

/* Interns 5,000 names over and over, as a parser would. */
static uint64_t string_intern(int ops) {
    uint64_t sum = 0;
    start();
    for (int i = 0; i < ops; i++) {
        const char *key = keys[scatter(i) % (5000 * SCALE)];
        sum += ZSTR_H(zend_string_init_interned(key, strlen(key), false));
    }
    stop();
    note_held();
    return sum;
}

#endif
