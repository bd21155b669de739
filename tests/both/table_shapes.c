/* Whole-table operations and positions, on every shape of table and every pair of shapes. */
#include "statements.h"

enum {
    EMPTY,
    EMPTIED,
    SINGLE,
    LIST,
    FULL_LIST,
    LIST_WITH_HOLES,
    SHORTENED_LIST,
    LIST_AS_HASH,
    MAP,
    MAP_WITH_TOMBSTONES,
    WITH_REFERENCES,
    SHAPES
};

static zval bound;

static void setup(void) { start_transcript(); }

static void append_numbers(zval *array, int count) {
    for (int i = 0; i < count; i++) {
        add_next_index_long(array, (i * 5 + 3) % 7);
    }
}

static void make_map(zval *array) {
    add_assoc_long(array, "b", 2);
    add_index_long(array, 9, 6);
    add_assoc_string(array, "a", "5");
    add_index_long(array, -4, 2);
    add_index_long(array, 1, 0);
}

static void make_references(zval *array) {
    zval lone;
    ZVAL_LONG(&lone, 4);
    ZVAL_MAKE_REF(&lone);
    add_next_index_zval(array, &lone);
    Z_ADDREF(bound);
    add_next_index_zval(array, &bound);
}

static HashTable *make(zval *array, int shape) {
    static const int lengths[SHAPES] = {
        [EMPTIED] = 2,   [SINGLE] = 1,          [LIST] = 3,
        [FULL_LIST] = 8, [LIST_WITH_HOLES] = 5, [SHORTENED_LIST] = 5};
    array_init(array);
    HashTable *ht = Z_ARRVAL_P(array);
    append_numbers(array, lengths[shape]);
    if (shape == EMPTIED || shape == LIST_WITH_HOLES) {
        zend_hash_index_del(ht, 0);
        zend_hash_index_del(ht, shape == EMPTIED ? 1 : 3);
    } else if (shape == SHORTENED_LIST) {
        zend_hash_index_del(ht, 4);
    } else if (shape == LIST_AS_HASH) {
        zend_hash_real_init_mixed(ht);
        append_numbers(array, 3);
    } else if (shape == MAP || shape == MAP_WITH_TOMBSTONES) {
        make_map(array);
    } else if (shape == WITH_REFERENCES) {
        make_references(array);
    }
    if (shape == MAP_WITH_TOMBSTONES) {
        zend_hash_str_del(ht, "b", 1);
        zend_hash_index_del(ht, -4);
    }
    return ht;
}

static void note_table(zval *array) {
    HashTable *ht = Z_ARRVAL_P(array);
    note_value(array, 1);
    NOTE("used %u, next " ZEND_LONG_FMT ", pointer %u, list %d, whole %d", ht->nNumUsed,
         ht->nNextFreeElement, ht->nInternalPointer, zend_array_is_list(ht),
         HT_IS_WITHOUT_HOLES(ht));
    end_line();
}

static int by_value(Bucket *left, Bucket *right) {
    int order = zend_compare(&left->val, &right->val);
    return order ? order : (Z_EXTRA(left->val) > Z_EXTRA(right->val)) * 2 - 1;
}

static int drop_even_and_stop_at_six(zval *element) {
    zend_long number = zval_get_long(element);
    NOTE("%d ", (int)number);
    return (number % 2 ? ZEND_HASH_APPLY_KEEP : ZEND_HASH_APPLY_REMOVE) |
           (number == 6 ? ZEND_HASH_APPLY_STOP : 0);
}

static void note_current(HashTable *ht, zend_result status) {
    zval key, *value = zend_hash_get_current_data(ht);
    zend_hash_get_current_key_zval(ht, &key);
    NOTE("(%d at %u: %d ", status, ht->nInternalPointer, value ? Z_TYPE_P(value) : -1);
    note_value(&key, 0);
    zval_ptr_dtor(&key);
}

static void walk(HashTable *ht) {
    note_current(ht, SUCCESS);
    zend_hash_internal_pointer_end(ht);
    for (int i = 0; i < 10; i++) {
        note_current(ht, zend_hash_move_backwards(ht));
    }
    zend_hash_internal_pointer_reset(ht);
    for (int i = 0; i < 10; i++) {
        note_current(ht, zend_hash_move_forward(ht));
    }
}

