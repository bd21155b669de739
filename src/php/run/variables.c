/*
 * Variables by name. Those that a routine mentions have slots; the rest lie in a table.
 *
 * The globals outlast the top level that mentions them: shutdown functions and the next snippet of
 * a prompt still see them. So their table lends each value to a slot, and takes it back afterwards.
 */
#include "php/run/machine.h"

void warn_of_undefined(const zend_string *name, bool is_global) {
    zend_error(E_WARNING, "Undefined %svariable $%S", is_global ? "global " : "", name);
}

static bool uses_globals(const Frame *frame) {
    return !frame || frame->routine->kind == ROUTINE_MAIN;
}

static HashTable *table_of(const Frame *frame) {
    return uses_globals(frame) ? &machine.globals : frame->named_variables;
}

static zval *find_slot(const Frame *frame, zend_string *name) {
    if (uses_globals(frame)) {
        zval *entry = zend_hash_find(&machine.globals, name);
        return entry && Z_TYPE_P(entry) == IS_INDIRECT ? Z_INDIRECT_P(entry) : NULL;
    }
    const Names *names = &frame->routine->variables;
    const NameEntry *entry = names_find(names, name);
    return entry ? &frame->variables[entry - names->entries] : NULL;
}

zval *find_variable(const Frame *frame, zend_string *name) {
    zval *slot = find_slot(frame, name);
    return slot || !table_of(frame) ? slot : zend_hash_find(table_of(frame), name);
}

zval *make_variable(Frame *frame, zend_string *name) {
    zval *slot = find_variable(frame, name);
    if (slot) {
        return slot;
    }
    if (!table_of(frame)) {
        frame->named_variables = emalloc(sizeof(HashTable));
        zend_hash_init(frame->named_variables, 0, NULL, ZVAL_PTR_DTOR, false);
    }
    return zend_hash_lookup(table_of(frame), name);
}

void unset_variable(const Frame *frame, zend_string *name) {
    zval *slot = find_slot(frame, name);
    if (slot) {
        clear(slot);
    } else if (table_of(frame)) {
        zend_hash_del(table_of(frame), name);
    }
}

void attach_globals(Frame *frame) {
    const Names *names = &frame->routine->variables;
    for (uint32_t i = 0; i < names->count; i++) {
        zval *entry = zend_hash_find(&machine.globals, names->entries[i].name);
        if (entry) {
            ZVAL_COPY_VALUE(&frame->variables[i], entry);
        } else {
            entry = zend_hash_lookup(&machine.globals, names->entries[i].name);
        }
        ZVAL_INDIRECT(entry, &frame->variables[i]);
    }
}

void detach_globals(Frame *frame) {
    const Names *names = &frame->routine->variables;
    for (uint32_t i = 0; i < names->count; i++) {
        if (Z_ISUNDEF(frame->variables[i])) {
            zend_hash_del(&machine.globals, names->entries[i].name);
        } else {
            zend_hash_update(&machine.globals, names->entries[i].name, &frame->variables[i]);
        }
    }
}

void copy_globals(zval *result) {
    zend_string *name = NULL;
    zval *variable = NULL;
    array_init(result);
    ZEND_HASH_FOREACH_STR_KEY_VAL_IND(&machine.globals, name, variable) {
        zval copy = *variable;
        zval_add_ref(&copy);
        zend_symtable_update(Z_ARR_P(result), name, &copy);
    }
    ZEND_HASH_FOREACH_END();
}

/* Only for a script that mentions them, to keep them out of everyone else's pictures. */
void define_command_line(const Script *script) {
    if (!script->uses_arguments || zend_hash_str_exists(&machine.globals, ZEND_STRL("argv"))) {
        return;
    }
    zval *arguments = make_variable(NULL, intern_text("argv"));
    array_init(arguments);
    add_next_index_str(arguments, script->file);
    ZVAL_LONG(make_variable(NULL, intern_text("argc")), 1);
}
