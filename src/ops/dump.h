/*
 * One walk (dump.c) serves every dump, and a style chooses the words. For each value:
 *
 *   begin   then one of   leaf                                     then   end
 *                         recursion
 *                         open, (key, a value) for each, close
 */
#ifndef MZV_OPS_DUMP_H
#define MZV_OPS_DUMP_H

#include "ops/walk.h"

#include <minizval/smart_str.h>

/** A value that is being dumped. */
typedef struct {
    zval value;                  /* Never a reference. Borrowed until the program's code runs. */
    uint32_t refcount;           /* Without the dump's own count; 0 if it is not counted. */
    uint32_t reference_refcount; /* Of the reference that it was found in, or 0. */
    int indent;
    bool is_element;
} mzv_dump_item;

/** A key, in parts. Borrowed. */
typedef struct {
    const char *name; /* NULL if the key is `index`. */
    size_t length;
    zend_long index;
    const char *scope; /* NULL if public, "*" if protected, or the class that keeps it private. */
} mzv_dump_key;

typedef struct mzv_dumper mzv_dumper;

/** `begin`, `uninitialized` and `end` may be NULL. */
typedef struct {
    void (*begin)(mzv_dumper *dumper, mzv_dump_item *item);
    void (*leaf)(mzv_dumper *dumper, const mzv_dump_item *item);
    void (*recursion)(mzv_dumper *dumper, const mzv_dump_item *item);
    void (*open)(mzv_dumper *dumper, const mzv_dump_item *item, uint32_t count);
    void (*key)(mzv_dumper *dumper, const mzv_dump_item *container, const mzv_dump_key *key);
    /** A typed property that has no value. If NULL, such properties are left out. */
    void (*uninitialized)(mzv_dumper *dumper, int indent, const char *type);
    void (*close)(mzv_dumper *dumper, const mzv_dump_item *item);
    void (*end)(mzv_dumper *dumper, const mzv_dump_item *item);
    int indent_step;
    bool offers_roots; /* Each array that was dumped enters the root buffer. */
} mzv_dump_style;

/**
 * Styles append to `text`. Writing it out runs the output callback, which may free anything, so
 * that waits until no borrowed pointer is in use.
 */
struct mzv_dumper {
    const mzv_dump_style *style;
    size_t batch; /* Text is written once there is this much. SIZE_MAX keeps all of it. */
    smart_str text;
};

/** Dumps a borrowed value. What is left in `dumper->text` is owned by the caller. */
void mzv_dump(mzv_dumper *dumper, const zval *value, int indent);

/** Appends spaces. */
void mzv_dump_indent(mzv_dumper *dumper, int count);

/** Appends a borrowed string. A long one is written at once, which runs the output callback. */
void mzv_dump_string(mzv_dumper *dumper, zend_string *string);

#endif
