/*
 * Functions that change an array in place. The argument is a reference, and its array is separated
 * before anything else. A by-reference foreach over it keeps its place, by way of its iterator.
 */
#include "php/builtins/builtins.h"

static PHP_FUNCTION(array_push) {
    zval *array;
    zval *values;
    uint32_t count;
    ZEND_PARSE_PARAMETERS_START(1, -1)
        Z_PARAM_ARRAY_EX(array, false, true)
        Z_PARAM_VARIADIC('*', values, count)
    ZEND_PARSE_PARAMETERS_END();

    for (uint32_t i = 0; i < count; i++) {
        if (add_next_index_zval(array, &values[i]) == FAILURE) {
            throw_next_index_taken();
            RETURN_THROWS();
        }
        Z_TRY_ADDREF(values[i]);
    }
    RETURN_LONG(zend_hash_num_elements(Z_ARRVAL_P(array)));
}

/* Its value has moved elsewhere. No count changes, so that does not become a possible root. */
static void delete_moved(HashTable *table, const Element *element) {
    ZVAL_NULL(element->value);
    if (element->key) {
        zend_hash_del(table, element->key);
    } else {
        zend_hash_index_del(table, element->index);
    }
}

static void take_element(HashTable *table, const Element *element, zval *taken) {
    ZVAL_COPY_VALUE(taken, element->value);
    delete_moved(table, element);
    if (Z_ISREF_P(taken)) {
        zend_unwrap_reference(taken);
    }
}

static PHP_FUNCTION(array_pop) {
    zval *array;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_EX(array, false, true)
    ZEND_PARSE_PARAMETERS_END();

    HashTable *table = Z_ARRVAL_P(array);
    if (zend_hash_num_elements(table) == 0) {
        RETURN_NULL();
    }
    zend_hash_internal_pointer_end(table);
    Element last = element_at(table, table->nInternalPointer);
    if (!last.key && last.index + 1 == (zend_ulong)table->nNextFreeElement) {
        table->nNextFreeElement = (zend_long)last.index;
    }
    take_element(table, &last, return_value);
    zend_hash_internal_pointer_reset(table);
}

/* In a packed table a key is a position, so renumbering slides every value down. */
static void renumber_packed(HashTable *table) {
    HashPosition next = 0;
    for (HashPosition position = 0; position < table->nNumUsed; position++) {
        if (!Z_ISUNDEF(table->arPacked[position])) {
            zend_hash_iterators_update(table, position, next);
            table->arPacked[next++] = table->arPacked[position];
        }
    }
    table->nNumUsed = next;
    table->nNextFreeElement = next;
}

static void renumber_hash(HashTable *table) {
    zend_ulong next = 0;
    bool has_changed = false;
    for (Bucket *bucket = table->arData; bucket < table->arData + table->nNumUsed; bucket++) {
        if (!Z_ISUNDEF(bucket->val) && !bucket->key) {
            has_changed |= bucket->h != next;
            bucket->h = next++;
        }
    }
    table->nNextFreeElement = (zend_long)next;
    if (has_changed) {
        zend_hash_rehash(table);
    }
}

static PHP_FUNCTION(array_shift) {
    zval *array;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_EX(array, false, true)
    ZEND_PARSE_PARAMETERS_END();

    HashTable *table = Z_ARRVAL_P(array);
    if (zend_hash_num_elements(table) == 0) {
        RETURN_NULL();
    }
    zend_hash_internal_pointer_reset(table);
    Element first = element_at(table, table->nInternalPointer);
    take_element(table, &first, return_value);
    if (HT_IS_PACKED(table)) {
        renumber_packed(table);
    } else {
        renumber_hash(table);
    }
    zend_hash_internal_pointer_reset(table);
}

/*
 * Gives `table` the storage of `rebuilt`, to which its values have moved. The table keeps its
 * address, its count and its iterators.
 */
static void adopt_storage(HashTable *table, HashTable *rebuilt) {
    HashTable old = *table;
    uint32_t iterators = HT_FLAGS(table) & MZV_HASH_ITERATORS_MASK;
    *table = *rebuilt;
    table->gc = old.gc;
    HT_FLAGS(table) |= iterators;

    old.gc = rebuilt->gc;
    *rebuilt = old;
    HT_FLAGS(rebuilt) &= ~iterators;
    rebuilt->pDestructor = NULL;
    zend_hash_destroy(rebuilt);
}

static PHP_FUNCTION(array_unshift) {
    zval *array;
    zval *values;
    uint32_t count;
    ZEND_PARSE_PARAMETERS_START(1, -1)
        Z_PARAM_ARRAY_EX(array, false, true)
        Z_PARAM_VARIADIC('*', values, count)
    ZEND_PARSE_PARAMETERS_END();

    HashTable *table = Z_ARRVAL_P(array);
    HashTable rebuilt;
    zend_hash_init(&rebuilt, zend_hash_num_elements(table) + count, NULL, ZVAL_PTR_DTOR, false);
    for (uint32_t i = 0; i < count; i++) {
        copy_element(&rebuilt, &(Element){.value = &values[i]}, false);
    }
    Element element;
    FOREACH_ELEMENT(table, element) { move_element(&rebuilt, &element, false); }
    ZEND_HASH_FOREACH_END();
    zend_hash_iterators_advance(table, count);
    adopt_storage(table, &rebuilt);
    RETURN_LONG(zend_hash_num_elements(table));
}

