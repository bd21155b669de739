#include "debug/checks.h"

#include "debug/bookkeeping.h"
#include "debug/checksum.h"
#include "debug/elements.h"
#include "debug/faults.h"
#include "debug/quarantine.h"
#include "value/roots.h"

/* How far out from a nested array a shared one is looked for. */
enum { NESTING_LIMIT = 8 };

/* The shared array that was read last: what a look-up in it gave may be assigned to next. */
static MZV_THREAD_LOCAL const void *latest_shared_array;

/* The short strings are static, so nothing announces them. */
static mzv_account *adopt_if_short_string(zend_refcounted *value) {
    const zend_string *string = (const zend_string *)value;
    bool is_short = GC_TYPE(value) == IS_STRING && GC_FLAGS(value) & IS_STR_PERMANENT &&
                    string->len <= 1 && mzv_ledger_is_open();
    mzv_account *account = is_short ? mzv_enter_permanent_string(value) : NULL;
    if (account) {
        mzv_guard_by_checksum(account);
    }
    return account;
}

/* The freed block that the pointer `subject` was read from, or that it points into. */
static mzv_account *freed_source_of(const void *subject, bool may_read) {
    uint64_t word = (uintptr_t)subject;
    if (!mzv_is_stamp(word) && may_read) {
        memcpy(&word, subject, sizeof word);
        return mzv_is_stamp(word) ? mzv_freed_block_around(subject) : NULL;
    }
    return mzv_freed_block_stamped(word);
}

static mzv_account *freed_source_of_zval(const zval *zv) {
    return mzv_is_stamp(Z_TYPE_INFO_P(zv)) ? mzv_freed_block_stamped(zv->value.lval) : NULL;
}

/* Whether this thread may do that to `subject`. It stores the account, if there is one. */
static bool is_usable(const void *subject, mzv_deed deed, mzv_account **found) {
    mzv_account *account = *found = mzv_account_at(subject);
    if (account) {
        if (mzv_is_freed(account)) {
            mzv_report_dead_value(account, deed);
        }
        return !mzv_is_freed(account);
    }
    if (!subject || mzv_report_if_foreign(subject, deed)) {
        return false;
    }
    mzv_account *source = freed_source_of(subject, deed != MZV_DEED_FREE);
    if (source) {
        mzv_report_stale_pointer(source, subject);
    }
    return !source;
}

static bool check_unchanged(mzv_account *account, bool is_in_use) {
    bool changed = mzv_was_overwritten(account);
    if (changed) {
        account->guarded = false;
        mzv_report_overwritten(account, is_in_use);
    }
    return !changed;
}

/* A write through a pointer comes soon after the read that gave the pointer. So each read is
 * remembered, and the last one that found the value unchanged leads to the write. */
static void check_read(const void *subject) {
    mzv_account *account;
    if (!is_usable(subject, MZV_DEED_READ, &account)) {
        return;
    }
    account = account ? account : adopt_if_short_string((zend_refcounted *)subject);
    if (!account || !mzv_must_not_change(account)) {
        return;
    }
    latest_shared_array = account->type == IS_ARRAY ? subject : latest_shared_array;
    mzv_site *site = mzv_current_site();
    if (site && site != account->last && check_unchanged(account, true)) {
        account->last = site;
    }
}

/* A pointer to the start of a block, or of a string's bytes, is known at once. No other is. */
static void check_bytes(const char *bytes) {
    mzv_account *account = mzv_account_at(bytes);
    if (!account) {
        account = mzv_account_at((const void *)((uintptr_t)bytes - offsetof(zend_string, val)));
    }
    if (account && mzv_is_freed(account) && mzv_lies_in(account, bytes)) {
        mzv_report_dead_value(account, MZV_DEED_READ);
    }
}

static void check_zval(const zval *zv) {
    zval copy = mzv_peek(zv);
    mzv_account *source = freed_source_of_zval(&copy);
    if (source) {
        mzv_report_stale_pointer(source, zv);
    }
}

