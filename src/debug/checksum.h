/*
 * A plain C assignment announces nothing, so only a checksum can show that one changed what must
 * not change. The two ends of a value are always summed. Its middle is summed out of an allowance,
 * which refills as values are shared, so on average checking costs the same whatever the size.
 */
#ifndef MZV_DEBUG_CHECKSUM_H
#define MZV_DEBUG_CHECKSUM_H

#include "debug/ledger.h"

#include <minizval/hashtable.h>

/* Of all the bytes, or past `limit` of as many at the two ends. */
uint32_t mzv_checksum_of_bytes(const char *bytes, size_t length, size_t limit);

/* From here on the string or array of `account` must not change. */
void mzv_guard_by_checksum(mzv_account *account);

/* Whether it has other owners, who do not expect it to change. */
static inline bool mzv_needs_separation(const zend_refcounted *value) {
    return value->gc.refcount > 1 &&
           !(GC_TYPE(value) == IS_ARRAY &&
             HT_FLAGS((const HashTable *)value) & HASH_FLAG_ALLOW_COW_VIOLATION);
}

/* Whether it is guarded, and still shared or interned. */
static inline bool mzv_must_not_change(const mzv_account *account) {
    return account->guarded && (account->interned || mzv_needs_separation(account->value));
}

/* Whether it must not change, and has. */
bool mzv_was_overwritten(mzv_account *account);

#endif
