#include "base/pages.h"

#include "base/usage.h"

#include <sys/mman.h>

static char *round_down(const char *address, size_t alignment) {
    return (char *)((uintptr_t)address & ~(uintptr_t)(alignment - 1));
}

/* mmap aligns only to a page. So map twice the size and keep the highest aligned part: it touches
 * the part mapped before it, and the kernel joins the two into one mapping. */
void *mzv_map_aligned_pages(size_t size) {
    char *start = mmap(NULL, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        mzv_out_of_memory(size);
    }
    char *pages = round_down(start + size, size);
    munmap(start, (size_t)(pages - start));
    if (pages < start + size) {
        munmap(pages + size, (size_t)(start + size - pages));
    }
    mzv_prefer_huge_pages(pages, size);
    mzv_note_held(0, size);
    return pages;
}

void mzv_unmap_pages(void *pages, size_t size) {
    munmap(pages, size);
    mzv_note_held(size, 0);
}

void mzv_prefer_huge_pages(void *start, size_t size) {
    char *first = round_down((char *)start + MZV_HUGE_PAGE - 1, MZV_HUGE_PAGE);
    char *end = round_down((char *)start + size, MZV_HUGE_PAGE);
    if (first < end) {
#ifdef MADV_HUGEPAGE
        madvise(first, (size_t)(end - first), MADV_HUGEPAGE);
#endif
    }
}
