/* Numbers and strings, with the variables inside double quotes. */
#include "php/syntax/parser.h"

enum { LAST_CODE_POINT = 0x10FFFF };

Node *parser_literal(Parser *parser, zval *value) {
    Node *node = parser_node(parser, NODE_LITERAL);
    script_make_literal(parser->script, node, value, parser->function_depth == 0);
    return node;
}

Node *parser_name_literal(Parser *parser, zend_string *name) {
    Node *node = script_new_node(parser->script, NODE_LITERAL, parser->previous);
    ZVAL_STR(&node->value, name);
    return node;
}

static _Noreturn void reject_literal(Parser *parser, const char *message) {
    script_reject(parser->script, RUN_SYNTAX_ERROR, parser->token.range.line, "%s", message);
}

static const char *without_underscores(Parser *parser) {
    const char *text = parser_token_text(parser);
    size_t length = parser_token_length(parser);
    char *digits = script_allocate(parser->script, length + 1);
    for (size_t from = 0, to = 0; from < length; from++) {
        if (text[from] != '_') {
            digits[to++] = text[from];
        }
    }
    return digits;
}

/* Moves `digits` past a prefix such as 0x. */
static int take_base(const char **digits) {
    const char *text = *digits;
    if (text[0] != '0' || !text[1]) {
        return 10;
    }
    *digits += is_name_start(text[1]) ? 2 : 1;
    return strchr("xX", text[1]) ? 16 : strchr("bB", text[1]) ? 2 : 8;
}

/* An integer too big for a zend_long is a float. */
static void read_integer(Parser *parser, const char *digits, zval *value) {
    int base = take_base(&digits);
    zend_long exact = 0;
    double rough = 0;
    bool fits = true;
    for (const char *cursor = digits; *cursor; cursor++) {
        int digit = digit_value(*cursor);
        if (digit >= base) {
            reject_literal(parser, "Invalid numeric literal");
        }
        fits = fits && exact <= (ZEND_LONG_MAX - digit) / base;
        exact = fits ? exact * base + digit : 0;
        /* In base 2 and 8 PHP adds the character before it takes off '0', and rounds twice. */
        rough = base == 16 ? rough * base + digit : rough * base + *cursor - '0';
    }
    if (fits) {
        ZVAL_LONG(value, exact);
    } else {
        ZVAL_DOUBLE(value, base == 10 ? zend_strtod(digits, NULL) : rough);
    }
}

Node *parse_number(Parser *parser) {
    zval value;
    if (parser->token.kind == TOKEN_FLOAT) {
        ZVAL_DOUBLE(&value, zend_strtod(without_underscores(parser), NULL));
    } else {
        read_integer(parser, without_underscores(parser), &value);
    }
    Node *node = parser_literal(parser, &value);
    parser_advance(parser);
    return node;
}

/* Copies quoted text while replacing its escapes, none of which grows. */
typedef struct {
    const char *from;
    const char *end;
    char *to;
} Unescaper;

static int next_digit(const Unescaper *text) {
    return text->from < text->end ? digit_value(*text->from) : 16;
}

static uint32_t take_digits(Unescaper *text, int base, size_t most) {
    uint32_t value = 0;
    for (; most > 0 && next_digit(text) < base; most--, text->from++) {
        value =
            value > LAST_CODE_POINT ? value : value * (uint32_t)base + (uint32_t)next_digit(text);
    }
    return value;
}

static void put_utf8(Unescaper *text, uint32_t code_point) {
    static const uint32_t lead_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
    int followers = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    *text->to++ = (char)(lead_bits[followers] | code_point >> (6 * followers));
    while (followers-- > 0) {
        *text->to++ = (char)(0x80 | (code_point >> (6 * followers) & 0x3F));
    }
}

static void unescape_code_point(Parser *parser, Unescaper *text) {
    text->from += strlen("u{");
    bool has_digits = next_digit(text) < 16;
    uint32_t code_point = take_digits(text, 16, SIZE_MAX);
    if (!has_digits || text->from == text->end || *text->from++ != '}') {
        reject_literal(parser, "Invalid UTF-8 codepoint escape sequence");
    }
    if (code_point > LAST_CODE_POINT) {
        reject_literal(parser, "Invalid UTF-8 codepoint escape sequence: Codepoint too large");
    }
    put_utf8(text, code_point);
}

