/*
 * A few words that let a reader recognise a value. They read only what the ledger vouches for, so
 * they are safe on a heap that is already damaged.
 */
#ifndef MZV_DEBUG_PREVIEW_H
#define MZV_DEBUG_PREVIEW_H

#include "debug/ledger.h"

#include <stdio.h>

/* Writes up to `limit` bytes as text: what a terminal would obey, or is not UTF-8, is escaped. */
void mzv_write_printable(FILE *out, const char *bytes, size_t length, size_t limit);

/* The bytes of a key or a name, which may have been freed. */
void mzv_write_name(FILE *out, const zend_string *name);

/* "array", "int" and so on; "block" for 0, and NULL for what is no type. */
const char *mzv_type_noun(uint8_t type);

/* "a" or "an". */
const char *mzv_article_of(const char *noun);

/* "s", unless `count` is 1. */
static inline const char *mzv_plural(uint64_t count) { return count == 1 ? "" : "s"; }

/* `the string "abc"`, `the array [1, 2]`, `a block of 8 bytes`. It may be freed. */
void mzv_write_account(FILE *out, const mzv_account *account);

/* What can be said of a value once its engine is out of reach. */
typedef struct {
    char text[256];
    mzv_place born;
} mzv_description;

void mzv_describe(mzv_description *description, const mzv_account *account);

/* As mzv_write_account(), for a value that is known to be readable, and may have no account. */
void mzv_write_value(FILE *out, const zend_refcounted *value);

/* The same for whatever a zval holds: `the int 5`. It may be uninitialised. */
void mzv_write_zval(FILE *out, const zval *zv);

/* " created at file.c:12", if that is known. */
void mzv_write_origin(FILE *out, const mzv_site *born, bool is_value);

/* " (via file.c:30)", if the program called the function of `place`. */
void mzv_write_caller(FILE *out, const mzv_place *place);

#endif
