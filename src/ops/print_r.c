/* The words of print_r. A value that is no container prints as `echo` would print it. */
#include <minizval/dump.h>

#include "ops/dump.h"

#include <minizval/conversion.h>
#include <minizval/object.h>
#include <minizval/string.h>

enum {
    KEY_INDENT = 4,
    /* PHP builds the whole text before it writes any, so warnings come first. So do we, up to a
     * size: a deep value's text is mostly indentation, and far larger than the value. */
    BATCH = 256 * 1024,
};

static void write_heading(mzv_dumper *dumper, const zval *value) {
    if (Z_TYPE_P(value) == IS_ARRAY) {
        smart_str_appends(&dumper->text, "Array\n");
    } else {
        smart_str_append_printf(&dumper->text, "%s Object\n", ZSTR_VAL(Z_OBJCE_P(value)->name));
    }
}

static void write_leaf(mzv_dumper *dumper, const mzv_dump_item *item) {
    if (Z_TYPE(item->value) == IS_STRING) {
        mzv_dump_string(dumper, Z_STR(item->value));
    } else {
        smart_str_append_printf(&dumper->text, "%Z", &item->value);
    }
}

static void write_recursion(mzv_dumper *dumper, const mzv_dump_item *item) {
    write_heading(dumper, &item->value);
    smart_str_appends(&dumper->text, " *RECURSION*");
}

static void write_opening(mzv_dumper *dumper, const mzv_dump_item *item, uint32_t count) {
    (void)count;
    write_heading(dumper, &item->value);
    mzv_dump_indent(dumper, item->indent);
    smart_str_appends(&dumper->text, "(\n");
}

static void write_key(mzv_dumper *dumper, const mzv_dump_item *container, const mzv_dump_key *key) {
    smart_str *text = &dumper->text;
    mzv_dump_indent(dumper, container->indent + KEY_INDENT);
    smart_str_appendc(text, '[');
    if (key->name) {
        smart_str_appendl(text, key->name, key->length);
    } else {
        smart_str_append_long(text, key->index);
    }
    if (key->scope && key->scope[0] == '*') {
        smart_str_appends(text, ":protected");
    } else if (key->scope) {
        smart_str_append_printf(text, ":%s:private", key->scope);
    }
    smart_str_appends(text, "] => ");
}

static void write_closing(mzv_dumper *dumper, const mzv_dump_item *item) {
    mzv_dump_indent(dumper, item->indent);
    smart_str_appends(&dumper->text, ")\n");
}

static void write_line_end(mzv_dumper *dumper, const mzv_dump_item *item) {
    smart_str_appends(&dumper->text, item->is_element ? "\n" : "");
}

static const mzv_dump_style style = {
    .leaf = write_leaf,
    .recursion = write_recursion,
    .open = write_opening,
    .key = write_key,
    .close = write_closing,
    .end = write_line_end,
    .indent_step = 2 * KEY_INDENT,
};

void zend_print_zval_r(zval *value, int indent) {
    mzv_dumper dumper = {.style = &style, .batch = BATCH};
    mzv_dump(&dumper, value, indent);
    smart_str_free(&dumper.text);
}

zend_string *zend_print_zval_r_to_str(zval *value, int indent) {
    mzv_dumper dumper = {.style = &style, .batch = SIZE_MAX};
    mzv_dump(&dumper, value, indent);
    return smart_str_extract(&dumper.text);
}
