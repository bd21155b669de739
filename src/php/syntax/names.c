#include "php/syntax/script.h"

enum { FIRST_CAPACITY = 4 };

/* The slot that has `name`, or the empty one where it belongs. */
static uint32_t *find_slot(const Names *names, zend_string *name) {
    uint32_t mask = 2 * names->capacity - 1;
    /* Names such as a1, a2, a3 have neighbouring hashes. Multiplying spreads them out. */
    uint32_t slot = (uint32_t)(ZSTR_HASH(name) * 0x9E3779B97F4A7C15U >> 32) & mask;
    while (names->slots[slot] &&
           !zend_string_equals(names->entries[names->slots[slot] - 1].name, name)) {
        slot = (slot + 1) & mask;
    }
    return &names->slots[slot];
}

NameEntry *names_find(const Names *names, zend_string *name) {
    uint32_t number = names->count ? *find_slot(names, name) : 0;
    return number ? &names->entries[number - 1] : NULL;
}

void *names_data(const Names *names, zend_string *name) {
    const NameEntry *entry = names_find(names, name);
    return entry ? entry->data : NULL;
}

static void grow(Script *script, Names *names) {
    Names larger = {.capacity = names->capacity ? 2 * names->capacity : FIRST_CAPACITY};
    larger.entries = script_allocate(script, larger.capacity * sizeof(NameEntry));
    larger.slots = script_allocate(script, 2 * sizeof(uint32_t) * larger.capacity);
    for (uint32_t i = 0; i < names->count; i++) {
        larger.entries[i] = names->entries[i];
        *find_slot(&larger, names->entries[i].name) = ++larger.count;
    }
    *names = larger;
}

uint32_t names_add(Script *script, Names *names, zend_string *name, void *data) {
    if (names->count == names->capacity) {
        grow(script, names);
    }
    uint32_t *slot = find_slot(names, name);
    if (!*slot) {
        names->entries[names->count] = (NameEntry){name, data};
        *slot = ++names->count;
    }
    return *slot - 1;
}
