/*
 * A plain C assignment announces nothing, so only a checksum can show that one changed what must
 * not change. Each covers a bounded part, so that checking costs the same whatever the size.
 */
#ifndef MZV_DEBUG_CHECKSUM_H
#define MZV_DEBUG_CHECKSUM_H

#include "debug/ledger.h"

/* Of all the bytes, or past `limit` of as many at the two ends. */
uint32_t mzv_checksum_of_bytes(const char *bytes, size_t length, size_t limit);

/* From here on the string or array of `account` must not change. */
void mzv_guard(mzv_account *account);

/* Whether it is guarded, still shared or interned, and has changed. */
bool mzv_was_overwritten(const mzv_account *account);

#endif
