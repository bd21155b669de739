/*
 * Declaring properties, and who may see them.
 *
 * A class and its parent can each have a private `$x`, and an object then has both. So the keys of
 * a property table are mangled with the visibility, and what "x" means depends on who is asking.
 */
#include "object/hooks.h"

#include "base/heap.h"

#include <minizval/frame.h>
#include <minizval/interning.h>
#include <minizval/pointer_table.h>
#include <minizval/standard_handlers.h>
#include <minizval/storage.h>

void mzv_add_slot(zend_class_entry *ce, zend_property_info *info) {
    size_t slot = (size_t)ce->default_properties_count;
    ce->default_properties_table =
        perealloc(ce->default_properties_table, (slot + 1) * sizeof(zval), true);
    ce->properties_info_table =
        perealloc(ce->properties_info_table, (slot + 1) * sizeof(void *), true);
    ce->default_properties_table[slot] = (zval){.u1 = {IS_UNDEF}};
    ce->properties_info_table[slot] = info;
    ce->default_properties_count++;
    info->offset = (uint32_t)(offsetof(zend_object, properties_table) + slot * sizeof(zval));
}

static zend_string *mangled_name(const zend_class_entry *ce, zend_string *name, uint32_t flags) {
    if (flags & ZEND_ACC_PUBLIC) {
        return name;
    }
    const zend_string *owner = flags & ZEND_ACC_PRIVATE ? ce->name : ZSTR_CHAR('*');
    zend_string *key = zend_string_concat3("", 1, owner->val, owner->len + 1, name->val, name->len);
    zend_string *interned = zend_string_init_interned(key->val, key->len, true);
    zend_string_release(key);
    return interned;
}

/* Whether declaring the same name in `ce` changes this property, and does not hide it. */
static bool is_redeclarable(const zend_property_info *info, const zend_class_entry *ce) {
    bool hides_private = ce->ce_flags & MZV_ACC_USER_CLASS;
    return info && !(info->flags & ZEND_ACC_STATIC) &&
           !(hides_private && info->flags & ZEND_ACC_PRIVATE && info->ce != ce);
}

void zend_declare_property(zend_class_entry *ce, const char *name, size_t length, zval *initial,
                           int flags) {
    zend_string *key = zend_string_init_interned(name, length, true);
    const zend_property_info *earlier = zend_hash_find_ptr(&ce->properties_info, key);
    zend_property_info *info = mzv_allocate_permanent(sizeof *info);
    info->flags = (uint32_t)flags | (flags & ZEND_ACC_PPP_MASK ? 0 : ZEND_ACC_PUBLIC);
    info->name = mangled_name(ce, key, info->flags);
    info->ce = ce;
    info->prototype = info;
    zend_hash_extend(&ce->properties_info, ce->properties_info.nNumUsed + 1, false);
    if (Z_TYPE_P(initial) == IS_STRING) {
        ZVAL_INTERNED_STR(initial, zend_new_interned_string(Z_STR_P(initial)));
    }
    zval unwanted = *initial;
    if (!(flags & ZEND_ACC_STATIC)) {
        if (is_redeclarable(earlier, ce)) {
            info->offset = earlier->offset;
            info->prototype = earlier->prototype;
        } else {
            mzv_add_slot(ce, info);
        }
        size_t slot = OBJ_PROP_TO_NUM(info->offset);
        ce->properties_info_table[slot] = info;
        unwanted = ce->default_properties_table[slot];
        ZVAL_COPY_VALUE(&ce->default_properties_table[slot], initial);
    }
    zend_hash_update_ptr(&ce->properties_info, key, info);
    zval_ptr_dtor(&unwanted);
}

void zend_declare_property_null(zend_class_entry *ce, const char *name, size_t length, int flags) {
    zval initial = {0};
    ZVAL_NULL(&initial);
    zend_declare_property(ce, name, length, &initial, flags);
}

void zend_declare_property_bool(zend_class_entry *ce, const char *name, size_t length,
                                zend_long value, int flags) {
    zval initial = {0};
    ZVAL_BOOL(&initial, value);
    zend_declare_property(ce, name, length, &initial, flags);
}

void zend_declare_property_long(zend_class_entry *ce, const char *name, size_t length,
                                zend_long value, int flags) {
    zval initial = {0};
    ZVAL_LONG(&initial, value);
    zend_declare_property(ce, name, length, &initial, flags);
}

void zend_declare_property_double(zend_class_entry *ce, const char *name, size_t length,
                                  double value, int flags) {
    zval initial = {0};
    ZVAL_DOUBLE(&initial, value);
    zend_declare_property(ce, name, length, &initial, flags);
}

