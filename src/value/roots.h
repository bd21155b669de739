/*
 * The inside of the root buffer, for the collector and the pictures.
 *
 *   entries   [ unused | root | vacant | root | garbage | ... ]
 *                          ^
 *   header    | colour | index | flags | type |     GC_INFO() is the first two
 */
#ifndef MZV_VALUE_ROOTS_H
#define MZV_VALUE_ROOTS_H

#include <minizval/root_buffer.h>

/* An entry is a pointer with one of these in its two low bits. */
typedef enum {
    MZV_ROOT_POSSIBLE,
    MZV_ROOT_VACANT, /* Holds the index of the next vacant entry, not a pointer. */
    MZV_ROOT_GARBAGE,
    MZV_ROOT_AWAITING_DESTRUCTOR
} mzv_root_state;

enum { MZV_FIRST_ROOT = 1, MZV_COLOUR_SHIFT = 30, MZV_ROOT_INDEX_MASK = 0xfffff };

typedef struct {
    uintptr_t *entries;
    uint32_t capacity;
    uint32_t end;    /* Past the last entry that has been used. */
    uint32_t vacant; /* The entry vacated last, or 0. */
    uint32_t count;
    uint32_t threshold;
    bool enabled;
    bool stress;
    bool collecting;
    int (*collect)(void);
} mzv_root_buffer;

extern MZV_THREAD_LOCAL mzv_root_buffer mzv_roots;

static inline mzv_root_state mzv_root_state_at(uint32_t index) {
    return (mzv_root_state)(mzv_roots.entries[index] & 3);
}

static inline zend_refcounted *mzv_root_at(uint32_t index) {
    return (zend_refcounted *)(mzv_roots.entries[index] & ~(uintptr_t)3);
}

static inline void mzv_set_root_at(uint32_t index, const void *pointer, mzv_root_state state) {
    mzv_roots.entries[index] = (uintptr_t)pointer | state;
}

static inline mzv_colour mzv_colour_of(const zend_refcounted *value) {
    return (mzv_colour)(GC_TYPE_INFO(value) >> MZV_COLOUR_SHIFT);
}

static inline void mzv_paint(zend_refcounted *value, mzv_colour colour) {
    GC_TYPE_INFO(value) =
        (GC_TYPE_INFO(value) & ~(3U << MZV_COLOUR_SHIFT)) | (uint32_t)colour << MZV_COLOUR_SHIFT;
    MZV_EVENT(COLOUR, value, NULL, colour);
}

static inline bool mzv_is_buffered(const zend_refcounted *value) {
    return (GC_INFO(value) & MZV_ROOT_INDEX_MASK) != 0;
}

void mzv_root_buffer_startup(int (*collect)(void));
void mzv_root_buffer_shutdown(void);

/* Gives `value` an entry, keeping its colour. False if there is no memory for one. */
bool mzv_add_root(zend_refcounted *value, mzv_root_state state);

/* Takes a buffered value out, and makes it black. */
void mzv_remove_root(zend_refcounted *value);

/* Gives up an entry without touching what it points to. */
void mzv_vacate_root(uint32_t index);

/* Closes the gaps by moving the last entries into them. */
void mzv_compact_roots(void);

#endif
