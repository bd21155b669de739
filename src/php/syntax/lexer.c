#include "php/syntax/lexer.h"

/* clang-format off */
static const char *const keywords[] = {
    "abstract", "and", "array", "as", "break", "callable", "case", "catch", "class", "clone",
    "const", "continue", "declare", "default", "die", "do", "echo", "else", "elseif", "empty",
    "enddeclare", "endfor", "endforeach", "endif", "endswitch", "endwhile", "eval", "exit",
    "extends", "final", "finally", "fn", "for", "foreach", "function", "global", "goto", "if",
    "implements", "include", "include_once", "instanceof", "insteadof", "interface", "isset",
    "list", "match", "namespace", "new", "or", "print", "private", "protected", "public",
    "readonly", "require", "require_once", "return", "static", "switch", "throw", "trait", "try",
    "unset", "use", "var", "while", "xor", "yield", "__class__", "__dir__", "__file__",
    "__function__", "__halt_compiler", "__line__", "__method__", "__namespace__", "__property__",
    "__trait__", NULL};

/* A symbol comes before those that it starts with. */
static const char *const symbols[] = {
    ";", ",", "(", ")", "[", "]", "{", "}", "===", "==", "=>", "=", "->", "--", "-=", "-", "++",
    "+=", "+", "...", ".=", ".", "!==", "!=", "!", "<<<", "<<=", "<=>", "<<", "<=", "<>", "<",
    ">>=", ">>", ">=", ">", "**=", "**", "*=", "*", "?\?=", "?->", "??", "?", "::", ":", "&&", "&=",
    "&", "||", "|=", "|>", "|", "/=", "/", "%=", "%", "^=", "^", "#[", "~", "@", "$", "`", "\\",
    NULL};

static const char *const casts[] = {
    "(int)", "(integer)", "(float)", "(double)", "(real)", "(string)", "(binary)", "(bool)",
    "(boolean)", "(array)", "(object)", "(unset)", "(void)", NULL};
/* clang-format on */

char lexer_peek(const Lexer *lexer, uint32_t ahead) {
    if (ahead >= lexer->length - lexer->position) {
        return '\0';
    }
    return lexer->text[lexer->position + ahead];
}

static bool has_byte(const Lexer *lexer, uint32_t ahead) {
    return ahead < lexer->length - lexer->position;
}

static int lower(char byte) { return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte; }

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

bool is_name_start(char byte) {
    return (lower(byte) >= 'a' && lower(byte) <= 'z') || byte == '_' || (unsigned char)byte > 127;
}

int digit_value(char byte) {
    if (byte >= '0' && byte <= '9') {
        return byte - '0';
    }
    return lower(byte) >= 'a' && lower(byte) <= 'f' ? lower(byte) - 'a' + 10 : 16;
}

/* How many bytes of `word`, which is in lower case, the source has at `ahead`. */
static uint32_t common_length(const Lexer *lexer, uint32_t ahead, const char *word) {
    uint32_t length = 0;
    while (word[length] && lower(lexer_peek(lexer, ahead + length)) == word[length]) {
        length++;
    }
    return length;
}

static bool looks_at(const Lexer *lexer, uint32_t ahead, const char *word) {
    return word[common_length(lexer, ahead, word)] == '\0';
}

uint32_t lexer_word_length(const Lexer *lexer, uint32_t ahead) {
    uint32_t end = ahead;
    while (is_name_start(lexer_peek(lexer, end)) || digit_value(lexer_peek(lexer, end)) < 10) {
        end++;
    }
    return end - ahead;
}

static uint32_t line_break_length(const Lexer *lexer, uint32_t ahead) {
    char byte = lexer_peek(lexer, ahead);
    if (byte == '\r' && lexer_peek(lexer, ahead + 1) == '\n') {
        return 2;
    }
    return byte == '\r' || byte == '\n';
}

Token lexer_take(Lexer *lexer, TokenKind kind, uint32_t length) {
    SourceRange range = {lexer->source, lexer->line, lexer->line, lexer->position,
                         lexer->position + length};
    for (; lexer->position < range.end; lexer->position++) {
        range.end_line = lexer->line;
        lexer->line += line_break_length(lexer, 0) == 1;
    }
    return (Token){kind, "", range};
}

static void skip(Lexer *lexer, uint32_t length) { lexer_take(lexer, TOKEN_END, length); }

static Token take_spelled(Lexer *lexer, TokenKind kind, uint32_t length, const char *spelling) {
    Token token = lexer_take(lexer, kind, length);
    token.spelling = spelling;
    return token;
}

