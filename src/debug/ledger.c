/*
 * Other threads read a ledger's map, to recognise its values. So its owner locks to change the
 * map, and needs no lock to read it.
 */
#include "debug/ledger.h"

#include "debug/scratch.h"

#include <pthread.h>
#include <stdatomic.h>

/* How far into its block an object is looked for, unless that block is the newest. */
enum { OFFSET_LIMIT = 1 << 24 };

typedef struct ledger {
    mzv_address_map accounts;
    pthread_mutex_t lock;
    struct ledger *next;
} ledger;

static pthread_mutex_t registry_lock = PTHREAD_MUTEX_INITIALIZER;
static ledger *registry;
static atomic_size_t open_ledgers;

static MZV_THREAD_LOCAL ledger *own;
static MZV_THREAD_LOCAL uint64_t latest_serial;
MZV_THREAD_LOCAL mzv_accounts mzv_values, mzv_plain_blocks, mzv_permanent_strings;

void mzv_accounts_append(mzv_accounts *list, mzv_account *account) {
    account->older = list->newest;
    account->newer = NULL;
    *(list->newest ? &list->newest->newer : &list->oldest) = account;
    list->newest = account;
    list->count++;
}

void mzv_accounts_remove(mzv_accounts *list, mzv_account *account) {
    *(account->older ? &account->older->newer : &list->oldest) = account->newer;
    *(account->newer ? &account->newer->older : &list->newest) = account->older;
    list->count--;
}

mzv_account *mzv_accounts_search(const mzv_accounts *list, const void *address) {
    mzv_account *account = list->newest;
    while (account && !mzv_lies_in(account, address)) {
        account = account->older;
    }
    return account;
}

void mzv_ledger_open(void) {
    own = mzv_scratch(1, sizeof *own);
    pthread_mutex_init(&own->lock, NULL);
    pthread_mutex_lock(&registry_lock);
    own->next = registry;
    registry = own;
    open_ledgers++;
    pthread_mutex_unlock(&registry_lock);
}

bool mzv_ledger_is_open(void) { return own != NULL; }

static void free_account(mzv_account *account) {
    free(account->history);
    free(account);
}

static void free_accounts(mzv_accounts *list) {
    for (mzv_account *account = list->oldest, *newer; account; account = newer) {
        newer = account->newer;
        free_account(account);
    }
    *list = (mzv_accounts){0};
}

void mzv_ledger_close(void) {
    pthread_mutex_lock(&registry_lock);
    ledger **link = &registry;
    while (*link != own) {
        link = &(*link)->next;
    }
    *link = own->next;
    open_ledgers--;
    pthread_mutex_unlock(&registry_lock);

    free_accounts(&mzv_values);
    free_accounts(&mzv_plain_blocks);
    free_accounts(&mzv_permanent_strings);
    mzv_address_map_free(&own->accounts);
    pthread_mutex_destroy(&own->lock);
    free(own);
    own = NULL;
}

static mzv_account *find(const ledger *book, const void *address) {
    const mzv_address_entry *entry = mzv_address_map_find(&book->accounts, address);
    return entry ? entry->pointer : NULL;
}

mzv_account *mzv_account_at(const void *address) { return own ? find(own, address) : NULL; }

mzv_account *mzv_live_value_at(const void *address) {
    mzv_account *account = mzv_account_at(address);
    bool is_live = account && account->block && account->value == address && !mzv_is_freed(account);
    return is_live ? account : NULL;
}

static void file_under(const void *address, mzv_account *account) {
    pthread_mutex_lock(&own->lock);
    mzv_scratch_entry(&own->accounts, address)->pointer = account;
    pthread_mutex_unlock(&own->lock);
}

static void unfile(const void *address) {
    pthread_mutex_lock(&own->lock);
    mzv_address_entry *entry = mzv_address_map_find(&own->accounts, address);
    if (entry) {
        mzv_address_map_remove(&own->accounts, entry);
    }
    pthread_mutex_unlock(&own->lock);
}

static mzv_account *enter(mzv_accounts *list, const void *address, mzv_account opening) {
    mzv_account *account = mzv_scratch_resize(NULL, sizeof *account);
    *account = opening;
    mzv_accounts_append(list, account);
    file_under(address, account);
    return account;
}

mzv_account *mzv_enter_block(void *block, size_t size, mzv_site *site) {
    mzv_account opening = {.block = block, .size = size, .serial = ++latest_serial, .born = site};
    return enter(&mzv_plain_blocks, block, opening);
}

mzv_account *mzv_enter_permanent_string(zend_refcounted *string) {
    mzv_account opening = {.value = string, .type = IS_STRING, .interned = true};
    return enter(&mzv_permanent_strings, string, opening);
}

static bool can_house(const mzv_account *account, const void *value) {
    return account && !account->value && !mzv_is_freed(account) && mzv_lies_in(account, value);
}

static mzv_account *block_around(const void *value) {
    mzv_account *account = mzv_plain_blocks.newest;
    if (can_house(account, value)) {
        return account;
    }
    account = NULL;
    for (size_t offset = 0; !account && offset < OFFSET_LIMIT; offset += sizeof(void *)) {
        account = find(own, (const void *)((uintptr_t)value - offset));
    }
    return can_house(account, value) ? account : NULL;
}

mzv_account *mzv_enter_value(zend_refcounted *value, uint8_t type) {
    mzv_account *account = block_around(value);
    if (!account) {
        return NULL;
    }
    mzv_accounts_remove(&mzv_plain_blocks, account);
    mzv_accounts_append(&mzv_values, account);
    account->value = value;
    account->type = type;
    account->serial = ++latest_serial;
    if ((void *)value != account->block) {
        file_under(value, account);
    }
    return account;
}

/* Of all values only strings move, and they start their blocks. */
void mzv_move_account(mzv_account *account, void *block, size_t size) {
    if (block != account->block) {
        unfile(account->block);
        account->block = block;
        account->value = account->value ? block : NULL;
        file_under(block, account);
    }
    account->size = size;
}

void mzv_retire_account(mzv_account *account, mzv_account_state state) {
    mzv_accounts_remove(account->value ? &mzv_values : &mzv_plain_blocks, account);
    account->state = state;
}

void mzv_erase_account(mzv_account *account) {
    unfile(account->block);
    if (account->value && (void *)account->value != account->block) {
        unfile(account->value);
    }
    free_account(account);
}

bool mzv_visit_foreign_account(const void *address,
                               void (*visit)(void *context, const mzv_account *account),
                               void *context) {
    if (open_ledgers == (own ? 1 : 0)) {
        return false;
    }
    bool found = false;
    pthread_mutex_lock(&registry_lock);
    for (ledger *other = registry; other && !found; other = other->next) {
        pthread_mutex_lock(&other->lock);
        const mzv_account *account = other == own ? NULL : find(other, address);
        found = account && account->block;
        if (found) {
            visit(context, account);
        }
        pthread_mutex_unlock(&other->lock);
    }
    pthread_mutex_unlock(&registry_lock);
    return found;
}
