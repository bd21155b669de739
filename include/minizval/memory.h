/**
 * @file
 * The engine's heap.
 *
 * No allocation returns NULL: past the memory limit, or when a size overflows, it reports a fatal
 * error and bails out (see bailout.h). Blocks are aligned to 8 bytes, belong to the thread that
 * made them, and end with its engine.
 */
#ifndef MINIZVAL_MEMORY_H
#define MINIZVAL_MEMORY_H

#include <minizval/basics.h>

MZV_BEGIN_DECLARATIONS

/** @cond */
/* Other libraries, Check among them, define these four names too. Ours link under another. */
#define emalloc mzv_emalloc
#define ecalloc mzv_ecalloc
#define erealloc mzv_erealloc
#define estrdup mzv_estrdup
/** @endcond */

/** @return An owned block of `size` bytes, not cleared. Free it with efree(). */
MZV_API void *emalloc(size_t size) __attribute__((malloc, returns_nonnull));

/** @return An owned block of `count * size` zero bytes. */
MZV_API void *ecalloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));

/** @return An owned block of `count * size + offset` bytes, not cleared. */
MZV_API void *safe_emalloc(size_t count, size_t size, size_t offset)
    __attribute__((malloc, returns_nonnull));

/**
 * Resizes a block, keeping the bytes that fit.
 *
 * @param block  Taken, or NULL for a new block. After a bailout it is unchanged and still yours.
 * @param size   The new size in bytes.
 * @return The owned block, which may have moved.
 */
MZV_API void *erealloc(void *block, size_t size) __attribute__((returns_nonnull));

/** erealloc() to `count * size + offset` bytes. `block` is taken and the result owned. */
MZV_API void *safe_erealloc(void *block, size_t count, size_t size, size_t offset);

/** Frees `block`, which is taken. NULL is allowed. */
MZV_API void efree(void *block);

/** @return An owned copy of the C string `text`. */
MZV_API char *estrdup(const char *text);

/** @return An owned copy of exactly `length` bytes, with a NUL after them. */
MZV_API char *estrndup(const char *bytes, size_t length);

/**
 * emalloc(), or `malloc` if `persistent`. A persistent block is outside the usage figures and the
 * limit, and outlives the engine.
 *
 * @return An owned block. Free it with pefree() and the same `persistent`.
 */
MZV_API void *pemalloc(size_t size, bool persistent) __attribute__((malloc, returns_nonnull));

/** ecalloc() as pemalloc() is emalloc(). @return An owned block. */
MZV_API void *pecalloc(size_t count, size_t size, bool persistent);

/** estrdup() as pemalloc() is emalloc(). @return An owned copy. */
MZV_API char *pestrdup(const char *text, bool persistent);

/** erealloc() for a block from pemalloc(). `block` is taken and the result owned. */
MZV_API void *perealloc(void *block, size_t size, bool persistent);

/** Frees a block from pemalloc(), which is taken. */
MZV_API void pefree(void *block, bool persistent);

/** @return `count * size + offset`. Bails out if that does not fit in a `size_t`. */
MZV_API size_t zend_safe_address_guarded(size_t count, size_t size, size_t offset);

/**
 * @param real_usage  False for the bytes in live blocks, each rounded up to its size class. True
 *                    for all that the heap holds from the system, spare memory included.
 * @return A number of bytes.
 */
MZV_API size_t zend_memory_usage(bool real_usage);

/** @return The most that zend_memory_usage() has been. */
MZV_API size_t zend_memory_peak_usage(bool real_usage);

/** Lowers both peaks to the present usage. */
MZV_API void zend_memory_reset_peak_usage(void);

/**
 * Caps `zend_memory_usage(false)`. An engine starts with `SIZE_MAX`, which is no limit.
 *
 * @return FAILURE, changing nothing, if more than `limit` bytes are in use already.
 */
MZV_API zend_result zend_set_memory_limit(size_t limit);

/** Gives the memory kept for reuse back to the system. @return How many bytes that was. */
MZV_API size_t mzv_trim_memory(void);

/**
 * For tests: makes the `nth` allocation from now run out of memory, once. 1 is the next one, and
 * 0 cancels. Persistent allocations count too.
 */
MZV_API void mzv_fail_allocation(size_t nth);

MZV_END_DECLARATIONS

#endif
