/*
 * Freed blocks are held back, so that their addresses are not used again while a stale pointer
 * may still turn up. They stay poisoned, and their accounts tell what they were.
 *
 * Reading a zval announces nothing unless its type is wrong. So wherever a freed block may have had
 * zvals, each word is overwritten with a stamp that is no type and no pointer, and names the block:
 *
 *   | the account's serial, 48 bits | 0xdddd |
 */
#ifndef MZV_DEBUG_QUARANTINE_H
#define MZV_DEBUG_QUARANTINE_H

#include "debug/ledger.h"

enum { MZV_STAMP_MARK = 0xdddd };

static inline bool mzv_is_stamp(uint64_t word) { return (uint16_t)word == MZV_STAMP_MARK; }

/* Takes a retired account and its block. It may free older ones. */
void mzv_quarantine(mzv_account *account);

/* The held-back block that `word` was read from, or that `address` lies in; or NULL. Both try each
 * block in turn. */
mzv_account *mzv_freed_block_stamped(uint64_t word);
mzv_account *mzv_freed_block_around(const void *address);

/* The held-back object that has `pointer` in a C field or as its property table, or NULL. */
mzv_account *mzv_freed_object_pointing_to(const void *pointer);

/* Frees everything that is held back. */
void mzv_empty_quarantine(void);

#endif
