/* The forms of allocation that are a line or two on top of emalloc() and pemalloc(). */
#include "base/heap.h"
#include "base/list.h"

#include <minizval/diagnostics.h>

static MZV_THREAD_LOCAL mzv_link *permanent_blocks;

size_t zend_safe_address_guarded(size_t count, size_t size, size_t offset) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) ||
        __builtin_add_overflow(total, offset, &total)) {
        zend_error_noreturn(E_ERROR,
                            "Possible integer overflow in memory allocation (%zu * %zu + %zu)",
                            count, size, offset);
    }
    return total;
}

void *safe_emalloc(size_t count, size_t size, size_t offset) {
    return emalloc(zend_safe_address_guarded(count, size, offset));
}

void *safe_erealloc(void *block, size_t count, size_t size, size_t offset) {
    return erealloc(block, zend_safe_address_guarded(count, size, offset));
}

void *ecalloc(size_t count, size_t size) {
    return memset(safe_emalloc(count, size, 0), 0, count * size);
}

char *estrndup(const char *bytes, size_t length) {
    char *copy = safe_emalloc(1, length, 1);
    copy[length] = '\0';
    return memcpy(copy, bytes, length);
}

char *estrdup(const char *text) { return estrndup(text, strlen(text)); }

void *pecalloc(size_t count, size_t size, bool persistent) {
    return memset(pemalloc(zend_safe_address_guarded(count, size, 0), persistent), 0, count * size);
}

char *pestrdup(const char *text, bool persistent) {
    size_t size = strlen(text) + 1;
    return memcpy(pemalloc(size, persistent), text, size);
}

void *mzv_allocate_permanent(size_t size) {
    mzv_link *link = pemalloc(zend_safe_address_guarded(1, size, sizeof *link), true);
    mzv_list_add(&permanent_blocks, link);
    return memset(link + 1, 0, size);
}

void mzv_free_permanent(void) {
    while (permanent_blocks) {
        pefree(mzv_list_pop(&permanent_blocks), true);
    }
}