static void check_count(const zend_refcounted *value, mzv_deed deed) {
    mzv_account *account;
    if (!is_usable(value, deed, &account)) {
        return;
    }
    if (GC_FLAGS(value) & GC_IMMUTABLE) {
        mzv_report_counted_immutable(value);
    } else if (account && deed == MZV_DEED_RELEASE && value->gc.refcount == 0) {
        mzv_report_dead_value(account, deed);
    } else if (account) {
        check_unchanged(account, true);
    }
}

static bool has_element(const mzv_account *array, const zend_refcounted *value) {
    const HashTable *table = (const HashTable *)array->value;
    for (uint32_t position = 0; table->pDestructor && position < table->nNumUsed; position++) {
        if (mzv_target_of(mzv_element_of(table, position).value) == value) {
            return true;
        }
    }
    return false;
}

static mzv_account *outer_array_of(const mzv_account *inner) {
    mzv_account *outer = inner->outer ? mzv_live_value_at(inner->outer) : NULL;
    return outer && outer->type == IS_ARRAY && outer->state == MZV_ALIVE ? outer : NULL;
}

/* The shared array that `account` lies within, or NULL. The links are only hints, and testing one
 * is slow. So that waits until they lead to a shared array, and one that fails is dropped. */
static const mzv_account *shared_array_around(mzv_account *account) {
    const mzv_account *shared = outer_array_of(account);
    for (int level = 1; shared && !mzv_must_not_change(shared); level++) {
        shared = level < NESTING_LIMIT ? outer_array_of(shared) : NULL;
    }
    for (mzv_account *inner = account; shared && inner != shared; inner = outer_array_of(inner)) {
        if (!has_element(outer_array_of(inner), inner->value)) {
            inner->outer = NULL;
            return NULL;
        }
    }
    return shared;
}

static void check_write(const zend_refcounted *value) {
    mzv_account *account;
    if (!is_usable(value, MZV_DEED_WRITE, &account)) {
        return;
    }
    if (mzv_needs_separation(value) || GC_FLAGS(value) & GC_IMMUTABLE) {
        if (account) {
            account->guarded = false; /* One report is enough. */
        }
        mzv_report_shared_write(value);
        return;
    }
    const mzv_account *outer = account ? shared_array_around(account) : NULL;
    if (outer) {
        mzv_report_write_inside_shared(value, outer->value);
    }
}

static bool is_element_of(const zval *zv, const HashTable *table) {
    size_t stride = HT_FLAGS(table) & HASH_FLAG_PACKED ? sizeof(zval) : sizeof(Bucket);
    return (uintptr_t)zv - (uintptr_t)table->arData < table->nNumUsed * stride;
}

static void check_assignment(const zval *zv) {
    zval old = mzv_peek(zv);
    mzv_account *source = freed_source_of_zval(&old);
    const mzv_account *array = mzv_live_value_at(latest_shared_array);
    if (source && mzv_lies_in(source, zv)) {
        mzv_report_stale_pointer(source, zv);
    } else if (array && array->type == IS_ARRAY && array->guarded &&
               is_element_of(zv, latest_shared_array)) {
        check_write(array->value);
    }
}

static void check_store(const zval *zv) {
    mzv_account *account, *source = freed_source_of_zval(zv);
    if (source) {
        mzv_report_stale_pointer(source, zv);
    } else if (mzv_target_of(zv)) {
        is_usable(mzv_target_of(zv), MZV_DEED_STORE, &account);
    }
}

