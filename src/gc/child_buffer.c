/* The list in which a get_gc handler gathers its children. It holds no counts. */
#include "gc/hooks.h"

#include <minizval/memory.h>

enum { FIRST_CAPACITY = 64 };

static MZV_THREAD_LOCAL zend_get_gc_buffer children;

static size_t distance(const zval *from, const zval *to) { return from ? (size_t)(to - from) : 0; }

void mzv_child_buffer_shutdown(void) {
    pefree(children.start, true);
    children = (zend_get_gc_buffer){0};
}

zend_get_gc_buffer *zend_get_gc_buffer_create(void) {
    children.cur = children.start;
    return &children;
}

static void grow(zend_get_gc_buffer *buffer) {
    size_t count = distance(buffer->start, buffer->end);
    size_t capacity = count ? 2 * count : FIRST_CAPACITY;
    buffer->start = perealloc(buffer->start, capacity * sizeof(zval), true);
    buffer->cur = buffer->start + count;
    buffer->end = buffer->start + capacity;
}

void zend_get_gc_buffer_add_zval(zend_get_gc_buffer *buffer, const zval *child) {
    if (!Z_REFCOUNTED_P(child)) {
        return;
    }
    if (buffer->cur == buffer->end) {
        grow(buffer);
    }
    ZVAL_COPY_VALUE(buffer->cur++, child);
}

void zend_get_gc_buffer_add_obj(zend_get_gc_buffer *buffer, zend_object *child) {
    zval value;
    ZVAL_OBJ(&value, child);
    zend_get_gc_buffer_add_zval(buffer, &value);
}

void zend_get_gc_buffer_use(zend_get_gc_buffer *buffer, zval **table, int *count) {
    *table = buffer->start;
    *count = (int)distance(buffer->start, buffer->cur);
}