void zend_declare_property_string(zend_class_entry *ce, const char *name, size_t length,
                                  const char *value, int flags) {
    zval initial = {0};
    ZVAL_STR(&initial, zend_string_init_interned(value, strlen(value), true));
    zend_declare_property(ce, name, length, &initial, flags);
}

zend_result zend_unmangle_property_name_ex(const zend_string *key, const char **class_name,
                                           const char **name, size_t *length) {
    const char *start = ZSTR_VAL(key), *end = start + ZSTR_LEN(key), *problem = NULL;
    *class_name = NULL;
    *name = start;
    if (start < end && start[0] == '\0') {
        const char *gap = key->len < 3 ? NULL : memchr(start + 1, '\0', key->len - 2);
        if (key->len < 3 || gap == start + 1) {
            problem = "Illegal member variable name";
        } else if (!gap) {
            problem = "Corrupt member variable name";
        } else {
            /* The name of an anonymous class has a NUL of its own. */
            const char *second_gap = memchr(gap + 1, '\0', (size_t)(end - gap - 1));
            *class_name = start + 1;
            *name = (second_gap ? second_gap : gap) + 1;
        }
    }
    if (length) {
        *length = (size_t)(end - *name);
    }
    if (problem) {
        zend_error(E_NOTICE, "%s", problem);
    }
    return problem ? FAILURE : SUCCESS;
}

/* A method always means its own class's private property, whatever a subclass has declared. */
static zend_property_info *private_to_scope(const zend_class_entry *ce, zend_string *name,
                                            const zend_class_entry *scope) {
    if (!scope || scope == ce || !instanceof_function(ce, scope)) {
        return NULL;
    }
    zend_property_info *info = zend_hash_find_ptr(&scope->properties_info, name);
    bool matches = info && info->ce == scope &&
                   (info->flags & (ZEND_ACC_PRIVATE | ZEND_ACC_STATIC)) == ZEND_ACC_PRIVATE;
    return matches && ce->properties_info_table[OBJ_PROP_TO_NUM(info->offset)] == info ? info
                                                                                       : NULL;
}

static bool is_visible(const zend_property_info *info, const zend_class_entry *scope) {
    if (info->flags & ZEND_ACC_PUBLIC || info->ce == scope) {
        return true;
    }
    return info->flags & ZEND_ACC_PROTECTED && zend_check_protected(info->prototype->ce, scope);
}

static zend_property_info *undeclared(const zend_string *name, bool silent) {
    if (ZSTR_LEN(name) == 0 || name->val[0] != '\0') {
        return NULL;
    }
    if (!silent) { /* It could pass for a mangled name. */
        zend_throw_error(NULL, "Cannot access property starting with \"\\0\"");
    }
    return ZEND_WRONG_PROPERTY_INFO;
}

zend_property_info *zend_get_property_info(const zend_class_entry *ce, zend_string *name,
                                           int silent) {
    zend_property_info *info = zend_hash_find_ptr(&ce->properties_info, name);
    if (!info) {
        return undeclared(name, silent);
    }
    const zend_class_entry *scope = EG(fake_scope) ? EG(fake_scope) : zend_get_executed_scope();
    zend_property_info *own = private_to_scope(ce, name, scope);
    if (own || is_visible(info, scope)) {
        return own ? own : info;
    }
    bool is_private = info->flags & ZEND_ACC_PRIVATE;
    if (is_private && info->ce != ce) {
        return NULL; /* To everyone else, an ancestor's private property does not exist. */
    }
    if (!silent) {
        zend_throw_error(NULL, "Cannot access %s property %s::$%s",
                         is_private ? "private" : "protected", ZSTR_VAL(ce->name), ZSTR_VAL(name));
    }
    return ZEND_WRONG_PROPERTY_INFO;
}

zend_property_info *zend_get_property_info_for_slot(const zend_object *object, const zval *slot) {
    return object->ce->properties_info_table[slot - object->properties_table];
}

zend_result zend_check_property_access(const zend_object *object, zend_string *key,
                                       bool is_dynamic) {
    const char *class_name, *plain;
    size_t length;
    if (is_dynamic && ZSTR_LEN(key) > 0 && key->val[0] == '\0') {
        return SUCCESS;
    }
    zend_unmangle_property_name_ex(key, &class_name, &plain, &length);
    zend_string *name = zend_string_init(plain, length, false);
    const zend_property_info *info = zend_get_property_info(object->ce, name, true);
    zend_string_release(name);
    if (!info) {
        return class_name ? FAILURE : SUCCESS;
    }
    return info != ZEND_WRONG_PROPERTY_INFO && zend_string_equals(info->name, key) ? SUCCESS
                                                                                   : FAILURE;
}
