#include "debug/poison.h"

#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#else
#define VALGRIND_MAKE_MEM_NOACCESS(start, size) 0
#define VALGRIND_MAKE_MEM_DEFINED(start, size) 0
#endif

/* Weak, so they are there exactly when some part of the program was built with ASan. */
void __asan_poison_memory_region(const volatile void *start, size_t size) __attribute__((weak));
void __asan_unpoison_memory_region(const volatile void *start, size_t size) __attribute__((weak));

void mzv_poison(const void *start, size_t size) {
    if (__asan_poison_memory_region) {
        __asan_poison_memory_region(start, size);
    }
    (void)VALGRIND_MAKE_MEM_NOACCESS(start, size);
}

void mzv_unpoison(const void *start, size_t size) {
    if (__asan_unpoison_memory_region) {
        __asan_unpoison_memory_region(start, size);
    }
    (void)VALGRIND_MAKE_MEM_DEFINED(start, size);
}
