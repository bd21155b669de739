/* Choosing a value, a key, and a table to write to. Nothing here runs a destructor. */
#ifndef MACHINE_VALUES_H
#define MACHINE_VALUES_H

#include "observation.h"

static void new_scalar(zval *value) {
    switch (below(8)) {
    case 0:
        ZVAL_NULL(value);
        break;
    case 1:
        ZVAL_DOUBLE(value, below(64) / 4.0);
        break;
    case 2:
        ZVAL_STR(value, zend_strpprintf(0, "text %u", below(20)));
        break;
    case 3:
        ZVAL_LONG(value, below(30));
        convert_to_string(value);
        break;
    default:
        ZVAL_LONG(value, below(100));
    }
}

static void new_object(zval *value) {
    zend_class_entry *classes[] = {zend_standard_class_def, machine.pair_ce, machine.node_ce,
                                   machine.node_ce, machine.box_ce};
    object_init_ex(value, classes[below(COUNT_OF(classes))]);
}

static void new_array(zval *value) {
    if (one_in(4)) {
        ZVAL_EMPTY_ARRAY(value);
    } else {
        uint32_t size = one_in(4) ? below(70) : 0;
        array_init_size(value, size);
    }
}

/* An owned value that is not a reference. */
static void any_value(zval *value) {
    uint32_t choice = below(8);
    if (choice < 3) {
        new_scalar(value);
    } else if (choice < 7) {
        zval *source = any_variable();
        ZVAL_COPY_DEREF(value, source);
    } else {
        new_object(value);
    }
}

/* An owned reference to some variable. */
static void any_reference(zval *value) {
    zval *source = any_variable();
    ZVAL_MAKE_REF(source);
    ZVAL_COPY(value, source);
}

/* Mostly near the edges at which a packed table grows or becomes a hash. */
static zend_ulong any_index(const HashTable *table) {
    switch (below(32)) {
    case 1:
        return -(zend_ulong)below(6);
    case 2:
        return (zend_ulong)below(200) << 20;
    case 3:
        return one_in(8) ? (zend_ulong)ZEND_LONG_MAX - below(2) : below(1000);
    case 4:
    case 5:
        return table->nTableSize * (1 + below(2)) - 1;
    case 6:
        return table->nTableSize * (1 + below(2));
    default:
        return below(table->nNumUsed + 4);
    }
}

/* "Ez" and "FY" hash alike, so these all do. */
static zend_string *colliding_name(uint32_t number) {
    char text[14];
    for (size_t bit = 0; bit < sizeof text / 2; bit++) {
        memcpy(text + 2 * bit, number >> bit & 1 ? "FY" : "Ez", 2);
    }
    return zend_string_init(text, sizeof text, false);
}

static zend_string *any_name(void) {
    static const char *const unusual[] = {"", "0", "7", "-3", "07", "-0", "1.5", "left", "right"};
    uint32_t choice = below(6);
    if (choice == 1) {
        const char *text = unusual[below(COUNT_OF(unusual))];
        return zend_string_init(text, strlen(text), false);
    }
    return choice == 2 ? colliding_name(below(128)) : zend_strpprintf(0, "key%u", below(12));
}

static void end_iterator(void) {
    if (machine.has_iterator) {
        machine.has_iterator = false;
        zend_hash_iterator_del(machine.iterator);
    }
}

/* As it drops tombstones, PHP can misplace a position that rests on one or past the end. */
static HashTable *steadied(HashTable *table) {
    if (machine.unruly || GC_FLAGS(table) & GC_IMMUTABLE) {
        return table;
    }
    if (HT_HAS_ITERATORS(table) && !HT_IS_PACKED(table) && !HT_IS_WITHOUT_HOLES(table) &&
        zend_hash_iterator_pos(machine.iterator, table) >= table->nNumUsed) {
        end_iterator();
    }
    if (zend_hash_move_forward(table) != SUCCESS) {
        zend_hash_internal_pointer_reset(table);
    } else if (zend_hash_move_backwards(table) != SUCCESS) {
        zend_hash_internal_pointer_end(table);
    }
    return table;
}

static HashTable *separated(zval *array) {
    steadied(Z_ARR_P(array));
    SEPARATE_ARRAY(array);
    return Z_ARR_P(array);
}

/* Some element of the table, borrowed; or NULL. `key`, unless it is NULL, receives an owned key. */
static zval *any_element(HashTable *table, zval *key) {
    HashPosition position = below(table->nNumUsed + 1);
    if (key) {
        zend_hash_get_current_key_zval_ex(table, key, &position);
    }
    return zend_hash_get_current_data_ex(table, &position);
}

/* The table of a variable, or of an array inside one, ready for a write; or NULL. */
static HashTable *any_writable_table(void) {
    zval *array = any_of_type(IS_ARRAY);
    if (!array) {
        return NULL;
    }
    HashTable *table = separated(array);
    zval *inner = one_in(4) ? any_element(table, NULL) : NULL;
    return inner && Z_TYPE_P(dereferenced(inner)) == IS_ARRAY ? separated(dereferenced(inner))
                                                              : table;
}

#endif
