/*
 * The library's merge sort is faster, but a script can tell them apart: its comparison function may
 * print, and `<=>` on mixed types is not transitive, so the result depends on which pairs meet.
 * tests/php/builtins/sorting_order.php holds this file to the sequence that PHP shows.
 *
 * Long runs are split around a median, and short ones are sorted by insertion.
 */
#include "php/builtins/quicksort.h"

#include <string.h>

enum {
    SMALL = 5,        /* Up to here, the first three items are sorted together. */
    SHORT = 16,       /* Up to here, a run is not split. */
    LONG = 1024,      /* From here on, the pivot is the median of five items, not three. */
    SINGLE_STEPS = 6, /* From this position on, insertion looks back two items at a time. */
};

typedef struct {
    uint32_t *items;
    const Order *order;
} Run;

static bool follows(Run run, uint32_t left, uint32_t right) {
    return run.order->follows(run.order->context, run.items[left], run.items[right]);
}

static void swap(Run run, uint32_t left, uint32_t right) {
    uint32_t item = run.items[left];
    run.items[left] = run.items[right];
    run.items[right] = item;
}

static bool swap_if_follows(Run run, uint32_t left, uint32_t right) {
    bool is_misplaced = follows(run, left, right);
    if (is_misplaced) {
        swap(run, left, right);
    }
    return is_misplaced;
}

static void sort_three(Run run) {
    if (!follows(run, 0, 1)) {
        if (swap_if_follows(run, 1, 2)) {
            swap_if_follows(run, 0, 1);
        }
    } else if (follows(run, 2, 1)) {
        swap(run, 0, 1);
        swap_if_follows(run, 1, 2);
    } else {
        swap(run, 0, 2);
    }
}

/* Where item `newcomer` belongs among the sorted ones before it. */
static uint32_t find_place(Run run, uint32_t newcomer) {
    if (!follows(run, newcomer - 1, newcomer)) {
        return newcomer;
    }
    uint32_t stride = newcomer < SINGLE_STEPS ? 1 : 2;
    uint32_t place = newcomer - 1;
    while (place >= stride && follows(run, place - stride, newcomer)) {
        place -= stride;
    }
    if (stride == 1 || place == 0) {
        return place;
    }
    bool passes_skipped_item =
        place == 1 ? !follows(run, newcomer, 0) : follows(run, place - 1, newcomer);
    return place - passes_skipped_item;
}

static void insertion_sort(Run run, uint32_t count) {
    uint32_t sorted = 1;
    if (count >= 3 && count <= SMALL) {
        sort_three(run);
        sorted = 3;
    }
    for (; sorted < count; sorted++) {
        uint32_t item = run.items[sorted];
        uint32_t place = find_place(run, sorted);
        memmove(&run.items[place + 1], &run.items[place], (sorted - place) * sizeof item);
        run.items[place] = item;
    }
}

/* Sorts the items at a few evenly spread positions, which leaves their median in the middle. */
static void sort_samples(Run run, uint32_t count) {
    uint32_t middle = count / 2;
    const uint32_t three[] = {0, middle, count - 1};
    const uint32_t five[] = {0, middle / 2, middle, middle + middle / 2, count - 1};
    const uint32_t *positions = count < LONG ? three : five;
    uint32_t sample_count = count < LONG ? 3 : 5;
    uint32_t samples[5];
    for (uint32_t i = 0; i < sample_count; i++) {
        samples[i] = run.items[positions[i]];
    }
    insertion_sort((Run){samples, run.order}, sample_count);
    for (uint32_t i = 0; i < sample_count; i++) {
        run.items[positions[i]] = samples[i];
    }
}

/* @return The pivot's final position. The first and last items are on their sides already. */
static uint32_t partition(Run run, uint32_t count) {
    const uint32_t pivot = 1;
    sort_samples(run, count);
    swap(run, pivot, count / 2);
    uint32_t low = pivot + 1;
    uint32_t high = count - 1;
    for (; low < high; low++) {
        if (follows(run, pivot, low)) {
            continue;
        }
        do {
            high--;
        } while (high > low && follows(run, high, pivot));
        if (high == low) {
            break;
        }
        swap(run, low, high);
    }
    swap(run, pivot, low - 1);
    return low - 1;
}

/* It recurses into the shorter side only, so it goes at most log2(count) calls deep. */
void quicksort(uint32_t *items, uint32_t count, const Order *order) {
    while (count > SHORT) {
        uint32_t before = partition((Run){items, order}, count);
        uint32_t after = count - before - 1;
        if (before < after) {
            quicksort(items, before, order);
            items += before + 1;
            count = after;
        } else {
            quicksort(items + before + 1, after, order);
            count = before;
        }
    }
    insertion_sort((Run){items, order}, count);
}
