#include "system_memory.h"

#include <malloc.h>
#include <sys/mman.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__real_mmap(void *at, size_t size, int protection, int flags, int file, off_t offset);
int __real_munmap(void *start, size_t size);

static _Thread_local size_t held, countdown;
static _Thread_local bool failed, fails_for_good;

size_t system_bytes_held(void) { return held; }
bool system_allocation_failed(void) { return failed; }

void fail_system_allocation(size_t nth, bool for_good) {
    countdown = nth;
    fails_for_good = for_good;
    failed = false;
}

static bool refuses(void) {
    bool refused = (failed && fails_for_good) || (countdown > 0 && --countdown == 0);
    failed |= refused;
    return refused;
}

static size_t size_of(void *block) { return block ? malloc_usable_size(block) : 0; }

static void *taken(void *block) {
    held += size_of(block);
    return block;
}

void *__wrap_malloc(size_t size) { return refuses() ? NULL : taken(__real_malloc(size)); }

void *__wrap_calloc(size_t count, size_t size) {
    return refuses() ? NULL : taken(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    size_t before = size_of(block);
    void *resized = refuses() ? NULL : __real_realloc(block, size);
    held -= resized ? before : 0;
    return taken(resized);
}

void __wrap_free(void *block) {
    held -= size_of(block);
    __real_free(block);
}

void *__wrap_mmap(void *at, size_t size, int protection, int flags, int file, off_t offset) {
    void *pages = refuses() ? MAP_FAILED : __real_mmap(at, size, protection, flags, file, offset);
    held += pages == MAP_FAILED ? 0 : size;
    return pages;
}

int __wrap_munmap(void *start, size_t size) {
    held -= size;
    return __real_munmap(start, size);
}
