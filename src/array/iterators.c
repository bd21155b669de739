/*
 * The registry of iterators. A table only counts how many are on it, so one with none pays nothing.
 *
 * When an array is copied, nobody knows yet which of the two a loop will go on with. So the copy
 * gets a twin of each iterator, and the next question about a different table settles it.
 */
#include "array/layout.h"
#include "array/tracking.h"

#include <minizval/array.h>
#include <minizval/memory.h>

enum { FIRST_CAPACITY = 16, ONE_ITERATOR = 0x10000 };
#define NOBODY UINT32_MAX

typedef struct {
    HashTable *table; /* NULL if the entry is free, or its table has ended. */
    HashPosition position;
    uint32_t owner; /* Its own number, that of the iterator it is a twin of, or NOBODY. */
    bool is_cursor;
} entry;

static MZV_THREAD_LOCAL struct {
    entry *entries;
    uint32_t end, capacity;
} registry;

void mzv_iterators_shutdown(void) {
    pefree(registry.entries, true);
    memset(&registry, 0, sizeof registry);
}

/* The count has eight bits. Once it is full it stays full, which only costs time. */
static void count_on(HashTable *ht, int change) {
    if (ht && !(GC_FLAGS(ht) & GC_IMMUTABLE) &&
        (HT_FLAGS(ht) & MZV_HASH_ITERATORS_MASK) != MZV_HASH_ITERATORS_MASK) {
        HT_FLAGS(ht) += (uint32_t)(change * ONE_ITERATOR);
    }
}

static void place(uint32_t iterator, HashTable *ht, HashPosition position) {
    entry *self = &registry.entries[iterator];
    count_on(self->table, -1);
    count_on(ht, 1);
    self->table = ht;
    self->position = position;
}

static uint32_t free_entry(void) {
    for (uint32_t i = 0; i < registry.end; i++) {
        if (registry.entries[i].owner == NOBODY) {
            return i;
        }
    }
    if (registry.end == registry.capacity) {
        uint32_t capacity = registry.capacity ? 2 * registry.capacity : FIRST_CAPACITY;
        registry.entries = perealloc(registry.entries, capacity * sizeof(entry), true);
        registry.capacity = capacity;
    }
    return registry.end++;
}

uint32_t zend_hash_iterator_add(HashTable *ht, HashPosition position) {
    uint32_t iterator = free_entry();
    registry.entries[iterator] = (entry){.owner = iterator};
    place(iterator, MZV_LIVE(ht), position);
    return iterator;
}

static void discard(uint32_t iterator) {
    place(iterator, NULL, 0);
    registry.entries[iterator].owner = NOBODY;
    while (registry.end > 0 && registry.entries[registry.end - 1].owner == NOBODY) {
        registry.end--;
    }
}

/* Ends the twins of `iterator`. If one was on `ht`, the iterator takes its place. */
static bool settle_twins(uint32_t iterator, HashTable *ht) {
    bool followed = false;
    for (uint32_t i = 0; i < registry.end; i++) {
        entry twin = registry.entries[i];
        if (twin.owner == iterator && i != iterator) {
            discard(i);
            if (twin.table == ht) {
                place(iterator, ht, twin.position);
                followed = true;
            }
        }
    }
    return followed;
}

void zend_hash_iterator_del(uint32_t iterator) {
    settle_twins(iterator, NULL);
    discard(iterator);
}

static bool is_on(uint32_t iterator, HashTable *ht) {
    return registry.entries[iterator].table == MZV_LIVE(ht) || settle_twins(iterator, ht);
}

HashPosition zend_hash_iterator_pos(uint32_t iterator, HashTable *ht) {
    if (!is_on(iterator, ht)) {
        place(iterator, ht, mzv_skip_holes(ht, ht->nInternalPointer));
    }
    return registry.entries[iterator].position;
}

HashPosition zend_hash_iterator_pos_ex(uint32_t iterator, zval *array) {
    if (!is_on(iterator, Z_ARR_P(array))) {
        SEPARATE_ARRAY(array);
    }
    return zend_hash_iterator_pos(iterator, Z_ARR_P(array));
}

void mzv_hash_iterator_seek(uint32_t iterator, HashPosition position) {
    registry.entries[iterator].position = position;
}