static void unescape_octal(Parser *parser, Unescaper *text) {
    uint32_t byte = take_digits(text, 8, 3);
    if (byte > 0xFF) {
        script_warn(parser->script, E_WARNING, parser->token.range.line,
                    script_format(parser->script,
                                  "Octal escape sequence overflow \\%o is greater than \\377",
                                  byte));
    }
    *text->to++ = (char)byte;
}

/* Starts after a backslash in double quotes. */
static void unescape_double_quoted(Parser *parser, Unescaper *text) {
    static const char letters[] = "nrtvef\\$\"";
    static const char meanings[] = "\n\r\t\v\033\f\\$\"";
    char letter = *text->from;
    bool has_next = text->from + 1 < text->end;
    const char *simple = memchr(letters, letter, sizeof letters - 1);
    if (simple) {
        *text->to++ = meanings[simple - letters];
        text->from++;
    } else if (digit_value(letter) < 8) {
        unescape_octal(parser, text);
    } else if ((letter == 'x' || letter == 'X') && has_next && digit_value(text->from[1]) < 16) {
        text->from++;
        *text->to++ = (char)take_digits(text, 16, 2);
    } else if (letter == 'u' && has_next && text->from[1] == '{') {
        unescape_code_point(parser, text);
    } else {
        *text->to++ = '\\';
    }
}

static Node *string_literal(Parser *parser, const char *bytes, size_t length, bool is_short) {
    zval value;
    ZVAL_STR(&value, is_short ? zend_string_init_interned(bytes, length, false)
                              : zend_string_init(bytes, length, false));
    return parser_literal(parser, &value);
}

/* The value of the token, which is a string, a part of one, or text outside the tags. */
static Node *decode_string(Parser *parser) {
    TokenKind kind = parser->token.kind;
    size_t quote = kind == TOKEN_SINGLE_QUOTED || kind == TOKEN_DOUBLE_QUOTED;
    size_t length = parser_token_length(parser) - 2 * quote;
    char *bytes = script_allocate(parser->script, length + 1);
    Unescaper text = {parser_token_text(parser) + quote, NULL, bytes};
    text.end = text.from + length;
    while (text.from < text.end) {
        char byte = *text.from++;
        if (byte != '\\' || kind == TOKEN_TEXT || text.from == text.end) {
            *text.to++ = byte;
        } else if (kind != TOKEN_SINGLE_QUOTED) {
            unescape_double_quoted(parser, &text);
        } else {
            *text.to++ = (char)(*text.from == '\\' || *text.from == '\'' ? *text.from++ : byte);
        }
    }
    return string_literal(parser, bytes, (size_t)(text.to - bytes), length <= 1);
}

Node *parse_string(Parser *parser) {
    Node *node = decode_string(parser);
    parser_advance(parser);
    return node;
}

/* Inside quotes there are no blanks to skip and no brackets to match, so tokens are cut by hand. */
static void cut_token(Parser *parser, TokenKind kind, uint32_t length) {
    parser->previous = parser->token.range;
    parser->token = lexer_take(&parser->lexer, kind, length);
}

static bool cut_symbol(Parser *parser, char symbol) {
    bool is_there = lexer_peek(&parser->lexer, 0) == symbol;
    if (is_there) {
        cut_token(parser, TOKEN_SYMBOL, 1);
    }
    return is_there;
}

static zend_string *cut_word(Parser *parser) {
    cut_token(parser, TOKEN_NAME, lexer_word_length(&parser->lexer, 0));
    return zend_string_init_interned(parser_token_text(parser), parser_token_length(parser), false);
}

static Node *cut_variable_name(Parser *parser) {
    zend_string *name = cut_word(parser);
    Node *node = parser_node(parser, NODE_VARIABLE);
    node->name = name;
    return node;
}

static _Noreturn void fail_in_offset(Parser *parser, const char *expected) {
    char byte = lexer_peek(&parser->lexer, 0);
    if (strchr(" \t\r\n\\'#", byte)) {
        cut_token(parser, TOKEN_STRING_PART, 0);
    } else {
        parser->token = lexer_next(&parser->lexer);
    }
    parser_fail(parser, expected);
}

