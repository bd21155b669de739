/**
 * @file
 * What the engine announces as it works.
 *
 * The source has one MZV_EVENT() line wherever something happens to memory. In the ordinary
 * library that line compiles to nothing. In the debug library it feeds the ownership checks, the
 * pictures and the program's own callback.
 */
#ifndef MINIZVAL_EVENTS_H
#define MINIZVAL_EVENTS_H

#include <minizval/basics.h>

MZV_BEGIN_DECLARATIONS

/**
 * What happened. Each entry says what the event's `subject`, `other` and `amount` are; a "value"
 * is the address of a string, array, object, resource or reference. Later versions may add kinds.
 */
typedef enum {
    MZV_EVENT_ALLOCATE,   ///< The block `subject` of `amount` bytes was allocated.
    MZV_EVENT_REALLOCATE, ///< The block once at `other` is at `subject` and has `amount` bytes.
    MZV_EVENT_FREE,       ///< The block `subject` is about to be freed.

    /** The value `subject`, of type `amount`, was made with one owner. An object is announced
     *  before its properties are filled in, and may lie inside a larger block. */
    MZV_EVENT_CREATE,
    MZV_EVENT_DESTROY,    ///< The value `subject` is about to let go of its contents, for good.
    MZV_EVENT_INTERN,     ///< The string `subject` became the engine's.
    MZV_EVENT_COUNT_UP,   ///< The value `subject` is about to gain an owner.
    MZV_EVENT_COUNT_DOWN, ///< The value `subject` is about to lose an owner.
    MZV_EVENT_STORE, ///< The zval `other` was stored in the array, object or reference `subject`.
    MZV_EVENT_SEPARATE, ///< `subject` is a copy made to write to `other`, which has `amount`
                        ///< owners.

    MZV_EVENT_GROW,           ///< The table `subject` grew from room for `amount` elements.
    MZV_EVENT_REHASH,         ///< The table `subject` rebuilt its chains, dropping `amount` holes.
    MZV_EVENT_PACKED_TO_HASH, ///< The table `subject` stopped being packed.
    MZV_EVENT_SCATTER,        ///< The table `subject` began to pick slots by a secret.

    MZV_EVENT_DESTRUCT,      ///< The destructor of the object `subject` is about to run.
    MZV_EVENT_ROOT_BUFFERED, ///< The value `subject` entered the root buffer at index `amount`.
    MZV_EVENT_ROOT_REMOVED,  ///< The value `subject` left the root buffer.
    MZV_EVENT_COLOUR,        ///< The value `subject` took the ::mzv_colour `amount`.
    MZV_EVENT_TRIAL_DOWN,    ///< The collector discounted the edge from `other` to `subject`.
    MZV_EVENT_TRIAL_UP,      ///< The collector counted that edge again.
    MZV_EVENT_PHASE,         ///< A collection is entering the ::mzv_phase `amount`.

    MZV_EVENT_USE,        ///< The value `subject` is about to be read, or counted for `other`.
    MZV_EVENT_WRITE,      ///< The array or string `subject` is about to be changed in place.
    MZV_EVENT_RELEASE,    ///< The header of the value `subject` is about to be read, to release it.
    MZV_EVENT_ASSIGN,     ///< The program overwrites the zval `subject` with the value `other`.
    MZV_EVENT_READ_BYTES, ///< At least `amount` bytes at `subject` are about to be read.
    MZV_EVENT_READ_ZVAL,  ///< The zval `subject` is about to be read, whatever its type.
    MZV_EVENT_WRONG_TYPE, ///< The zval `subject` is read as type `amount`; 0 means "refcounted".
    MZV_EVENT_BAILOUT,    ///< The C stack is about to unwind to a `zend_try`.
    MZV_EVENT_SHUTDOWN    ///< Shutdown has released all it can. What is left, interned strings
                          ///< aside, has leaked and can still be read.
} mzv_event_kind;

/** The collector's four colours. */
typedef enum {
    MZV_COLOUR_BLACK, ///< In use, as far as anyone knows.
    MZV_COLOUR_WHITE, ///< Held only by other white values: garbage.
    MZV_COLOUR_GREY,  ///< Under trial: its edges are discounted.
    MZV_COLOUR_PURPLE ///< A possible root: it lost an owner and lived.
} mzv_colour;

/** The phases of one run of the collector, in order. */
typedef enum {
    MZV_PHASE_MARK,     ///< Discount every edge that the roots reach.
    MZV_PHASE_SCAN,     ///< Restore what still has a count; the rest turns white.
    MZV_PHASE_COLLECT,  ///< List the white values as garbage.
    MZV_PHASE_DESTRUCT, ///< Run destructors. Skipped if the garbage has none.
    MZV_PHASE_FREE,     ///< Free the garbage. Skipped if there is none.
    MZV_PHASE_DONE      ///< The run is over.
} mzv_phase;

/** One thing that happened. Its pointers are borrowed for the length of the callback. */
typedef struct {
    mzv_event_kind kind; ///< What happened.
    const void *subject; ///< What it happened to.
    const void *other;   ///< A second party, or NULL.
    size_t amount;       ///< A number, or 0.
} mzv_event;

#ifdef MZV_DEBUG

/** @cond */
/* Not const, or gcc would take a zval that is about to be filled for one that is being read. */
MZV_API void mzv_emit(mzv_event_kind kind, void *subject, void *other, size_t amount);

static inline void *mzv_live(const void *value) {
    mzv_emit(MZV_EVENT_USE, (void *)value, NULL, 0);
    return (void *)value;
}
/** @endcond */

#define MZV_EVENT(kind, subject, other, amount)                                                    \
    mzv_emit(MZV_EVENT_##kind, (void *)(subject), (void *)(other), amount)
#define MZV_LIVE(value) ((__typeof__(&*(value)))mzv_live(value))

#else

/** Announces an event. Here, in the ordinary library, `sizeof` evaluates nothing. */
#define MZV_EVENT(kind, subject, other, amount)                                                    \
    ((void)sizeof(!(subject) + !(other) + (size_t)(amount)))

/** The pointer `value`. The debug library first checks that it has not been released. */
#define MZV_LIVE(value) (value)

#endif

#if defined(MZV_DEBUG) && !defined(MZV_BUILDING_DEBUG_LIBRARY)
#define MZV_ASSIGNING(zv, value) MZV_EVENT(ASSIGN, zv, value, 0)
#else
/** Announces a `ZVAL_` macro in the program's own code. `value` is NULL unless on the heap. */
#define MZV_ASSIGNING(zv, value) ((void)0)
#endif

MZV_END_DECLARATIONS

#endif
