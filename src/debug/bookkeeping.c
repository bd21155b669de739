#include "debug/bookkeeping.h"

#include "array/layout.h"
#include "debug/checksum.h"
#include "debug/elements.h"
#include "debug/history.h"
#include "debug/quarantine.h"

#include <stdlib.h>

enum { DYING_LIMIT = 128 };

/* One event seldom tells a whole action, so these remember the ones just before it. */
static MZV_THREAD_LOCAL struct {
    const void *counted; /* The value that a count is about to change for... */
    const zval *through; /* ...and the zval that the count is for. */
    mzv_container written;
    uint32_t elements_before; /* Of the table that was written last. */
    const void *stored;
    mzv_account moved; /* A block as it was before erealloc() moved it. */
    mzv_account *dying[DYING_LIMIT];
    size_t dying_count;
    uint64_t latest_serial, serial_at_bailout;
    const mzv_site *bailout;
} recent;

void mzv_bookkeeping_shutdown(void) { memset(&recent, 0, sizeof recent); }

mzv_site *mzv_current_site(void) {
    return mzv_site_here(recent.dying_count > 0 ? recent.dying[0]->last : NULL);
}

const mzv_account *mzv_dying_container(void) {
    return recent.dying_count > 0 ? recent.dying[recent.dying_count - 1] : NULL;
}

bool mzv_predates_bailout(const mzv_account *account, const mzv_site **site) {
    *site = recent.bailout;
    return account->serial <= recent.serial_at_bailout;
}

static mzv_container container_of(const mzv_account *account) {
    if (!account || !account->value) {
        return (mzv_container){.type = IS_PTR};
    }
    return (mzv_container){account->born, account->type, account->state == MZV_DYING};
}

static void book_creation(zend_refcounted *value, uint8_t type) {
    bool is_persistent = type != IS_OBJECT && GC_FLAGS(value) & GC_PERSISTENT;
    mzv_account *account = is_persistent ? NULL : mzv_enter_value(value, type);
    if (account) {
        recent.latest_serial = account->serial;
        mzv_history_created(account);
    }
}

static void book_reallocation(const mzv_event *event) {
    mzv_account *account = mzv_account_at(event->other);
    if (account->history) {
        mzv_history_note(account, MZV_RESIZED, mzv_current_site());
    } else if (!account->value) {
        account->last = mzv_current_site();
    }
    recent.moved = *account;
    mzv_move_account(account, (void *)event->subject, event->amount);
}

static void book_destruction(mzv_account *account) {
    if (!account || account->state != MZV_ALIVE) {
        return;
    }
    account->last = mzv_current_site();
    account->state = MZV_DYING;
    account->guarded = false;
    if (account->type == IS_ARRAY) {
        account->elements = ((const HashTable *)account->value)->nNumOfElements;
    }
    if (account->type != IS_STRING) {
        recent.dying_count -= recent.dying_count == DYING_LIMIT;
        recent.dying[recent.dying_count++] = account;
    }
}

static void stop_dying(const mzv_account *account) {
    for (size_t i = recent.dying_count; i-- > 0;) {
        if (recent.dying[i] == account) {
            recent.dying_count--;
            memmove(&recent.dying[i], &recent.dying[i + 1],
                    (recent.dying_count - i) * sizeof *recent.dying);
            return;
        }
    }
}

static mzv_account *enter_moved_block(void *block, size_t size) {
    mzv_account *account = mzv_enter_block(block, size, recent.moved.born);
    account->is_storage = recent.moved.is_storage;
    if (recent.moved.value) {
        mzv_enter_value(block, recent.moved.type);
        account->history = mzv_copy_history(recent.moved.history);
    }
    return account;
}

void mzv_hold_back(void *block, size_t size) {
    mzv_account *account = mzv_account_at(block);
    if (account && account->buried) {
        return;
    }
    mzv_account_state state = account ? MZV_FREED : MZV_MOVED;
    account = account ? account : enter_moved_block(block, size);
    if (account->state != MZV_DYING || account->type == IS_OBJECT) { /* free_obj may be to blame. */
        account->last = mzv_current_site();
    }
    if (account->state == MZV_DYING) {
        stop_dying(account);
    }
    mzv_retire_account(account, state);
    mzv_quarantine(account);
}

static void book_interning(zend_refcounted *string) {
    mzv_account *account = mzv_live_value_at(string);
    account = account ? account : mzv_enter_permanent_string(string);
    account->interned = true;
    account->last = mzv_current_site();
    mzv_history_note(account, MZV_INTERNED, account->last);
    mzv_guard_by_checksum(account);
}

static const zval *take_zval_for(const void *value) {
    const zval *zv = recent.counted == value ? recent.through : NULL;
    recent.counted = NULL;
    return zv;
}

static void book_count_up(mzv_account *account, const zval *zv) {
    mzv_site *site = mzv_current_site();
    bool copies_on_write = account->type == IS_STRING || account->type == IS_ARRAY;
    mzv_history_taken(account, site, zv);
    if (copies_on_write && account->state == MZV_ALIVE && account->value->gc.refcount == 1) {
        account->last = site;
        mzv_guard_by_checksum(account);
    }
}

