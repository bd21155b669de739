/**
 * @file
 * PHP references: a counted box around one zval.
 *
 * `$b = &$a` does not point `$b` at `$a`. It moves `$a`'s value into a box that both then own:
 *
 *     a ---> [ reference, refcount 2 | val ] ---> [ array, refcount 1 ]
 *     b -------^
 *
 * A box never holds another box.
 */
#ifndef MINIZVAL_REFERENCE_H
#define MINIZVAL_REFERENCE_H

#include <minizval/refcount.h>

MZV_BEGIN_DECLARATIONS

/** The box. */
struct _zend_reference {
    zend_refcounted_h gc; ///< Counts the variables that are bound together.
    zval val;             ///< The value that they share, owned by the box.
};

#define Z_REFVAL_P(zv) (&MZV_LIVE(Z_REF_P(zv))->val) ///< The zval inside the reference, borrowed.
#define Z_REFVAL(zv) Z_REFVAL_P(&(zv))               ///< The same, of a zval.

/** @return An owned reference around `value`, which is taken. NULL leaves the box empty. */
MZV_API zend_reference *mzv_new_reference(const zval *value);

/** Makes `zv` own a new reference around `value`, which is taken and may be `zv` itself. */
#define ZVAL_NEW_REF(zv, value) ZVAL_REF(zv, mzv_new_reference(value))

/** Makes `zv` own a new reference whose value the caller must fill in. */
#define ZVAL_NEW_EMPTY_REF(zv) ZVAL_REF(zv, mzv_new_reference(NULL))

/** Moves the value of `zv` into a box that `zv` then owns, unless it is a reference already. */
static inline void mzv_make_reference(zval *zv) {
    if (!Z_ISREF_P(zv)) {
        ZVAL_NEW_REF(zv, zv);
    }
}
#define ZVAL_MAKE_REF(zv) mzv_make_reference(zv) ///< See mzv_make_reference().

/** Moves the pointer `zv` inside the box, if it points to a reference. No count changes. */
#define ZVAL_DEREF(zv) ((void)((zv) = Z_ISREF_P(zv) ? Z_REFVAL_P(zv) : (zv)))

/** `$to = $from` by value: `to` shares what is inside a reference, not the box. */
static inline void mzv_copy_dereferenced(zval *to, const zval *from) {
    ZVAL_DEREF(from);
    ZVAL_COPY(to, from);
}
#define ZVAL_COPY_DEREF(to, from) mzv_copy_dereferenced(to, from) ///< See mzv_copy_dereferenced().

/** Replaces the reference in `zv` by its value. `zv` gives up the box and owns the value. */
MZV_API void zend_unwrap_reference(zval *zv);

/** zend_unwrap_reference() where `zv` is known to be the box's only owner. */
#define ZVAL_UNREF(zv) zend_unwrap_reference(zv)

/**
 * Makes an owner of `zv`, which was filled by a plain move. If it holds a reference that has only
 * one owner, it shares the value inside and not the box: nothing else is bound to that box.
 */
MZV_API void zval_add_ref(zval *zv);

MZV_END_DECLARATIONS

#endif