/* The next entry on `ht`, from the one numbered `*number`; or NULL. */
static entry *next_on(const HashTable *ht, uint32_t *number) {
    while (HT_HAS_ITERATORS(ht) && *number < registry.end) {
        entry *candidate = &registry.entries[(*number)++];
        if (candidate->table == ht) {
            return candidate;
        }
    }
    return NULL;
}

HashPosition zend_hash_iterators_lower_pos(const HashTable *ht, HashPosition start) {
    HashPosition lowest = ht->nNumUsed;
    entry *each;
    for (uint32_t number = 0; (each = next_on(ht, &number));) {
        if (each->position >= start && each->position < lowest) {
            lowest = each->position;
        }
    }
    return lowest;
}

void zend_hash_iterators_update(HashTable *ht, HashPosition from, HashPosition to) {
    entry *each;
    for (uint32_t number = 0; (each = next_on(ht, &number));) {
        each->position = each->position == from ? to : each->position;
    }
}

void zend_hash_iterators_advance(HashTable *ht, HashPosition step) {
    entry *each;
    for (uint32_t number = 0; (each = next_on(ht, &number));) {
        each->position += step;
    }
}

void mzv_clamp_iterators(const HashTable *ht) {
    entry *each;
    for (uint32_t number = 0; (each = next_on(ht, &number));) {
        if (each->position > ht->nNumUsed && !each->is_cursor) {
            each->position = ht->nNumUsed;
        }
    }
}

HashPosition mzv_compacted_position(const HashTable *ht, HashPosition position) {
    uint32_t before = 0;
    for (uint32_t i = 0; i < position && i < ht->nNumUsed; i++) {
        before += !Z_ISUNDEF_P(mzv_value_at(ht, i));
    }
    return before;
}

void mzv_foresee_compaction(HashTable *ht) {
    /* Cleaning leaves iterators beyond the end. PHP brings them back only if it is still empty. */
    if (HT_IS_WITHOUT_HOLES(ht) && ht->nNumUsed > 0) {
        return;
    }
    ht->nInternalPointer = mzv_compacted_position(ht, ht->nInternalPointer);
    entry *each;
    for (uint32_t number = 0; (each = next_on(ht, &number));) {
        if (each->position <= ht->nNumUsed || ht->nNumUsed == 0) {
            each->position = mzv_compacted_position(ht, each->position);
        }
    }
}

void mzv_orphan_iterators(HashTable *ht) {
    entry *each;
    for (uint32_t number = 0; (each = next_on(ht, &number));) {
        if (each->owner == number - 1) {
            place(each->owner, NULL, 0);
        } else {
            discard(number - 1);
        }
    }
}

void mzv_twin_iterators(const HashTable *source, HashTable *copy) {
    entry *each;
    for (uint32_t number = 0; (each = next_on(source, &number));) {
        entry original = *each; /* Adding may move the entries. */
        bool compacted = copy->nNumUsed != source->nNumUsed;
        uint32_t twin = zend_hash_iterator_add(
            copy,
            compacted ? mzv_compacted_position(source, original.position) : original.position);
        registry.entries[twin].owner = original.owner;
    }
}

static void end_cursor(void *cursor) { zend_hash_iterator_del(((mzv_cursor *)cursor)->iterator); }

void mzv_open_cursor(mzv_cursor *cursor, const HashTable *ht) {
    cursor->iterator = zend_hash_iterator_add((HashTable *)ht, 0);
    registry.entries[cursor->iterator].is_cursor = true;
    mzv_cleanup_push(&cursor->cleanup, end_cursor, cursor);
}

void mzv_close_cursor(mzv_cursor *cursor) {
    mzv_cleanup_pop(&cursor->cleanup);
    end_cursor(cursor);
}

HashTable *mzv_cursor_table(const mzv_cursor *cursor) {
    return registry.entries[cursor->iterator].table;
}

bool mzv_cursor_next(mzv_cursor *cursor, HashPosition *position) {
    entry *self = &registry.entries[cursor->iterator];
    if (!self->table) {
        return false;
    }
    *position = mzv_skip_holes(self->table, self->position);
    self->position = *position + 1;
    return *position < self->table->nNumUsed;
}