/* A value that has just gone into a container is not what that container lets go of. */
static void book_count_down(mzv_account *account, const zval *zv) {
    account->guarded &= account->interned || account->value->gc.refcount > 2;
    if (!account->history) {
        return;
    }
    const mzv_account *dying = mzv_dying_container();
    mzv_container busy = recent.stored == account->value ? (mzv_container){0} : recent.written;
    mzv_history_given_back(account, mzv_current_site(), zv, dying ? container_of(dying) : busy);
}

static void book_count(const mzv_event *event) {
    const zval *zv = take_zval_for(event->subject);
    mzv_account *account = mzv_live_value_at(event->subject);
    if (account) {
        (event->kind == MZV_EVENT_COUNT_UP ? book_count_up : book_count_down)(account, zv);
    }
}

static void note_storage(const HashTable *table) {
    mzv_account *storage = mzv_account_at(mzv_storage_of(table));
    if (storage) {
        storage->is_storage = true;
    }
}

static void book_write(const zend_refcounted *value) {
    const mzv_account *account = mzv_account_at(value);
    if (value && !(account && mzv_is_freed(account)) && GC_TYPE(value) == IS_ARRAY) {
        recent.written = container_of(account);
        recent.elements_before = ((const HashTable *)value)->nNumOfElements;
        recent.stored = NULL;
        note_storage((const HashTable *)value);
    }
}

/* If `zv` is the value of a new bucket, the table has just taken a count of its key. */
static void book_key(const HashTable *table, const zval *zv, mzv_container into) {
    mzv_element last = mzv_element_of(table, table->nNumUsed - 1);
    mzv_account *key = last.value == zv && last.key ? mzv_live_value_at(last.key) : NULL;
    if (key && key->history && !key->interned) {
        mzv_history_stored(key, mzv_current_site(), NULL, into);
    }
}

static void book_store(const zend_refcounted *container, const zval *zv) {
    bool is_table = GC_TYPE(container) == IS_ARRAY;
    const HashTable *table = (const HashTable *)container;
    bool is_owner = !is_table || table->pDestructor;
    bool replaces = !is_table || table->nNumOfElements == recent.elements_before;
    mzv_container into = container_of(mzv_live_value_at(container));
    recent.written = replaces ? into : (mzv_container){0};
    recent.stored = mzv_target_of(zv);
    if (!replaces) {
        recent.elements_before = table->nNumOfElements;
        book_key(table, zv, into);
    }
    if (is_table && table->nNumOfElements == 1) {
        note_storage(table);
    }
    mzv_account *account = Z_REFCOUNTED_P(zv) ? mzv_live_value_at(recent.stored) : NULL;
    if (account && account->type == IS_ARRAY) {
        account->outer = container;
    }
    if (account && account->history && is_owner) {
        mzv_history_stored(account, mzv_current_site(), zv, into);
    }
}

static void book_assignment(const zval *zv, const void *value) {
    zval old = mzv_peek(zv);
    mzv_account *outgoing = Z_REFCOUNTED(old) ? mzv_live_value_at(mzv_target_of(&old)) : NULL;
    mzv_account *incoming = value ? mzv_live_value_at(value) : NULL;
    if (outgoing && outgoing != incoming && mzv_history_suggests_owner(outgoing, zv)) {
        mzv_history_note(outgoing, MZV_OVERWRITTEN, mzv_current_site());
    }
    if (incoming && incoming->history && !incoming->interned) {
        mzv_history_assigned(incoming, mzv_current_site(), zv);
    }
}

static void book_bailout(void) {
    recent.bailout = mzv_current_site();
    recent.serial_at_bailout = recent.latest_serial;
    recent.dying_count = 0;
}

void mzv_book_event(const mzv_event *event) {
    void *subject = (void *)event->subject;
    switch (event->kind) {
    case MZV_EVENT_USE:
        recent.counted = subject;
        recent.through = event->other;
        break;
    case MZV_EVENT_ALLOCATE:
        recent.latest_serial = mzv_enter_block(subject, event->amount, mzv_current_site())->serial;
        break;
    case MZV_EVENT_REALLOCATE:
        book_reallocation(event);
        break;
    case MZV_EVENT_CREATE:
        book_creation(subject, (uint8_t)event->amount);
        break;
    case MZV_EVENT_DESTROY:
        book_destruction(mzv_live_value_at(subject));
        break;
    case MZV_EVENT_INTERN:
        book_interning(subject);
        break;
    case MZV_EVENT_COUNT_UP:
    case MZV_EVENT_COUNT_DOWN:
        book_count(event);
        break;
    case MZV_EVENT_WRITE:
        book_write(subject);
        break;
    case MZV_EVENT_STORE:
        book_store(subject, event->other);
        break;
    case MZV_EVENT_ASSIGN:
        book_assignment(subject, event->other);
        break;
    case MZV_EVENT_BAILOUT:
        book_bailout();
        break;
    default:
        break;
    }
}