/* The collector ends values that still count each other. zend_array_destroy() leaves one count. */
static void check_destruction(const zend_refcounted *value) {
    mzv_account *account;
    if (!is_usable(value, MZV_DEED_RELEASE, &account)) {
        return;
    }
    if (GC_FLAGS(value) & GC_IMMUTABLE) {
        mzv_report_counted_immutable(value);
    } else if (account && account->state == MZV_DYING) {
        mzv_report_dead_value(account, MZV_DEED_RELEASE);
    } else if (account && value->gc.refcount > 1 && !mzv_roots.collecting) {
        mzv_report_freed_with_owners(account);
    }
}

/* As in PHP, the only owner of anything but an object may free it by hand. */
static void check_free(const void *block) {
    mzv_account *account;
    if (!is_usable(block, MZV_DEED_FREE, &account)) {
        return;
    }
    if (!account || account->block != block) {
        mzv_report_no_block(block);
    } else if (account->value && account->state == MZV_ALIVE &&
               (account->value->gc.refcount > 1 || account->interned ||
                account->type == IS_OBJECT)) {
        mzv_report_freed_with_owners(account);
    }
}

static void check_type(const zval *zv, uint8_t wanted) {
    if (!zv) {
        mzv_report_wrong_type(NULL, wanted);
        return;
    }
    zval copy = mzv_peek(zv);
    mzv_account *source = mzv_freed_block_around(zv), *former = mzv_account_at(copy.value.ptr);
    source = source ? source : freed_source_of_zval(&copy);
    if (source) {
        mzv_report_stale_pointer(source, zv);
    } else if (Z_ISUNDEF(copy) && former && former->value && former->type == wanted &&
               former->state == MZV_FREED) {
        mzv_report_dead_value(former, MZV_DEED_READ); /* Deleting changes only the type. */
    } else {
        mzv_report_wrong_type(zv, wanted);
    }
}

static void check_discount(const zend_refcounted *value, const void *holder) {
    mzv_account *account = value->gc.refcount == UINT32_MAX ? mzv_live_value_at(value) : NULL;
    if (account) {
        mzv_report_uncounted_edge(account, mzv_live_value_at(holder));
    }
}

void mzv_check_event(const mzv_event *event) {
    switch (event->kind) {
    case MZV_EVENT_USE:
        if (!event->other) { /* If not, the change of count that follows says more. */
            check_read(event->subject);
        }
        break;
    case MZV_EVENT_COUNT_UP:
        check_count(event->subject, MZV_DEED_SHARE);
        break;
    case MZV_EVENT_COUNT_DOWN:
        check_count(event->subject, MZV_DEED_RELEASE);
        break;
    case MZV_EVENT_WRITE:
        check_write(event->subject);
        break;
    case MZV_EVENT_RELEASE:
        is_usable(event->subject, MZV_DEED_RELEASE, &(mzv_account *){NULL});
        break;
    case MZV_EVENT_ASSIGN:
        check_assignment(event->subject);
        break;
    case MZV_EVENT_READ_BYTES:
        if (event->amount > 0) {
            check_bytes(event->subject);
        }
        break;
    case MZV_EVENT_READ_ZVAL:
        check_zval(event->subject);
        break;
    case MZV_EVENT_STORE:
        check_store(event->other);
        break;
    case MZV_EVENT_DESTROY:
        check_destruction(event->subject);
        break;
    case MZV_EVENT_FREE:
        check_free(event->subject);
        break;
    case MZV_EVENT_WRONG_TYPE:
        check_type(event->subject, (uint8_t)event->amount);
        break;
    case MZV_EVENT_TRIAL_DOWN:
        check_discount(event->subject, event->other);
        break;
    default:
        break;
    }
}

/* A handler may free any value, so the search starts again after each report. */
static size_t check_each(const mzv_accounts *list) {
    size_t faults = 0;
    for (mzv_account *account = list->oldest; account;) {
        bool unchanged = check_unchanged(account, false);
        faults += !unchanged;
        account = unchanged ? account->newer : list->oldest;
    }
    return faults;
}

size_t mzv_check_guarded_values(void) {
    return check_each(&mzv_values) + check_each(&mzv_permanent_strings);
}
