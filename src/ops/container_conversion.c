/*
 * Casts to array and to object. Both keep their contents in a hashtable, so a cast can often just
 * share the table, and leave the copying to the first write. The exception is a key like 5:
 *
 *   array    [ 5 => "a", "x" => "b" ]       an array never has the key "5"
 *   object   { "5" => "a", "x" => "b" }     an object never has the key 5
 */
#include <minizval/conversion.h>

#include "ops/operand.h"
#include "ops/walk.h"
#include "value/guard.h"

#include <minizval/array.h>
#include <minizval/interning.h>
#include <minizval/standard_handlers.h>
#include <minizval/storage.h>
#include <minizval/symtable.h>

/* Whether the key is of a kind that the other container cannot have. */
typedef bool (*key_test)(const mzv_entry *entry);

static bool is_numeric_name(const mzv_entry *entry) {
    zend_ulong index;
    return entry->key && ZEND_HANDLE_NUMERIC(entry->key, index);
}

static bool is_index(const mzv_entry *entry) { return !entry->key; }

static bool has_key(const HashTable *table, key_test is_foreign) {
    mzv_entry entry;
    for (uint32_t position = 0; mzv_next_entry(table, &position, &entry);) {
        if (is_foreign(&entry)) {
            return true;
        }
    }
    return false;
}

/* Each of these stores `entry->value` without taking a count. */
typedef zval *(*entry_store)(HashTable *table, const mzv_entry *entry);

static zval *store_as_element(HashTable *table, const mzv_entry *entry) {
    return entry->key ? zend_symtable_update(table, entry->key, entry->value)
                      : zend_hash_index_update(table, entry->index, entry->value);
}

static zval *store_as_property(HashTable *table, const mzv_entry *entry) {
    if (entry->key) {
        return zend_hash_update(table, entry->key, entry->value);
    }
    zend_string *name = zend_long_to_str((zend_long)entry->index);
    mzv_cleanup guard;
    mzv_guard(&guard, name);
    zval *stored = zend_hash_update(table, name, entry->value);
    mzv_cleanup_pop(&guard);
    zend_string_release(name);
    return stored;
}

static HashTable *copy_with_new_keys(const HashTable *source, entry_store store) {
    HashTable *copy = zend_new_array(zend_hash_num_elements(source));
    mzv_cleanup guard;
    mzv_guard(&guard, copy);
    mzv_entry entry;
    for (uint32_t position = 0; mzv_next_entry(source, &position, &entry);) {
        if (!Z_ISUNDEF_P(entry.value)) {
            zval_add_ref(store(copy, &entry));
        }
    }
    mzv_cleanup_pop(&guard);
    return copy;
}

static HashTable *share_or_copy(HashTable *table, bool must_copy) {
    if (must_copy || (GC_FLAGS(table) & GC_IMMUTABLE)) {
        return zend_array_dup(table);
    }
    GC_ADDREF(table);
    return table;
}

HashTable *zend_proptable_to_symtable(HashTable *properties, bool always_duplicate) {
    if (has_key(properties, is_numeric_name)) {
        return copy_with_new_keys(properties, store_as_element);
    }
    return share_or_copy(properties, always_duplicate);
}

/* An owned table with one element, under `name` or else under 0. `value` is shared. */
static HashTable *table_of_one(zend_string *name, zval *value) {
    HashTable *table = zend_new_array(1);
    mzv_cleanup guard;
    mzv_guard(&guard, table);
    zval_add_ref(name ? zend_hash_update(table, name, value)
                      : zend_hash_next_index_insert(table, value));
    mzv_cleanup_pop(&guard);
    return table;
}

/* A value that has the type already needs only to leave its reference, if it is in one. */
static bool unwrap_if(zval *value, uint8_t type) {
    bool has_type = Z_TYPE_P(mzv_dereferenced(value)) == type;
    if (has_type && Z_ISREF_P(value)) {
        zend_unwrap_reference(value);
    }
    return has_type;
}

/* ---- To array ---- */

/* Spares the object a property table that nothing else needs. */
static HashTable *slots_to_array(zend_object *object) {
    HashTable *array = zend_new_array((uint32_t)object->ce->default_properties_count);
    mzv_cleanup guard;
    mzv_guard(&guard, array);
    if (object->ce->default_properties_count > 0) {
        zend_hash_real_init_mixed(array);
    }
    for (int i = 0; i < object->ce->default_properties_count; i++) {
        zval *slot = OBJ_PROP_NUM(object, i);
        if (!Z_ISUNDEF_P(slot)) {
            zend_string *name = zend_get_property_info_for_slot(object, slot)->name;
            zval_add_ref(zend_hash_update(array, name, slot));
        }
    }
    mzv_cleanup_pop(&guard);
    return array;
}

static HashTable *object_to_array(zend_object *object) {
    if (!object->properties && object->handlers->get_properties == zend_std_get_properties) {
        return slots_to_array(object);
    }
    /* Custom handlers may write to their table without separating it, and a mark is not for
     * sharing. Ask first: the handler may release the object. */
    bool is_plain =
        object->ce->default_properties_count == 0 && object->handlers == &std_object_handlers;
    HashTable *properties = object->handlers->get_properties(object);
    if (!properties) {
        return zend_new_array(0);
    }
    return zend_proptable_to_symtable(properties, !is_plain || GC_IS_RECURSIVE(properties));
}

/* Closures belong to a higher layer, but no other class can have their name. */
static bool has_properties_to_show(const zval *value) {
    return Z_TYPE_P(value) == IS_OBJECT &&
           !zend_string_equals_literal(Z_OBJCE_P(value)->name, "Closure");
}

void convert_to_array(zval *value) {
    mzv_warn_if_nan(mzv_dereferenced(value), "array");
    zval *source = mzv_dereferenced(value);
    zval array;
    if (unwrap_if(value, IS_ARRAY)) {
        return;
    }
    if (has_properties_to_show(source)) {
        ZVAL_ARR(&array, object_to_array(Z_OBJ_P(source)));
    } else {
        ZVAL_ARR(&array,
                 Z_TYPE_P(source) > IS_NULL ? table_of_one(NULL, source) : zend_new_array(0));
    }
    mzv_replace(value, &array);
}

/* ---- To object ---- */

static HashTable *properties_from(zval *source) {
    if (Z_TYPE_P(source) == IS_ARRAY) {
        HashTable *array = Z_ARRVAL_P(source);
        return HT_IS_PACKED(array) || has_key(array, is_index)
                   ? copy_with_new_keys(array, store_as_property)
                   : share_or_copy(array, false);
    }
    if (Z_TYPE_P(source) <= IS_NULL) {
        return NULL;
    }
    return table_of_one(zend_string_init_interned(ZEND_STRL("scalar"), false), source);
}

void convert_to_object(zval *value) {
    mzv_warn_if_nan(mzv_dereferenced(value), "object");
    zval *source = mzv_dereferenced(value);
    zval object;
    if (unwrap_if(value, IS_OBJECT)) {
        return;
    }
    object_init(&object);
    mzv_cleanup guard;
    mzv_guard(&guard, Z_OBJ(object));
    Z_OBJ(object)->properties = properties_from(source);
    mzv_cleanup_pop(&guard);
    if (Z_TYPE_P(value) == IS_ARRAY && Z_ARR_P(value) == Z_OBJ(object)->properties) {
        Z_DELREF_P(value); /* The count only moved, so the table is no possible root. */
        ZVAL_NULL(value);
    }
    mzv_replace(value, &object);
}
