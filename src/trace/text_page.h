/* Text for a terminal or a file: its inks, and paragraphs that are wrapped to fit. */
#ifndef MZV_TRACE_TEXT_PAGE_H
#define MZV_TRACE_TEXT_PAGE_H

#include "trace/arena.h"

#include <stdbool.h>
#include <stdio.h>

enum { TEXT_COLUMNS = 80 };

/* The parameters of a terminal's "select graphic rendition". */
#define INK_PLAIN NULL
#define INK_STRONG "1"
#define INK_FAINT "2"
#define INK_WARNING "1;31"
#define INK_NEW "1;32"
#define INK_CHANGED "1;33"
#define INK_PURPLE "35"
#define INK_GREY "90"
#define INK_WHITE "7" /* Reversed, since the screen may be white itself. */
#define INK_ARROW "36"

typedef struct {
    FILE *out;
    size_t columns;
    bool in_colour;
    unsigned toggled; /* The mzv_detail flags that the reader has switched. */
    trace_arena scratch;
} text_page;

/* Whether `out` is a terminal, and not one that TERM calls dumb. */
bool mzv_obeys_escapes(FILE *out);

/* A page of TEXT_COLUMNS, in colour if `out` can be and NO_COLOR allows. Free its scratch. */
text_page mzv_text_page(FILE *out);

void mzv_text_put(text_page *page, const char *ink, const char *text);

void mzv_text_repeat(text_page *page, const char *ink, const char *text, size_t times);

/* A rule across the page, with `text` in it. */
void mzv_text_heading(text_page *page, const char *text);

/* Writes lines of prose, wrapped, after `label` and then under one another. NULL writes nothing. */
void mzv_text_paragraph(text_page *page, const char *label, const char *ink, const char *text);

/* The same for code or output. The rest of a long line is indented, so that it is seen to go on. */
void mzv_text_listing(text_page *page, const char *label, const char *ink, const char *text);

#endif
