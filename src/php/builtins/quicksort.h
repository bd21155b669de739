/* A sort that compares the pairs that PHP compares, in the same order. */
#ifndef MINIZVAL_PHP_QUICKSORT_H
#define MINIZVAL_PHP_QUICKSORT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    /** Whether item `left` belongs after item `right`. It need not be consistent. */
    bool (*follows)(void *context, uint32_t left, uint32_t right);
    void *context;
} Order;

/** Sorts `count` item numbers. */
void quicksort(uint32_t *items, uint32_t count, const Order *order);

#endif
