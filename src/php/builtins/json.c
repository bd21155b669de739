/* json_encode(). A list becomes a JSON array, and any other array becomes a JSON object. */
#include "php/builtins/builtins.h"

#include <math.h>

enum { DEFAULT_DEPTH = 512, NOT_UTF8 = -1 };

typedef struct {
    smart_str out;
    zend_long flags;
    zend_long max_depth;
    bool has_failed;
} Encoder;

static void encode(Encoder *encoder, zval *value, uint32_t depth);

static bool gives_up(const Encoder *encoder) {
    return EG(exception) ||
           (encoder->has_failed && !(encoder->flags & JSON_PARTIAL_OUTPUT_ON_ERROR));
}

/* `stand_in` is what partial output shows in place of the value. */
static void fail(Encoder *encoder, const char *stand_in) {
    encoder->has_failed = true;
    smart_str_appends(&encoder->out, stand_in);
}

static void encode_double(Encoder *encoder, double real) {
    if (!isfinite(real)) {
        fail(encoder, "0");
        return;
    }
    char text[32];
    smart_str_appends(&encoder->out, zend_gcvt(real, MZV_SHORTEST_PRECISION, '.', 'e', text));
    if (encoder->flags & JSON_PRESERVE_ZERO_FRACTION && !strchr(text, '.')) {
        smart_str_appends(&encoder->out, ".0");
    }
}

static bool can_start_character(unsigned char byte) {
    return byte < 0x80 || (byte >= 0xc2 && byte <= 0xf4);
}

/* Reads one character from a text that ends in NUL. A broken one ends where another can start. */
static int32_t read_utf8(const unsigned char **next) {
    static const int32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    unsigned char lead = *(*next)++;
    if (lead < 0x80 || !can_start_character(lead)) {
        return lead < 0x80 ? lead : NOT_UTF8;
    }
    int followers = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    int32_t character = lead & (0x3f >> followers);
    bool is_broken = false;
    for (int i = 0; i < followers; i++) {
        if (can_start_character(**next)) {
            return NOT_UTF8;
        }
        is_broken |= (**next & 0xc0) != 0x80;
        character = character << 6 | (*(*next)++ & 0x3f);
    }
    bool is_surrogate = character >= 0xd800 && character <= 0xdfff;
    is_broken |= character < smallest[followers] || is_surrogate || character > 0x10ffff;
    return is_broken ? NOT_UTF8 : character;
}

static void encode_ascii(Encoder *encoder, char byte) {
    static const char short_forms[] = "\b\f\n\r\t\"\\/";
    zend_long hex_flag = byte == '<' || byte == '>' ? JSON_HEX_TAG
                         : byte == '&'              ? JSON_HEX_AMP
                         : byte == '\''             ? JSON_HEX_APOS
                         : byte == '"'              ? JSON_HEX_QUOT
                                                    : 0;
    const char *short_form = memchr(short_forms, byte, sizeof short_forms - 1);
    if (encoder->flags & hex_flag) {
        smart_str_append_printf(&encoder->out, "\\u%04X", byte);
    } else if (short_form && !(byte == '/' && encoder->flags & JSON_UNESCAPED_SLASHES)) {
        smart_str_append_printf(&encoder->out, "\\%c", "bfnrt\"\\/"[short_form - short_forms]);
    } else if (byte < ' ') {
        smart_str_append_printf(&encoder->out, "\\u%04x", byte);
    } else {
        smart_str_appendc(&encoder->out, byte);
    }
}

static void encode_character(Encoder *encoder, int32_t character, const char *utf8, size_t length) {
    bool ends_line = character == 0x2028 || character == 0x2029;
    zend_long needed = JSON_UNESCAPED_UNICODE | (ends_line ? JSON_UNESCAPED_LINE_TERMINATORS : 0);
    if (character < 0x80) {
        encode_ascii(encoder, (char)character);
    } else if ((encoder->flags & needed) == needed) {
        smart_str_appendl(&encoder->out, utf8, length);
    } else if (character < 0x10000) {
        smart_str_append_printf(&encoder->out, "\\u%04x", character);
    } else {
        smart_str_append_printf(&encoder->out, "\\u%04x\\u%04x",
                                0xd800 + ((character - 0x10000) >> 10),
                                0xdc00 + (character & 0x3ff));
    }
}

static void encode_text(Encoder *encoder, const zend_string *text, const char *stand_in) {
    smart_str_appendc(&encoder->out, '"');
    size_t length_before = ZSTR_LEN(encoder->out.s) - 1;
    const unsigned char *next = (const unsigned char *)ZSTR_VAL(text);
    for (const unsigned char *end = next + ZSTR_LEN(text); next < end;) {
        const unsigned char *start = next;
        int32_t character = read_utf8(&next);
        if (character != NOT_UTF8) {
            encode_character(encoder, character, (const char *)start, (size_t)(next - start));
        } else if (encoder->flags & JSON_INVALID_UTF8_IGNORE) {
            continue;
        } else if (encoder->flags & JSON_INVALID_UTF8_SUBSTITUTE) {
            encode_character(encoder, 0xfffd, ZEND_STRL("\xef\xbf\xbd"));
        } else {
            ZSTR_LEN(encoder->out.s) = length_before;
            fail(encoder, stand_in);
            return;
        }
    }
    smart_str_appendc(&encoder->out, '"');
}

