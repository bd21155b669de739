/*
 * Keeping `$this` alive without counting it.
 *
 * In PHP a call from C only borrows its object: the count that a method sees has no share for the
 * call, and a method that drops the last owner goes on to use freed memory. Here the count is the
 * same, but the object is marked as on loan. If it is about to be freed or collected, the call is
 * given a count after all, and releases that when it returns.
 */
#ifndef MZV_OBJECT_LOAN_H
#define MZV_OBJECT_LOAN_H

#include <minizval/object.h>

/* The values of an object's `extra_flags`. */
enum { MZV_NOT_LENT, MZV_LENT, MZV_OWNED_BY_BORROWER };

/* Returns what to pass to mzv_end_loan(): NULL if there is no object, or an outer call has it. */
static inline zend_object *mzv_begin_loan(zend_object *object) {
    if (!object || object->extra_flags != MZV_NOT_LENT) {
        return NULL;
    }
    object->extra_flags = MZV_LENT;
    return object;
}

/* Gives the borrower a count, if there is one and it has none. Returns whether it did. */
static inline bool mzv_hand_to_borrower(zend_object *object) {
    if (EXPECTED(object->extra_flags != MZV_LENT)) {
        return false;
    }
    object->extra_flags = MZV_OWNED_BY_BORROWER;
    GC_ADDREF(object);
    return true;
}

static inline void mzv_end_loan(zend_object *object) {
    if (!object) {
        return;
    }
    bool is_owned = object->extra_flags == MZV_OWNED_BY_BORROWER;
    object->extra_flags = MZV_NOT_LENT;
    if (UNEXPECTED(is_owned)) {
        OBJ_RELEASE(object);
    }
}

/* mzv_end_loan() during a bailout, which frees nothing: a count that the borrower got stays. */
static inline void mzv_abandon_loan(zend_object *object) {
    if (object) {
        object->extra_flags = MZV_NOT_LENT;
    }
}

#endif
