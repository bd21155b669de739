/**
 * @file
 * The integer types and small macros that every other header uses.
 *
 * Declarations describe ownership in four words. An argument is **borrowed** (no count changes),
 * **shared** (the callee adds a count of its own) or **taken** (the caller's count moves in). A
 * result is **borrowed** or **owned** (the caller must release it). An argument of which nothing
 * is said is borrowed.
 */
#ifndef MINIZVAL_BASICS_H
#define MINIZVAL_BASICS_H

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/** Marks what the shared library exports. */
#define MZV_API __attribute__((visibility("default")))

/**
 * Gives each thread its own copy of a variable. In the ordinary library it lies at a fixed offset
 * from the thread pointer, so that reading it needs no call to the dynamic linker. `dlopen` has
 * too little such room to give, so code that it loads is compiled with `MZV_LOADABLE` defined.
 */
#if defined(MZV_DEBUG) || defined(MZV_LOADABLE)
#define MZV_THREAD_LOCAL __thread
#else
#define MZV_THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#endif

#ifdef __cplusplus
#define MZV_BEGIN_DECLARATIONS extern "C" {
#define MZV_END_DECLARATIONS }
#else
#define MZV_BEGIN_DECLARATIONS ///< Opens C linkage for a C++ caller.
#define MZV_END_DECLARATIONS   ///< Closes it.
#endif

MZV_BEGIN_DECLARATIONS

typedef int64_t zend_long;   ///< PHP's `int`.
typedef uint64_t zend_ulong; ///< A hash, or an integer key read as unsigned.

/** The outcome of a call that can fail. Success is zero, so never test it as a boolean. */
typedef enum { SUCCESS = 0, FAILURE = -1 } zend_result;

#define ZEND_LONG_MAX INT64_MAX   ///< `PHP_INT_MAX`.
#define ZEND_LONG_MIN INT64_MIN   ///< `PHP_INT_MIN`.
#define ZEND_ULONG_MAX UINT64_MAX ///< The largest zend_ulong.
#define ZEND_LONG_FMT "%" PRId64  ///< The printf format of a zend_long.
#define ZEND_ULONG_FMT "%" PRIu64 ///< The printf format of a zend_ulong.

/** Expands a string literal to two arguments: its bytes and its length. */
#define ZEND_STRL(literal) (literal), (sizeof(literal) - 1)

/** States an invariant. It is checked unless `NDEBUG` is defined. */
#define ZEND_ASSERT(condition) assert(condition)

/** The distance in bytes from the start of a struct to one of its members. */
#define XtOffsetOf(type, member) offsetof(type, member)

/** Tells the compiler that `condition` is nearly always true. */
#define EXPECTED(condition) __builtin_expect(!!(condition), 1)

/** Tells the compiler that `condition` is nearly always false. */
#define UNEXPECTED(condition) __builtin_expect(!!(condition), 0)

typedef struct _zval_struct zval;                    ///< A value with its type.
typedef struct _zend_refcounted zend_refcounted;     ///< Any value that lives on the heap.
typedef struct _zend_string zend_string;             ///< A counted string of bytes.
typedef struct _zend_array zend_array;               ///< A PHP array.
typedef struct _zend_array HashTable;                ///< The same struct, as a C container.
typedef struct _zend_object zend_object;             ///< An instance of a class.
typedef struct _zend_resource zend_resource;         ///< A counted handle to a C pointer.
typedef struct _zend_reference zend_reference;       ///< The box that `&` makes.
typedef struct _zend_class_entry zend_class_entry;   ///< A class.
typedef struct _zend_execute_data zend_execute_data; ///< A call in progress.
typedef union _zend_function zend_function;          ///< A function or a method.

/** @cond */
/* Each library defines one of these names and each source file refers to one, so compiling for
 * one library and linking the other is a link error that says what is missing. */
#ifdef MZV_DEBUG
#define MZV_LIBRARY_MARKER mzv_this_file_needs_the_debug_library
#else
#define MZV_LIBRARY_MARKER mzv_this_file_needs_the_ordinary_library
#endif
MZV_API void MZV_LIBRARY_MARKER(void);
static void (*const mzv_library_check)(void) __attribute__((used)) = MZV_LIBRARY_MARKER;
/** @endcond */

MZV_END_DECLARATIONS

#endif
