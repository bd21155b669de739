/* Memory straight from the system. */
#ifndef MZV_BASE_PAGES_H
#define MZV_BASE_PAGES_H

#include <stddef.h>

enum { MZV_HUGE_PAGE = 2 << 20 };

/* Maps `size` bytes, a power of two, at a multiple of `size`; or bails out. They count as held. */
void *mzv_map_aligned_pages(size_t size);

/* Gives back any part of them that is a whole number of pages. If that would split a mapping in a
 * process that has as many as the system allows, they stay mapped, unused, until it exits. */
void mzv_unmap_pages(void *pages, size_t size);

/* Asks for huge pages where they fit: one fault and one address translation then serve for 512. */
void mzv_prefer_huge_pages(void *start, size_t size);

#endif
