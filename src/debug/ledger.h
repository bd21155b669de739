/*
 * The ledger has an account for each block of this thread's heap, found by address. A value
 * shares the account of the block that it lies in.
 *
 *   ALLOCATE --> block --CREATE--> value --DESTROY--> dying value
 *                  |                                       |
 *                  +------------> freed <------------------+
 *                                   |    held back in quarantine.h, then forgotten
 *
 * Persistent values and tables in a C struct have no account. A permanent string gets one, with
 * no block, when it is first seen.
 */
#ifndef MZV_DEBUG_LEDGER_H
#define MZV_DEBUG_LEDGER_H

#include "debug/sites.h"

#include <minizval/zval.h>

typedef enum { MZV_ALIVE, MZV_DYING, MZV_FREED, MZV_MOVED } mzv_account_state;

typedef struct mzv_account {
    void *block;
    size_t size;
    zend_refcounted *value; /* NULL for a plain block. */
    uint64_t serial;        /* Rises with each allocation. */
    struct mzv_account *older, *newer;
    mzv_site *born;
    /* Where it died. Before that, where a value's checksum last held or a block was resized. */
    mzv_site *last;
    struct mzv_history *history;
    const void *outer; /* Of an array: the table that it was last stored in, and may have left. */
    uint32_t checksum, whole_checksum;
    uint32_t elements; /* Of an array when it died. */
    uint32_t node;     /* Its number in the graph.h that was built last. */
    uint8_t type;      /* 0 for a plain block. The collector overwrites the value's own. */
    uint8_t state;
    bool interned;
    bool is_storage;      /* A table has kept its elements in this block. */
    bool buried;          /* Its block belongs to graveyard.h. */
    bool guarded;         /* The checksum must hold. */
    bool is_summed_whole; /* So must `whole_checksum`, which also covers its middle. */
    bool reported;        /* Its use after release has been, and once is enough. */
} mzv_account;

typedef struct {
    mzv_account *oldest, *newest;
    size_t count;
} mzv_accounts;

void mzv_accounts_append(mzv_accounts *list, mzv_account *account);
void mzv_accounts_remove(mzv_accounts *list, mzv_account *account);

/* What is not yet freed. */
extern MZV_THREAD_LOCAL mzv_accounts mzv_values, mzv_plain_blocks, mzv_permanent_strings;

static inline bool mzv_is_freed(const mzv_account *account) { return account->state >= MZV_FREED; }

/* The address that the program knows it by. */
static inline const void *mzv_address_of(const mzv_account *account) {
    return account->value ? account->value : account->block;
}

static inline bool mzv_lies_in(const mzv_account *account, const void *address) {
    return (uintptr_t)address - (uintptr_t)account->block < account->size;
}

/* The account in `list` whose block has `address` in it, or NULL. It tries each in turn. */
mzv_account *mzv_accounts_search(const mzv_accounts *list, const void *address);

void mzv_ledger_open(void);
bool mzv_ledger_is_open(void);
void mzv_ledger_close(void);

/* The account of the block or value at `address`, or NULL. */
mzv_account *mzv_account_at(const void *address);

/* The account of the live value at `address`, or NULL. */
mzv_account *mzv_live_value_at(const void *address);

mzv_account *mzv_enter_block(void *block, size_t size, mzv_site *site);
mzv_account *mzv_enter_permanent_string(zend_refcounted *string);

/* Returns the account of the block that `value` lies in, or NULL. */
mzv_account *mzv_enter_value(zend_refcounted *value, uint8_t type);

void mzv_move_account(mzv_account *account, void *block, size_t size);

/* Takes `account` off the live lists. It can still be found by address. */
void mzv_retire_account(mzv_account *account, mzv_account_state state);

/* Forgets and frees an account that is on no list. */
void mzv_erase_account(mzv_account *account);

/*
 * If another thread's engine has an account at `address`, calls `visit` with it and returns true.
 * That engine cannot free it during the call.
 */
bool mzv_visit_foreign_account(const void *address,
                               void (*visit)(void *context, const mzv_account *account),
                               void *context);

#endif
