/* page.html, with its styles and scripts, cut at its two blanks. embed.cmake makes these. */
#ifndef MZV_TRACE_HTML_PAGE_H
#define MZV_TRACE_HTML_PAGE_H

extern const unsigned char mzv_page_before_title[];
extern const unsigned char mzv_page_before_trace[];
extern const unsigned char mzv_page_after_trace[];

#endif
