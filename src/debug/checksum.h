/*
 * A plain C assignment announces nothing, so only a checksum can show that one changed what must
 * not change. The two ends of a value are always summed. Its middle is summed out of an allowance,
 * which refills as values are shared, so on average checking costs the same whatever the size.
 */
#ifndef MZV_DEBUG_CHECKSUM_H
#define MZV_DEBUG_CHECKSUM_H

#include "debug/ledger.h"

/* Of all the bytes, or past `limit` of as many at the two ends. */
uint32_t mzv_checksum_of_bytes(const char *bytes, size_t length, size_t limit);

/* From here on the string or array of `account` must not change. */
void mzv_guard(mzv_account *account);

/* Whether it is guarded, and still shared or interned. */
static inline bool mzv_must_not_change(const mzv_account *account) {
    return account->guarded && (account->interned || account->value->gc.refcount > 1);
}

/* Whether it must not change, and has. */
bool mzv_was_overwritten(mzv_account *account);

#endif
