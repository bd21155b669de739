/*
 * The reports of faults that are caught in the act. Each may abort, bail out or return.
 */
#ifndef MZV_DEBUG_FAULTS_H
#define MZV_DEBUG_FAULTS_H

#include "debug/ledger.h"

/* What the program is doing to a value. */
typedef enum {
    MZV_DEED_READ,
    MZV_DEED_WRITE,
    MZV_DEED_SHARE,
    MZV_DEED_STORE,
    MZV_DEED_RELEASE,
    MZV_DEED_FREE,
    MZV_DEED_HOLD /* Nothing yet: the audit found it. */
} mzv_deed;

/* "read", "written" and so on. */
const char *mzv_participle_of(mzv_deed deed);

/* lifetime_faults.c. A dead value or block is reported once. */

void mzv_report_dead_value(mzv_account *account, mzv_deed deed);

/* `subject` lies in, or was read from, the freed block of `source`. */
void mzv_report_stale_pointer(mzv_account *source, const void *subject);
void mzv_report_write_after_release(mzv_account *account);
void mzv_report_freed_with_owners(const mzv_account *account);
void mzv_report_no_block(const void *pointer);

/* The collector found more edges to a value than it has counts. `holder` may be NULL. */
void mzv_report_uncounted_edge(const mzv_account *account, const mzv_account *holder);

/* access_faults.c */

void mzv_report_shared_write(const zend_refcounted *value);

/* The array `value` has one owner, but lies within `outer`, which has more. */
void mzv_report_write_inside_shared(const zend_refcounted *value, const zend_refcounted *outer);
void mzv_report_counted_immutable(const zend_refcounted *value);

/* Its checksum has changed. `is_in_use` says that the running call is what found that. */
void mzv_report_overwritten(const mzv_account *account, bool is_in_use);

/* `wanted` is 0 for any value on the heap. `zv` may be NULL. */
void mzv_report_wrong_type(const zval *zv, uint8_t wanted);

/* Returns whether `subject` belongs to another engine. */
bool mzv_report_if_foreign(const void *subject, mzv_deed deed);

#endif
