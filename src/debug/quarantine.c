/*
 * There are two queues. The first few blocks that each site frees wait in one, and all the rest in
 * the other, so a loop that frees millions cannot push out the one value that died before it.
 */
#include "debug/quarantine.h"

#include "debug/checksum.h"
#include "debug/faults.h"
#include "debug/history.h"
#include "debug/poison.h"

#include <minizval/object.h>
#include <minizval/reference.h>

#include <stdlib.h>

enum { QUEUE_BYTES = 16 << 20, FEW = 16, WATCHED_BYTES = 64 << 10 };

typedef struct {
    mzv_accounts accounts;
    size_t bytes;
} queue;

static MZV_THREAD_LOCAL queue rare, common;

static size_t cost_of(const mzv_account *account) {
    return account->size + sizeof *account + mzv_history_bytes(account->history);
}

static uint64_t stamp_of(const mzv_account *account) {
    return account->serial << 16 | MZV_STAMP_MARK;
}

/* A value keeps its own fields, for reports to describe it by. */
static size_t offset_of_zvals(const mzv_account *account) {
    size_t start = (uintptr_t)account->value - (uintptr_t)account->block;
    switch (account->type) {
    case 0:
        return 0;
    case IS_OBJECT:
        return start + offsetof(zend_object, properties_table);
    case IS_REFERENCE:
        return offsetof(zend_reference, val);
    default:
        return account->size;
    }
}

static size_t watched_size(const mzv_account *account) {
    return account->size < WATCHED_BYTES ? account->size : WATCHED_BYTES;
}

static void stamp(const mzv_account *account) {
    uint64_t word = stamp_of(account), *words = account->block;
    size_t end = watched_size(account) / sizeof word;
    for (size_t i = (offset_of_zvals(account) + sizeof word - 1) / sizeof word; i < end; i++) {
        words[i] = word;
    }
}

static uint32_t checksum_of(const mzv_account *account) {
    return mzv_checksum_of_bytes(account->block, account->size, WATCHED_BYTES);
}

static void free_oldest(queue *from) {
    mzv_account *account = from->accounts.oldest;
    void *block = account->block;
    mzv_unpoison(block, account->size);
    if (!account->reported && checksum_of(account) != account->checksum) {
        mzv_report_write_after_release(account);
        return; /* The handler may have changed the queue. */
    }
    mzv_accounts_remove(&from->accounts, account);
    from->bytes -= cost_of(account);
    /* No later block may seem to have a stamp, and a plain memset() before free() is left out. */
    explicit_bzero(block, watched_size(account));
    mzv_erase_account(account);
    free(block);
}

void mzv_quarantine(mzv_account *account) {
    bool is_rare = mzv_count_free_at(account->last) < FEW && account->size < QUEUE_BYTES / 64;
    queue *into = is_rare ? &rare : &common;
    stamp(account);
    account->guarded = false;
    account->checksum = checksum_of(account);
    mzv_poison(account->block, account->size);
    mzv_accounts_append(&into->accounts, account);
    into->bytes += cost_of(account);
    /* The newest stays whatever its size, so that a huge string is not forgotten at once. */
    while (into->bytes > QUEUE_BYTES && into->accounts.count > 1) {
        free_oldest(into);
    }
}

static mzv_account *search_by_stamp(const queue *held, uint64_t word) {
    mzv_account *account = held->accounts.newest;
    while (account && stamp_of(account) != word) {
        account = account->older;
    }
    return account;
}

mzv_account *mzv_freed_block_stamped(uint64_t word) {
    if (!mzv_is_stamp(word)) {
        return NULL;
    }
    mzv_account *account = search_by_stamp(&rare, word);
    return account ? account : search_by_stamp(&common, word);
}

mzv_account *mzv_freed_block_around(const void *address) {
    mzv_account *account = mzv_accounts_search(&rare.accounts, address);
    return account ? account : mzv_accounts_search(&common.accounts, address);
}

static bool has_field(const mzv_account *object, const void *pointer) {
    const void *const *words = object->block;
    bool found = false;
    mzv_unpoison(object->block, object->size);
    for (size_t i = 0; i < offset_of_zvals(object) / sizeof *words; i++) {
        found |= words[i] == pointer;
    }
    mzv_poison(object->block, object->size);
    return found;
}

static mzv_account *search_by_field(const queue *held, const void *pointer) {
    mzv_account *account = held->accounts.newest;
    while (account && !(account->type == IS_OBJECT && has_field(account, pointer))) {
        account = account->older;
    }
    return account;
}

mzv_account *mzv_freed_object_pointing_to(const void *pointer) {
    mzv_account *account = search_by_field(&rare, pointer);
    return account ? account : search_by_field(&common, pointer);
}

void mzv_empty_quarantine(void) {
    while (rare.accounts.oldest || common.accounts.oldest) {
        free_oldest(rare.accounts.oldest ? &rare : &common);
    }
}
