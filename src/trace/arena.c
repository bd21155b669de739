#include "trace/arena.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 16 * 1024, ALIGNMENT = sizeof(void *) };

struct trace_chunk {
    struct trace_chunk *older;
    size_t used, size;
    char bytes[];
};

void *mzv_trace_require(void *memory) {
    if (!memory) {
        fputs("minizval: the recorder is out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *mzv_arena_allocate(trace_arena *arena, size_t count, size_t size) {
    size_t needed = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    struct trace_chunk *chunk = arena->newest;
    if (!chunk || chunk->size - chunk->used < needed) {
        size_t room = needed > CHUNK_SIZE ? needed : CHUNK_SIZE;
        chunk = mzv_trace_require(calloc(1, sizeof *chunk + room));
        chunk->older = arena->newest;
        chunk->size = room;
        arena->newest = chunk;
    }
    chunk->used += needed;
    return chunk->bytes + chunk->used - needed;
}

/* The capacity is not stored: it is `count` rounded up to a power of two. */
void *mzv_arena_extend(trace_arena *arena, void *items, size_t count, size_t size) {
    if (count == 0) {
        return mzv_arena_allocate(arena, 1, size);
    }
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? memcpy(mzv_arena_allocate(arena, 2 * count, size), items, count * size)
                   : items;
}

char *mzv_arena_copy(trace_arena *arena, const char *bytes, size_t length) {
    return memcpy(mzv_arena_allocate(arena, length + 1, 1), bytes, length);
}

char *mzv_arena_vformat(trace_arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);

    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = mzv_arena_allocate(arena, size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *mzv_arena_format(trace_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = mzv_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void mzv_arena_free(trace_arena *arena) {
    while (arena->newest) {
        struct trace_chunk *chunk = arena->newest;
        arena->newest = chunk->older;
        free(chunk);
    }
}
