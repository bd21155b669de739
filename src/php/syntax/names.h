/* A list of names in the order they came, each with a pointer, that can be searched quickly. */
#ifndef MINIZVAL_PHP_SYNTAX_NAMES_H
#define MINIZVAL_PHP_SYNTAX_NAMES_H

#include <minizval/minizval.h>

typedef struct Script Script;

typedef struct {
    zend_string *name; /* interned */
    void *data;
} NameEntry;

/** Lives in a script's memory, so a rejected script has nothing to clean up. Starts zeroed. */
typedef struct {
    NameEntry *entries;
    uint32_t *slots; /* twice `capacity` of them: an entry's position plus 1, or 0 */
    uint32_t count;
    uint32_t capacity;
} Names;

/** The entry for `name`, valid until the next is added; or NULL. */
NameEntry *names_find(const Names *names, zend_string *name);

/** The data of that entry, or NULL. */
void *names_data(const Names *names, zend_string *name);

/** Adds `name`, which is interned, unless it is there. @return Its position. */
uint32_t names_add(Script *script, Names *names, zend_string *name, void *data);

#endif
