/* A passing count on a value, which keeps it alive while the program's own code runs. */
#ifndef MZV_OPS_HOLD_H
#define MZV_OPS_HOLD_H

#include <minizval/refcount.h>
#include <minizval/zval.h>

typedef struct {
    zval value;
    uint32_t others;  /* How many counts there were before this one. */
    bool offers_root; /* Letting go makes it a possible root, as PHP's own hold on it does. */
} mzv_hold;

/** `value` is shared until mzv_let_go(). */
static inline mzv_hold mzv_hold_value(const zval *value) {
    mzv_hold hold = {.others = Z_REFCOUNTED_P(value) ? Z_REFCOUNT_P(value) : 0};
    ZVAL_COPY(&hold.value, value);
    return hold;
}

/** Offers the value to the collector only where PHP does, or if an owner went away meanwhile. */
static inline void mzv_let_go(mzv_hold *hold) {
    bool kept_its_owners =
        Z_REFCOUNTED(hold->value) && hold->others > 0 && Z_REFCOUNT(hold->value) > hold->others;
    if (kept_its_owners && !hold->offers_root) {
        Z_DELREF(hold->value);
    } else {
        zval_ptr_dtor(&hold->value);
    }
}

#endif
