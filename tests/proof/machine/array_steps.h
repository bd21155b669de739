/* Steps on arrays. None uses a table after a call that can run a destructor. */
#ifndef MACHINE_ARRAY_STEPS_H
#define MACHINE_ARRAY_STEPS_H

#include "values.h"

/* Returns the place of an element, which holds null if it is new; or NULL. */
typedef zval *(*place_finder)(HashTable *table);

static zval *place_at_end(HashTable *table) {
    zval null;
    ZVAL_NULL(&null);
    return zend_hash_next_index_insert(table, &null);
}

static zval *place_at_index(HashTable *table) {
    return zend_hash_index_lookup(table, any_index(table));
}

static zval *place_at_name(HashTable *table) {
    zend_string *name = any_name();
    zend_ulong index;
    zval *place = ZEND_HANDLE_NUMERIC(name, index) ? zend_hash_index_lookup(table, index)
                                                   : zend_hash_lookup(table, name);
    zend_string_release(name);
    return place;
}

static void store(place_finder find_place, zval *value) {
    HashTable *table = any_writable_table();
    zval *place = table ? find_place(table) : NULL;
    if (place) {
        replace(Z_ISREF_P(value) ? place : dereferenced(place), value);
    } else {
        zval_ptr_dtor(value);
    }
}

static void store_any_value(place_finder find_place) {
    zval value;
    any_value(&value);
    store(find_place, &value);
}

static void step_append(void) { store_any_value(place_at_end); }
static void step_set_index(void) { store_any_value(place_at_index); }
static void step_set_name(void) { store_any_value(place_at_name); }

static void step_bind_element(void) {
    zval reference;
    any_reference(&reference);
    store(one_in(2) ? place_at_end : place_at_index, &reference);
}

static void step_read_element(void) {
    zval *array = any_of_type(IS_ARRAY), value;
    zval *element = array ? any_element(Z_ARR_P(array), NULL) : NULL;
    if (element) {
        ZVAL_COPY_DEREF(&value, element);
        assign_to_any_variable(&value);
    }
}

static void step_bind_to_element(void) {
    HashTable *table = any_writable_table();
    zval *element = table ? any_element(table, NULL) : NULL, reference;
    if (element) {
        ZVAL_MAKE_REF(element);
        ZVAL_COPY(&reference, element);
        replace(any_variable(), &reference);
    }
}

static zval *add_or_update(HashTable *table, zend_string *name, zval *value) {
    switch (below(4)) {
    case 0:
        return zend_hash_index_update(table, any_index(table), value);
    case 1:
        return zend_hash_index_add(table, any_index(table), value);
    case 2:
        return zend_symtable_update(table, name, value);
    default:
        return zend_symtable_str_update(table, ZSTR_VAL(name), ZSTR_LEN(name), value);
    }
}

static void step_add_or_update(void) {
    zval value;
    any_value(&value);
    zend_string *name = any_name();
    HashTable *table = any_writable_table();
    begin_fragile();
    bool stored = table && add_or_update(table, name, &value);
    end_fragile();
    observe("stored", stored);
    zend_string_release(name);
    if (!stored) {
        zval_ptr_dtor(&value);
    }
}

static void step_fill(void) {
    HashTable *table = any_writable_table();
    uint32_t pattern = below(6);
    for (uint32_t left = below(70); table && left > 0 && table->nNumUsed < 300; left--) {
        zval number;
        ZVAL_LONG(&number, below(50));
        if (pattern == 0) {
            zend_string *name = colliding_name(left);
            zend_hash_add(table, name, &number);
            zend_string_release(name);
        } else if (pattern == 1) {
            zend_hash_index_add(table, (zend_ulong)left << 20, &number);
        } else {
            zend_hash_next_index_insert(table, &number);
        }
    }
}

static void step_delete(void) {
    HashTable *table = any_writable_table();
    zval key;
    if (!table || !any_element(table, &key)) {
        return;
    }
    if (Z_TYPE(key) == IS_STRING) {
        observe("deleted", zend_hash_del(table, Z_STR(key)) == SUCCESS);
    } else {
        observe("deleted", zend_hash_index_del(table, (zend_ulong)Z_LVAL(key)) == SUCCESS);
    }
    zval_ptr_dtor(&key);
}

static void step_look_up(void) {
    zval *array = any_of_type(IS_ARRAY);
    if (array) {
        zend_string *name = any_name();
        observe("has name", zend_symtable_exists(Z_ARR_P(array), name));
        observe("has index", zend_hash_index_exists(Z_ARR_P(array), any_index(Z_ARR_P(array))));
        observe("is list", zend_array_is_list(Z_ARR_P(array)));
        zend_string_release(name);
    }
}

