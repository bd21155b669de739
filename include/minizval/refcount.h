/**
 * @file
 * Counting owners.
 *
 * Every zval that is ::IS_TYPE_REFCOUNTED owns one count of its value. Copying takes a count,
 * releasing gives it back, and the value dies with its last one:
 *
 *     array_init(&a);       a ---> [ refcount 1 ]
 *     ZVAL_COPY(&b, &a);    a ---> [ refcount 2 ] <--- b
 *     zval_ptr_dtor(&a);           [ refcount 1 ] <--- b
 *     zval_ptr_dtor(&b);           freed
 *
 * Releasing can run a destructor, which can run anything. So put your own data in order first,
 * and release last.
 */
#ifndef MINIZVAL_REFCOUNT_H
#define MINIZVAL_REFCOUNT_H

#include <minizval/zval.h>

MZV_BEGIN_DECLARATIONS

/** @return How many owners a heap value has. */
static inline uint32_t mzv_refcount(const zend_refcounted_h *header) {
    return MZV_LIVE(header)->refcount;
}
#define GC_REFCOUNT(counted) mzv_refcount(&(counted)->gc) ///< See mzv_refcount().

/** Takes a count, which the caller then owns. @return The new count. */
static inline uint32_t mzv_count_up(zend_refcounted_h *header) {
    MZV_EVENT(COUNT_UP, header, NULL, 0);
    return ++header->refcount;
}
#define GC_ADDREF(counted) mzv_count_up(&(counted)->gc) ///< See mzv_count_up().

/** Gives a count back but frees nothing, even at zero. @return The new count. */
static inline uint32_t mzv_count_down(zend_refcounted_h *header) {
    MZV_EVENT(COUNT_DOWN, header, NULL, 0);
    return --header->refcount;
}
#define GC_DELREF(counted) mzv_count_down(&(counted)->gc) ///< See mzv_count_down().

/** Takes a count unless the value is immutable or interned. */
static inline void mzv_try_count_up(zend_refcounted_h *header) {
    if (!(MZV_LIVE(header)->u.type_info & GC_IMMUTABLE)) {
        mzv_count_up(header);
    }
}
#define GC_TRY_ADDREF(counted) mzv_try_count_up(&(counted)->gc) ///< See mzv_try_count_up().

/** Takes a count of the value in `zv`, if it is of a kind that is counted. */
static inline void mzv_share(const zval *zv) {
    if (Z_REFCOUNTED_P(zv)) {
        MZV_EVENT(USE, Z_COUNTED_P(zv), zv, 0);
        GC_ADDREF(Z_COUNTED_P(zv));
    }
}
#define Z_TRY_ADDREF_P(zv) mzv_share(zv) ///< See mzv_share().

#define Z_REFCOUNT_P(zv) GC_REFCOUNT(Z_COUNTED_P(zv)) ///< The count of the heap value in `zv`.
#define Z_ADDREF_P(zv) GC_ADDREF(Z_COUNTED_P(zv))     ///< Takes a count. `zv` must be refcounted.
#define Z_DELREF_P(zv) GC_DELREF(Z_COUNTED_P(zv))     ///< Gives one back, and frees nothing.

/** @name Counting through a zval, not a pointer to one
 *  @{ */
/** As the macro whose name ends in `_P`. */
#define Z_REFCOUNT(zv) Z_REFCOUNT_P(&(zv))
#define Z_ADDREF(zv) Z_ADDREF_P(&(zv))
#define Z_DELREF(zv) Z_DELREF_P(&(zv))
#define Z_TRY_ADDREF(zv) Z_TRY_ADDREF_P(&(zv))
/** @} */

/** `$to = $from`: both now own the value. Whatever `to` held is overwritten, not released. */
static inline void mzv_copy(zval *to, const zval *from) {
    mzv_move(to, from);
    mzv_share(to);
}
#define ZVAL_COPY(to, from) mzv_copy(to, from) ///< See mzv_copy().

/**
 * Gives back the count that `zv` owns, like `unset($zv)`. A value that loses its last owner is
 * freed. An array or object that lives on may be in a dead cycle, so it enters the root buffer.
 *
 * @param zv  Its value is taken. The zval itself is left as it was, and must not be read again.
 */
MZV_API void zval_ptr_dtor(zval *zv);

/** zval_ptr_dtor() without the root buffer, for a value that cannot be in a cycle. It is taken. */
MZV_API void zval_ptr_dtor_nogc(zval *zv);

/** The destructor of a table whose elements are PHP values. */
#define ZVAL_PTR_DTOR zval_ptr_dtor

/** Marks a heap value as being walked. Immutable values cannot be marked, nor contain themselves.
 */
#define GC_PROTECT_RECURSION(counted) GC_ADD_FLAGS(counted, GC_PROTECTED)
/** Removes that mark. */
#define GC_UNPROTECT_RECURSION(counted) GC_DEL_FLAGS(counted, GC_PROTECTED)
/** Whether a heap value has that mark. */
#define GC_IS_RECURSIVE(counted) (GC_FLAGS(counted) & GC_PROTECTED)

MZV_END_DECLARATIONS

#endif
