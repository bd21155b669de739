/*
 * A site is a call stack, remembered so that a report can turn it into a source line later.
 * Equal stacks give the same pointer. Sites belong to their thread and last until its shutdown.
 */
#ifndef MZV_DEBUG_SITES_H
#define MZV_DEBUG_SITES_H

#include "debug/places.h"

typedef struct mzv_site mzv_site;

/*
 * The stack of the caller; NULL while histories are off. A deep release can push the program's
 * own frames out of reach, and then the site stands for `fallback`, which may be NULL.
 */
mzv_site *mzv_site_here(const mzv_site *fallback);

/* Where the program was. NULL gives a place that is not known. */
mzv_place mzv_place_of_site(const mzv_site *site);

/* Counts a block freed at `site`. Returns how many came before it. */
size_t mzv_count_free_at(mzv_site *site);

void mzv_sites_shutdown(void);

#endif
