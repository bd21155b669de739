/* What the ledger can tell a program, or the recorder, of the values that are alive. */
#include "debug/ledger.h"
#include "debug/observer.h"
#include "debug/scratch.h"
#include "object/hooks.h"

#include <minizval/bailout.h>
#include <minizval/diagnostics.h>

typedef struct {
    zend_refcounted *value;
    uint64_t serial; /* Tells it from a later value at the same address. */
} sighting;

uint64_t mzv_value_serial(const void *value) {
    const mzv_account *account = mzv_live_value_at(value);
    return account ? account->serial : 0;
}

bool mzv_value_is_freed(const void *value) {
    const mzv_account *account = mzv_account_at(value);
    return account && mzv_is_freed(account);
}

bool mzv_value_is_dying(const void *value) {
    const mzv_account *account = mzv_live_value_at(value);
    return account && account->state == MZV_DYING;
}

size_t mzv_live_value_count(void) { return mzv_values.count; }

void mzv_each_live_value(void (*visit)(void *context, zend_refcounted *value), void *context) {
    sighting *seen = mzv_scratch(mzv_values.count, sizeof *seen);
    size_t count = 0;
    for (const mzv_account *account = mzv_values.oldest; account; account = account->newer) {
        seen[count++] = (sighting){account->value, account->serial};
    }
    mzv_cleanup cleanup;
    mzv_cleanup_push(&cleanup, free, seen);
    for (size_t i = 0; i < count; i++) {
        if (mzv_value_serial(seen[i].value) == seen[i].serial) {
            visit(context, seen[i].value);
        }
    }
    mzv_cleanup_pop(&cleanup);
    free(seen);
}

void mzv_each_engine_value(mzv_visitor visit, void *context) {
    mzv_each_class_value(visit, context);
    if (EG(exception)) {
        zval exception;
        ZVAL_OBJ(&exception, EG(exception));
        visit(context, &exception);
    }
}