static void step_clean(void) {
    HashTable *table = any_writable_table();
    if (table) {
        begin_fragile();
        zend_hash_clean(table);
        end_fragile();
    }
}

static void meddle_if_unruly(void) {
    if (machine.unruly && one_in(8) && may_act()) {
        take_any_step();
    }
}

static int keep_or_remove(zval *element) {
    observe("visit", Z_TYPE_P(element));
    meddle_if_unruly();
    int verdict = one_in(2) ? ZEND_HASH_APPLY_REMOVE : ZEND_HASH_APPLY_KEEP;
    return one_in(60) ? verdict | ZEND_HASH_APPLY_STOP : verdict;
}

static void step_apply(void) {
    HashTable *table = any_writable_table();
    if (table) {
        begin_fragile();
        zend_hash_apply(table, keep_or_remove);
        end_fragile();
    }
}

static zend_long rank_of(const zval *value) {
    return Z_TYPE_P(value) == IS_LONG ? Z_LVAL_P(value) : -(zend_long)Z_TYPE_P(value);
}

static int by_rank(Bucket *left, Bucket *right) {
    meddle_if_unruly();
    zend_long difference = rank_of(&left->val) - rank_of(&right->val);
    difference = difference ? difference : (zend_long)Z_EXTRA(left->val) - Z_EXTRA(right->val);
    return (difference > 0) - (difference < 0);
}

static void step_sort(void) {
    HashTable *table = any_writable_table();
    if (table) {
        zend_hash_sort(table, by_rank, one_in(2));
    }
}

/* PHP's php_array_merge() trusts its target to be new: a gap in the keys corrupts its memory. */
static bool php_can_append_to(const HashTable *target) {
    return HT_IS_WITHOUT_HOLES(target) && target->nNextFreeElement <= (zend_long)target->nNumUsed;
}

static void step_merge(void) {
    zval *chosen = any_of_type(IS_ARRAY), source;
    if (!chosen || zend_hash_num_elements(Z_ARR_P(chosen)) > 100) {
        return;
    }
    ZVAL_COPY(&source, chosen);
    HashTable *target = any_writable_table();
    uint32_t way = below(4);
    observe("way", way);
    begin_fragile();
    if (way == 0 && (machine.unruly || php_can_append_to(target))) {
        php_array_merge(target, Z_ARR(source));
    } else if (way == 1) {
        zend_hash_copy(target, Z_ARR(source), zval_add_ref);
    } else {
        zend_hash_merge(target, Z_ARR(source), zval_add_ref, way == 2);
    }
    end_fragile();
    zval_ptr_dtor(&source);
}

static void step_duplicate(void) {
    zval *array = any_of_type(IS_ARRAY), copy;
    if (array) {
        ZVAL_ARR(&copy, zend_array_dup(steadied(Z_ARR_P(array))));
        assign_to_any_variable(&copy);
    }
}

static void observe_key_at(HashTable *table, HashPosition position) {
    zval key;
    zend_hash_get_current_key_zval_ex(table, &key, &position);
    observe_value(&key, 0);
    zval_ptr_dtor(&key);
}

static void step_move_pointer(void) {
    HashTable *table = any_writable_table();
    if (!table) {
        return;
    }
    observe_key_at(table, table->nInternalPointer);
    uint32_t move = below(6);
    if (move == 0) {
        zend_hash_internal_pointer_end(table);
    } else if (move == 1) {
        observe("moved", zend_hash_move_backwards(table) == SUCCESS);
    } else {
        observe("moved", zend_hash_move_forward(table) == SUCCESS);
    }
    observe_key_at(table, table->nInternalPointer);
}

/* One turn of `foreach ($first as &$value)`, whose body is the steps until the next turn. */
static void step_iterate(void) {
    zval *array = dereferenced(&machine.variables[0]);
    if (Z_TYPE_P(array) != IS_ARRAY) {
        return;
    }
    HashTable *table = separated(array);
    HashPosition position =
        machine.has_iterator ? zend_hash_iterator_pos_ex(machine.iterator, array) : 0;
    observe("position", position);
    observe_key_at(table, position);
    end_iterator();
    if (zend_hash_move_forward_ex(table, &position) == SUCCESS) {
        machine.iterator = zend_hash_iterator_add(table, position);
        machine.has_iterator = true;
    }
}

#endif
