/*
 * The recorder's memory. It comes from malloc and never from the engine, whose figures a recording
 * must not change. An arena hands out pieces that are all freed together.
 */
#ifndef MZV_TRACE_ARENA_H
#define MZV_TRACE_ARENA_H

#include <stdarg.h>
#include <stddef.h>

/* All zeroes is an empty arena. */
typedef struct {
    struct trace_chunk *newest;
} trace_arena;

/* Returns `memory`, fresh from the C library. If that is NULL, it says so and exits. */
void *mzv_trace_require(void *memory);

/* Zeroed room for `count` items. Like every result below, it lasts until the arena is freed. */
void *mzv_arena_allocate(trace_arena *arena, size_t count, size_t size);

/* Returns `items`, or a larger copy, with room for one more. The list must have grown only so. */
void *mzv_arena_extend(trace_arena *arena, void *items, size_t count, size_t size);

/* Makes room at the end of a list, counts it, and gives its address. */
#define ARENA_APPEND(arena, items, count)                                                          \
    ((items) = mzv_arena_extend(arena, items, count, sizeof(__typeof__(*(items)))),                \
     &(items)[(count)++])

/* A copy of `length` bytes, with a NUL after them. */
char *mzv_arena_copy(trace_arena *arena, const char *bytes, size_t length);

char *mzv_arena_format(trace_arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
char *mzv_arena_vformat(trace_arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Leaves the arena empty, and fit for use. */
void mzv_arena_free(trace_arena *arena);

#endif
