/*
 * The rows of a story, and the choice of those that the reader should look at.
 */
#ifndef MZV_DEBUG_MARKS_H
#define MZV_DEBUG_MARKS_H

#include "debug/story.h"

typedef struct {
    mzv_history_entry entry;
    mzv_place place;
    const char *words; /* In place of those for the entry's action. */
    const char *mark;
    bool paired; /* Each count that it took was given back by the same line. */
    bool freed;
    bool shown;
} row;

typedef struct {
    const mzv_account *account;
    const mzv_graph *graph;
    row rows[MZV_HISTORY_LIMIT + 1];
    size_t count;
} story;

static inline bool same_place(const mzv_place *left, const mzv_place *right) {
    return strcmp(left->text, right->text) == 0 && strcmp(left->callers, right->callers) == 0;
}

void mzv_mark_rows(story *self, mzv_marking marking);

#endif
