/* The walk behind var_dump, debug_zval_dump and print_r. dump.h shows the order of its calls. */
#include "ops/dump.h"

#include "ops/operand.h"

#include <minizval/diagnostics.h>
#include <minizval/output.h>
#include <minizval/standard_handlers.h>
#include <minizval/string.h>

enum { LONG_STRING = 64 * 1024 }; /* Too long to be worth a copy in the dumper's text. */

typedef struct {
    mzv_level level;
    mzv_dump_item item;
    HashTable *table; /* NULL if an object has nothing to show. */
    uint32_t position;
} container;

/* ---- Text ---- */

static void write_if_longer(mzv_dumper *dumper, size_t length) {
    zend_string *text = dumper->text.s;
    if (text && ZSTR_LEN(text) > length && dumper->batch != SIZE_MAX) {
        php_output_write(ZSTR_VAL(text), ZSTR_LEN(text));
        ZSTR_LEN(text) = 0;
    }
}

static void write_batch(mzv_dumper *dumper) { write_if_longer(dumper, dumper->batch); }

void mzv_dump_indent(mzv_dumper *dumper, int count) {
    static const char spaces[] = "                                                                ";
    const int most = sizeof spaces - 1;
    for (; count > 0; count -= most) {
        smart_str_appendl(&dumper->text, spaces, (size_t)(count < most ? count : most));
    }
}

void mzv_dump_string(mzv_dumper *dumper, zend_string *string) {
    if (ZSTR_LEN(string) < LONG_STRING || dumper->batch == SIZE_MAX) {
        smart_str_append(&dumper->text, string);
        return;
    }
    zend_string_addref(string);
    write_if_longer(dumper, 0);
    php_output_write(ZSTR_VAL(string), ZSTR_LEN(string));
    zend_string_release(string);
}

/* ---- Values ---- */

static HashTable *hold_debug_info(mzv_level *level, zend_object *object) {
    int is_temporary = 0;
    HashTable *table = object->handlers->get_debug_info
                           ? object->handlers->get_debug_info(object, &is_temporary)
                           : object->handlers->get_properties(object);
    if (table) {
        mzv_hold *hold = mzv_level_hold_table(level, table);
        if (is_temporary && Z_REFCOUNTED(hold->value)) {
            GC_DELREF(table); /* The handler's count was ours already. */
            hold->others--;
        }
    }
    return table;
}

static uint32_t count_values(const HashTable *table) {
    uint32_t count = 0;
    mzv_entry entry;
    for (uint32_t position = 0; table && mzv_next_entry(table, &position, &entry);) {
        count += !Z_ISUNDEF_P(entry.value);
    }
    return count;
}

static bool open_container(mzv_dumper *dumper, const mzv_dump_item *item) {
    container *opened = mzv_walk_enter(sizeof *opened);
    if (!opened) {
        return false;
    }
    opened->item = *item;
    mzv_hold *hold = mzv_level_hold(&opened->level, &item->value);
    mzv_level_mark(&opened->level, Z_COUNTED(item->value));
    if (Z_TYPE(item->value) == IS_ARRAY) {
        opened->table = Z_ARRVAL(item->value);
        hold->offers_root = dumper->style->offers_roots;
    } else {
        write_batch(dumper); /* The handler may print, and may take counts on its object. */
        opened->table = hold_debug_info(&opened->level, Z_OBJ(item->value));
        opened->item.refcount = Z_REFCOUNT(item->value) - 1;
    }
    dumper->style->open(dumper, &opened->item, count_values(opened->table));
    return true;
}

static void end_value(mzv_dumper *dumper, const mzv_dump_item *item) {
    if (dumper->style->end) {
        dumper->style->end(dumper, item);
    }
}

static void close_container(mzv_dumper *dumper, const container *closed) {
    mzv_dump_item item = closed->item;
    mzv_walk_leave();
    dumper->style->close(dumper, &item);
    end_value(dumper, &item);
}

