/*
 * A history as a report tells it: one row for each line of the program, with a mark on those that
 * do not balance. A long one is folded around the marks.
 */
#ifndef MZV_DEBUG_STORY_H
#define MZV_DEBUG_STORY_H

#include "debug/graph.h"
#include "debug/history.h"

#include <stdio.h>

/* Which rows are marked. */
typedef enum {
    MZV_MARK_NOTHING,
    MZV_MARK_OPEN_COUNTS,  /* The value has more counts than holders. */
    MZV_MARK_LAST_RELEASE, /* The value is garbage that the collector was not told of. */
    MZV_MARK_OWNERS,       /* The value is shared. */
    MZV_MARK_LOST_COUNTS   /* The value has fewer counts than holders, or has been freed. */
} mzv_marking;

/* `graph` tells which containers still hold the value, and may be NULL. */
void mzv_write_story(FILE *out, const mzv_account *account, mzv_marking marking,
                     const mzv_graph *graph);

#endif