static void encode_string(Encoder *encoder, const zend_string *string) {
    zend_long integer;
    double real;
    uint8_t type =
        encoder->flags & JSON_NUMERIC_CHECK
            ? is_numeric_string(ZSTR_VAL(string), ZSTR_LEN(string), &integer, &real, false)
            : 0;
    if (type == IS_LONG) {
        smart_str_append_long(&encoder->out, integer);
    } else if (type == IS_DOUBLE && isfinite(real)) {
        encode_double(encoder, real);
    } else {
        encode_text(encoder, string, "null");
    }
}

static void start_line(Encoder *encoder, uint32_t depth) {
    if (encoder->flags & JSON_PRETTY_PRINT) {
        smart_str_append_printf(&encoder->out, "\n%*s", (int)(4 * depth), "");
    }
}

static void encode_key(Encoder *encoder, const Element *element) {
    if (element->key) {
        encode_text(encoder, element->key, "\"\"");
    } else {
        smart_str_append_printf(&encoder->out, "\"" ZEND_LONG_FMT "\"", (zend_long)element->index);
    }
    smart_str_appends(&encoder->out, encoder->flags & JSON_PRETTY_PRINT ? ": " : ":");
}

static bool is_hidden_property(const zend_string *name) {
    return name && ZSTR_LEN(name) > 0 && ZSTR_VAL(name)[0] == '\0';
}

static void encode_elements(Encoder *encoder, zval *container, uint32_t depth) {
    bool is_object = Z_TYPE_P(container) == IS_OBJECT;
    HashTable *table = is_object ? Z_OBJPROP_P(container) : Z_ARRVAL_P(container);
    bool is_list = !is_object && !(encoder->flags & JSON_FORCE_OBJECT) && zend_array_is_list(table);
    bool is_empty = true;
    encoder->has_failed |= (int)depth >= (int)encoder->max_depth; /* PHP keeps 32 bits of it. */
    smart_str_appendc(&encoder->out, is_list ? '[' : '{');
    Element element;
    FOREACH_ELEMENT(table, element) {
        if (gives_up(encoder) || (is_object && is_hidden_property(element.key))) {
            continue;
        }
        smart_str_appends(&encoder->out, is_empty ? "" : ",");
        start_line(encoder, depth + 1);
        if (!is_list) {
            encode_key(encoder, &element);
        }
        encode(encoder, element.value, depth + 1);
        is_empty = false;
    }
    ZEND_HASH_FOREACH_END();
    if (!is_empty) {
        start_line(encoder, depth);
    }
    smart_str_appendc(&encoder->out, is_list ? ']' : '}');
}

static void encode(Encoder *encoder, zval *value, uint32_t depth) {
    ZVAL_DEREF(value);
    switch (Z_TYPE_P(value)) {
    case IS_LONG:
        smart_str_append_long(&encoder->out, Z_LVAL_P(value));
        break;
    case IS_DOUBLE:
        encode_double(encoder, Z_DVAL_P(value));
        break;
    case IS_STRING:
        encode_string(encoder, Z_STR_P(value));
        break;
    case IS_ARRAY:
    case IS_OBJECT:
        if (enter_container(value, depth) != ENTERED) {
            fail(encoder, "null");
            break;
        }
        encode_elements(encoder, value, depth);
        leave_container(value);
        break;
    default: /* null, true and false */
        smart_str_appends(&encoder->out, zend_zval_value_name(value));
    }
}

static PHP_FUNCTION(json_encode) {
    zval *value;
    Encoder encoder = {.max_depth = DEFAULT_DEPTH};
    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_ZVAL(value)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(encoder.flags)
        Z_PARAM_LONG(encoder.max_depth)
    ZEND_PARSE_PARAMETERS_END();

    encode(&encoder, value, 0);
    if (!gives_up(&encoder)) {
        RETURN_STR(smart_str_extract(&encoder.out));
    }
    smart_str_free(&encoder.out);
    if (encoder.flags & JSON_THROW_ON_ERROR) {
        runtime_refuse("JsonException is");
    }
    RETURN_FALSE;
}

ZEND_BEGIN_ARG_INFO_EX(json_encode_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, value)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, flags, "0")
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, depth, "512")
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry json_functions[] = {
    PHP_FE(json_encode, json_encode_arginfo)
    PHP_FE_END
};
// clang-format on