/* A splice in progress: the elements of `table` move to `rebuilt`, first to last. */
typedef struct {
    HashTable *table;
    HashTable rebuilt;
    HashPosition position; /* The next one to read. */
    HashPosition place;    /* Where an iterator on that element goes. */
} Splice;

static Element next_element(Splice *splice) {
    Element element;
    do {
        element = element_at(splice->table, splice->position++);
    } while (Z_ISUNDEF_P(element.value));
    return element;
}

/* As in PHP, an iterator that is moved ahead is met again, and moves a second time. */
static void keep_elements(Splice *splice, zend_long count) {
    for (; count > 0; count--) {
        Element element = next_element(splice);
        move_element(&splice->rebuilt, &element, false);
        zend_hash_iterators_update(splice->table, splice->position - 1, splice->place++);
    }
}

/* Where PHP leaves an iterator depends on the layout, and on whether the result is used. */
static void remove_elements(Splice *splice, Span span, HashTable *removed) {
    bool is_used = runtime_is_result_used();
    for (zend_long i = 0; i < span.length; i++) {
        Element element = next_element(splice);
        HashPosition position = splice->position - 1;
        /* Asked first: deleting the last element brings a finished iterator back to its place. */
        bool has_iterator = zend_hash_iterators_lower_pos(splice->table, position) == position;
        move_element(removed, &element, false);
        delete_moved(splice->table, &element);
        if (has_iterator && HT_IS_PACKED(splice->table)) {
            zend_hash_iterators_update(splice->table, position, span.offset + span.length);
        }
        splice->place += is_used;
    }
}

static void splice(HashTable *table, Span span, HashTable *replacement, HashTable *removed) {
    uint32_t inserted = zend_hash_num_elements(replacement);
    uint32_t kept = zend_hash_num_elements(table) - (uint32_t)span.length;
    Splice splice = {.table = table};
    zend_hash_init(&splice.rebuilt, kept + inserted, NULL, ZVAL_PTR_DTOR, false);
    keep_elements(&splice, span.offset);
    remove_elements(&splice, span, removed);
    zval *value;
    ZEND_HASH_FOREACH_VAL(replacement, value) {
        Z_TRY_ADDREF_P(zend_hash_next_index_insert_new(&splice.rebuilt, value));
    }
    ZEND_HASH_FOREACH_END();
    splice.place += inserted;
    keep_elements(&splice, kept - span.offset);
    adopt_storage(table, &splice.rebuilt);
}

/* A destructor that writes to the array gets a copy, which leaves `held` as the only owner. */
static void drop_removed(const zval *array, zval *removed) {
    zval held;
    ZVAL_COPY(&held, array);
    runtime_hold(&held, "array being spliced");
    zval *value;
    ZEND_HASH_FOREACH_VAL(Z_ARRVAL_P(removed),
                          value) { /* The rest stay in a destructor's picture. */
        zval dropped = *value;
        ZVAL_NULL(value);
        zval_ptr_dtor(&dropped);
    }
    ZEND_HASH_FOREACH_END();
    runtime_let_go();
    if (Z_REFCOUNT(held) == 1) {
        zend_throw_error(NULL, "Array was modified during array_splice operation");
    }
    zval_ptr_dtor_nogc(&held);
}

/* PHP shares what it removes and then deletes it, which makes each a possible root. */
static void suspect_elements(HashTable *removed) {
    zval *value;
    ZEND_HASH_FOREACH_VAL(removed, value) {
        if (Z_REFCOUNTED_P(value)) {
            gc_check_possible_root(Z_COUNTED_P(value));
        }
    }
    ZEND_HASH_FOREACH_END();
}

static PHP_FUNCTION(array_splice) {
    zval *array;
    Span span = {0};
    bool to_the_end = true;
    zval nothing;
    zval *replacement = &nothing;
    ZVAL_EMPTY_ARRAY(&nothing);
    ZEND_PARSE_PARAMETERS_START(2, 4)
        Z_PARAM_ARRAY_EX(array, false, true)
        Z_PARAM_LONG(span.offset)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG_OR_NULL(span.length, to_the_end)
        Z_PARAM_ZVAL(replacement)
    ZEND_PARSE_PARAMETERS_END();

    convert_to_array(replacement);
    span.length = to_the_end ? ZEND_LONG_MAX : span.length;
    span = clamp_span(span, zend_hash_num_elements(Z_ARRVAL_P(array)));
    array_init_size(return_value, (uint32_t)span.length);
    splice(Z_ARRVAL_P(array), span, Z_ARRVAL_P(replacement), Z_ARRVAL_P(return_value));
    if (runtime_is_result_used()) {
        suspect_elements(Z_ARRVAL_P(return_value));
    } else {
        drop_removed(array, return_value);
    }
}

ZEND_BEGIN_ARG_INFO_EX(adding_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(ZEND_SEND_BY_REF, array)
    ZEND_ARG_VARIADIC_INFO(0, values)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(removing_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(ZEND_SEND_BY_REF, array)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(array_splice_arginfo, 0, 0, 2)
    ZEND_ARG_INFO(ZEND_SEND_BY_REF, array)
    ZEND_ARG_INFO(0, offset)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, length, "null")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, replacement, "[]")
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry array_changing_functions[] = {
    PHP_FE(array_push, adding_arginfo)
    PHP_FE(array_unshift, adding_arginfo)
    PHP_FE(array_pop, removing_arginfo)
    PHP_FE(array_shift, removing_arginfo)
    PHP_FE(array_splice, array_splice_arginfo)
    PHP_FE_END
};
// clang-format on
