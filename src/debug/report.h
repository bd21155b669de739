/*
 * One report, from its first line to its delivery. All have this shape:
 *
 *   minizval: KIND: what went wrong, and to which value
 *     at file.c:12, in run()          where, with that line of source
 *     ...                             what holds the value
 *     History:                        story.h
 *     Remedy: what usually mends it
 */
#ifndef MZV_DEBUG_REPORT_H
#define MZV_DEBUG_REPORT_H

#include "debug/places.h"

#include <minizval/debug.h>

typedef struct {
    mzv_fault fault;
    FILE *out;
    char *text;
    size_t length;
} mzv_report;

/* Writes "minizval: KIND: ", pauses the checks, and returns the stream to go on writing to. */
FILE *mzv_begin_report(mzv_report *report, mzv_fault_kind kind, const void *subject);

/* Ends the first line, and adds the place of the running call. */
void mzv_write_here(FILE *out);

/* Writes the line of source at `place`, if it can be read, `indent` columns in. */
void mzv_write_source(FILE *out, const mzv_place *place, int indent);

/* Adds `remedy`, folded into lines, and delivers the report. It may abort or bail out. Returns the
 * length of the report in lines. */
size_t mzv_end_report(mzv_report *report, const char *remedy);

#endif
