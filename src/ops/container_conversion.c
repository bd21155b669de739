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
    zend_string *name =
        entry->key ? zend_string_copy(entry->key) : zend_long_to_str((zend_long)entry->index);
    zval *stored = zend_hash_update(table, name, entry->value);
    zend_string_release(name);
    return stored;
}

static HashTable *copy_with_new_keys(const HashTable *source, entry_store store) {
    HashTable *copy = zend_new_array(zend_hash_num_elements(source));
    mzv_entry entry;
    for (uint32_t position = 0; mzv_next_entry(source, &position, &entry);) {
        if (!Z_ISUNDEF_P(entry.value)) {
            zval_add_ref(store(copy, &entry));
        }
    }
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

/* ---- To array ---- */

/* Spares the object a property table that nothing else needs. */
static HashTable *slots_to_array(zend_object *object) {
    HashTable *array = zend_new_array((uint32_t)object->ce->default_properties_count);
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
    if (Z_TYPE_P(value) == IS_ARRAY) {
        return;
    }
    if (Z_TYPE_P(source) == IS_ARRAY) {
        ZVAL_COPY(&array, source);
    } else if (has_properties_to_show(source)) {
        ZVAL_ARR(&array, object_to_array(Z_OBJ_P(source)));
    } else {
        array_init(&array);
        if (Z_TYPE_P(source) > IS_NULL) {
            zval_add_ref(zend_hash_next_index_insert(Z_ARRVAL(array), source));
        }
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
    zend_string *name = zend_string_init_interned(ZEND_STRL("scalar"), false);
    HashTable *properties = zend_new_array(1);
    zval_add_ref(zend_hash_update(properties, name, source));
    return properties;
}

void convert_to_object(zval *value) {
    mzv_warn_if_nan(mzv_dereferenced(value), "object");
    zval *source = mzv_dereferenced(value);
    zval object;
    if (Z_TYPE_P(value) == IS_OBJECT) {
        return;
    }
    if (Z_TYPE_P(source) == IS_OBJECT) {
        ZVAL_COPY(&object, source);
    } else {
        object_init(&object);
        Z_OBJ(object)->properties = properties_from(source);
    }
    if (Z_TYPE_P(value) == IS_ARRAY && Z_ARR_P(value) == Z_OBJ(object)->properties) {
        Z_DELREF_P(value); /* The count only moved, so the table is no possible root. */
        ZVAL_NULL(value);
    }
    mzv_replace(value, &object);
}
