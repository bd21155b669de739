/* The HTML view: one page that carries a trace and the viewer that draws it. */
#ifndef MINIZVAL_TRACE_HTML_PAGE_H
#define MINIZVAL_TRACE_HTML_PAGE_H

#include <stddef.h>
#include <stdio.h>

/*
 * Writes the page. The arguments are borrowed, and the caller checks ferror(out).
 * `title` is UTF-8. `json` must have no `<` in it, since it goes into a <script> as it is.
 */
void mzv_write_page(FILE *out, const char *title, const char *json, size_t length);

/* page.html, with its styles and scripts, cut at its two blanks. embed.cmake makes these. */
extern const unsigned char mzv_page_before_title[];
extern const unsigned char mzv_page_before_trace[];
extern const unsigned char mzv_page_after_trace[];

#endif
