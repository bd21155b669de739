#include "trace/printable.h"

#include <locale.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { LONGEST_PREVIEW = 40 };

typedef enum { AS_LINES, AS_NAME, AS_STRING } spelling;

/* Reads one character. Returns its size, or 0 if the bytes are not UTF-8. */
static size_t decode(const char *text, size_t length, uint32_t *character) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80) {
        return 1;
    }
    size_t size = 0;
    while (bytes[0] & (0x80U >> size)) {
        size++;
    }
    if (size < 2 || size > 4 || size > length) {
        return 0;
    }
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    *character = code;
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[size] || code > 0x10FFFF || is_surrogate ? 0 : size;
}

/* Controls, characters that hide or reorder text, and those that XML forbids. */
static bool is_unseen(uint32_t character) {
    static const uint32_t ranges[][2] = {{0x80, 0x9F},     {0x61C, 0x61C},   {0x200B, 0x200B},
                                         {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2060, 0x2069},
                                         {0xFEFF, 0xFEFF}, {0xFFFE, 0xFFFF}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        if (character >= ranges[i][0] && character <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

/* The spelling of a byte that has one of its own, or NULL. */
static const char *special_spelling(const char *bytes, size_t length, spelling style) {
    bool keeps_lines = style == AS_LINES;
    switch (*bytes) {
    case '\n':
        return keeps_lines ? "\n" : "\\n";
    case '\r':
        return keeps_lines && length > 1 && bytes[1] == '\n' ? "" : "\\r";
    case '\t':
        return keeps_lines ? "    " : "\\t";
    case '"':
        return style == AS_STRING ? "\\\"" : NULL;
    case '\\':
        return style == AS_STRING ? "\\\\" : NULL;
    default:
        return NULL;
    }
}

/* Writes the first character of `bytes`, and returns how many bytes that was. */
static size_t spell_character(FILE *out, const char *bytes, size_t length, spelling style) {
    uint32_t character = 0;
    size_t size = decode(bytes, length, &character);
    const char *special = special_spelling(bytes, length, style);
    if (special) {
        fputs(special, out);
    } else if (size == 0 || character < ' ' || character == 0x7F) {
        fprintf(out, "\\x%02X", (unsigned char)*bytes);
    } else if (is_unseen(character)) {
        fprintf(out, "\\u{%X}", character);
    } else {
        fwrite(bytes, 1, size, out);
    }
    return size ? size : 1;
}

static char *spell(trace_arena *arena, const char *bytes, size_t length, spelling style) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = mzv_trace_require(open_memstream(&text, &size));
    const char *quote = style == AS_STRING ? "\"" : "";
    size_t most = style == AS_LINES ? length : LONGEST_PREVIEW;
    size_t done = 0;

    fputs(quote, out);
    for (size_t characters = 0; done < length && characters < most; characters++) {
        done += spell_character(out, bytes + done, length - done, style);
    }
    fprintf(out, "%s%s", quote, done < length ? "…" : "");
    fclose(out);

    char *copy = mzv_arena_copy(arena, mzv_trace_require(text), size);
    free(text);
    return copy;
}

char *mzv_printable_lines(trace_arena *arena, const char *bytes, size_t length) {
    return spell(arena, bytes, length, AS_LINES);
}

char *mzv_printable_prose(trace_arena *arena, const char *text) {
    return text && *text ? spell(arena, text, strlen(text), AS_LINES) : NULL;
}

char *mzv_printable_name(trace_arena *arena, const char *bytes, size_t length) {
    return spell(arena, bytes, length, AS_NAME);
}

char *mzv_printable_string(trace_arena *arena, const char *bytes, size_t length) {
    return spell(arena, bytes, length, AS_STRING);
}

/* wcwidth() needs a UTF-8 locale, and the program's own is not ours to change. */
static size_t character_width(uint32_t character) {
    static _Atomic(locale_t) utf8;
    if (character < 0x80) {
        return 1;
    }
    if (!utf8) {
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    }
    locale_t previous = uselocale(utf8);
    int width = wcwidth((wchar_t)character);
    uselocale(previous);
    return width < 0 ? 1 : (size_t)width;
}

/* Walks the first line for as long as it fits. Returns the bytes passed. */
static size_t measure(const char *text, size_t columns, size_t *width) {
    size_t length = 0;
    *width = 0;
    while (text[length] && text[length] != '\n') {
        uint32_t character = 0;
        size_t size = decode(text + length, SIZE_MAX, &character);
        size_t wider = *width + character_width(character);
        if (wider > columns) {
            break;
        }
        *width = wider;
        length += size;
    }
    return length;
}

size_t mzv_text_width(const char *text) {
    size_t width = 0;
    measure(text, SIZE_MAX, &width);
    return width;
}

size_t mzv_text_fitting(const char *text, size_t columns) {
    size_t width = 0;
    return measure(text, columns, &width);
}

/* "1 → 2" is kept together. */
static bool can_break_at(const char *text, size_t index) {
    static const char arrow[] = "→";
    size_t size = sizeof arrow - 1;
    return text[index] == ' ' && strncmp(text + index + 1, arrow, size) != 0 &&
           (index < size || strncmp(text + index - size, arrow, size) != 0);
}

size_t mzv_text_wrapping(const char *text, size_t columns) {
    size_t fitting = mzv_text_fitting(text, columns);
    if (text[fitting] == '\0' || text[fitting] == '\n') {
        return fitting;
    }
    size_t indent = strspn(text, " ");
    for (size_t end = fitting; end > indent; end--) {
        if (can_break_at(text, end)) {
            return end;
        }
    }
    return fitting;
}

const char *mzv_text_clip(trace_arena *arena, const char *text, size_t columns) {
    if (text[mzv_text_fitting(text, columns)] == '\0') {
        return text;
    }
    return mzv_arena_format(arena, "%.*s…", (int)mzv_text_fitting(text, columns - 1), text);
}
