/*
 * The words of var_dump, and of debug_zval_dump, which is var_dump with the counts shown:
 *
 *   var_dump                 debug_zval_dump
 *   &string(2) "hi"          reference refcount(2) {
 *                              string(2) "hi" refcount(1)
 *                            }
 */
#include <minizval/dump.h>

#include "ops/dump.h"

#include <minizval/conversion.h>
#include <minizval/object.h>
#include <minizval/resource.h>
#include <minizval/string.h>

enum { INDENT_STEP = 2 };

/* ---- What the two have in common ---- */

/* A value that is neither an array nor an object, without the end of its line. */
static void describe_leaf(mzv_dumper *dumper, const zval *value) {
    smart_str *text = &dumper->text;
    switch (Z_TYPE_P(value)) {
    case IS_NULL:
        smart_str_appends(text, "NULL");
        break;
    case IS_FALSE:
    case IS_TRUE:
        smart_str_append_printf(text, "bool(%s)", zend_zval_value_name(value));
        break;
    case IS_LONG:
        smart_str_append_printf(text, "int(" ZEND_LONG_FMT ")", Z_LVAL_P(value));
        break;
    case IS_DOUBLE:
        smart_str_append_printf(text, "float(%.*H)", MZV_SHORTEST_PRECISION, Z_DVAL_P(value));
        break;
    case IS_STRING:
        smart_str_append_printf(text, "string(%zu) \"", Z_STRLEN_P(value));
        mzv_dump_string(dumper, Z_STR_P(value));
        smart_str_appendc(text, '"');
        break;
    case IS_RESOURCE: {
        const char *type = zend_rsrc_list_get_rsrc_type(Z_RES_P(value));
        smart_str_append_printf(text, "resource(" ZEND_LONG_FMT ") of type (%s)",
                                (zend_long)Z_RES_HANDLE_P(value), type ? type : "Unknown");
        break;
    }
    default:
        smart_str_appends(text, "UNKNOWN:0");
    }
}

static void describe_container(mzv_dumper *dumper, const zval *value, uint32_t count) {
    if (Z_TYPE_P(value) == IS_ARRAY) {
        smart_str_append_printf(&dumper->text, "array(%u) ", count);
    } else {
        smart_str_append_printf(&dumper->text, "object(%s)#%u (%u) ",
                                ZSTR_VAL(Z_OBJCE_P(value)->name), Z_OBJ_HANDLE_P(value), count);
    }
}

static void write_key(mzv_dumper *dumper, const mzv_dump_item *container, const mzv_dump_key *key) {
    smart_str *text = &dumper->text;
    mzv_dump_indent(dumper, container->indent + INDENT_STEP);
    if (!key->name) {
        smart_str_append_printf(text, "[" ZEND_LONG_FMT "]=>\n", key->index);
    } else if (!key->scope) {
        smart_str_appends(text, "[\"");
        smart_str_appendl(text, key->name, key->length);
        smart_str_appends(text, "\"]=>\n");
    } else if (key->scope[0] == '*') {
        smart_str_append_printf(text, "[\"%s\":protected]=>\n", key->name);
    } else {
        smart_str_append_printf(text, "[\"%s\":\"%s\":private]=>\n", key->name, key->scope);
    }
}

static void write_recursion(mzv_dumper *dumper, const mzv_dump_item *item) {
    (void)item;
    smart_str_appends(&dumper->text, "*RECURSION*\n");
}

static void write_uninitialized(mzv_dumper *dumper, int indent, const char *type) {
    mzv_dump_indent(dumper, indent);
    smart_str_append_printf(&dumper->text, "uninitialized(%s)\n", type);
}

static void write_closing_brace(mzv_dumper *dumper, const mzv_dump_item *item) {
    mzv_dump_indent(dumper, item->indent);
    smart_str_appends(&dumper->text, "}\n");
}

static void dump(const mzv_dump_style *style, const zval *value, int level) {
    mzv_dumper dumper = {.style = style};
    mzv_dump(&dumper, value, level - 1);
    smart_str_free(&dumper.text);
}

