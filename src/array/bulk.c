/* Loops that call out on every element, and so go by cursor and not by pointer. */
#include <minizval/bulk.h>

#include "array/layout.h"
#include "array/tracking.h"

#include <minizval/reference.h>

/* Deletes the element that `cursor` has just stepped over, unless a callback has already. */
static void delete_visited(const mzv_cursor *cursor, Bucket visited) {
    HashTable *ht = mzv_cursor_table(cursor);
    HashPosition position = ht ? zend_hash_iterator_pos(cursor->iterator, ht) - 1 : 0;
    if (ht && position < ht->nNumUsed) {
        Bucket found = mzv_bucket_at(ht, position);
        if (!Z_ISUNDEF(found.val) && found.h == visited.h && found.key == visited.key) {
            mzv_delete_at(ht, position);
        }
    }
}

void zend_hash_apply_with_argument(HashTable *ht, apply_func_arg_t visit, void *argument) {
    mzv_cursor cursor;
    HashPosition position;
    mzv_open_cursor(&cursor, ht);
    for (int verdict = 0;
         !(verdict & ZEND_HASH_APPLY_STOP) && mzv_cursor_next(&cursor, &position);) {
        Bucket visited = mzv_bucket_at(ht, position);
        verdict = visit(mzv_value_at(ht, position), argument);
        if (verdict & ZEND_HASH_APPLY_REMOVE) {
            delete_visited(&cursor, visited);
        }
    }
    mzv_close_cursor(&cursor);
}

static int visit_alone(zval *element, void *visit) { return (*(apply_func_t *)visit)(element); }

void zend_hash_apply(HashTable *ht, apply_func_t visit) {
    zend_hash_apply_with_argument(ht, visit_alone, &visit);
}

typedef enum { KEEP_OLD, OVERWRITE, APPEND_INTEGERS } merge_rule;

/* The place for an element in `target`, holding null if it is new. NULL if it gets none. */
static zval *place_for(HashTable *target, const Bucket *element, merge_rule rule) {
    zval null;
    ZVAL_NULL(&null);
    if (element->key) {
        return rule == KEEP_OLD ? zend_hash_add(target, element->key, &null)
                                : zend_hash_lookup(target, element->key);
    }
    if (rule == APPEND_INTEGERS) {
        return zend_hash_next_index_insert(target, &null);
    }
    return rule == KEEP_OLD ? zend_hash_index_add(target, element->h, &null)
                            : zend_hash_index_lookup(target, element->h);
}

/* PHP releases the old value first, and so finds the reference lone and copies its value. */
static bool are_last_two_bindings(const zval *old, const zval *value) {
    return Z_ISREF_P(old) && Z_ISREF_P(value) && Z_REF_P(old) == Z_REF_P(value) &&
           Z_REFCOUNT_P(value) == 2;
}

/* The place is made before a count is taken, so a bailout leaves none behind. */
static void merge_element(HashTable *target, Bucket element, copy_ctor_func_t copy,
                          merge_rule rule) {
    const zval *value = &element.val;
    ZVAL_DEINDIRECT(value);
    uint32_t count_before = target->nNumOfElements;
    zval *place = Z_ISUNDEF_P(value) ? NULL : place_for(target, &element, rule);
    if (!place) {
        return;
    }
    dtor_func_t destructor = target->nNumOfElements == count_before ? target->pDestructor : NULL;
    ZVAL_DEINDIRECT(place);
    zval old = *place;
    ZVAL_COPY_VALUE(place, value);
    MZV_EVENT(STORE, target, place, 0);
    if (copy == zval_add_ref && destructor && are_last_two_bindings(&old, place)) {
        ZVAL_COPY_DEREF(place, place);
    } else if (copy) {
        copy(place);
    }
    if (destructor) {
        destructor(&old);
    }
}

static void merge(HashTable *target, const HashTable *source, copy_ctor_func_t copy,
                  merge_rule rule) {
    mzv_cursor watch, cursor;
    HashPosition position;
    mzv_open_cursor(&watch, target);
    mzv_open_cursor(&cursor, source);
    /* Counted first, so that merging a table into itself ends. */
    uint32_t left = zend_hash_num_elements(source);
    for (; left > 0 && mzv_cursor_table(&watch) && mzv_cursor_next(&cursor, &position); left--) {
        merge_element(target, mzv_bucket_at(source, position), copy, rule);
    }
    mzv_close_cursor(&cursor);
    mzv_close_cursor(&watch);
}

void zend_hash_merge(HashTable *target, const HashTable *source, copy_ctor_func_t copy,
                     bool overwrite) {
    merge(target, source, copy, overwrite ? OVERWRITE : KEEP_OLD);
}

void zend_hash_copy(HashTable *target, const HashTable *source, copy_ctor_func_t copy) {
    merge(target, source, copy, OVERWRITE);
}

int php_array_merge(HashTable *target, HashTable *source) {
    if (HT_IS_PACKED(target) && HT_IS_PACKED(source)) {
        /* Two lists are joined end to end, whatever keys the target has had in the past. */
        zend_hash_extend(target, target->nNumUsed + source->nNumOfElements, true);
        target->nNextFreeElement = target->nNumUsed;
        target->nInternalPointer = 0;
    }
    merge(target, source, zval_add_ref, APPEND_INTEGERS);
    return 1;
}
