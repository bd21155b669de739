/*
 * Keeps the ledger and the histories in step with the events. It judges nothing.
 */
#ifndef MZV_DEBUG_BOOKKEEPING_H
#define MZV_DEBUG_BOOKKEEPING_H

#include "debug/ledger.h"

void mzv_book_event(const mzv_event *event);

/* The heap's disposer. */
void mzv_hold_back(void *block, size_t size);

/* The site of the running call; NULL while histories are off. */
mzv_site *mzv_current_site(void);

/* The innermost container that is letting go of its contents, or NULL. */
const mzv_account *mzv_dying_container(void);

/* Whether a bailout came after `account` was opened. If so, it stores where. */
bool mzv_predates_bailout(const mzv_account *account, const mzv_site **site);

void mzv_bookkeeping_shutdown(void);

#endif