/* ---- var_dump ---- */

static void plain_begin(mzv_dumper *dumper, mzv_dump_item *item) {
    mzv_dump_indent(dumper, item->indent);
}

/* A reference with one holder behaves as a plain value, and is shown as one. */
static void write_ampersand(mzv_dumper *dumper, const mzv_dump_item *item) {
    smart_str_appends(&dumper->text, item->reference_refcount > 1 ? "&" : "");
}

static void plain_leaf(mzv_dumper *dumper, const mzv_dump_item *item) {
    write_ampersand(dumper, item);
    describe_leaf(dumper, &item->value);
    smart_str_appendc(&dumper->text, '\n');
}

static void plain_open(mzv_dumper *dumper, const mzv_dump_item *item, uint32_t count) {
    write_ampersand(dumper, item);
    describe_container(dumper, &item->value, count);
    smart_str_appends(&dumper->text, "{\n");
}

void php_var_dump(zval *value, int level) {
    static const mzv_dump_style style = {
        .begin = plain_begin,
        .leaf = plain_leaf,
        .recursion = write_recursion,
        .open = plain_open,
        .key = write_key,
        .uninitialized = write_uninitialized,
        .close = write_closing_brace,
        .indent_step = INDENT_STEP,
        .offers_roots = true,
    };
    dump(&style, value, level);
}

/* ---- debug_zval_dump ---- */

static void counted_begin(mzv_dumper *dumper, mzv_dump_item *item) {
    if (item->reference_refcount > 0) {
        mzv_dump_indent(dumper, item->indent);
        smart_str_append_printf(&dumper->text, "reference refcount(%u) {\n",
                                item->reference_refcount);
        item->indent += INDENT_STEP;
    }
    mzv_dump_indent(dumper, item->indent);
}

static void counted_leaf(mzv_dumper *dumper, const mzv_dump_item *item) {
    describe_leaf(dumper, &item->value);
    if (item->refcount > 0) {
        smart_str_append_printf(&dumper->text, " refcount(%u)", item->refcount);
    } else if (Z_TYPE(item->value) == IS_STRING) {
        smart_str_appends(&dumper->text, " interned");
    }
    smart_str_appendc(&dumper->text, '\n');
}

static void counted_open(mzv_dumper *dumper, const mzv_dump_item *item, uint32_t count) {
    describe_container(dumper, &item->value, count);
    if (Z_TYPE(item->value) == IS_ARRAY && HT_IS_PACKED(Z_ARRVAL(item->value))) {
        smart_str_appends(&dumper->text, "packed ");
    }
    if (Z_REFCOUNTED(item->value)) {
        smart_str_append_printf(&dumper->text, "refcount(%u){\n", item->refcount);
    } else {
        smart_str_appends(&dumper->text, "interned {\n");
    }
}

/* PHP cuts the name of a property at its first NUL here, though not in var_dump. */
static void counted_key(mzv_dumper *dumper, const mzv_dump_item *container,
                        const mzv_dump_key *key) {
    mzv_dump_key shown = *key;
    if (key->name && Z_TYPE(container->value) == IS_OBJECT) {
        shown.length = strlen(key->name);
    }
    write_key(dumper, container, &shown);
}

static void counted_end(mzv_dumper *dumper, const mzv_dump_item *item) {
    if (item->reference_refcount > 0) {
        write_closing_brace(dumper, &(mzv_dump_item){.indent = item->indent - INDENT_STEP});
    }
}

void php_debug_zval_dump(zval *value, int level) {
    static const mzv_dump_style style = {
        .begin = counted_begin,
        .leaf = counted_leaf,
        .recursion = write_recursion,
        .open = counted_open,
        .key = counted_key,
        .uninitialized = write_uninitialized,
        .close = write_closing_brace,
        .end = counted_end,
        .indent_step = INDENT_STEP,
        .offers_roots = true,
    };
    dump(&style, value, level);
}