/* Dumps a value, or only opens it if it is a container. False if the nesting limit was reached. */
static bool visit(mzv_dumper *dumper, const zval *value, int indent, bool is_element) {
    mzv_dump_item item = {.indent = indent, .is_element = is_element};
    ZVAL_COPY_VALUE(&item.value, mzv_dereferenced(value));
    item.refcount = Z_REFCOUNTED(item.value) ? Z_REFCOUNT(item.value) : 0;
    item.reference_refcount = Z_ISREF_P(value) ? Z_REFCOUNT_P(value) : 0;

    if (dumper->style->begin) {
        dumper->style->begin(dumper, &item);
    }
    if (Z_TYPE(item.value) != IS_ARRAY && Z_TYPE(item.value) != IS_OBJECT) {
        dumper->style->leaf(dumper, &item);
    } else if (GC_IS_RECURSIVE(Z_COUNTED(item.value))) {
        dumper->style->recursion(dumper, &item);
    } else {
        return open_container(dumper, &item);
    }
    end_value(dumper, &item);
    return true;
}

/* ---- Elements ---- */

/* A property's key may be mangled: "\0Class\0name". One that only looks so gives a notice. */
static mzv_dump_key split_key(const mzv_entry *entry, bool is_property) {
    mzv_dump_key key = {.index = (zend_long)entry->index};
    if (entry->key && is_property) {
        zend_unmangle_property_name_ex(entry->key, &key.scope, &key.name, &key.length);
    } else if (entry->key) {
        key.name = ZSTR_VAL(entry->key);
        key.length = ZSTR_LEN(entry->key);
    }
    return key;
}

/* Only a declared property with a type is shown when it has no value. */
static const char *declared_type(const zval *owner, const zval *slot) {
    if (Z_TYPE_P(owner) != IS_OBJECT) {
        return NULL;
    }
    const zend_object *object = Z_OBJ_P(owner);
    uintptr_t number = ((uintptr_t)slot - (uintptr_t)object->properties_table) / sizeof *slot;
    if (number >= (uintptr_t)object->ce->default_properties_count) {
        return NULL; /* A handler is showing the table of another object. */
    }
    const zend_string *type = zend_get_property_info_for_slot(object, slot)->mzv_type_name;
    return type ? ZSTR_VAL(type) : NULL;
}

static bool visit_element(mzv_dumper *dumper, const container *parent, const mzv_entry *entry) {
    const mzv_dump_item *item = &parent->item;
    int indent = item->indent + dumper->style->indent_step;
    const char *missing_type = NULL;
    if (Z_ISUNDEF_P(entry->value)) {
        missing_type = declared_type(&item->value, entry->value);
        if (!missing_type || !dumper->style->uninitialized) {
            return true;
        }
    }
    mzv_dump_key key = split_key(entry, Z_TYPE(item->value) == IS_OBJECT);
    dumper->style->key(dumper, item, &key);
    if (missing_type) {
        dumper->style->uninitialized(dumper, indent, missing_type);
        return true;
    }
    return visit(dumper, entry->value, indent, true);
}

static void discard_text(void *text) { smart_str_free(text); }

void mzv_dump(mzv_dumper *dumper, const zval *value, int indent) {
    mzv_cleanup text;
    mzv_cleanup walk;
    mzv_cleanup_push(&text, discard_text, &dumper->text);
    mzv_walk_begin(&walk);
    bool is_within_limit = visit(dumper, value, indent, false);
    while (is_within_limit && mzv_walk_level()) {
        write_batch(dumper);
        container *parent = mzv_walk_level();
        mzv_entry entry;
        if (parent->table && mzv_next_entry(parent->table, &parent->position, &entry)) {
            is_within_limit = visit_element(dumper, parent, &entry);
        } else {
            close_container(dumper, parent);
        }
    }
    write_if_longer(dumper, 0);
    mzv_walk_end(&walk);
    mzv_cleanup_pop(&text);
}