static void walk_from_each_position(HashTable *ht) {
    HashPosition position;
    for (HashPosition start = 0; start <= ht->nNumUsed; start++) {
        zval key;
        zend_hash_get_current_key_zval_ex(ht, &key, &start);
        NOTE("(%Z %d", &key, zend_hash_get_current_data_ex(ht, &start) != NULL);
        zval_ptr_dtor(&key);
        position = start;
        NOTE(" %d", zend_hash_move_forward_ex(ht, &position));
        NOTE(" to %u", position);
        position = start;
        NOTE(" %d", zend_hash_move_backwards_ex(ht, &position));
        NOTE(" to %u) ", position);
    }
    zend_hash_internal_pointer_reset_ex(ht, &position);
    NOTE("first %u ", position);
    zend_hash_internal_pointer_end_ex(ht, &position);
    NOTE("last %u ", position);
}

static void duplicate(HashTable *ht) {
    zval copy;
    ZVAL_ARR(&copy, zend_array_dup(ht));
    note_table(&copy);
    zend_array_destroy(Z_ARR(copy));
}

static void sort_values(HashTable *ht) { zend_hash_sort(ht, by_value, true); }
static void sort_keeping_keys(HashTable *ht) { zend_hash_sort(ht, by_value, false); }
static void apply(HashTable *ht) { zend_hash_apply(ht, drop_even_and_stop_at_six); }
static void extend(HashTable *ht) { zend_hash_extend(ht, 20, HT_IS_PACKED(ht)); }

static void compact(HashTable *ht) {
    if (HT_IS_PACKED(ht)) {
        zend_hash_packed_to_hash(ht);
    } else {
        zend_hash_rehash(ht);
    }
}

/* Meanwhile the internal pointer rests on the last element, and an iterator at the start. */
static void try_on_each_shape(const char *name, void (*operate)(HashTable *ht)) {
    for (int shape = 0; shape < SHAPES; shape++) {
        zval array;
        HashTable *ht = make(&array, shape);
        zend_hash_internal_pointer_end(ht);
        uint32_t iterator = zend_hash_iterator_add(ht, 0);
        NOTE("%s %d: ", name, shape);
        operate(ht);
        NOTE("iterator %u ", zend_hash_iterator_pos(iterator, ht));
        zend_hash_iterator_del(iterator);
        note_table(&array);
        add_next_index_null(&array);
        note_table(&array);
        zval_ptr_dtor(&array);
    }
    print_digest(name);
}

static void copy(HashTable *to, HashTable *from) { zend_hash_copy(to, from, zval_add_ref); }
static void unite(HashTable *to, HashTable *from) { zend_hash_merge(to, from, zval_add_ref, 0); }
static void replace(HashTable *to, HashTable *from) { zend_hash_merge(to, from, zval_add_ref, 1); }

/* PHP writes past the storage of a list with holes, unless it has room to spare. */
static void join(HashTable *to, HashTable *from) {
    if (HT_IS_PACKED(to) && !HT_IS_WITHOUT_HOLES(to)) {
        zend_hash_extend(to, 16, true);
    }
    NOTE("%d ", php_array_merge(to, from));
}

static void try_on_each_pair(const char *name, void (*operate)(HashTable *to, HashTable *from)) {
    for (int pair = 0; pair < SHAPES * SHAPES; pair++) {
        zval target, source;
        NOTE("%s %d from %d: ", name, pair / SHAPES, pair % SHAPES);
        make(&target, pair / SHAPES);
        operate(Z_ARRVAL(target), make(&source, pair % SHAPES));
        note_table(&target);
        zval_ptr_dtor(&target);
        zval_ptr_dtor(&source);
    }
    print_digest(name);
}

#define ON_EACH_SHAPE(operate) try_on_each_shape(#operate, operate)
#define ON_EACH_PAIR(operate) try_on_each_pair(#operate, operate)

static void run(void) {
    ZVAL_LONG(&bound, 1);
    ZVAL_MAKE_REF(&bound);
    ON_EACH_SHAPE(walk);
    ON_EACH_SHAPE(walk_from_each_position);
    ON_EACH_SHAPE(duplicate);
    ON_EACH_SHAPE(sort_values);
    ON_EACH_SHAPE(sort_keeping_keys);
    ON_EACH_SHAPE(apply);
    ON_EACH_SHAPE(extend);
    ON_EACH_SHAPE(compact);
    ON_EACH_SHAPE(zend_hash_clean);
    ON_EACH_PAIR(copy);
    ON_EACH_PAIR(unite);
    ON_EACH_PAIR(replace);
    ON_EACH_PAIR(join);
    zval_ptr_dtor(&bound);
}