/* The k of "$a[k]": a variable, or a bare word that is an integer if it is spelled like one. */
static Node *cut_offset(Parser *parser) {
    const Lexer *lexer = &parser->lexer;
    if (is_name_start(lexer_peek(lexer, 1)) && cut_symbol(parser, '$')) {
        return cut_variable_name(parser);
    }
    uint32_t sign = lexer_peek(lexer, 0) == '-' && digit_value(lexer_peek(lexer, 1)) < 10;
    uint32_t length = sign + lexer_word_length(lexer, sign);
    if (length == 0) {
        fail_in_offset(parser, "\"-\" or identifier or variable or number");
    }
    cut_token(parser, TOKEN_NAME, length);
    zend_string *word = zend_string_init_interned(parser_token_text(parser), length, false);
    zend_ulong index = 0;
    zval value;
    if (ZEND_HANDLE_NUMERIC_STR(ZSTR_VAL(word), length, index)) {
        ZVAL_LONG(&value, (zend_long)index);
    } else {
        ZVAL_STR(&value, word);
    }
    return parser_literal(parser, &value);
}

/* "$a", "$a[k]" or "$a->p", after the dollar sign. */
static Node *cut_simple_variable(Parser *parser) {
    const Lexer *lexer = &parser->lexer;
    Node *node = cut_variable_name(parser);
    uint32_t question = lexer_peek(lexer, 0) == '?';
    if (cut_symbol(parser, '[')) {
        node = parser_node_around(parser, NODE_ELEMENT, node);
        node->offset = cut_offset(parser);
        if (!cut_symbol(parser, ']')) {
            fail_in_offset(parser, "\"]\"");
        }
    } else if (lexer_peek(lexer, question) == '-' && lexer_peek(lexer, question + 1) == '>' &&
               is_name_start(lexer_peek(lexer, question + 2))) {
        if (question) {
            parser_refuse(parser, "the nullsafe operator ?-> is");
        }
        cut_token(parser, TOKEN_SYMBOL, 2);
        node = parser_node_around(parser, NODE_PROPERTY, node);
        node->member = parser_name_literal(parser, cut_word(parser));
    }
    return node;
}

/* "${a}", "${a[k]}" or "${expression}", after the brace. */
static Node *parse_dollar_braces(Parser *parser) {
    const Lexer *lexer = &parser->lexer;
    char after_name = lexer_peek(lexer, lexer_word_length(lexer, 0));
    Node *node = NULL;
    if (is_name_start(lexer_peek(lexer, 0)) && (after_name == '}' || after_name == '[')) {
        node = cut_variable_name(parser);
        parser_advance(parser);
        if (parser_accept(parser, "[")) {
            node = parser_node_around(parser, NODE_ELEMENT, node);
            node->offset = parse_expression(parser);
            parser_expect_quietly(parser, "]");
        }
    } else {
        parser_advance(parser);
        node = parser_node_around(parser, NODE_NAMED_VARIABLE, parse_expression(parser));
    }
    node->flags |= IS_LONG_SYNTAX;
    return node;
}

/* Leaves the lexer just after the variable, or after its closing brace. */
static Node *parse_interpolated_variable(Parser *parser) {
    bool has_dollar = cut_symbol(parser, '$');
    if (!cut_symbol(parser, '{')) {
        return cut_simple_variable(parser);
    }
    parser_open_bracket(parser, '{');
    if (!has_dollar) {
        parser_advance(parser);
    }
    Node *node = has_dollar ? parse_dollar_braces(parser) : parse_variable(parser);
    if (!parser_at(parser, "}")) {
        parser_fail(parser, has_dollar ? "\"}\"" : "\"->\" or \"?->\" or \"[\"");
    }
    return node;
}

Node *parse_interpolation(Parser *parser) {
    Node *node = parser_node(parser, NODE_INTERPOLATION);
    NodeList parts = {0};
    for (;;) {
        parser->token = lexer_string_part(&parser->lexer);
        if (parser_token_length(parser) > 0) {
            list_append(&parts, decode_string(parser));
        }
        if (cut_symbol(parser, '"')) {
            break;
        }
        if (parser->lexer.position == parser->lexer.length) {
            parser_advance(parser);
            if (parts.first == parts.last && parts.first && parts.first->kind == NODE_LITERAL) {
                parser_fail(parser, "variable or \"${\" or \"{$\"");
            }
            parser_fail_quietly(parser, "a closing double quote");
        }
        list_append(&parts, parse_interpolated_variable(parser));
    }
    node->items = parts.first;
    parser_advance(parser);
    return parser_finish(parser, node);
}
