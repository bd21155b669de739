/*
 * A place is where the program was when the library did something: the first frame of a stack
 * that belongs neither to the library nor to an inline function of its headers.
 */
#ifndef MZV_DEBUG_PLACES_H
#define MZV_DEBUG_PLACES_H

#include <minizval/basics.h>

typedef struct {
    char text[160];       /* "file.c:12", or "program+0x1a2b" without a line; "" if not known. */
    char callers[160];    /* The program's calls that led there: "file.c:20, file.c:31"; or "". */
    const char *path;     /* The source file, or NULL. */
    const char *function; /* Or NULL. */
    int line;
} mzv_place;

/* `addresses` are return addresses, innermost first. */
mzv_place mzv_place_of_stack(const void *const *addresses, size_t count);

/* The place of the running call, however deep in the library that is. */
mzv_place mzv_place_here(void);

/* `path` is borrowed for as long as the place lasts. */
mzv_place mzv_place_on_line(const char *path, int line);

/* Whether the line `text` is among the callers of `place`. */
bool mzv_is_called_from(const mzv_place *place, const char *text);

/* Stores the place's line of source, cut to fit. False if it cannot be read. */
bool mzv_read_source(const mzv_place *place, char *text, size_t room);

#endif
