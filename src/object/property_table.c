#include "object/property_table.h"

#include "value/guard.h"

#include <minizval/foreach.h>
#include <minizval/standard_handlers.h>
#include <minizval/storage.h>

void mzv_share_dynamic_properties(HashTable *table, const HashTable *properties) {
    zend_ulong index;
    zend_string *name;
    zval *value;
    zend_hash_extend(table, zend_hash_num_elements(properties), false);
    ZEND_HASH_FOREACH_KEY_VAL(properties, index, name, value) {
        if (Z_TYPE_P(value) != IS_INDIRECT) {
            zval_add_ref(name ? zend_hash_update(table, name, value)
                              : zend_hash_index_update(table, index, value));
        }
    }
    ZEND_HASH_FOREACH_END();
}

/* The slots stay where they are. The table gets pointers to them, under their mangled names, and
 * then the dynamic properties of `earlier`, unless that is NULL. */
static HashTable *build_properties(zend_object *object, const HashTable *earlier) {
    const zend_class_entry *ce = object->ce;
    HashTable *table = zend_new_array((uint32_t)ce->default_properties_count);
    mzv_cleanup guard;
    mzv_guard(&guard, table);
    for (int slot = 0; slot < ce->default_properties_count; slot++) {
        zval pointer;
        ZVAL_INDIRECT(&pointer, OBJ_PROP_NUM(object, slot));
        zend_hash_update(table, ce->properties_info_table[slot]->name, &pointer);
        HT_FLAGS(table) |= HASH_FLAG_HAS_EMPTY_IND; /* Any slot can be unset behind its back. */
    }
    if (earlier) {
        mzv_share_dynamic_properties(table, earlier);
    }
    mzv_cleanup_pop(&guard);
    return table;
}

HashTable *zend_std_get_properties(zend_object *object) {
    if (!MZV_LIVE(object)->properties) {
        object->properties = build_properties(object, NULL);
    }
    return object->properties;
}

HashTable *mzv_writable_properties(zend_object *object) {
    HashTable *table = zend_std_get_properties(object);
    if (GC_REFCOUNT(table) > 1 && object->ce->default_properties_count == 0) {
        object->properties = mzv_trade_for_copy(table);
    } else if (GC_REFCOUNT(table) > 1) {
        /* An array's copy would hold the values of the slots. This one must point to them. */
        object->properties = build_properties(object, table);
        zend_array_release(table);
    }
    return object->properties;
}