Lexer lexer_start(const InterpreterSource *source, uint32_t number) {
    Lexer lexer = {source->text, (uint32_t)source->length, number, 0, 1, source->is_code};
    if (!source->is_code && looks_at(&lexer, 0, "#!")) {
        while (has_byte(&lexer, 0) && lexer.line == 1) {
            skip(&lexer, 1);
        }
    }
    return lexer;
}

static uint32_t line_comment_length(const Lexer *lexer) {
    uint32_t length = 0;
    while (has_byte(lexer, length) && !line_break_length(lexer, length) &&
           !looks_at(lexer, length, "?>")) {
        length++;
    }
    return length;
}

/* 0 if the comment never ends. */
static uint32_t block_comment_length(const Lexer *lexer) {
    for (uint32_t length = 2; has_byte(lexer, length); length++) {
        if (looks_at(lexer, length, "*/")) {
            return length + 2;
        }
    }
    return 0;
}

static uint32_t blank_length(const Lexer *lexer) {
    char byte = lexer_peek(lexer, 0);
    char next = lexer_peek(lexer, 1);
    if ((byte == '#' && next != '[') || (byte == '/' && next == '/')) {
        return line_comment_length(lexer);
    }
    return byte == '/' && next == '*' ? block_comment_length(lexer) : is_space(byte);
}

/* The end of the digits at `ahead`, which may have single underscores between them. */
static uint32_t digits_end(const Lexer *lexer, uint32_t ahead, int base) {
    while (digit_value(lexer_peek(lexer, ahead)) < base) {
        ahead++;
        if (lexer_peek(lexer, ahead) == '_' && digit_value(lexer_peek(lexer, ahead + 1)) < base) {
            ahead++;
        }
    }
    return ahead;
}

static Token take_number(Lexer *lexer) {
    int base = looks_at(lexer, 0, "0x")   ? 16
               : looks_at(lexer, 0, "0o") ? 8
               : looks_at(lexer, 0, "0b") ? 2
                                          : 10;
    if (base != 10 && digits_end(lexer, 2, base) > 2) {
        return lexer_take(lexer, TOKEN_INTEGER, digits_end(lexer, 2, base));
    }
    uint32_t whole = digits_end(lexer, 0, 10);
    uint32_t end = lexer_peek(lexer, whole) == '.' ? digits_end(lexer, whole + 1, 10) : whole;
    if (looks_at(lexer, end, "e")) {
        uint32_t exponent = end + 1 + (looks_at(lexer, end, "e+") || looks_at(lexer, end, "e-"));
        if (digits_end(lexer, exponent, 10) > exponent) {
            end = digits_end(lexer, exponent, 10);
        }
    }
    return lexer_take(lexer, end == whole ? TOKEN_INTEGER : TOKEN_FLOAT, end);
}

static Token take_name(Lexer *lexer) {
    uint32_t word = lexer_word_length(lexer, 0);
    uint32_t length = word;
    while (lexer_peek(lexer, length) == '\\' && is_name_start(lexer_peek(lexer, length + 1))) {
        length += 1 + lexer_word_length(lexer, length + 1);
    }
    if (length > word) {
        return lexer_take(lexer, TOKEN_QUALIFIED_NAME, length);
    }
    int first = lower(lexer_peek(lexer, 0));
    for (const char *const *keyword = keywords; *keyword; keyword++) {
        if (**keyword == first && strlen(*keyword) == length && looks_at(lexer, 0, *keyword)) {
            return take_spelled(lexer, TOKEN_KEYWORD, length, *keyword);
        }
    }
    return lexer_take(lexer, TOKEN_NAME, length);
}

static bool starts_interpolation(const Lexer *lexer, uint32_t ahead) {
    char byte = lexer_peek(lexer, ahead);
    char next = lexer_peek(lexer, ahead + 1);
    return (byte == '$' && (next == '{' || is_name_start(next))) || (byte == '{' && next == '$');
}

/* Where the plain text that starts at `ahead` stops: at a quote, a variable or the end. */
static uint32_t quoted_text_end(const Lexer *lexer, uint32_t ahead, char quote) {
    while (has_byte(lexer, ahead) && lexer_peek(lexer, ahead) != quote &&
           !(quote == '"' && starts_interpolation(lexer, ahead))) {
        ahead += lexer_peek(lexer, ahead) == '\\' && has_byte(lexer, ahead + 1) ? 2 : 1;
    }
    return ahead;
}

