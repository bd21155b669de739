/*
 * A place is where the program was when the library did something: the first frame of a stack
 * that belongs neither to the library nor to an inline function of its headers.
 */
#ifndef MZV_DEBUG_PLACES_H
#define MZV_DEBUG_PLACES_H

#include <minizval/basics.h>

typedef struct {
    char text[160];       /* "file.c:12", or "program+0x1a2b" without a line; "" if not known. */
    char caller[80];      /* Where the program called that function from, or "". */
    const char *path;     /* The source file, or NULL. */
    const char *function; /* Or NULL. */
    int line;
} mzv_place;

/* `addresses` are return addresses, innermost first. */
mzv_place mzv_place_of_stack(const void *const *addresses, size_t count);

/* The place of the running call, however deep in the library that is. */
mzv_place mzv_place_here(void);

/* The place `line` in the file of `place`, which has one. */
mzv_place mzv_place_on_line(const mzv_place *place, int line);

/* Stores the place's line of source without its indentation. False if it cannot be read. */
bool mzv_read_source(const mzv_place *place, char *text, size_t room);

#endif
