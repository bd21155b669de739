#include "debug/preview.h"

#include "base/format.h"
#include "debug/elements.h"
#include "debug/poison.h"
#include "debug/scratch.h"
#include "debug/tables.h"

#include <minizval/object.h>
#include <minizval/reference.h>
#include <minizval/resource.h>

enum { TEXT_LIMIT = 32, INNER_TEXT_LIMIT = 12, ELEMENT_LIMIT = 3 };

/* The length of the printable character at `bytes`, or 0. */
static size_t printable_length(const unsigned char *bytes, size_t room) {
    static const uint32_t lowest[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (bytes[0] < 0x80) {
        return bytes[0] >= ' ' && bytes[0] != 0x7f;
    }
    size_t length = (size_t)__builtin_clz(~((uint32_t)bytes[0] << 24));
    if (length < 2 || length > 4 || length > room) {
        return 0;
    }
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= lowest[length] && code <= 0x10ffff && !is_surrogate && !reorders ? length : 0;
}

void mzv_write_printable(FILE *out, const char *bytes, size_t length, size_t limit) {
    unsigned char character[4];
    size_t at = 0;
    while (at < length && at < limit) {
        size_t room = length - at < sizeof character ? length - at : sizeof character;
        mzv_unpoison(memcpy(character, bytes + at, room), room); /* They may be unwritten. */
        size_t printable = printable_length(character, room);
        if (printable > 0) {
            fwrite(character, 1, printable, out);
        } else if (character[0] == '\n' || character[0] == '\t') {
            fputs(character[0] == '\n' ? "\\n" : "\\t", out);
        } else {
            fprintf(out, "\\x%02x", character[0]);
        }
        at += printable > 0 ? printable : 1;
    }
    fputs(at < length ? "..." : "", out);
}

static void set_readable(const mzv_account *account, bool readable) {
    if (account && mzv_is_freed(account)) {
        (readable ? mzv_unpoison : mzv_poison)(account->block, account->size);
    }
}

void mzv_write_name(FILE *out, const zend_string *name) {
    const mzv_account *account = mzv_account_at(name);
    set_readable(account, true);
    mzv_write_printable(out, name->val, name->len, TEXT_LIMIT);
    set_readable(account, false);
}

const char *mzv_type_noun(uint8_t type) {
    static const char *const nouns[] = {
        "block", "null",   "bool",     "bool",      "int", "float",         "string",
        "array", "object", "resource", "reference", NULL,  "indirect slot", "C pointer"};
    return type < sizeof nouns / sizeof *nouns ? nouns[type] : NULL;
}

const char *mzv_article_of(const char *noun) { return strchr("aeiou", noun[0]) ? "an" : "a"; }

static void write_piece(void *out, const char *bytes, size_t length) {
    fwrite(bytes, 1, length, out);
}

/* PHP's formatter, because a float must read the same in every locale. */
static void write_formatted(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mzv_format(write_piece, out, format, arguments);
    va_end(arguments);
}

static void write_quoted(FILE *out, const zend_string *string, size_t limit) {
    fputc('"', out);
    mzv_write_printable(out, string->val, string->len, limit);
    fputc('"', out);
}

static bool is_readable_string(const zval *zv) {
    const mzv_account *account = Z_TYPE_P(zv) == IS_STRING ? mzv_account_at(zv->value.str) : NULL;
    return account && account->value == zv->value.counted && !mzv_is_freed(account);
}

/* One word for a value inside another. */
static void write_inner(FILE *out, const zval *zv) {
    uint8_t type = Z_TYPE_P(zv);
    if (type == IS_LONG) {
        fprintf(out, ZEND_LONG_FMT, zv->value.lval);
    } else if (type == IS_DOUBLE) {
        write_formatted(out, "%.*H", -1, zv->value.dval);
    } else if (type == IS_FALSE || type == IS_TRUE) {
        fputs(type == IS_TRUE ? "true" : "false", out);
    } else if (is_readable_string(zv)) {
        write_quoted(out, zv->value.str, INNER_TEXT_LIMIT);
    } else {
        fputs(type != IS_UNDEF && mzv_type_noun(type) ? mzv_type_noun(type) : "nothing", out);
    }
}

static void write_element(FILE *out, mzv_element element, uint32_t number) {
    if (element.key) {
        write_inner(out, &(zval){.value.str = (zend_string *)element.key, .u1 = {IS_STRING}});
        fputs(" => ", out);
    } else if (element.index != number) {
        fprintf(out, ZEND_LONG_FMT " => ", element.index);
    }
    write_inner(out, element.value);
}

static void write_elements(FILE *out, const HashTable *table) {
    uint32_t written = 0, end = mzv_flaw_in_shape(table) ? 0 : table->nNumUsed;
    fputc('[', out);
    for (uint32_t position = 0; position < end && written < ELEMENT_LIMIT; position++) {
        mzv_element element = mzv_element_of(table, position);
        if (!Z_ISUNDEF_P(element.value)) {
            fputs(written > 0 ? ", " : "", out);
            write_element(out, element, written++);
        }
    }
    if (written < table->nNumOfElements) {
        fprintf(out, "%s%u more", written > 0 ? ", and " : "", table->nNumOfElements - written);
    }
    fputc(']', out);
}

static void write_typed(FILE *out, const zend_refcounted *value, uint8_t type) {
    const zend_object *object = (const zend_object *)value;
    if (type == IS_STRING) {
        fputs(GC_FLAGS(value) & IS_STR_INTERNED ? "the interned string " : "the string ", out);
        write_quoted(out, (const zend_string *)value, TEXT_LIMIT);
    } else if (type == IS_ARRAY) {
        fputs(GC_FLAGS(value) & GC_IMMUTABLE ? "the immutable array " : "the array ", out);
        write_elements(out, (const HashTable *)value);
    } else if (type == IS_OBJECT) {
        fputs("the ", out);
        mzv_write_name(out, object->ce->name);
        fprintf(out, " object #%u", object->handle);
    } else if (type == IS_RESOURCE) {
        fprintf(out, "the resource #" ZEND_LONG_FMT, ((const zend_resource *)value)->handle);
    } else {
        const zval *inside = &((const zend_reference *)value)->val;
        fputs("the reference to ", out);
        if (mzv_target_of(inside) && !is_readable_string(inside)) {
            fprintf(out, "%s ", mzv_article_of(mzv_type_noun(Z_TYPE_P(inside))));
        }
        write_inner(out, inside);
    }
}

void mzv_write_account(FILE *out, const mzv_account *account) {
    if (account->is_storage) {
        fputs("the storage of a table", out);
    } else if (!account->value) {
        fprintf(out, "a block of %zu byte%s", account->size, mzv_plural(account->size));
    } else if (account->type == IS_ARRAY && account->state != MZV_ALIVE) {
        fprintf(out, "an array of %u element%s", account->elements, mzv_plural(account->elements));
    } else if (account->type == IS_REFERENCE && account->state != MZV_ALIVE) {
        fputs("a reference", out);
    } else {
        set_readable(account, true);
        write_typed(out, account->value, account->type);
        set_readable(account, false);
    }
}

void mzv_describe(mzv_description *description, const mzv_account *account) {
    *description = (mzv_description){.born = mzv_place_of_site(account->born)};
    FILE *out = mzv_required(fmemopen(description->text, sizeof description->text - 1, "w"));
    mzv_write_account(out, account);
    fclose(out);
}

void mzv_write_value(FILE *out, const zend_refcounted *value) {
    const mzv_account *account = mzv_account_at(value);
    if (account && account->value == value) {
        mzv_write_account(out, account);
    } else {
        write_typed(out, value, GC_TYPE(value));
    }
}

void mzv_write_zval(FILE *out, const zval *zv) {
    uint8_t type = Z_TYPE_P(zv);
    const char *noun = mzv_type_noun(type);
    const mzv_account *account = mzv_target_of(zv) ? mzv_account_at(zv->value.counted) : NULL;
    if (account && account->value) {
        mzv_write_account(out, account);
    } else if (type == IS_UNDEF || !noun) {
        fputs(noun ? "nothing (IS_UNDEF)" : "no valid type", out);
    } else if (type > IS_DOUBLE) {
        fprintf(out, "%s %s", mzv_article_of(noun), noun);
    } else {
        fputs(type == IS_LONG ? "the int " : type == IS_DOUBLE ? "the float " : "", out);
        write_inner(out, zv);
    }
}

void mzv_write_origin(FILE *out, const mzv_site *born, bool is_value) {
    mzv_place place = mzv_place_of_site(born);
    if (place.text[0]) {
        fprintf(out, " %s at %s", is_value ? "created" : "allocated", place.text);
    }
    mzv_write_caller(out, &place);
}

void mzv_write_caller(FILE *out, const mzv_place *place) {
    if (place->callers[0]) {
        fprintf(out, " (via %s)", place->callers);
    }
}
