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

/* Moves the value out to `taken`. No count changes, so it does not become a possible root. */
static void take_element(HashTable *table, const Element *element, zval *taken) {
    ZVAL_COPY_VALUE(taken, element->value);
    ZVAL_NULL(element->value);
    if (element->key) {
        zend_hash_del(table, element->key);
    } else {
        zend_hash_index_del(table, element->index);
    }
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

/* Iterators wait this far past the end of any table, so that none is moved twice. */
static const HashPosition PARKED = 2 * HT_MAX_SIZE;

/* Moves to `target` the next `count` elements from `*position` on. */
static void move_run(HashTable *target, HashTable *table, HashPosition *position, zend_long count) {
    for (; count > 0; ++*position) {
        Element element = element_at(table, *position);
        if (!Z_ISUNDEF_P(element.value)) {
            move_element(target, &element, false);
            count--;
        }
    }
}

/*
 * An iterator follows its element. If that is removed it goes on with the elements after the span,
 * and if there are none, with the replacement.
 */
static void place_iterators(HashTable *table, Span span, uint32_t inserted) {
    zend_long span_end = span.offset + span.length;
    zend_long shift = span_end < zend_hash_num_elements(table) ? inserted : 0;
    zend_long seen = 0;
    zend_hash_iterators_advance(table, PARKED);
    for (HashPosition position = 0; position <= table->nNumUsed; position++) {
        zend_long past_span = seen > span_end ? seen - span_end : 0;
        zend_long place = seen < span.offset ? seen : span.offset + shift + past_span;
        zend_hash_iterators_update(table, PARKED + position, (HashPosition)place);
        seen += position < table->nNumUsed && !Z_ISUNDEF_P(element_at(table, position).value);
    }
}

static void splice(HashTable *table, Span span, HashTable *replacement, HashTable *removed) {
    uint32_t inserted = zend_hash_num_elements(replacement);
    uint32_t kept = zend_hash_num_elements(table) - (uint32_t)span.length;
    HashTable rebuilt;
    zend_hash_init(&rebuilt, kept + inserted, NULL, ZVAL_PTR_DTOR, false);
    HashPosition position = 0;
    move_run(&rebuilt, table, &position, span.offset);
    move_run(removed, table, &position, span.length);
    zval *value;
    ZEND_HASH_FOREACH_VAL(replacement, value) {
        Z_TRY_ADDREF_P(zend_hash_next_index_insert_new(&rebuilt, value));
    }
    ZEND_HASH_FOREACH_END();
    move_run(&rebuilt, table, &position, kept - span.offset);
    if (HT_HAS_ITERATORS(table)) {
        place_iterators(table, span, inserted);
    }
    adopt_storage(table, &rebuilt);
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
