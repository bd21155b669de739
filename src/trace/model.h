/*
 * The one model that every view draws. docs/trace-format.md describes it field by field.
 *
 *   trace ── steps ─┬─ frames ── entries ──┐
 *                   │                      │ target: an id
 *                   ├─ values ◀────────────┤
 *                   │     └───── entries ──┘
 *                   └─ events, narration
 *
 * - It points into the trace's arena and never into the engine.
 * - All of its text is printable (printable.h). Text that may be absent is NULL, never "".
 * - An id of 0 means none.
 */
#ifndef MZV_TRACE_MODEL_H
#define MZV_TRACE_MODEL_H

#include "trace/arena.h"

#include <minizval/recorder.h>

typedef enum { ROLE_PLAIN, ROLE_HIDDEN, ROLE_TOMBSTONE } trace_role;
typedef enum { CHANGE_NONE, CHANGE_NEW, CHANGE_CHANGED } trace_change;
typedef enum { LAYOUT_UNALLOCATED, LAYOUT_PACKED, LAYOUT_HASH } trace_layout;

enum { NO_BUCKET = -1 };

typedef struct {
    const char **items;
    size_t count;
} trace_texts;

typedef struct {
    uint32_t *items;
    size_t count;
} trace_ids;

/* A zval and its label. */
typedef struct {
    const char *name, *text;
    trace_role role;
    uint32_t type_info;
    uint64_t bits;
    uint32_t target, key_target;
    bool dangling, changed;
    /* In a hash. The bucket's index is the entry's own. */
    uint64_t hash;
    uint32_t slot;
    int64_t next;
} trace_entry;

typedef struct {
    trace_entry *items;
    size_t count, more;
} trace_entries;

typedef struct {
    trace_layout layout;
    uint32_t size, used, count;
    zend_long next_index;
    int64_t *slots;
    size_t slot_count; /* 0 if the table is too large to show them. */
} trace_table;

/* A box. */
typedef struct {
    uint32_t id;
    uint64_t serial; /* In the registry of values; 0 for a static. No view shows it. */
    uint8_t type;
    const char *text;
    uint32_t refcount, refcount_before, holders;
    trace_texts flags;
    bool is_counted, unreachable;
    mzv_colour colour;
    trace_change change;
    trace_entries entries;
    size_t length;     /* Of a string. */
    trace_table table; /* Of an array. */
} trace_value;

typedef struct {
    const char *name;
    uint32_t line;
    trace_entries variables;
} trace_frame;

typedef struct {
    size_t memory;
    trace_frame *frames;
    size_t frame_count, more_frames;
    trace_value *values; /* In the order of their ids. */
    size_t value_count, more_values;
    trace_ids roots;
    size_t more_roots;
} trace_heap;

typedef struct {
    const char *kind, *text;
    uint32_t value;
} trace_event;

typedef struct {
    uint32_t line, last_line;
    struct {
        const char *file, *text;
        uint32_t line;
    } c;
} trace_code;

typedef struct {
    trace_code code;
    const char *prediction, *explanation, *phase;
    trace_texts narration;
    const char *output;
    size_t more_output;
    unsigned detail;
    trace_heap heap;
    trace_ids freed;
    trace_event *events;
    size_t event_count, more_events;
} trace_step;

typedef struct {
    const char *topic, *in_minizval, *in_php;
} trace_reading;

struct mzv_trace {
    trace_arena arena;
    const char *title, *question, *stopped;
    const char *source_name;
    trace_texts source;
    trace_step *steps;
    size_t step_count;
    trace_texts summary;
    trace_reading *reading;
    size_t reading_count;
};

static inline uint8_t entry_type(const trace_entry *entry) { return (uint8_t)entry->type_info; }

/* Whether the entry's arrow is one of those that its target's refcount counts. */
static inline bool entry_holds_count(const trace_entry *entry) {
    return entry->type_info >> Z_TYPE_FLAGS_SHIFT & IS_TYPE_REFCOUNTED;
}

/* How many counts of the value `id` an entry holds, with its value and its key. */
static inline uint32_t arrows_from(const trace_entry *entry, uint32_t id) {
    return (entry->target == id && entry_holds_count(entry)) + (entry->key_target == id);
}

static inline bool entry_has_bits(const trace_entry *entry) {
    return entry_type(entry) == IS_LONG || entry_type(entry) == IS_DOUBLE;
}

static inline bool shows_buckets(const trace_value *value, unsigned detail) {
    return value->type == IS_ARRAY && detail & MZV_DETAIL_BUCKETS;
}

static inline void add_text(trace_arena *arena, trace_texts *texts, const char *text) {
    *ARENA_APPEND(arena, texts->items, texts->count) = text;
}

/* Cuts `text` at its line feeds, in place, and adds the pieces to `lines`. */
void mzv_split_lines(trace_arena *arena, trace_texts *lines, char *text);

/* "long" for IS_LONG, and so on. */
const char *mzv_type_word(uint8_t type);

/* "purple" for MZV_COLOUR_PURPLE, and so on. */
const char *mzv_colour_word(mzv_colour colour);

/* The same of a box; or NULL for black, which goes without saying. */
static inline const char *mzv_colour_remark(const trace_value *value) {
    return value->colour == MZV_COLOUR_BLACK ? NULL : mzv_colour_word(value->colour);
}

/* The box with this id, or NULL. */
const trace_value *mzv_heap_value(const trace_heap *heap, uint32_t id);

/* Calls `visit` for each entry. `owner` is the box that it is in, or NULL in a frame. */
typedef void (*trace_entry_visitor)(void *context, const trace_entry *entry,
                                    const trace_value *owner);
void mzv_heap_each_entry(const trace_heap *heap, trace_entry_visitor visit, void *context);

/* Marks in `heap` what differs from `before`. */
void mzv_mark_changes(trace_heap *heap, const trace_heap *before);

/* Marks in the box `copy` of `heap` what differs from the box `original` of `before`. */
void mzv_mark_copy(trace_heap *heap, uint32_t copy, const trace_heap *before, uint32_t original);

#endif