Token lexer_string_part(Lexer *lexer) {
    return lexer_take(lexer, TOKEN_STRING_PART, quoted_text_end(lexer, 0, '"'));
}

static Token take_string(Lexer *lexer) {
    char quote = lexer_peek(lexer, 0);
    uint32_t end = quoted_text_end(lexer, 1, quote);
    if (lexer_peek(lexer, end) == quote) {
        return lexer_take(lexer, quote == '"' ? TOKEN_DOUBLE_QUOTED : TOKEN_SINGLE_QUOTED, end + 1);
    }
    if (quote == '"') {
        return take_spelled(lexer, TOKEN_SYMBOL, 1, "\"");
    }
    skip(lexer, 1);
    return lexer_take(lexer, TOKEN_STRING_PART, end - 1);
}

static uint32_t padding_end(const Lexer *lexer, uint32_t ahead) {
    while (lexer_peek(lexer, ahead) == ' ' || lexer_peek(lexer, ahead) == '\t') {
        ahead++;
    }
    return ahead;
}

static Token take_cast_or_parenthesis(Lexer *lexer) {
    uint32_t start = padding_end(lexer, 1);
    uint32_t length = lexer_word_length(lexer, start);
    uint32_t end = padding_end(lexer, start + length);
    for (const char *const *cast = casts; *cast && lexer_peek(lexer, end) == ')'; cast++) {
        if (strlen(*cast) == length + 2 && common_length(lexer, start, *cast + 1) >= length) {
            return take_spelled(lexer, TOKEN_SYMBOL, end + 1, *cast);
        }
    }
    return take_spelled(lexer, TOKEN_SYMBOL, 1, "(");
}

static Token take_symbol(Lexer *lexer) {
    char first = lexer_peek(lexer, 0);
    if (first == '(') {
        return take_cast_or_parenthesis(lexer);
    }
    if (looks_at(lexer, 0, "?>")) {
        lexer->is_in_code = false;
        return take_spelled(lexer, TOKEN_SYMBOL, 2 + line_break_length(lexer, 2), ";");
    }
    if (looks_at(lexer, 0, "/*")) {
        return lexer_take(lexer, TOKEN_OPEN_COMMENT, lexer->length - lexer->position);
    }
    for (const char *const *symbol = symbols; *symbol; symbol++) {
        if (**symbol == first && looks_at(lexer, 0, *symbol)) {
            return take_spelled(lexer, TOKEN_SYMBOL, (uint32_t)strlen(*symbol), *symbol);
        }
    }
    return lexer_take(lexer, TOKEN_BAD_CHARACTER, 1);
}

static Token take_code(Lexer *lexer) {
    for (uint32_t blank = blank_length(lexer); blank; blank = blank_length(lexer)) {
        skip(lexer, blank);
    }
    if (!has_byte(lexer, 0)) {
        return lexer_take(lexer, TOKEN_END, 0);
    }
    if (looks_at(lexer, 0, "b'") || looks_at(lexer, 0, "b\"") || looks_at(lexer, 0, "b<<<")) {
        skip(lexer, 1); /* A "binary" string is like any other. */
    }
    char byte = lexer_peek(lexer, 0);
    char next = lexer_peek(lexer, 1);
    if (byte == '$' && is_name_start(next)) {
        return lexer_take(lexer, TOKEN_VARIABLE, 1 + lexer_word_length(lexer, 1));
    }
    if (is_name_start(byte) || (byte == '\\' && is_name_start(next))) {
        return take_name(lexer);
    }
    if (digit_value(byte) < 10 || (byte == '.' && digit_value(next) < 10)) {
        return take_number(lexer);
    }
    return byte == '\'' || byte == '"' ? take_string(lexer) : take_symbol(lexer);
}

Token lexer_next(Lexer *lexer) {
    if (lexer->is_in_code) {
        return take_code(lexer);
    }
    uint32_t length = 0;
    while (has_byte(lexer, length) && !looks_at(lexer, length, "<?")) {
        length++;
    }
    if (length > 0 || !has_byte(lexer, 0)) {
        return lexer_take(lexer, length > 0 ? TOKEN_TEXT : TOKEN_END, length);
    }
    lexer->is_in_code = true;
    if (looks_at(lexer, 0, "<?=")) {
        return take_spelled(lexer, TOKEN_KEYWORD, 3, "echo");
    }
    bool is_long =
        looks_at(lexer, 0, "<?php") && (is_space(lexer_peek(lexer, 5)) || !has_byte(lexer, 5));
    skip(lexer, is_long ? 5 : 2);
    return take_code(lexer);
}
